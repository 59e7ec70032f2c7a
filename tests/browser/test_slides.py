import os
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from lecture_lib._shipped_files import NOTEBOOKS
from tests.browser.hands import Hands

SMALLEST_SCALE = 0.9  # prose is 22 pixels at scale 1
CUT_OFF = """() => [...document.querySelectorAll('.lecture-shown *')].filter(node => {
    if (node.closest('mjx-assistive-mml, .lecture-line *, .lecture-sheet *')) return false;
    const box = node.getBoundingClientRect();
    const scrolls = /auto|scroll/.test(getComputedStyle(node).overflow) &&
        (node.scrollWidth > node.clientWidth + 4 || node.scrollHeight > node.clientHeight + 4);
    return box.width && (scrolls || box.right > innerWidth + 1 || box.bottom > innerHeight + 1);
}).map(node => node.textContent.trim().slice(0, 60))"""


def present(page, serve, lesson):
    page.goto(f"{serve('present', lesson)}/?token=test")
    expect(page.locator(".lecture-shown h1")).to_be_visible()
    explorers = page.locator(".lecture-no-code")
    expect(explorers.filter(has_not=page.locator(".jupyter-widgets"))).to_have_count(0)
    return page.locator("#lecture-place span")


def advance_to(page, locator):
    for _ in range(200):
        if locator.count():
            return locator
        page.keyboard.press("ArrowRight")
    raise AssertionError(f"No slide has {locator}.")


def test_slides_step_reveal_and_keep_their_explorers_live_with_no_network(page, serve):
    place = present(page, serve, "05")
    assert place.text_content().startswith("1 / ")
    everything = page.locator("#rendered_cells").text_content()
    assert "Your turn" not in everything
    assert "import numpy" not in everything
    expect(advance_to(page, page.locator(".lecture-shown mjx-container")).first).to_be_visible()

    advance_to(page, page.locator(".lecture-shown [data-handle=roc]"))
    hands, here = Hands(page, page.locator(".lecture-shown")), place.text_content()
    numbers = hands.readout.text_content()
    hands.drag("line", (0.5, 0.5), (0.2, 0.5))  # on a slide, which is scaled
    expect(hands.readout).not_to_have_text(numbers)

    value = hands.view.get_by_label("threshold, typed")
    expect(value).to_have_value("0.20")
    hands.view.get_by_role("slider").focus()
    page.keyboard.press("ArrowRight")
    expect(value).to_have_value("0.21")
    value.click()  # the slider's number is a text box
    page.keyboard.press("ArrowLeft")
    assert place.text_content() == here

    page.keyboard.press("PageDown")
    answer = page.locator(".lecture-shown details p")
    expect(answer).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(answer).to_contain_text("Recall never goes up")
    expect(answer).to_be_visible()
    assert page.evaluate(CUT_OFF) == []
    assert page.outside == []


OWN_EXPLORER = """
from lecture_lib import explore
controls = {"step": explore.player("step", 3), "words": explore.textbox("words", "ab")}
echo = lambda step, words: f"{step}: {words}"
explore.Explorer.without_picture(echo, controls=controls, alt="Echo")
"""


def test_an_instructors_own_notebook_plays_and_takes_typing(page, serve, tmp_path):
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell("1 / 0", metadata={"tags": ["exercise"]}),
        new_code_cell(OWN_EXPLORER, metadata={"tags": ["explorer"]}),
        new_markdown_cell("## More"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "ma leçon.ipynb")
    place = present(page, serve, "ma leçon.ipynb")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".lecture-readout")).to_have_text("3: ab")
    page.get_by_label("words").click()
    for key in ("End", "ArrowRight", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    page.keyboard.type("<i>$x$")
    expect(page.locator(".lecture-readout")).to_have_text("3: a <i>$x$b")
    assert place.text_content() == "1 / 2"
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    assert place.text_content() == "2 / 2"


@pytest.mark.slow
@pytest.mark.parametrize("lesson", sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb")))
def test_nothing_is_cut_off_or_tiny_on_any_slide(page, serve, lesson):
    """Set LECTURE_LIB_SCREENSHOTS to a folder to keep a picture of every slide."""
    place = present(page, serve, lesson)
    page.wait_for_function("[...document.images].every(image => image.complete)")
    page.evaluate("document.querySelectorAll('details').forEach(answer => answer.open = true)")
    page.wait_for_timeout(1500)
    assert "$$" not in page.locator("#rendered_cells").text_content()
    errors = "mjx-merror, [data-mime-type$=stderr], .jupyter-widgets-error-widget"
    assert page.locator(errors).all_text_contents() == []
    faults, seen = {}, None
    page.keyboard.press("End")
    while (number := int(place.text_content().split()[0])) != seen:
        seen = number
        scale = page.locator(".lecture-shown").first.bounding_box()["width"] / 1000
        if cut := page.evaluate(CUT_OFF) or (scale < SMALLEST_SCALE and f"scale {scale:.2f}"):
            faults[number] = cut
        if folder := os.environ.get("LECTURE_LIB_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{lesson[:2]}-{number:02}.jpg"))
        # Going back from a screen's first cell lands on the one before, fully revealed.
        page.evaluate("""() => {
            const cells = [...document.querySelectorAll('.lecture-cell')];
            const first = cells.findIndex(cell => cell.classList.contains('lecture-shown'));
            history.replaceState(null, '', `#${Math.max(first - 1, 0)}`);
            dispatchEvent(new HashChangeEvent('hashchange'));
        }""")
    assert faults == {}
    assert page.outside == []


def test_a_picture_beside_the_notebook_is_shown_but_only_with_the_token(page, serve, tmp_path):
    Image.new("RGB", (7, 7)).save(tmp_path / "private.png")
    cells = [new_markdown_cell("# Title\n\n![mine](private.png)")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "own.ipynb")
    address = serve("present", "own.ipynb")
    for path in ("private.png", "voila/files/private.png"):
        assert b"PNG" not in page.request.get(f"{address}/{path}").body()
    page.goto(f"{address}/?token=test")
    expect(page.get_by_alt_text("mine")).to_have_js_property("naturalWidth", 7)
