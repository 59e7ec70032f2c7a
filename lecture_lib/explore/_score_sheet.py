"""A linear model's arithmetic as a table: what each feature adds to each label's score."""

import pandas as pd
from markupsafe import Markup

from lecture_lib import classify
from lecture_lib.explore.engine import readouts
from lecture_lib.plots import palette
from lecture_lib.probability import softmax

_FULL_TINT = 3.0
_MOST_LABELS, _MOST_WORDS = 6, 80


def score_sheet(contributions: pd.DataFrame) -> Markup:
    """Features down, the best labels across. Probabilities are over all labels, shown or not."""
    scores = contributions.sum()
    chances = pd.Series(softmax(scores.to_numpy()), index=scores.index)
    shown = scores.sort_values(ascending=False, kind="stable").index[:_MOST_LABELS]
    rows = [[name, *map(signed, row)] for name, row in contributions[shown].iterrows()]
    rows.append([*map(readouts.bold, ["score", *map(_one_decimal, scores[shown])])])
    tinted = (readouts.tinted(f"{p:.2f}", palette.MODEL, p) for p in chances[shown])
    rows.append([*map(readouts.bold, ["probability", *tinted])])
    return readouts.table(["feature", *shown], rows)


def signed(value: float) -> Markup:
    """A contribution, blue if it helps and orange if it hurts. Exactly nothing is a dot."""
    colour = palette.POSITIVE if value > 0 else palette.NEGATIVE
    return readouts.tinted(_one_decimal(value) if value else "·", colour, abs(value) / _FULL_TINT)


def _one_decimal(value: float) -> str:
    return f"{round(value, 1) + 0.0:+.1f}".replace("-", "−")  # adding 0 clears a negative zero


def tinted_words(found: classify.Explanation, *, full: float) -> Markup:
    """Each word over its contribution. Unknown words are struck out."""
    tile = Markup('<span style="display:inline-block;text-align:center">{}<br>{}</span>')
    struck = Markup('<span style="text-decoration:line-through">{}</span>')
    small = Markup("<small>{}</small>")
    tiles = [
        tile.format(readouts.shaded([word], [part], full=full), small.format(f"{part:+.2f}"))
        if known
        else tile.format(struck.format(word), small.format("unknown"))
        for word, part, known in found.words.head(_MOST_WORDS).itertuples(index=False)
    ]
    more = "…" * (len(found.words) > _MOST_WORDS)
    return readouts.paragraph(*tiles, more) if tiles else readouts.paragraph("No words.")
