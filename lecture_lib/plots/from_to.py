"""Some texts, each with an arrow to its answer."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots._panels import drawing_on
from lecture_lib.plots.drawings import FLOW, shade, width_of
from lecture_lib.plots.drawings.sheet import size_to_fit

_ROOM = 850  # for a text and its answer, less the arrow


def from_to(
    answers: Mapping[str, str], *, headings: tuple[str, str], alt: str, ax: Axes | None = None
) -> Figure:
    """A row for each ``text: answer``, under the two ``headings``."""
    check_named(answers, "answers", "text: answer")
    answers = {f" {text} ": f" {answer} " for text, answer in answers.items()}  # roomier chips
    longest = [max(side, key=width_of) for side in (answers, answers.values())]
    size, step = size_to_fit(["".join(longest)], _ROOM - 30, 22), max(66, 290 / len(answers))
    before, after = (min(width_of(text, size) + 13, _ROOM - 100) for text in longest)
    after = min(after, _ROOM - before)
    end = 480 + (before - after) / 2 - 40
    with drawing_on(alt, ax, height=(48 + step * len(answers)) / 100) as (figure, drawing):
        drawing.text((end, 20), headings[0], size=16, colour=FLOW, align="right")
        drawing.text((end + 80, 20), headings[1], size=16, colour=FLOW, align="left")
        for n, (text, answer) in enumerate(answers.items()):
            y, fill = 44 + step * (n + 0.5), shade(0.3, palette.MODEL)
            x = end - min(width_of(text, size) + 12, before) / 2
            source = drawing.chip((x, y), text, size=size, fill="white", room=before)
            x = end + 80 + min(width_of(answer, size) + 12, after) / 2
            target = drawing.chip((x, y), answer, size=size, fill=fill, room=after)
            drawing.arrow(source.east, target.west, width=2.4)
    return figure
