"""The lecture decks are written as slides, and their notes quote what is on the screen."""

import ast
import contextlib
import html
import io
import re

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.course.notebook_files import read_notebook
from lecture_lib.course.slides import notes
from lecture_lib.course.slides.deck import Deck
from lecture_lib.course.slides.demos import take_step
from lecture_lib.course.slides.screens import slides_of
from lecture_lib.explore import Explorer
from lecture_lib.explore.engine import wire
from lecture_lib.plots.drawings.sheet import Sheet

DECKS = sorted((NOTEBOOKS / "lectures").glob("*.ipynb"))
NUMBER = re.compile(r"(?<![\w.])−?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)%?")
FORMULA = re.compile(r"\$\$.*?\$\$|\$[^$\n]+\$", re.DOTALL)
NO_FIGURE = re.compile(r"\b(?:19|20)\d\d\b|\A\W*[\d.]+ min|\*[^*\n]+\*(?!\*)")  # years, labels


@pytest.fixture(scope="module", params=DECKS, ids=lambda path: path.stem)
def cells(request):
    return read_notebook(request.param).cells


def words_on(slide):
    return "\n".join([slide.title, *(piece.words for piece in slide.pieces)])


def numbers(text):
    return set(NUMBER.findall(re.sub(r"(?<![\w.])-(?=[\d.])", "−", text)))


def figures_in(text):
    """Numbers with a point, a percent sign or three digits, which cannot be said by heart."""
    found = numbers(NO_FIGURE.sub(" ", text.replace("**", "")))
    return {number for number in found if re.search(r"[.%,]|\d{3}", number)}


def on_screen(result):
    if isinstance(result, Explorer):
        values = [wire.in_words(c) for c in result.controls.values() if wire.is_shown(c)]
        return " ".join([untagged(result.text()), untagged(result.svg() or ""), *values])
    if isinstance(result, Figure):
        result.draw_without_rendering()
        drawn = [word[2] for sheet in result.findobj(Sheet) for word in sheet.words]
        return " ".join([*drawn, *(t.get_text() for t in result.findobj(Text) if t.get_visible())])
    return untagged(result._repr_html_()) if hasattr(result, "_repr_html_") else str(result)


def untagged(markup):
    return html.unescape(re.sub(r"<style.*?</style>|<[^>]*>", " ", markup, flags=re.DOTALL))


def run(source, names):
    """What a cell prints, and its last value."""
    *body, last = ast.parse(source).body
    shown = []
    names["display"] = lambda *things: shown.extend(map(on_screen, things))
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        is_value = isinstance(last, ast.Expr)
        exec(compile(ast.Module(body if is_value else [*body, last], []), "cell", "exec"), names)
        value = eval(ast.unparse(last), names) if is_value else None
    return " ".join([printed.getvalue(), *shown]), value


def test_there_are_two():
    assert [path.name[:2] for path in DECKS] == ["A_", "B_"]


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.stem)
def test_it_was_refreshed_and_has_a_recording_of_each_explorer(path, tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURE_LIB_SLIDES", str(tmp_path))
    deck = Deck(path)
    code = [cell for cell in deck.notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "lecture-problem" not in "".join(deck.results.values())
    stops = {number: len(steps) + 1 for number, steps in deck.steps.items() if steps}
    assert {number: len(one["route"]) for number, one in deck.shipped.items()} == stops


def test_the_times_fill_ninety_minutes_and_a_sixth_can_go(cells):
    slides = slides_of(cells)
    times = [notes.minutes(slide.notes) for slide in slides]
    assert len(slides) >= 35
    assert all(times)
    assert 88 <= sum(times) <= 90
    assert 12 <= sum(notes.minutes(slide.notes) for slide in slides if slide.optional) <= 20


def test_each_slide_has_a_title_a_picture_and_at_most_forty_words(cells):
    faults = {}
    for slide in slides_of(cells):
        words = re.findall(r"\w\S*", FORMULA.sub(" ", untagged(words_on(slide))))
        outputs = [o for piece in slide.pieces for o in cells[piece.cell].get("outputs", [])]
        if not slide.title or len(words) > 40 or not (outputs or "$$" in words_on(slide)):
            faults[slide.title] = (len(words), len(outputs))
    assert faults == {}


def test_each_explorer_has_its_question_and_its_steps(cells):
    for slide in slides_of(cells):
        tags = {tag for p in slide.pieces for tag in cells[p.cell].metadata.get("tags", [])}
        assert bool(notes.steps(slide.notes)) == ("explorer" in tags), slide.title
        assert "explorer" not in tags or "**Ask:**" in words_on(slide), slide.title


def test_every_figure_that_is_quoted_is_on_the_screen_when_it_is_said(cells):
    slides = {piece.cell: slide for slide in slides_of(cells) for piece in slide.pieces}
    seen = {slide.title: set() for slide in slides.values()}
    names, unseen = {}, {}
    for number, cell in enumerate(cells):
        if cell.cell_type != "code":
            continue
        printed, value = run(cell.source, names)
        if slide := slides.get(number):
            seen[slide.title] |= numbers(f"{printed} {on_screen(value)}")
            for step in notes.steps(slide.notes) if isinstance(value, Explorer) else []:
                before = value.values()
                take_step(value, step.actions)
                assert str(value.values()) != str(before), f"{step} does nothing"
                seen[slide.title] |= (shown := numbers(on_screen(value)))
                if missing := numbers(re.sub(r"\*[^*\n]+\*", " ", step.words)) - shown:
                    unseen[slide.title, str(step.actions)] = missing
    for slide in slides.values():
        said = figures_in(FORMULA.sub(" ", words_on(slide))) | figures_in(slide.notes)
        if (
            missing := said
            - seen[slide.title]
            - numbers(" ".join(FORMULA.findall(words_on(slide))))
        ):
            unseen[slide.title] = missing
    assert unseen == {}
