"""Lesson 20's uploads and Save button, as a student meets them."""

import time

import nbformat
import pandas as pd
from playwright.sync_api import expect

LESSON = "20_your_own_data.ipynb"


def reveal(page, source):
    """Scroll to the cell that has this code; JupyterLab draws only the cells that are in view."""
    page.evaluate(
        """async source => {
        const notebook = jupyterapp.shell.currentWidget.content;
        const code = notebook.widgets.map(cell => cell.model.sharedModel.getSource());
        const exact = code.indexOf(source);
        notebook.activeCellIndex = exact < 0 ? code.findIndex(c => c.includes(source)) : exact;
        await notebook.scrollToItem(notebook.activeCellIndex, 'start');
    }""",
        source,
    )
    return page.locator(".jp-Cell.jp-mod-active .jp-OutputArea")


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")


def open_and_run(page, address):
    page.set_viewport_size({"width": 1400, "height": 1000})
    page.goto(f"{address}/lab/tree/{LESSON}?token=test&reset")
    expect(page.locator(".jp-StatusBar-Widget")).to_contain_text("Idle")
    run_all(page)


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        reveal(page, "labelled").get_by_role("button", name="Upload").click()
    chooser.value.set_files(path)


def save_report(page):
    cell = reveal(page, "explore.save_button(labelled)")
    cell.get_by_role("button", name="Save the report").click()
    return cell


def test_a_large_upload_then_a_second_file_then_save_and_reopen(page, serve, tmp_path):
    (large := tmp_path / "large.csv").write_text("text,label\n" + f"{'word ' * 200},x\n" * 12_000)
    texts = [f"{['cheap', 'dear'][n % 2]} at $5 or ${n} each" for n in range(100)]
    labels = [["low", "high"][(n + (n % 7 == 0)) % 2] for n in range(100)]
    mine = tmp_path / "mine.xlsx"
    pd.DataFrame({"text": texts, "label": labels}).to_excel(mine, sheet_name="May", index=False)
    open_and_run(page, serve("lab", "work", "--expose-app-in-browser"))

    upload(page, large)
    expect(reveal(page, "labelled")).to_contain_text("large.csv: 12,000 rows")
    upload(page, mine)
    expect(reveal(page, "labelled")).to_contain_text("mine.xlsx, sheet 'May': 100 rows")
    expect(save_report(page)).to_contain_text("Not saved. There are no results yet for mine.xlsx")
    assert not list((tmp_path / "work").glob("*.html"))

    page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => null)")
    deadline = time.monotonic() + 60
    while "mine.xlsx" not in (copy := tmp_path / "work" / LESSON).read_text(encoding="utf-8"):
        assert time.monotonic() < deadline
        page.wait_for_timeout(200)
    saved = {cell.source: str(cell.get("outputs")) for cell in nbformat.read(copy, 4).cells}
    assert "mine.xlsx" in saved["labelled"]
    assert "help_desk" not in saved["labelled"]

    run_all(page)
    mistakes = reveal(page, '"Mistakes"')
    expect(mistakes).to_contain_text("mine.xlsx")
    page.wait_for_timeout(1000)  # for MathJax to do its worst
    assert "at $5 or $" in mistakes.inner_text()
    assert not mistakes.locator("mjx-container").count()
    expect(save_report(page)).to_contain_text("Saved “Results for mine.xlsx”")
    report = (tmp_path / "work" / "report.html").read_text(encoding="utf-8")
    assert "sheet &#39;May&#39;" in report
    assert "help_desk" not in report


def test_reset_revives_uploads_on_a_server_that_drops_large_ones(page, serve, tmp_path):
    (large := tmp_path / "large.csv").write_text("text,label\n" + "word,x\n" * 2_000_000)
    (small := tmp_path / "small.csv").write_text("text,label\nword,x\n")
    limit = "--ServerApp.tornado_settings={'websocket_max_message_size': 10_000_000}"
    open_and_run(page, serve("lab", "work", "--expose-app-in-browser", limit))
    page.evaluate("""() => {
        const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
        kernel.connectionStatusChanged.connect((_, status) => window.connection = status);
    }""")
    upload(page, large)
    page.wait_for_function("window.connection == 'connected'")
    picker = reveal(page, "labelled")
    expect(picker).to_contain_text("too large for this editor")
    old = picker.get_by_role("button", name="Upload").element_handle()
    picker.get_by_role("button", name="Reset").click()
    page.wait_for_function("button => !button.isConnected", arg=old)
    upload(page, small)
    expect(picker).to_contain_text("small.csv: 1 rows")
    picker.get_by_label("or a path, then Enter").fill(str(small.rename(tmp_path / "typed.csv")))
    page.keyboard.press("Enter")
    expect(picker).to_contain_text("typed.csv: 1 rows")
