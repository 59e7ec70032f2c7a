"""Beam search, drawn as the tree of the beginnings that it kept."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib.explore._typed_source import check_translator, typed_source
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import palette
from lecture_lib.plots.canvas import Picture
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing
from lecture_lib.translation import Translator

Path: TypeAlias = tuple[str, ...]
Beams: TypeAlias = list[dict[Path, float]]

_START = "Personne ne le sait."
_SENTENCES = {
    "Greedy is enough": "Le débat est clos.",
    "Rarer words": "Les pêcheurs espagnols attendent une réponse claire.",
    "Likelier, but worse": "Je ne suis pas d'accord.",
}
_MOST_TOKENS = 10
_MOST_STEPS = 14
_COLUMNS = Box(480, 150, 960, 250).split(10)


def beam_tree(model: Translator) -> Explorer:
    """Type a sentence, and see which beginnings a beam of each width keeps and which it drops."""
    check_translator(model)

    @lru_cache(maxsize=32)
    def search(width: int, *source: str) -> Beams:
        return model.beams(source, width=width)

    def draw(figure: Picture) -> Update:
        figure.folds = [0.5]
        drawing = Drawing(figure, animated=True)

        def update(text: str, width: int, step: int, picked: Path) -> Readout:
            drawing.clear()
            drawing.title("Each beam, with its log probabilities")
            source, note = typed_source(model, text, _MOST_TOKENS)
            if not source:
                return Readout(readouts.paragraph(note), unused=["width", "step"])
            beams = search(width, *source)
            so_far = beams[:step]
            path = tuple(picked)
            if not any(path in beam for beam in so_far):
                path = next(iter(so_far[-1]))
            chips = _tree(drawing, so_far, path)
            handle = handles.Spots(
                "word",
                "Click a word to follow its path",
                drawing.axes,
                [box.centre for _, box in chips],
                [{"picked": words} for words, _ in chips],
                size=(90, 40),
            )
            found = [_found("Greedy ends with", search(1, *source))]
            found += [_found(f"A beam of {width} ends with", beams)] * (width > 1)
            return Readout(_story(path, so_far, note) + Markup().join(found), handles=[handle])

        return update

    return Explorer(
        draw,
        controls={
            "text": controls.textbox("French", _START, examples=list(_SENTENCES.values())),
            "width": controls.slider("width", 3, 1, 5),
            "step": controls.player("words", _MOST_STEPS, value=_MOST_STEPS, first=1, interval=900),
            "picked": controls.held("path", ()),
        },
        presets={
            "Width 1": controls.only(width=1),
            "Width 5": controls.only(width=5),
            **{label: {"text": sentence} for label, sentence in _SENTENCES.items()},
        },
        alt="A tree of the beginnings that beam search keeps, with a column for each word",
        height=2.9,
        lines=3,
    )


def _tree(drawing: Drawing, beams: Beams, followed: Path) -> list[tuple[Path, Box]]:
    """The last columns, likeliest at the top. What has no heir in the last beam is faint."""
    alive = {path[:n] for path in (*beams[-1], followed) for n in range(1, len(path) + 1)}
    first = max(len(beams) - len(_COLUMNS), 0)
    chips: dict[Path, Box] = {}
    for column, (beam, place) in enumerate(zip(beams[first:], _COLUMNS, strict=False)):
        for (path, log_p), cell in zip(
            beam.items(), place.split(len(beam), vertical=True), strict=True
        ):
            drawing.text((cell.x, cell.y + 21), _signed(log_p), size=9.5, colour=FLOW)
            if column and len(path) <= first + column:  # it ended earlier, and keeps its place
                drawing.text(cell.centre, "ended", size=9.5, colour=FLOW)
                continue
            lit, faint = path == followed[: len(path)], path not in alive
            chip = drawing.chip(cell.centre, path[-1], lit=lit, faint=faint, room=84, size=10)
            if parent := chips.get(path[:-1]):
                bends = (parent.x + 42, parent.y), (chip.x - 42, chip.y)
                colour = palette.HANDLE if lit else FAINT if faint else palette.MODEL
                drawing.line(parent.east, *bends, chip.west, colour=colour, width=1.4 + lit)
            chips[path] = chip
    return list(chips.items())


def _signed(log_p: float) -> str:
    return f"{log_p:.1f}".replace("-", "−")


def _story(path: Path, beams: Beams, note: str) -> Markup:
    totals = [0.0, *(beams[n][path[: n + 1]] for n in range(len(path)))]
    chances = (math.exp(after - before) for before, after in pairwise(totals))
    words = (f"{word} {chance:.2f}" for word, chance in zip(path, chances, strict=True))
    return readouts.heading("This path:", " × ".join(words) + ".", note)


def _found(how: str, beams: Beams) -> Markup:
    path, log_p = next(iter(beams[-1].items()))
    words = " ".join(word for word in path if word != lm.END)
    return readouts.paragraph(f"{how} “{words}”: log P =", readouts.bold(_signed(log_p)))


def example() -> Explorer:
    return beam_tree(datasets.pretrained_translator("attention"))
