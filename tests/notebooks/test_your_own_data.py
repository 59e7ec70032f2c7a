"""Lesson 20 must work on files other than its examples, and its remarks must fit the examples."""

import nbformat
import pandas as pd
import pytest

from lecture_lib import files
from lecture_lib._shipped_files import NOTEBOOKS


def run_lesson(own_file=None, example="help_desk.csv"):
    names = {"display": lambda _: None}
    for cell in nbformat.read(NOTEBOOKS / "20_your_own_data.ipynb", 4).cells:
        if cell.cell_type == "code":
            source = cell.source
            if own_file:
                source = source.replace(f'files.example_path("{example}")', repr(str(own_file)))
            exec(source, names)
    return names


def test_the_remarks_on_the_examples_hold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = run_lesson()
    mistakes, result, fits = lesson["mistakes"], lesson["result"], lesson["fits"]
    assert (len(mistakes), (mistakes.predicted == "account").sum()) == (6, 4)
    courses = lesson["proba"]["courses"][lesson["validation"].label == "courses"]
    assert ((courses >= 0.5).sum(), len(courses)) == (2, 12)
    assert len(lesson["validation"]) < 100
    assert (result.n, round(result.difference, 2)) == (155, 0.06)
    assert result.interval[0] < 0 < 0.12 < result.interval[1]
    assert fits["training perplexity"].is_monotonic_decreasing
    assert fits["held-out perplexity"].idxmin() < 5
    assert not list(tmp_path.iterdir())


def test_a_small_class_is_in_every_part(tmp_path):
    texts = [f"routine matter {n}" for n in range(74)] + [f"urgent fire {n}" for n in range(6)]
    table = pd.DataFrame({"text": texts, "label": [words.split()[0] for words in texts]})
    files.write_table(table, path := tmp_path / "mine.csv")
    lesson = run_lesson(path)
    urgent = [(lesson[part].label == "urgent").sum() for part in ("train", "validation", "test")]
    assert urgent == [4, 1, 1]


def test_six_sentences_are_too_few_for_a_language_model(tmp_path):
    (path := tmp_path / "mine.txt").write_text("".join(f"It is day {n}. " for n in range(6)))
    with pytest.raises(ValueError, match="has 6 different sentences"):
        run_lesson(path, "forecasts.txt")


@pytest.mark.parametrize(
    "labels", [(0, 1, 2), ("None", "<b>$x$", "=rare")], ids=["numbers", "words"]
)
def test_an_untidy_workbook_goes_all_the_way_to_a_report(tmp_path, rng, labels):
    kinds = rng.integers(2, size=90)
    texts = [f"<script>{['плохо', 'хорошо'][kind]} {row % 40}" for row, kind in enumerate(kinds)]
    marks = [labels[kind] for kind in kinds]
    table = pd.DataFrame(
        {"Text": [*texts, "odd", "unlabelled"], "Label": [*marks, labels[2], None]}
    )
    files.write_table(table, path := tmp_path / "mine.xlsx")
    lesson = run_lesson(path)
    assert len(lesson["data"]) == 91
    assert not set(lesson["train"].text) & set(lesson["test"].text)
    assert lesson["estimates"][lesson["best"]].score > 0.9
    page = lesson["report"].html()
    assert "91 of 92 rows" in page
    assert "<script>" not in page
    assert "<b>" not in page
