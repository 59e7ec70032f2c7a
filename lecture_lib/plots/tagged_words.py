"""A sentence over its true tags and the tags that some systems gave it."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib._checks import check_count, check_same_length
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots._panels import drawing_on
from lecture_lib.plots.drawings import FLOW, Box, shade, width_of
from lecture_lib.plots.drawings.sheet import size_to_fit
from lecture_lib.text.tokens import as_tokens

_ROW = 88


def tagged_words(
    words: Sequence[str], tags: Mapping[str, Sequence[str]], *, alt: str, ax: Axes | None = None
) -> Figure:
    """A row for each ``name: tags``. The first is the truth, and a tag that differs is crossed."""
    words = as_tokens(words, "words")
    check_count(len(words), "The number of words to draw", most=10)
    check_named(tags, "tags", "name: tags")
    for row in tags.values():
        check_same_length(words=words, tags=row)
    truth = next(iter(tags.values()))
    margin = min(max(width_of(line, 15) for name in tags for line in name.split("\n")), 200) + 20
    columns = Box(478 + margin / 2, 0, 956 - margin, 0).split(len(words))
    room = columns[0].width - 4
    size = size_to_fit([*words, *(tag for row in tags.values() for tag in row)], room - 13, 21)
    with drawing_on(alt, ax, height=_ROW * (len(tags) + 1) / 100) as (figure, drawing):
        for column, word in zip(columns, words, strict=True):
            chip = drawing.chip((column.x, 36), word, size=size, fill="white", room=room)
            drawing.arrow(chip.south, (column.x, _ROW + 14))
        for n, (name, row) in enumerate(tags.items(), start=1):
            y = 36 + _ROW * n
            drawing.text((margin - 14, y), name, size=15, colour=FLOW, align="right", room=200)
            for column, tag, true in zip(columns, row, truth, strict=True):
                fill = shade(0.3, palette.MODEL if tag == true else palette.NEGATIVE)
                chip = drawing.chip((column.x, y), tag, size=size, fill=fill, room=room)
                if tag != true:
                    drawing.text((chip.x, chip.bottom + 14), "✗", size=15, colour=palette.NEGATIVE)
    return figure
