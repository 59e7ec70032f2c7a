"""The view with a kernel behind it, in JupyterLab and Notebook 7."""

import json
import re
import time

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.hands import SOURCE, Hands

CELLS = [SOURCE, "explorer = make()\nexplorer", "import os; os._exit(1)"]


def command(page, name):
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => null)", name)


def run_cell(page, index, *, wait=True):
    page.evaluate("n => jupyterapp.shell.currentWidget.content.activeCellIndex = n", index)
    done = "jupyterapp.commands.execute('notebook:run-cell')"
    page.evaluate(f"{done}.then(() => null)" if wait else f"void {done}")


def opened(page, serve, tmp_path, *, editor="lab/tree", cells=CELLS):
    options = ["--expose-app-in-browser", "--JupyterNotebookApp.expose_app_in_browser=True"]
    address = serve("lab", "work", *options)
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "work" / "own.ipynb")
    page.set_viewport_size({"width": 1400, "height": 2200})
    page.goto(f"{address}/{editor}/own.ipynb?token=test&reset")
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status == 'idle'")
    run_cell(page, 0)
    run_cell(page, 1)
    return Hands(page)


def saved_when(page, path, words):
    deadline = time.monotonic() + 60
    while True:
        command(page, "docmanager:save")
        outputs = json.loads(path.read_text(encoding="utf-8"))["cells"][1]["outputs"]
        if words in str(outputs):
            return outputs
        assert time.monotonic() < deadline, outputs
        page.wait_for_timeout(300)


@pytest.mark.parametrize("editor", ["lab/tree", "notebooks"])
def test_a_student_drags_types_saves_and_loses_the_kernel(page, serve, tmp_path, editor):
    hands = opened(page, serve, tmp_path, editor=editor)
    hands.expect(cut=0.5)
    hands.press("Odd")
    hands.expect(size=2345.0)  # and not the nearest stop of a logarithmic slider
    first = saved_when(page, tmp_path / "work" / "own.ipynb", "cut <b>0.50</b>")
    hands.drag("line", (0.5, 0.5), (0.2, 0.5))
    hands.expect(cut=0.2)
    hands.drag("pen", (0.1, 0.1), (0.8, 0.3))
    hands.expect(pen="0.1,0.1→0.8,0.3")

    menu = hands.view.get_by_label("colour")
    menu.focus()
    page.keyboard.press("r")  # to Jupyter, "make this cell raw"
    hands.expect(colour="red")
    hands.view.get_by_label("words").click()
    page.keyboard.type("<b>$my", delay=20)
    page.wait_for_timeout(1200)  # long enough for the still to be renewed under the typing hand
    page.keyboard.type(" own$")
    hands.expect(words="<b>$my own$")
    expect(hands.view.locator(".lecture-moving text")).to_have_text("<b>$my own$")

    last = saved_when(page, tmp_path / "work" / "own.ipynb", "words <b>“&lt;b&gt;$my own$”</b>")
    assert "cut <b>0.20</b>" in str(last)
    assert "widget-view" not in str(last)
    assert len(last) == 2
    assert last[0]["data"]["image/png"] != first[0]["data"]["image/png"]

    run_cell(page, 2, wait=False)
    expect(hands.notice).to_contain_text("The kernel has stopped")
    assert not page.outside


def test_frames_come_ahead_and_a_fast_drag_queues_none(page, serve, tmp_path):
    cells = [SOURCE, "explorer = make()\nexplorer", "DELAY = 0.2; CALLS.clear(); explorer.set()"]
    cells += ["print('calls', len(CALLS))", "explorer.set(cut=0.33)"]
    hands = opened(page, serve, tmp_path, cells=cells)
    track = hands.view.get_by_role("slider", name="cut")
    # The readout is looked at before the page has had any chance to hear from the kernel.
    at_once = """(track, value) => {
        track.value = value;
        track.dispatchEvent(new Event('input'));
        return track.closest('.lecture-explorer').innerText.includes(`cut=${value};`);
    }"""
    assert not track.evaluate(at_once, 0.4)
    hands.expect(cut=0.4)
    track.focus()
    for value in (0.41, 0.43, 0.45, 0.47, 0.49, 0.51, 0.53, 0.55, 0.57, 0.59):
        page.wait_for_timeout(1000)
        if came_ahead := track.evaluate(at_once, value):
            break
    assert came_ahead

    run_cell(page, 2)
    track.evaluate(f"track => {{ for (let n = 1; n <= 90; n++) ({at_once})(track, n / 100) }}")
    hands.expect(cut=0.9)
    run_cell(page, 3)
    printed = page.locator(".jp-OutputArea-output", has_text="calls").inner_text()
    assert int(re.search(r"\d+", printed)[0]) <= 4

    run_cell(page, 4)
    hands.expect(cut=0.33)
    expect(track).to_have_value("0.33")

    # One request is lost on its way.
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"void ({kernel}._sendMessage = () => null)")
    track.evaluate(at_once, 0.07)
    expect(hands.notice).to_contain_text("not answering")
    page.evaluate(f"delete {kernel}._sendMessage")
    hands.view.get_by_label("colour").select_option("red")
    hands.expect(cut=0.07, colour="red")

    run_cell(page, 1)
    hands.expect(cut=0.5)
    expect(page.locator(".lecture-explorer")).to_have_count(1)
