"""Lesson 20 must work on files other than its examples, and its remarks must fit the examples."""

import html
from itertools import pairwise

import nbformat
import pandas as pd
import pytest

from lecture_lib import files
from lecture_lib._shipped_files import NOTEBOOKS

CELLS = nbformat.read(NOTEBOOKS / "20_your_own_data.ipynb", 4).cells
STARTS = [at for at, cell in enumerate(CELLS) if cell.source.startswith("## ")]


def run_lesson(own_file=None, example="help_desk_full.csv", cells=CELLS):
    names = {}
    for cell in cells:
        if cell.cell_type == "code":
            source = cell.source
            if own_file:
                source = source.replace(f'files.example_path("{example}")', repr(str(own_file)))
            exec(source, names)
    return names


def test_the_remarks_on_the_examples_hold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = run_lesson()
    mistakes, run, fits = lesson["mistakes"], lesson["run"], lesson["fits"]
    assert (len(mistakes), (mistakes.predicted == "account").sum()) == (6, 5)
    assert mistakes.text.str.contains("password|sign").sum() == 3
    courses = lesson["scores"][run.validation.label == "courses"]
    assert ((courses >= 0.5).sum(), len(courses)) == (10, 21)
    estimates, paired = lesson["estimates"], lesson["paired"]
    assert estimates[run.best].interval[0] < estimates[run.runner_up].interval[1]
    assert paired.p_value < 0.05
    assert 100 < len(run.validation) < 120
    assert lesson["curve"][[run.best, run.runner_up]].diff().iloc[-1].min() > 0
    result = files.compare_columns(lesson["outputs"].table, **lesson["outputs"].columns)
    assert (result.n, round(result.difference, 2)) == (155, 0.06)
    assert result.interval[0] < 0 < 0.12 < result.interval[1]
    assert fits["training perplexity"].is_monotonic_decreasing
    assert fits["held-out perplexity"].idxmin() < 5
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("start", "end"), list(pairwise(STARTS)), ids=range(1, len(STARTS)))
def test_a_section_runs_after_the_setup_alone_and_its_results_can_be_saved(start, end):
    lesson = run_lesson(cells=CELLS[: STARTS[0]] + CELLS[start:end])
    pickers = [lesson[name] for name in ("outputs", "translations", "writing") if name in lesson]
    for picker in pickers or [lesson["labelled"]]:
        assert f"<h1>Results for {picker.name}</h1>" in picker.reading.report().html()


def test_any_one_cell_run_after_a_second_file_is_about_that_file_alone(tmp_path):
    texts = [f"{kind} matter {n}" for kind in ("routine", "urgent") for n in range(30)]
    table = pd.DataFrame({"text": texts, "label": [words.split()[0] for words in texts]})
    files.write_table(table, path := tmp_path / "mine.csv")
    first = run_lesson(cells=CELLS[: STARTS[4]])
    showing = [cell.source for cell in CELLS[: STARTS[4]] if ".show(" in cell.source]
    assert len(showing) == 8
    for source in showing:
        first["labelled"].controls["path"].value = str(path)
        exec(source, dict(first))
        page = first["labelled"].reading.report().html()
        first["labelled"].controls["reset"].click()
        assert "Results for mine.csv" in page
        assert not any(word in page for word in ("help_desk", "courses", "111 "))


def test_a_small_class_is_in_every_part(tmp_path):
    texts = [f"routine matter {n}" for n in range(74)] + [f"urgent fire {n}" for n in range(6)]
    table = pd.DataFrame({"text": texts, "label": [words.split()[0] for words in texts]})
    files.write_table(table, path := tmp_path / "mine.csv")
    lesson = run_lesson(path)
    urgent = lesson["split"].loc["urgent"].tolist()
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
    run = lesson["run"]
    assert len(run.train) + len(run.validation) + len(run.test) == 91
    assert not set(run.train.text) & set(run.test.text)
    assert lesson["estimates"][run.best].score > 0.9
    page = run.file.report().html()
    assert "text = column 'Text', label = column 'Label'" in html.unescape(page)
    assert "Left out 1 row" in page
    assert "91 of 92 rows" in page
    assert "<script>" not in page
    assert "<b>$x$" not in page
    assert f">{html.escape(str(labels[1]))}</th>" in page
