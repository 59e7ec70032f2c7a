import csv
import io

import openpyxl
import pandas as pd
import pytest

from lecture_lib import files

RISKY = ["=1+1", "+1 from me", "-so bad", "@you"]
TABLE = pd.DataFrame({"=name": [*RISKY, "café, a=b\nc"], "score": [-1.5, 2, 3, 4, None]})


def test_csv_marks_formula_like_text_and_leaves_numbers_alone():
    files.write_table(TABLE, stream := io.StringIO())
    rows = list(csv.reader(io.StringIO(stream.getvalue())))
    assert [row[0] for row in rows] == ["'=name", *(f"'{text}" for text in RISKY), "café, a=b\nc"]
    assert (rows[1][1], rows[-1][1]) == ("-1.5", "")


def test_a_workbook_holds_the_text_unchanged_and_no_formula(tmp_path):
    files.write_table(TABLE, path := tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(path).active["A"]
    assert {cell.data_type for cell in cells} == {"s"}
    pd.testing.assert_frame_equal(files.read_table(path), TABLE)


@pytest.mark.parametrize("name", ["out.csv", "out.TSV", "out.xlsx"])
def test_ordinary_text_and_a_named_index_come_back(tmp_path, name):
    table = pd.DataFrame({"who": ["Zoë", "李"], "note": ['a\t"b"', "c\x1bd"], "n": [1, 2]})
    files.write_table(table.set_index("who"), tmp_path / name)
    pd.testing.assert_frame_equal(files.read_table(tmp_path / name), table)


def test_a_long_id_keeps_its_last_digits_in_a_workbook(tmp_path):
    files.write_table(pd.DataFrame({"id": [10**18 + 1]}), tmp_path / "out.xlsx")
    assert files.read_table(tmp_path / "out.xlsx").id[0] == str(10**18 + 1)


def test_a_file_is_replaced_only_on_request(tmp_path):
    (path := tmp_path / "marks.csv").write_text("mine")
    with pytest.raises(FileExistsError):
        files.write_table(TABLE, path)
    assert path.read_text() == "mine"
    files.write_table(TABLE, path, overwrite=True)
    assert len(files.read_table(path)) == 5


def test_text_too_long_for_a_workbook_is_refused_and_not_cut(tmp_path):
    with pytest.raises(ValueError, match=r"\.csv"):
        files.write_table(pd.DataFrame({"x": ["a" * 40_000]}), tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx"])
def test_awkward_text_comes_back_the_same(tmp_path, name):
    texts = ["+1", "-1", "@bob hi", "'=x", "'tis", "_x000D_", "_x005F_", "a\ufffeb"]
    files.write_table(pd.DataFrame({"text": texts, "signs": ["+1", "-1"] * 4}), tmp_path / name)
    table = files.read_table(tmp_path / name)
    assert (table.text.tolist(), table.signs.tolist()) == (texts, ["+1", "-1"] * 4)


@pytest.mark.parametrize("index", [["bayes", "cnn"], [2019, 2020]])
def test_an_index_without_a_name_is_kept_unless_it_counts_the_rows(index):
    files.write_table(pd.DataFrame({"f1": [0.5, 0.25]}, index), stream := io.StringIO())
    assert stream.getvalue() == f"index,f1\n{index[0]},0.5\n{index[1]},0.25\n"
