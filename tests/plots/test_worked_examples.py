"""The drawings for slides write what they are given, whole and on the sheet."""

import pandas as pd
import pytest

from lecture_lib import plots
from lecture_lib.plots.drawings import width_of
from lecture_lib.plots.drawings.sheet import Sheet

W = pd.DataFrame([[2.1, -5.0], [-0.0, 1200]], ["health", "sports"], ["drug", "$5 or $6"])


def written(figure):
    assert figure.png()
    (sheet,) = figure.findobj(Sheet)
    for left, _, words, font, _ in sheet.words:
        assert 0 <= left <= 960 - width_of(words, font.get_size()), words
    return [word[2].strip() for word in sheet.words]


def test_each_table_has_as_many_decimals_as_it_needs():
    tables = {"W": W, "n": pd.DataFrame({"count": [3, 0]}, W.index)}
    assert written(plots.number_tables(tables, between=["→"], alt="Two tables")) == [
        *("health", "sports", "W", "drug", "$5 or $6", "2.1", "−5.0", "0.0", "1,200.0"),
        *("→", "n", "count", "3", "0"),
    ]


def test_a_lit_cell_is_outlined():
    figure = plots.number_tables({"W": W}, lit=[("sports", "drug")], alt="A table")
    (sheet,) = figure.findobj(Sheet)
    (outline,) = sheet.shapes[max(sheet.shapes, key=lambda style: style.layer)]
    inside = [word[2] for word in sheet.words if outline.get_extents().contains(*word[:2])]
    assert inside == ["0.0"]


def test_tables_with_other_rows_are_refused():
    with pytest.raises(ValueError, match="those of 'upside down' differ"):
        plots.number_tables({"W": W, "upside down": W[::-1]}, alt="Two tables")


def test_only_a_tag_that_differs_from_the_first_row_is_crossed():
    tags = {"truth": ["N", "V"], "guess": ["N", "N"]}
    shown = written(plots.tagged_words(["Owls", "hunt"], tags, alt="Two words"))
    assert shown == ["Owls", "hunt", "truth", "N", "V", "guess", "N", "N", "✗"]
    with pytest.raises(ValueError, match="words"):
        plots.tagged_words(["Owls"], tags, alt="One word")


@pytest.mark.parametrize("text", ["Hi", "a rather long line of text " * 3])
def test_type_shrinks_until_a_text_and_its_answer_fit(text):
    figure = plots.from_to({text: "an answer"}, headings=("x", "y"), alt="One row")
    assert written(figure) == ["x", "y", text.strip(), "an answer"]


def test_a_timeline_leaves_out_a_year_that_would_overlap_the_one_before():
    figure = plots.timeline({"a": 1986, "b": 1997, "c": 1998, "d": 2014}, title="Years")
    assert figure.axes[0].get_xticks().tolist() == [1986, 1997, 2014]
