"""A teacher's own exercise, corpus and lesson work as their pages show."""

import ast
import doctest
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from click.testing import CliRunner

from lecture_lib import explore
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.cli import main
from lecture_lib.exercises import registry

DOCS = Path(__file__).parents[2] / "docs"


def blocks(name, language):
    page = (DOCS / name).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def run_examples(name):
    source = "\n".join(blocks(name, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, name, None, 0)
    return doctest.DocTestRunner(verbose=False).run(examples)


def lecture(command):
    return CliRunner().invoke(main, command.split())


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(registry, "_LOADED", {})


@pytest.fixture
def novels():
    """Made-up words that share nothing with Shakespeare, a few common and many rare."""
    rng = np.random.default_rng(0)
    words = ["".join(rng.choice(list("zqkuv"), 5)) for _ in range(400)]
    Path("novels").mkdir()
    for title in ("emma", "persuasion", "walden"):
        numbers = (rng.zipf(1.4, rng.integers(3, 15)) % len(words) for _ in range(400))
        text = "\n".join(" ".join(words[i] for i in row).capitalize() + "." for row in numbers)
        Path("novels", f"{title}.txt").write_text(text, encoding="utf-8")


def test_the_exercise_is_checked_as_shown():
    Path("my_exercises.py").write_text(blocks("own-exercise.md", "python")[0], encoding="utf-8")
    assert tuple(run_examples("own-exercise.md")) == (0, 6)


@pytest.mark.usefixtures("novels")
def test_the_corpus_is_read_as_shown():
    assert tuple(run_examples("own-corpus.md")) == (0, 7)


@pytest.mark.usefixtures("novels")
@pytest.mark.filterwarnings("ignore:The .-grams have too few small counts")
@pytest.mark.parametrize("number", [12, 13, 14])
def test_a_lesson_runs_whole_on_another_corpus_when_one_line_is_changed(number):
    notebook = nbformat.read(next(NOTEBOOKS.glob(f"{number}_*")), 4)
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    cells[1] = cells[1].replace(
        "data = datasets.shakespeare()\n", *blocks("own-corpus.md", "python")
    )
    assert not any("shakespeare" in cell for cell in cells)
    names, shown = {}, []
    for cell in cells:
        *first, last = ast.parse(cell).body
        exec(ast.unparse(first), names)
        shown.append((eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names))
    explorers = [one for one in shown if isinstance(one, explore.Explorer)]
    assert len(explorers) == sum("explorer" in c.metadata.get("tags", []) for c in notebook.cells)
    assert [one.error for one in explorers] == [None] * len(explorers)
    assert "emma" in names["data"].documents


def test_the_lesson_is_refreshed_handed_out_and_graded_as_shown():
    Path("week3").mkdir()
    Path("week3/my_exercises.py").write_text(blocks("own-exercise.md", "python")[0], "utf-8")
    cells = list(map(nbformat.v4.new_code_cell, blocks("own-lesson.md", "python")))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "week3/richness.ipynb")
    refresh, grade = (
        b.removeprefix("$ lecture ").splitlines() for b in blocks("own-lesson.md", "console")
    )
    assert lecture(refresh[0]).stdout.splitlines() == refresh[1:]

    assert lecture("lab --from week3 --copy-only").exit_code == 0
    assert Path("work/my_exercises.py").read_bytes() == Path("week3/my_exercises.py").read_bytes()
    copy = nbformat.read("work/richness.ipynb", 4)
    assert "not attempted" in copy.cells[1].outputs[0].data["text/plain"]
    copy.cells[1].source = copy.cells[1].source.replace(
        "...", "return len({*tokens}) / len(tokens)"
    )
    Path("handed_in").mkdir()
    nbformat.write(copy, "handed_in/ada.ipynb")

    assert lecture(f"{grade[0]} --yes").stdout.replace("\\", "/").splitlines() == grade[1:]
    for forgetful in (
        "grade handed_in --yes",
        "grade handed_in --yes --lesson week3/richness.ipynb",
    ):
        assert "Name that file with --checks" in lecture(forgetful).stderr
