"""The loop that writes: predict, draw a word, append it."""

import zlib
from functools import lru_cache

import numpy as np

from lecture_lib import datasets, lm
from lecture_lib._checks import Floats
from lecture_lib.explore._sampling import likeliest_first
from lecture_lib.explore._typed_text import check_ngram_model, extended, typed_tokens, unknown_words
from lecture_lib.explore.engine import Explorer, Readout, Update, Values, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FLOW, Box, Drawing, shade, width_of
from lecture_lib.plots.drawings.outlines import circle, rectangles
from lecture_lib.plots.drawings.sheet import Style

_STARTS = ("I pray", "What is the", "My kingdom for", "")
_POINTS = np.arange(100) / 100
_RULER = Box(672, 112, 500, 28)
_WORDS = 205  # how far down the sentence is


def sampling_loop(model: lm.NGramModel, *, prompt: str = "By my") -> Explorer:
    """Lay the next token's probabilities end to end, and take the one under a random point."""
    check_ngram_model(model)

    @lru_cache(maxsize=64)
    def options(so_far: str) -> tuple[list[str], Floats]:
        return likeliest_first(model, typed_tokens(model, so_far))

    def under(so_far: str, point: float) -> int:
        return int(np.searchsorted(np.cumsum(options(so_far)[1]), point + 1e-12))

    def draw(figure: Picture) -> Update:
        drawing = Drawing(figure, animated=True)
        figure.folds = [0.4]
        places = np.c_[_RULER.left + _RULER.width * _POINTS, np.full(len(_POINTS), _RULER.y)]
        sets = [{"point": point} for point in _POINTS.tolist()]
        reach = (*_RULER.centre, _RULER.width, 70)
        knob = Spots("point", "Drag the dot", drawing.axes, places, sets, on="drag", grip=reach)

        def update(so_far: str, point: float) -> Readout:
            tokens, (words, probs) = typed_tokens(model, so_far), options(so_far)
            drawn = under(so_far, point)
            drawing.clear()
            drawing.title("Predict, draw, append")
            slot = _draw_context(drawing, [lm.START, *tokens], model.order)
            x = _draw_ruler(drawing, words, probs, drawn, point)
            chip = drawing.chip((max(x, 450), _WORDS), _visible(words[drawn]), lit=True, room=100)
            drawing.arrow((x, _RULER.bottom + 14), (x, 172), (chip.x, 172), chip.north)
            drawing.arrow(chip.west, slot.east)
            ended = words[drawn] == lm.END
            drawing.text((slot.x, _WORDS + 32), "3. stop" if ended else "3. append", bold=True)
            said = (
                f"The point falls on “{words[drawn]}”, whose stretch is {probs[drawn]:.2g} of the "
                f"line. Possible tokens: {len(words):,}."
            )
            unseen = model.next_counts(tokens).empty
            notes = [
                "The sentence is finished." * ended,
                "This context was never seen, so a shorter one stands in." * unseen,
                unknown_words(model, tokens),
            ]
            return Readout(readouts.paragraph(said, *notes), handles=[knob])

        return update

    def again(now: Values) -> Values:
        word = options(now["so_far"])[0][under(**now)]
        rng = np.random.default_rng(zlib.crc32(ascii(sorted(now.items())).encode()))
        so_far = "" if word == lm.END else extended(model, now["so_far"], word)
        return {"so_far": so_far, "point": float(rng.choice(_POINTS))}

    return Explorer(
        draw,
        controls={
            "so_far": controls.textbox("so far", prompt, examples=_STARTS),
            "point": controls.slider("random point", 0.3, 0, float(_POINTS[-1]), step=0.01),
        },
        presets={"Append, and draw again": again},
        alt="A loop: the last tokens go into the model, its probabilities are laid end to end, and "
        "the token under a random point is appended to the sentence",
        height=2.55,
        lines=2,
    )


def _visible(token: str) -> str:
    return token.replace(" ", "␣")


def _draw_context(drawing: Drawing, tokens: list[str], order: int) -> Box:
    """The end of the sentence, going into the model. Returns the place for the next token."""
    slot = drawing.outline(Box(335, _WORDS, 54, 26), dashed=True)
    right, chips = slot.left - 12, list[Box]()
    for token in map(_visible, reversed(tokens)):
        width = min(max(width_of(token) + 12, 22), 90)
        if right - width < 24:
            drawing.text((right - 12, _WORDS), "…")
            break
        chips.append(drawing.chip((right - width / 2, _WORDS), token, room=width + 1))
        right -= width + 8
    x = 200.0
    if window := chips[: order - 1]:
        frame = drawing.band(Box.around(*window, margin=4), colour=shade(0.5, palette.MODEL))
        x = drawing.outline(frame, dashed=True).x
    counts = drawing.matrix((x, _RULER.y), f"{order}-gram counts")
    if window:
        drawing.arrow(frame.north, counts.south)
    drawing.arrow(counts.east, (_RULER.left - 14, _RULER.y))
    drawing.text((x, counts.top - 16), "1. predict", bold=True)
    return slot


def _draw_ruler(
    drawing: Drawing, words: list[str], probs: Floats, drawn: int, point: float
) -> float:
    """Each token's stretch of the line from 0 to 1. Returns where the point lies."""
    edges = _RULER.left + _RULER.width * np.r_[0, np.cumsum(probs)]
    wide = int(np.count_nonzero(np.diff(edges) >= 2))
    drawing.text(
        (_RULER.left, 15),
        "2. draw from the probabilities, laid end to end",
        bold=True,
        align="left",
    )
    drawing.cells(_RULER, [0.25], colour=palette.MODEL)  # stretches too thin to tell apart
    for i in {*range(wide), drawn}:
        size = max(edges[i + 1] - edges[i], 2), _RULER.height
        fill = palette.MARK if i == drawn else shade(0.35 + 0.3 * (i % 2), palette.MODEL)
        stretch = rectangles([((edges[i] + edges[i + 1]) / 2, _RULER.y)], size)
        drawing.shape(stretch, Style(3 + (i == drawn), fill))
    taken = [_RULER.left - 34] * 3  # how far each row of names has been filled
    for i in range(min(wide, 12)):
        x, name = (edges[i] + edges[i + 1]) / 2, _visible(words[i])
        half = min(width_of(name, 10), 70) / 2
        # A name must be clear of its own row, and its tick of every row beneath.
        free = [r for r in range(3) if x - half > taken[r] + 6 and x > max([0, *taken[:r]]) + 2]
        if not free:
            break
        label = drawing.text((x, _RULER.top - 16 - 19 * free[0]), name, size=10, room=70)
        drawing.line(label.south, (x, _RULER.top), width=0.8)
        taken = [max(end, x) if r < free[0] else end for r, end in enumerate(taken)]
        taken[free[0]] = label.right
    drawing.text((_RULER.left - 12, _RULER.bottom + 10), "0", colour=FLOW)
    drawing.text((_RULER.right + 12, _RULER.bottom + 10), "1", colour=FLOW)
    x = _RULER.left + _RULER.width * point
    needle = rectangles([(x, _RULER.y + 4)], (2, _RULER.height + 8))
    for part in (needle, circle(Box(x, _RULER.bottom + 9, 14, 14))):
        drawing.shape(part, Style(9, palette.HANDLE))
    return x


def example() -> Explorer:
    return sampling_loop(lm.NGramModel(4).fit(datasets.shakespeare().train))
