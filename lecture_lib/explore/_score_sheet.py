"""A linear model's arithmetic, written under the words of a text."""

from markupsafe import Markup

from lecture_lib import classify
from lecture_lib.explore.engine import readouts

_MOST_WORDS = 80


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
