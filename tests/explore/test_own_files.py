import datetime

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
