import io
import json
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lecture_lib import files
from lecture_lib.files import _limits

CLEAN = {
    "text": ["Café, très bon", 'a "so-so"\nday; really', "NA", "naïve"],
    "label": ["pos", "None", "NA", "pos"],
    "score": [0.5, 1234.25, -0.125, 2.0],
}
FRAME = pd.DataFrame(CLEAN)
CSV = FRAME.to_csv(index=False, lineterminator="\n")
JSONL = FRAME.to_json(orient="records", lines=True, force_ascii=False)
ROWS = [list(CLEAN), *FRAME.to_numpy().tolist()]


def read(data, **options):
    notices = []
    data = data.encode() if isinstance(data, str) else data
    table = files.read_table(data, on_notice=notices.append, **options)
    return table.to_dict("list"), " ".join(notices)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_sheet_xml(data, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            part = old.read(name)
            new.writestr(
                name, change(part) if "worksheets/" in name else part, zipfile.ZIP_DEFLATED
            )
    return file.getvalue()


QUIET = {
    "clean": CSV,
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "no last line end": CSV.rstrip(),
    "empty rows": "\n" + CSV.replace("\nNA", "\n\n  \n,,\nNA") + ",,\n\n",
    "empty row under the header": CSV.replace("score\n", "score\n\n"),
    "semicolons and decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "tabs": FRAME.to_csv(index=False, sep="\t"),
    "bars": FRAME.to_csv(index=False, sep="|"),
    "all quoted": FRAME.to_csv(index=False, quoting=1),
    "sep line": "sep=;\n" + FRAME.to_csv(index=False, sep=";"),
    "stray spaces": CSV.replace(",pos,", " , pos\u00a0,").replace(",label", " , label "),
    "trailing separator": FRAME.assign(**{"": ""}).to_csv(index=False),
    "thousands": CSV.replace("1234.25", '"1,234.25"'),
    "true minus": CSV.replace("-0.125", "−1.25e-1"),
    "separate accents": CSV.replace("é", "e\u0301"),
    "fence": f"```csv\n{CSV}```\n",
    **{name: CSV.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "utf-32": CSV.encode("utf-32"),
    "json lines": JSONL,
    "json lines with a mark and gaps": "\ufeff" + JSONL.replace("}\n", "}\r\n \r\n"),
    "json array": FRAME.to_json(orient="records", indent=2),
    "workbook": workbook(data=ROWS),
    "offset workbook": workbook(data=[[], *([None, None, *row] for row in ROWS)]),
    "workbook that understates its size": with_sheet_xml(
        workbook(data=ROWS), lambda xml: xml.replace(b"A1:C5", b"A1:A1")
    ),
}
NOTICED = {
    "title": ("Results\n" + CSV, "'Results'"),
    "title with a comma": ("Results, May\n\n" + CSV, "Results, May"),
    "padded title": ("Results,,\n,,\n" + CSV, "'Results'"),
    "export details": ("Exported,today\nBy,script\n\n" + CSV, "Exported"),
    "group names": (",Output,\n" + CSV, "'Output'"),
    "total": (CSV + "Total,,1236.625\n", "Total"),
    "units": (CSV.replace("score\n", "score\n-,-,(points)\n"), "(points)"),
    "repeated header": (CSV.replace("\nNA", "\ntext,label,score\nNA"), "repeats the header"),
    "workbook title": (workbook(data=[["Results"], [], *ROWS]), "'Results'"),
    "notes sheet first": (workbook(notes=[["Read me"]], data=ROWS), "not 'notes'"),
}


@pytest.mark.parametrize("variant", QUIET)
def test_an_ordinary_way_of_saving_gives_the_clean_table(variant):
    assert read(QUIET[variant]) == (CLEAN, "")


@pytest.mark.parametrize("variant", NOTICED)
def test_whatever_is_skipped_or_assumed_is_reported(variant):
    data, words = NOTICED[variant]
    table, notices = read(data)
    assert table == CLEAN
    assert words in notices


def test_a_notice_is_a_warning_by_default(tmp_path):
    (path := tmp_path / "été (1).CSV").write_bytes(f"Results\n{CSV}".encode())
    with pytest.warns(UserWarning, match="Results"):
        assert files.read_table(path).to_dict("list") == CLEAN


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("text,label\nok,pos\ngood, very,pos\nbad,neg\n", r"row 3 \('good, very, pos'\), has 3"),
        ("text,label\ngood, very,pos\nbad, very,neg\n", "row 2 .* has 3 cells"),
        ("text,label,note\nok,pos,\ngood, very,pos,\nbad,neg,\n", "row 3 .* has 4 cells"),
        ("text,label\nok,pos\nbroken\nline,neg\n", "row 3 .* has 1 cell "),
        ('text,label\n"open,pos\nbad,neg\n', "row 2, opens a quotation mark"),
        ("a,b,a\n1,2,3\n", "two columns called 'a'"),
        ("text,label\n", "no rows"),
        (",,\n,,\n", "no filled cells"),
        ("", "empty"),
        ("\ufeff \n", "empty"),
        ('{"a": 1}\n{"a": \n{"a": 3}', "line 2 .* not valid JSON"),
        ('{"a": 1}\n7\n', "line 2 .* not an object"),
        ('{"a": ' + "[" * 100_000, "nested too deeply"),
        (b"\xd0\xcf\x11\xe0rest", "old or password-protected"),
        (b"%PDF-1.7", "a PDF"),
        (workbook(data=ROWS)[:900], "damaged"),
        (with_sheet_xml(workbook(data=ROWS), lambda xml: xml[:-90]), "damaged"),
        (workbook(data=[]), "no filled cells"),
        (bytes(range(1, 128)) * 9, "does not hold text"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_trusted_is_refused_with_its_cause(data, message):
    with pytest.raises(ValueError, match=message):
        read(data)


def test_a_byte_that_the_named_encoding_lacks_is_found_by_its_line():
    with pytest.raises(ValueError, match="line 3, is not valid utf-8"):
        read("a,b\né,è\n".encode() + b"\xe9,x\n", encoding="utf-8")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no file .*gone"):
        files.read_table(tmp_path / "gone.csv")
    with pytest.raises(IsADirectoryError, match="folder"):
        files.read_table(tmp_path)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1", "1.0", "0"], [1, 1, 0]),
        (["1.234,5", "2,5"], [1234.5, 2.5]),
        (["1\u00a0234,5", "7"], [1234.5, 7]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (["1,234", "2,500"], ["1,234", "2,500"]),
        (["007", "12"], ["007", "12"]),
        (["12345678901234567891", "1"], ["12345678901234567891", "1"]),
        (["nan", "1"], ["nan", "1"]),
        (["10²", "1_000"], ["10²", "1_000"]),
    ],
)
def test_only_unmistakable_numbers_become_numbers(cells, values):
    assert read("x;y\n" + "".join(f"{cell};a\n" for cell in cells))[0]["x"] == values


def test_other_columns_or_an_option_settle_a_decimal_mark():
    assert read("x;y\n1,234;0,5\n")[0]["x"] == [1.234]
    assert read("x;y\n1,234;0.5\n")[0]["x"] == [1234]
    assert read("x;y\n1.234;0,5\n")[0]["x"] == ["1.234"]
    assert read("x;y\n1,234;a\n", decimal=",")[0]["x"] == [1.234]


def test_an_empty_cell_is_nan_among_numbers_and_blank_among_words():
    table, _ = read("x,y\n,a\n2,\n")
    assert np.isnan(table["x"][0])
    assert table["y"] == ["a", ""]


@pytest.mark.parametrize(
    "texts", [['"Great" film', "dull"], ['"Never closed', "dull"], ['"Opens', "mid", 'closes"']]
)
def test_stray_quotation_marks_in_tabbed_text_swallow_no_row(texts):
    assert read("text\tlabel\n" + "".join(f"{text}\tx\n" for text in texts))[0]["text"] == texts


def test_rows_that_quotation_marks_join_are_reported():
    assert "lines 3 to 4" in read('text,label\nok,pos\n"Opens,pos\ncloses",pos\n')[1]


def test_a_first_row_that_looks_like_data_is_reported_and_can_be_kept():
    data = "good,pos\nbad,neg\nfine,pos\n"
    assert "looks like data" in read(data)[1]
    assert read(data, header_row=0)[0]["column 1"] == ["good", "bad", "fine"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (",text\n0,a\n1,b\n", {"column 1": [0, 1], "text": ["a", "b"]}),
        ("text\nhello, you\nbye\nso long\n", {"text": ["hello, you", "bye", "so long"]}),
        ("a;b\n0,5;0,25\n1,5;2,5\n", {"a": [0.5, 1.5], "b": [0.25, 2.5]}),
        ("t,y\na,1\nb,0\nc,1\ntotal,0\n", {"t": ["a", "b", "c", "total"], "y": [1, 0, 1, 0]}),
        ("g,a\n-,-\n+,-\n", {"g": ["-", "+"], "a": ["-", "-"]}),
        ("t,y\na,\nb,\nc,x\nd,\n", {"t": list("abcd"), "y": ["", "", "x", ""]}),
        ("| t | y |\n|---|---|\n| a | 1 |\n| b | 0 |\n", {"t": ["a", "b"], "y": [1, 0]}),
        ('{"t": "a\u2028b"}\n{"y": ["c"]}', {"t": ["a\u2028b", ""], "y": ["", ["c"]]}),
    ],
)
def test_data_that_resembles_clutter_is_kept(data, expected):
    assert read(data)[0] == expected


def test_a_cell_may_be_as_long_as_a_novel():
    assert len(read(f"text,label\n{'word ' * 200_000}end,pos\n")[0]["text"][0]) == 1_000_003


def test_options_overrule_detection():
    assert read("т,м\nда,нет\n".encode("cp1251"), encoding="cp1251")[0] == {
        "т": ["да"],
        "м": ["нет"],
    }
    assert read("a,b\nc,d\n1,2\n", header_row=2)[0] == {"c": [1], "d": [2]}
    assert read("a:b\n1:2\n", separator=":")[0] == {"a": [1], "b": [2]}
    two = workbook(first=ROWS, second=[["x"], [1]])
    assert read(two, sheet="Second") == ({"x": [1]}, "")
    with pytest.raises(ValueError, match="The sheets are 'first', 'second'"):
        read(two, sheet="third")


def test_a_formula_gives_its_stored_result_or_else_its_text():
    unsolved = workbook(data=[["text", "n"], ["=) nice", 1]])
    table, notices = read(unsolved)
    assert table["text"] == ["=) nice"]
    assert "no stored result" in notices
    solved = with_sheet_xml(
        workbook(data=[["text", "n"], ["a", "=1+1"]]),
        lambda xml: xml.replace(b"<v></v>", b"<v>2</v>").replace(b"<v />", b"<v>2</v>"),
    )
    assert read(solved) == ({"text": ["a"], "n": [2]}, "")


@pytest.mark.parametrize("limit", ["FILE_BYTES", "ROWS", "COLUMNS", "CELLS"])
@pytest.mark.parametrize("variant", ["clean", "json lines", "workbook"])
def test_every_format_is_refused_past_every_limit(monkeypatch, limit, variant):
    monkeypatch.setattr(_limits, limit, 2)
    with pytest.raises(ValueError, match="too large"):
        read(QUIET[variant])


def test_a_workbook_that_expands_hugely_is_refused_unopened(monkeypatch):
    bloated = with_sheet_xml(workbook(data=ROWS), lambda xml: xml + b" " * 2_000_000)
    monkeypatch.setattr(_limits, "UNPACKED_BYTES", 1_000_000)
    monkeypatch.delattr(openpyxl, "load_workbook")
    assert len(bloated) < 20_000
    with pytest.raises(ValueError, match="once unpacked"):
        read(bloated)


_TEXTS = st.text("ab ,;|\t\"\n'é字😀", max_size=12).map(lambda text: f"x{text}y")


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(_TEXTS, _TEXTS), min_size=1, max_size=6), st.sampled_from(",;\t"))
@example([("xy", "x\n\ty")], "\t")
def test_what_pandas_writes_is_read_back(rows, separator):
    frame = pd.DataFrame(rows, columns=["text", "label"])
    table, notices = read(frame.to_csv(index=False, sep=separator))
    if "Each line was read as a row" in str(notices):
        # The same bytes are also an unquoted file with two stray marks, so it can only say so.
        assert any({"\t", "\n"} <= set("".join(row)) for row in rows)
    else:
        assert table == frame.to_dict("list")
    assert read("\n".join(map(json.dumps, frame.to_dict("records"))))[0] == frame.to_dict("list")


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        ("word,tag\n--,:\nthe,DT\n", 2),
        ("text,stars\ngreat,5\nawful,1\nAverage.,3\n", 3),
        ("text,x,y\ngreat,5,4\nawful,1,2\nAverage,3,3\n", 3),
        ("word,lemma\ncats,cat\nword,lemma\nran,run\n", 3),
        ("text\nHello, world\nYes, please\nNo, thanks\n", 3),
        ("score\n0,5\n0,7\n", 2),
        ("q,a,b\nx,0.5,0.1\ny,0.2,0.4\nMean,0.35,0.25\n", 2),
        ("gold,a\n" + "x,y\ny,y\n" * 6 + "gold,a\nx,x\n", 13),
    ],
)
def test_a_row_is_left_out_only_where_it_cannot_be_data(data, rows):
    assert [len(cells) for cells in read(data)[0].values()][-1] == rows


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("q1,0.51,0.42\nq2,0.31,0.22\nq3,0.11,0.52\n", "header_row=0"),
        ('text\tlabel\nnice\tgood\n"Fine\tgood\nunlabelled\nend"\tbad\n', "lines 3 to 5"),
        ('text,label\nnice,good\n"Fine,good\nunlabelled\nend",bad\n', "lines 3 to 5"),
        ("v1,v2,,\nham,see you,,\nspam,Win now, call us, today\n", "cut at the separator"),
        ("text,stars\ngreat,5\nawful,1\nAverage.,3\n", "Kept row 4"),
    ],
)
def test_what_could_be_read_two_ways_is_never_settled_in_silence(data, words):
    assert words in read(data)[1]


def test_a_lone_quotation_mark_is_a_token_in_tabbed_text():
    assert read('word\tlemma\ttag\n"\t"\tQ\n')[0] == {"word": ['"'], "lemma": ['"'], "tag": ["Q"]}


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table"])
def test_every_shape_of_pandas_json_is_the_table(orient):
    assert read(FRAME.to_json(orient=orient))[0].items() >= CLEAN.items()


@pytest.mark.parametrize("orient", ["columns", "split"])
def test_row_names_in_json_become_a_column(orient):
    data = pd.DataFrame({"bleu": [0.5, 0.25]}, ["new", "old"]).to_json(orient=orient)
    assert read(data)[0] == {"index": ["new", "old"], "bleu": [0.5, 0.25]}


def test_labels_in_merged_cells_are_filled_down():
    book = openpyxl.Workbook()
    for row in [["text", "label"], ["a", "x"], ["b"], ["c", "y"]]:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(file := io.BytesIO())
    assert read(file.getvalue())[0]["label"] == ["x", "x", "y"]


@pytest.mark.parametrize("cell", ["#N/A", "=CONCAT(B2,B3)"])
def test_a_spreadsheets_failure_is_not_scored_as_text(cell):
    table = files.read_table(workbook(data=[["text", "n"], [cell, 1]]), on_notice=str)
    with pytest.raises(ValueError, match="spreadsheet error"):
        files.text_column(table, "text")


@pytest.mark.parametrize("data", [workbook(data=[["x"], [1.125]]), '{"x": 1.125}\n{"x": 2}'])
def test_a_stored_number_ignores_the_decimal_mark(data):
    assert read(data, decimal=",")[0]["x"][0] == 1.125


def test_objects_on_one_line_count_as_rows(monkeypatch):
    monkeypatch.setattr(_limits, "ROWS", 3)
    with pytest.raises(ValueError, match="more than 3 rows"):
        read('{"a": 1} ' * 4)


def test_a_number_keeps_its_spelling_through_a_filter():
    table = files.read_table(b"code,n\n1.1,1\n1.10,2\n1.10,3\n")
    assert table.code.tolist() == [1.1] * 3
    assert files.text_column(table[table.n != 2], "code") == ["1.1", "1.10"]
