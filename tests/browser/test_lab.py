import itertools
import json
import os
import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lecture_lib._shipped_files import NOTEBOOKS
from tests.browser.hands import Hands

LESSON = "05_precision_recall_roc.ipynb"


def open_lesson(page, address, name):
    page.set_viewport_size({"width": 1400, "height": 1000})
    page.goto(f"{address}/lab/tree/{name}?token=test&reset")
    expect(page.locator(".jp-StatusBar-Widget")).to_contain_text("Idle")
    return page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")


def run_all(page):
    """Run every cell, and wait for the last."""
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")


def reveal_explorer(page, alt=""):
    """Scroll to the first explorer; JupyterLab draws only the cells that are in view."""
    page.evaluate(
        """async alt => {
        const notebook = jupyterapp.shell.currentWidget.content;
        const mark = `<Explorer: ${alt}`;
        const isExplorer = cell => JSON.stringify(cell.model.toJSON()).includes(mark);
        notebook.activeCellIndex = notebook.widgets.findIndex(isExplorer);
        await notebook.scrollToItem(notebook.activeCellIndex, 'start');
    }""",
        alt,
    )
    return page.locator(".jp-Cell.jp-mod-active")


def photograph(page, theme, stem):
    page.set_viewport_size({"width": 1350, "height": 2600})
    change = "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})"
    page.evaluate(change, f"JupyterLab {theme}")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    scroller = page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer")
    for number in itertools.count():
        scroller.evaluate("(node, top) => node.scrollTo(0, top)", 2400 * number)
        page.wait_for_timeout(1000)
        page.screenshot(path=f"{stem}-{number:02}.jpg", clip=scroller.bounding_box())
        last = page.locator(".jp-Notebook .jp-Cell").last.bounding_box()
        if (last and last["y"] + last["height"] < 2500) or number == 15:
            break


@pytest.fixture
def lab(serve):
    return serve("lab", "mes leçons", "--expose-app-in-browser")


def test_a_student_sees_stills_then_runs_a_lesson_and_drags_the_threshold(page, lab, tmp_path):
    open_lesson(page, lab, LESSON)
    cell = reveal_explorer(page, "Histograms")
    expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
    expect(cell).to_contain_text("truly positive")
    expect(cell).not_to_contain_text("model not found")

    run_all(page)
    cell = reveal_explorer(page, "Histograms")
    picture, readout = cell.locator(".lecture-picture"), cell.locator(".lecture-readout")
    expect(readout).to_contain_text("recall")
    expect(picture.get_by_role("img")).to_have_accessible_name(re.compile("Histograms"))
    before, numbers = picture.screenshot(), readout.text_content()
    Hands(page, cell).drag("line", (0.5, 0.5), (0.2, 0.5))
    expect(cell.get_by_role("slider")).to_have_value("0.2")
    expect(readout).not_to_have_text(numbers)
    assert picture.screenshot() != before
    cell.get_by_role("button", name="Flag everything").click()
    expect(readout).to_contain_text("FN 0")

    copy = tmp_path / "mes leçons" / LESSON
    page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => null)")
    deadline = time.monotonic() + 60
    while copy.read_bytes() == (NOTEBOOKS / LESSON).read_bytes():
        assert time.monotonic() < deadline
        page.wait_for_timeout(200)
    saved = copy.read_text(encoding="utf-8")
    assert "widget-view" not in saved
    assert "image/png" in saved
    expect(page.get_by_text("official Jupyter news")).to_have_count(0)
    assert not page.outside


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.name for path in NOTEBOOKS.glob("[0-9]*.ipynb")))
def test_every_lesson_runs_in_jupyterlab_and_its_first_explorer_moves(page, lab, name):
    """Set LECTURE_LIB_SCREENSHOTS to a folder to keep pictures of each lesson in both themes."""
    open_lesson(page, lab, name)
    run_all(page)
    outputs = page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
    assert '"output_type": "error"' not in json.dumps(outputs)
    cell = reveal_explorer(page)
    explorer = cell.locator(".lecture-explorer")
    expect(explorer).to_be_visible()
    shown = "node => [...node.querySelectorAll('.lecture-moving, .lecture-readout')]"
    state = f"{shown}.map(part => part.innerHTML).join()"
    before = cell.evaluate(state)
    for button in explorer.locator(".lecture-row > button").all():
        button.click()
        deadline = time.monotonic() + 5
        while cell.evaluate(state) == before and time.monotonic() < deadline:
            page.wait_for_timeout(100)
        if cell.evaluate(state) != before:
            break
    assert cell.evaluate(state) != before
    expect(cell).not_to_contain_text("This cannot be shown")
    expect(page.locator(".jupyter-widgets-error-widget")).to_have_count(0)
    if folder := os.environ.get("LECTURE_LIB_SCREENSHOTS"):
        for theme in ("Light", "Dark"):
            photograph(page, theme, Path(folder, f"{name[:2]}{theme}"))
