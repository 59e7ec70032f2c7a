import datetime
import html
import io
import re

import pandas as pd
import pytest

from lecture_lib import explore, files


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "first.csv").write_text("message,team\nhello,x\n")
    return path


def upload(picker, name, data):
    now = datetime.datetime.now(datetime.UTC)
    file = {"name": name, "type": "", "size": len(data), "last_modified": now}
    picker.controls["upload"].value = [file | {"content": memoryview(data)}]


def test_an_upload_replaces_the_table_and_survives_running_the_cell_again(path):
    upload(explore.pick_table(path, text="message"), "mine.csv", b"Text;y\nbye;1\n")
    picker = explore.pick_table(path, text="message")
    assert (picker.name, picker.columns) == ("mine.csv", {"text": "Text"})
    assert picker.table["Text"].tolist() == ["bye"]
    picker.controls["reset"].click()
    assert (picker.name, picker.columns) == ("first.csv", {"text": "message"})


def test_a_column_with_an_unknown_name_is_chosen_and_never_guessed(path):
    picker = explore.pick_table(path, label="team")
    upload(picker, "mine.csv", b"p,q\n1,2\n")
    with pytest.raises(ValueError, match="Choose the label column"):
        _ = picker.columns
    picker.controls["label"].value = "q"
    assert explore.pick_table(path, label="team").columns == {"label": "q"}


def test_the_words_that_are_saved_name_the_file_and_follow_the_menus(path):
    picker = explore.pick_table(path, label="team")
    upload(picker, "mine.csv", b"p,q\n1,2\n")
    assert "label column: not chosen" in picker.readout()
    picker.controls["label"].value = "q"
    assert re.search(r"mine\.csv.*label column: 'q'", html.unescape(picker.readout()))


def test_a_file_that_fails_does_not_leave_the_last_one_in_its_place(path):
    picker = explore.pick_table(path)
    upload(picker, "paper.pdf", b"%PDF-1.4")
    assert "a PDF" in picker.readout()
    with pytest.raises(ValueError, match=r"paper\.pdf could not be read"):
        _ = picker.table


def test_a_pasted_path_may_have_quotation_marks_and_edits_are_seen(path):
    (story := path.with_name("my story.txt")).write_text("Once.")
    explore.pick_text(path).controls["path"].value = f' "{story}" '
    story.write_text("Twice.")
    assert explore.pick_text(path).text == "Twice."


def test_a_workbook_offers_its_sheets(path):
    with pd.ExcelWriter(book := path.with_name("book.xlsx")) as writer:
        for name in ("one", "two"):
            pd.DataFrame({name: [1, 2], "y": [3, 4]}).to_excel(writer, sheet_name=name, index=False)
    picker = explore.pick_table(book)
    picker.controls["sheet"].value = "two"
    assert list(picker.table) == ["two", "y"]


def test_previews_show_markup_as_text(path):
    for picker in (explore.pick_table(path), explore.pick_text(path)):
        upload(picker, "<img>.csv", b"<img>\n<img>,y\n<img>,1\n")
        assert "<img>" not in picker.readout()
        assert "&lt;img&gt;" in picker.readout()


def test_the_button_saves_beside_a_file_that_is_already_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "report.html").write_text("mine")
    button = explore.save_button(files.Report("Results", {}))
    button.controls["save"].click()
    assert "report-2.html" in button.readout()
    assert "<h1>Results</h1>" in (tmp_path / "report-2.html").read_text()


def workbook(*sheets):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        for name in sheets:
            table = pd.DataFrame({"message": [name, "b"], "team": ["x", "y"]})
            table.to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


def test_a_sheets_name_does_not_stick_to_the_next_workbook(path):
    picker = explore.pick_table(path, text="message")
    upload(picker, "a.xlsx", workbook("one", "two"))
    picker.controls["sheet"].value = "TWO"
    assert picker.reading.about == "a.xlsx, sheet 'two', text = column 'message'"
    upload(picker, "b.xlsx", workbook("three", "two"))
    assert picker.reading.about == "b.xlsx, sheet 'three', text = column 'message'"


def test_a_report_names_its_file_sheet_systems_and_notices(path):
    picker = explore.pick_table(path, a="message", b="team")
    upload(picker, "a.xlsx", workbook("one", "two"))
    picker.reading.note("A row was odd.")
    picker.reading.keep("Test", "Old.")
    picker.reading.keep("Test", "New.")
    page = html.unescape(picker.reading.report().html())
    assert re.findall("<p>(.*)</p>", page) == [
        "a.xlsx, sheet 'one', A = column 'message', B = column 'team'",
        "Read the sheet 'one', and not 'two'.",
        "A row was odd.",
        "New.",
    ]


CHANGES = {
    "file": lambda picker: upload(picker, "second.csv", b"message,team\nhello,x\n"),
    "contents": lambda picker: upload(picker, "first.csv", b"message,team\nbye,x\n"),
    "unreadable": lambda picker: upload(picker, "first.csv", b"%PDF-1.4"),
    "column": lambda picker: setattr(picker.controls["text"], "value", "team"),
    "header": lambda picker: setattr(picker.controls["header_row"], "value", "0"),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("finished", [False, True], ids=["picker", "report"])
def test_save_refuses_results_that_are_about_an_earlier_choice(path, monkeypatch, change, finished):
    monkeypatch.chdir(path.parent)
    picker = explore.pick_table(path, text="message")
    picker.reading.keep("Test", "About the first file.")
    button = explore.save_button(picker.reading.report() if finished else picker)
    CHANGES[change](picker)
    button.controls["save"].click()
    assert "Not saved. " in button.readout()
    assert not list(path.parent.glob("*.html"))


def test_running_the_pickers_cell_again_drops_the_results_of_the_last_run(path):
    explore.pick_text(path).reading.keep("Test", "From other code, perhaps.")
    with pytest.raises(ValueError, match=r"no results yet for first\.csv"):
        explore.pick_text(path).reading.report()


def test_a_report_holds_an_explorer_as_it_was_left(path):
    reading = explore.pick_text(path).reading
    flagging = explore.threshold([0, 1], [0.2, 0.8], texts=["<script>", "b"])
    reading.keep("Threshold", flagging)
    flagging.press("Flag everything")
    page = reading.report().html()
    assert "threshold: 0.0," in page
    assert "FP 1" in page
    assert "&lt;script&gt;" in page
