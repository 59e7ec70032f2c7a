"""Naive Bayes weighing one word after another."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import pandas as pd
from markupsafe import Markup
from numpy.typing import ArrayLike

from lecture_lib import classify, datasets, text
from lecture_lib._checks import Floats, as_labels
from lecture_lib.explore._score_flow import colour_of, signed
from lecture_lib.explore.engine import (
    Explorer,
    Readout,
    Update,
    Values,
    controls,
    handles,
    readouts,
)
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing, outlines, width_of
from lecture_lib.plots.drawings.parts import fitted
from lecture_lib.plots.drawings.sheet import Style
from lecture_lib.probability import sigmoid

_ALL = 10**9  # words to read, however many are typed
_PLOT = Box(505, 160, 890, 190)
_FOLD = 480
_MOST_NAMED = 40
_FIRST = "Dull at first, but the ending is warm and wonderful."
_RARE = "A dull, boring film about a dancer."
_OTHERS = (
    "I went in on Friday with my two friends, hoping for a great film, but it was dull, boring "
    "and awful.",
    "Not bad at all, and never boring.",
    "Wonderful, beautiful, superb, brilliant, moving, delightful, excellent, perfect.",
)


def evidence(texts: Iterable[str], y: ArrayLike) -> Explorer:
    """Train naive Bayes on two classes, then watch its log odds move as it reads each word."""
    bag, labels = text.BagOfWords(), as_labels(y, "y")
    X = bag.fit_transform(texts)
    trained = lru_cache(maxsize=32)(lambda alpha: classify.NaiveBayes(alpha=alpha).fit(X, labels))
    if len(classes := trained(1.0).classes_.tolist()) != 2:
        raise ValueError(f"y has {len(classes)} classes. Pass the texts of two.")
    against, label = classes

    @lru_cache(maxsize=64)
    def explained(sentence: str, alpha: float) -> classify.Explanation:
        return classify.explain(trained(alpha), bag, sentence, label=label)

    def draw(figure: Picture) -> Update:
        figure.folds = [0.5]
        drawing = Drawing(figure, animated=True)

        def update(sentence: str, read: int, alpha: float) -> Readout:
            found = explained(sentence, alpha)
            count, totals = (
                len(found.words),
                np.append(found.bias, found.words["contribution"]).cumsum(),
            )
            read = min(read, count)
            drawing.clear()
            scale = _draw_frame(drawing, totals, str(label), str(against))
            slots = _PLOT.split(max(count, 8) + 1)[: count + 1]
            _draw_stairs(
                drawing, slots, totals[: read + 1] * scale, ["prior", *found.words["word"]]
            )
            stops = [{"read": n} for n in (*range(count), _ALL)]
            hint, ends = "Drag the dot, or click a word", [slot.east for slot in slots]
            dot = handles.Spots("dot", hint, drawing.axes, ends, stops, on="drag")
            words = handles.Words("word", hint)
            summary = {
                "words read": f"{read} of {count}",
                "log odds": signed(totals[read], 2),
                f"P({label})": float(sigmoid(totals[read])),
            }
            tiles = [
                words.mark(tile, **stop)
                for tile, stop in zip(_tiles(found.words, read), stops[1:], strict=True)
            ]
            return Readout(
                readouts.paragraph(*tiles or [Markup("No words.")]) + readouts.numbers(summary),
                handles=[dot, words],
                unused=[] if len(found.terms) else ["alpha"],
            )

        return update

    def next_word(now: Values) -> Values:
        """After the last word, back to the prior."""
        count, read = len(bag.terms(now["sentence"])), now["read"] + 1
        return {"read": 0 if read > count else _ALL if read == count else read}

    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", _FIRST, examples=_OTHERS),
            "read": controls.held("read up to", _ALL),
            "alpha": controls.log_slider("smoothing α", 1, 0.001, 100, step=0.25),
        },
        presets={
            "Word by word": next_word,
            "Say it four times": {"sentence": "Very good, very good, very good, very good."},
            "One rare word": {"sentence": _RARE},
            "The same, barely smoothed": {"sentence": _RARE, "alpha": 0.001},
        },
        alt="A staircase of log odds, with one step for each word of the typed sentence",
        height=2.9,
        lines=5.5,
    )


def _draw_frame(drawing: Drawing, totals: Floats, label: str, against: str) -> float:
    """An axis that holds the whole staircase. Returns its pixels to one unit of log odds."""
    most = max(float(np.abs(totals).max()), 4)
    unit = 10 ** math.floor(math.log10(most))
    reach = 2 * unit * math.ceil(most / unit / 2) if unit == 1 else unit * math.ceil(most / unit)
    drawing.title("Log odds so far: each word adds its own step")
    for share in (-1, -0.5, 0, 0.5, 1):
        y = _PLOT.y - share * _PLOT.height / 2
        drawing.line(
            (_PLOT.left, y),
            (_PLOT.right, y),
            colour=FAINT,
            width=0.3 if share else 1.3,
            dashed=not share,
        )
        tick = signed(share * reach, 0) if share else "0"
        drawing.text((_PLOT.left - 6, y), tick, size=10, colour=FLOW, align="right")
    for side, name in ((1, f"↑ {label}"), (-1, f"↓ {against}")):
        place = (8, _PLOT.y - side * (_PLOT.height / 2 + 22))
        drawing.text(place, name, colour=colour_of(side), align="left", room=120)
    return float(_PLOT.height / 2 / reach)


def _draw_stairs(drawing: Drawing, slots: list[Box], heights: Floats, words: list[str]) -> None:
    """A bar for each step. The largest are named first, wherever a name finds room."""
    levels = _PLOT.y - np.append(0, heights)
    bars = []
    for slot, before, after in zip(slots, levels, levels[1:], strict=False):
        bars.append(Box(slot.x, (before + after) / 2, 0.6 * slot.width, abs(after - before)))
        face = Style(2, colour_of(before - after))
        drawing.shape(outlines.rectangles([bars[-1].centre], bars[-1].size), face)
        end = slot.right + 0.2 * slot.width * (len(bars) < len(heights))
        drawing.line((bars[-1].left, after), (end, after), colour=palette.HANDLE, width=1)
    dot = Box(slots[len(bars) - 1].right, levels[-1], 15, 15)
    drawing.shape(outlines.circle(dot), Style(3, palette.HANDLE))
    taken = [*bars, dot, Box(_FOLD, _PLOT.y, 0, 999), Box(_PLOT.left / 2, _PLOT.y, _PLOT.left, 999)]
    taken += [Box(64, _PLOT.y + side * (_PLOT.height / 2 + 22), 128, 18) for side in (-1, 1)]
    named = sorted(zip(bars, words, strict=False), key=lambda pair: -pair[0].height)
    for bar, word in named[:_MOST_NAMED]:
        name = fitted(word, 110, 10)
        width = width_of(name, 10) + 14
        x = min(bar.x, 964 - width / 2)
        if abs(x - _FOLD) < width / 2:
            x = _FOLD + math.copysign(width / 2 + 1, x - _FOLD)
        for y in (bar.top - 11, bar.bottom + 11):
            if not any(_meet(Box(x, y, width, 16), other) for other in taken):
                taken.append(drawing.text((x, y), name, size=10))
                break


def _meet(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def _tiles(words: pd.DataFrame, read: int) -> Iterator[Markup]:
    """Each word over its step, and pale until it is read."""
    tile = Markup(
        '<span style="display:inline-block;text-align:center;max-width:100%;margin-right:0.3em;'
        'text-decoration:inherit;opacity:{}">'
        '{}<br><small style="display:inline-block">{}</small></span>'
    )
    for n, (word, step, known) in enumerate(words.itertuples(index=False)):
        tinted = readouts.shaded([word], [step], full=2.5)
        yield tile.format(1 if n < read else 0.35, tinted, signed(step, 2) if known else "unknown")


def example() -> Explorer:
    train = datasets.sentiment(2).train
    return evidence(train.text, train.label)
