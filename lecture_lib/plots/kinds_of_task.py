"""One text, and the three kinds of thing that a task may ask for."""

import itertools

from lecture_lib.plots import palette
from lecture_lib.plots.canvas import Picture, canvas
from lecture_lib.plots.drawings import Box, Drawing, shade

_WORDS = ("the", "film", "was", "dull")
_TASKS = {
    "A label": (["negative"], "one of a few answers"),
    "A structure": (["DET", "NOUN", "VERB", "ADJ"], "more answers with every word"),
    "More text": (["le", "film", "était", "fade"], "no end of answers"),
}


def kinds_of_task() -> Picture:
    """A sentence's sentiment, its parts of speech, and its translation."""
    alt = "One sentence turned into a label, into a tag for each word, and into French"
    with canvas(alt, height=2.5) as figure:
        drawing = Drawing(figure)
        for n, (name, (answer, count)) in enumerate(_TASKS.items()):
            middle = 172 + 320 * n
            places = [middle + offset for offset in (-100, -33, 34, 101)]
            drawing.title(name, left=places[0] - 50)
            drawing.text((places[0] - 50, 40), count, align="left", colour=palette.REFERENCE)
            words = [drawing.chip((x, 215), word) for x, word in zip(places, _WORDS, strict=True)]
            whole = drawing.outline(Box.around(*words, margin=8), dashed=True)
            spots = zip(places if len(answer) > 1 else [whole.x], answer, strict=True)
            out = [drawing.chip((x, 95), y, fill=shade(0.3, palette.MODEL)) for x, y in spots]
            drawing.text((places[0] - 44, 215), "x", bold=True)
            drawing.text((places[0] - 44, 95), "y", bold=True)
            if name == "A structure":
                for word, tag in zip(words, out, strict=True):
                    drawing.arrow(word.north, tag.south)
            else:
                drawing.arrow(whole.north, (whole.x, 160), (out[0].x, 160), out[0].south)
                for before, after in itertools.pairwise(out):
                    drawing.arrow(before.east, after.west)
    return figure
