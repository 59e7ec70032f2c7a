import pandas as pd
import pytest

from lecture_lib import files


def labels(exact=False, **columns):
    notices = []
    found = files.label_columns(
        pd.DataFrame(columns), *columns, exact=exact, on_notice=notices.append
    )
    return [column.tolist() for column in found], " ".join(notices)


def test_a_column_is_found_whatever_its_case_and_spacing():
    assert files.find_column(pd.DataFrame(columns=["System A"]), " system_a") == "System A"


def test_an_exact_name_wins_and_an_unclear_one_is_refused():
    table = pd.DataFrame(columns=["Ab", "ab"])
    assert files.find_column(table, "ab") == "ab"
    with pytest.raises(ValueError, match="any of 'Ab', 'ab'"):
        files.find_column(table, "AB")


def test_a_missing_column_lists_those_that_exist():
    with pytest.raises(ValueError, match=r"no column 'gold'\. The columns are 'text', 'label'"):
        files.find_column(pd.DataFrame(columns=["text", "label"]), "gold")


def test_spellings_of_a_label_are_merged_across_columns_and_reported():
    found, notices = labels(
        gold=["pos", "pos", "pos", "None"], a=["POS.", "ｐｏｓ", " pos", "none"]
    )
    assert found == [["pos", "pos", "pos", "None"]] * 2
    assert "'none' as 'None'" in notices


def test_exact_labels_keep_their_case():
    assert labels(exact=True, gold=["Sie", "sie"]) == ([["Sie", "sie"]], "")


def test_punctuation_tags_stay_apart():
    tags = [".", "..", ",", "-", "+"]
    assert labels(gold=tags) == ([tags], "")


def test_one_is_the_same_label_however_it_is_written():
    assert labels(gold=[1, 0], a=[1.0, 0.0], b=["1,0", "0.0"]) == ([[1, 0]] * 3, "")
    assert labels(gold=[1, 0], a=["TRUE", "False"])[0] == [[1, 0]] * 2


def test_a_word_among_numeric_labels_is_a_label_and_is_reported():
    found, notices = labels(gold=["1", "0", "n/a"], a=[1.0, 0.0, 1.0])
    assert found == [["1", "0", "n/a"], ["1", "0", "1"]]
    assert "'n/a'" in notices


@pytest.mark.parametrize(("cell", "problem"), [("", "empty"), (None, "empty"), ("#N/A", "error")])
def test_a_row_with_no_label_is_named(cell, problem):
    with pytest.raises(ValueError, match=f"{problem}.* data row 2"):
        labels(gold=["a", cell])


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([0.5, None], "no number in data row 2"),
        (["0.5", "about 1"], r"\('about 1'\) in data row 2"),
        (["2", "1,234"], "decimal mark or a thousands mark in data row 2"),
        (["2", "1.234"], "decimal mark or a thousands mark in data row 2"),
        (["0.5", "0,5"], "decimal mark"),
    ],
)
def test_a_cell_that_is_not_clearly_a_number_is_named(cells, message):
    with pytest.raises(ValueError, match=message):
        files.number_column(pd.DataFrame({"x": cells}), "x")


def test_numbers_in_a_text_column_are_written_plainly():
    assert files.text_column(pd.DataFrame({"x": [3.0, 2.5, None]}), "x") == ["3", "2.5", ""]


def test_a_list_is_not_passed_off_as_text():
    with pytest.raises(ValueError, match="holds a list"):
        files.text_column(pd.DataFrame({"x": [["a", "b"]]}), "x")


def test_unlabelled_rows_are_left_out_with_a_notice():
    table = pd.DataFrame({"t": ["a", "", "c", "d"], "y": ["x", "x", "", "NA"]})
    notices = []
    data = files.labelled_texts(table, text="T", label="Y", on_notice=notices.append)
    assert data.to_dict("list") == {"text": ["a", "d"], "label": ["x", "NA"]}
    assert notices == ["Left out 2 rows with no text or no label: data rows 2, 3."]


@pytest.mark.parametrize(
    ("label", "message"), [("id", "not look like labels"), ("same", "at least two"), ("t", "both")]
)
def test_a_column_that_cannot_be_the_labels_is_refused(label, message):
    table = pd.DataFrame({"id": range(20), "t": "words", "same": "x"})
    with pytest.raises(ValueError, match=message):
        files.labelled_texts(table, text="t", label=label)


def test_a_rare_spelling_is_a_slip_and_two_common_ones_are_two_labels():
    table = pd.DataFrame({"t": "words", "y": ["US", "us"] * 3 + ["spam"] * 5 + ["Spam"]})
    notices = []
    data = files.labelled_texts(table, text="t", label="y", on_notice=notices.append)
    assert data.label.value_counts().to_dict() == {"spam": 6, "US": 3, "us": 3}
    assert "Kept 'US', 'us' apart" in notices[1]
