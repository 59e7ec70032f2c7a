"""A student's own copies of the practice notebook and of the map, in JupyterLab."""

from playwright.sync_api import expect

from lecture_lib import practice
from tests.browser.hands import Hands

NOTEBOOK = "jupyterapp.shell.currentWidget.content"


def open_copy(page, address, name):
    page.set_viewport_size({"width": 1400, "height": 1600})
    page.goto(f"{address}/lab/tree/{name}?token=test&reset")
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status == 'idle'")


def run_cell(page, words, source=None):
    """Run the first cell of code that holds these words, with `source` typed over it."""
    page.evaluate(
        f"""async ([words, source]) => {{
        const notebook = {NOTEBOOK};
        notebook.activeCellIndex = notebook.widgets.findIndex(({{ model }}) =>
            model.type == 'code' && model.sharedModel.getSource().includes(words));
        if (source) notebook.activeCell.model.sharedModel.setSource(source);
        await jupyterapp.commands.execute('notebook:run-cell');
        await notebook.scrollToItem(notebook.activeCellIndex, 'start');
    }}""",
        [words, source],
    )
    return page.locator(".jp-Cell.jp-mod-active")


def test_a_slip_is_named_and_a_pass_reaches_the_map_in_another_kernel(page, serve):
    address = serve("lab", "work", "--expose-app-in-browser")
    open_copy(page, address, "practice.ipynb")
    run_cell(page, "import")
    hands = Hands(page, run_cell(page, "explore.practice"))
    box, problem = hands.view.get_by_label("your answer"), practice.problem("softmax")
    box.fill(f"{problem.slips['sigmoid'][0]:.3f}".replace(".", ","))
    box.press("Enter")
    expect(hands.readout).to_contain_text("That is the sigmoid")
    box.fill(f"{problem.answer:.1%}")
    hands.press("Check")
    expect(hands.readout).to_contain_text("✓ Right")
    hands.press("Fresh numbers")
    expect(hands.readout).not_to_contain_text("✓ Right")
    expect(box).to_have_value("")
    expect(hands.view.get_by_role("button", name="Back to my text")).to_be_hidden(timeout=2000)
    hands.view.get_by_label("seed, typed").fill("1")
    page.keyboard.press("Enter")
    expect(hands.readout).to_contain_text(f"Answer: {problem.answer:.3f}")

    right = "lambda a, b: sum(x == y for x, y in zip(a, b)) / len(a)"
    run_cell(page, "import", f"from lecture_lib.exercises import check\ncheck('accuracy', {right})")
    open_copy(page, address, "00_start_here.ipynb")
    run_cell(page, "import")
    shown = run_cell(page, "course_map")
    expect(shown).to_contain_text("Passed: 1 of")
    expect(shown.get_by_text("✓ accuracy")).to_be_visible()
    assert not page.outside
