"""From a notebook to slides, with no kernel and no browser."""

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.cli import main
from lecture_lib.course.notebook_files import read_notebook
from lecture_lib.course.slides import markup
from lecture_lib.course.slides.deck import Deck
from lecture_lib.course.slides.screens import kind_of, slides_of


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURE_LIB_SLIDES", str(tmp_path / "kept"))
    cells = [new_markdown_cell("# One"), new_code_cell("a = 1"), new_code_cell("a")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    return tmp_path / "mine.ipynb"


def test_with_no_slide_types_each_heading_starts_a_slide():
    cells = [new_markdown_cell("Before.\n\n# One\n\na\n\n## Two\n\n### Small"), new_code_cell("1")]
    shape = [(slide.title, len(slide.pieces)) for slide in slides_of(cells)]
    assert shape == [("", 1), ("# One", 1), ("## Two", 2)]


def test_a_long_section_is_cut_under_its_title_unless_it_has_notes():
    long = new_markdown_cell("## Long\n\n" + "\n\n".join(["word " * 80] * 10))
    pieces = slides_of([long])
    assert len(pieces) > 1
    assert {slide.title for slide in pieces} == {"## Long"}
    assert sum(len(slide.pieces) for slide in pieces) == 10
    notes = new_markdown_cell("Say it.", metadata={"slideshow": {"slide_type": "notes"}})
    assert [slide.notes for slide in slides_of([long, notes])] == ["Say it."]


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("[0-9]*.ipynb")), ids=lambda p: p.stem)
def test_a_lessons_slides_have_titles_and_lose_no_cell(path):
    cells = read_notebook(path).cells
    slides = slides_of(cells)
    assert all(slide.title for slide in slides)
    shown = {piece.cell for slide in slides for piece in slide.pieces}
    for number, cell in enumerate(cells):
        is_heading = cell.source.startswith("#") and "\n" not in cell.source.strip()
        assert is_heading or (number in shown) == (kind_of(cell) not in ("skip", "notes"))


def test_printed_text_and_errors_stay_text(tmp_path):
    outputs = [
        {"output_type": "stream", "name": "stdout", "text": "10%\r<b>done</b>\n"},
        {"output_type": "error", "ename": "KeyError", "evalue": "<script>"},
    ]
    html = markup.results(outputs, tmp_path)
    assert "&lt;b&gt;done" in html
    assert "KeyError: &lt;script&gt;" in html
    assert "10%" not in html


def test_a_formula_has_no_raw_command_and_no_gaps_inside_bars(tmp_path):
    html = markup.prose(r"$\arg\max_y |V|$", tmp_path)
    assert "\\" not in html
    assert html.count('lspace="0"') == 2


def test_results_are_kept_until_the_code_above_them_changes(notebook):
    Deck(notebook).keep(2, "one")
    assert Deck(notebook).results[2] == "one"
    notebook.write_text(notebook.read_text().replace("a = 1", "a = 2"))
    assert Deck(notebook).results[2] == ""


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("deck.pptx", "not to deck.pptx"),
        ("nowhere/deck.html", "There is no folder"),
        ("theirs/page.html", "page.html"),
        ("theirs/paper.pdf", "paper.pdf"),
        ("theirs", "holds something else"),
    ],
)
def test_an_export_replaces_nothing_of_another_kind(notebook, target, cause):
    (theirs := notebook.parent / "theirs").mkdir()
    for name in ("page.html", "paper.pdf"):
        (theirs / name).write_text("mine")
    arguments = ["present", str(notebook), "--export", str(notebook.parent / target)]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 2
    assert cause in result.output
    assert [file.read_text() for file in theirs.iterdir()] == ["mine", "mine"]
