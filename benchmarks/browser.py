"""From a key press on a slider to new pixels, in JupyterLab in a real Chromium."""

import re
import shutil
import statistics
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import nbformat

from benchmarks.races import MissingPeerError, Race, Races, agree

_MOVES, _DENSITY = 20, 2
_SETUP = """
import sys
sys.path.insert(0, {root!r})
from benchmarks import inputs
truth, scores, texts = inputs.harsh_sentences()
"""
_EXPLORER = """
from lecture_lib import explore
from lecture_lib.explore.engine import session
session.AHEAD_SECONDS *= {ahead}
explore.threshold(truth, scores, texts=texts)
"""
_INTERACT = """
import matplotlib.pyplot as plt
from ipywidgets import interact
from benchmarks.pyplot_panels import four_panels

@interact(threshold=(0.0, 1.0, 0.01))
def show(threshold=0.5):
    print("TP", (scores[truth] >= threshold).sum())
    four_panels(truth, scores, threshold, scale={scale})
    plt.show()
"""
# The page keeps the time itself, so that the cost of driving it is left out.
_ARM = """cell => {
    const picture = () => cell.querySelector('.lecture-moving, .jp-OutputArea img');
    const shown = () => picture()?.src ?? picture()?.innerHTML;
    const old = shown();
    let pressed;
    addEventListener('keydown', () => pressed = performance.now(), {capture: true, once: true});
    window.elapsed = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error('The picture did not change.')), 60000);
        const watcher = new MutationObserver(async () => {
            if (!shown() || shown() === old) return;
            watcher.disconnect();
            await picture().decode?.();
            requestAnimationFrame(() => resolve((performance.now() - pressed) / 1000));
        });
        watcher.observe(cell, {subtree: true, childList: true, attributeFilter: ['src']});
    });
}"""


def slider() -> Races:
    from playwright.sync_api import sync_playwright

    from tests.browser.conftest import BROWSERS, server

    if (program := next(filter(None, map(shutil.which, BROWSERS)), None)) is None:
        raise MissingPeerError("there is no Chromium on PATH")
    command = ["lab", "work", "--allow-root", "--expose-app-in-browser"]
    with (
        tempfile.TemporaryDirectory() as folder,
        server(Path(folder), command) as address,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=["--disable-gpu"]) as chromium,
    ):
        for ahead, work in [
            (0, "Slider to pixels when the kernel draws, threshold explorer"),
            (1, "The same when the frame is already in the browser"),
        ]:
            cells = [_SETUP, _EXPLORER, _INTERACT]
            _write(Path(folder, "work", f"{ahead}.ipynb"), cells, ahead)
            with chromium.new_context(
                viewport={"width": 1400, "height": 1000}, device_scale_factor=_DENSITY
            ) as context:
                page = _run(context, f"{address}/lab/tree/{ahead}.ipynb?token=test&reset")
                ours, theirs = partial(_move, page, 1), partial(_move, page, 2)
                yield Race(work, "`interact` + pyplot", ours, theirs, agree, timed=True)


def _write(path: Path, sources: list[str], ahead: int) -> None:
    blanks = {"root": str(Path(__file__).parents[1]), "scale": _DENSITY, "ahead": ahead}
    cells = [nbformat.v4.new_code_cell(s.format(**blanks).strip()) for s in sources]
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def _run(context: Any, address: str) -> Any:
    context.set_default_timeout(240_000)
    page = context.new_page()
    page.goto(address)
    page.locator(".jp-StatusBar-Widget", has_text="Idle").wait_for()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
    return page


def _move(page: Any, position: int) -> tuple[float, list[int]]:
    """Step one cell's slider down. The median seconds, and the true positives shown each time."""
    page.evaluate(f"jupyterapp.shell.currentWidget.content.scrollToItem({position}, 'start')")
    cell = page.locator(f".jp-Cell[data-windowed-list-index='{position}']")
    cell.locator(".lecture-picture, .jp-OutputArea img").scroll_into_view_if_needed()
    cell.get_by_role("slider").focus()
    page.wait_for_timeout(500)  # a hand takes as long to start moving
    times, shown = [], []
    for _ in range(_MOVES):
        cell.evaluate(_ARM)
        page.keyboard.press("ArrowLeft")
        times.append(page.evaluate("elapsed"))
        page.wait_for_timeout(150)  # each move starts with the kernel and the page at rest
        shown += re.findall(r"TP (\d+)", cell.locator(".jp-OutputArea").first.inner_text())
    return statistics.median(times), [int(count) for count in shown]
