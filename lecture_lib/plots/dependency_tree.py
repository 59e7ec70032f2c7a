"""A sentence with an arrow from each head to its dependent."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_lib._checks import check_count, check_same_length
from lecture_lib.metrics.attachment import as_heads
from lecture_lib.plots._panels import drawing_on
from lecture_lib.plots.drawings import arcs
from lecture_lib.text.tokens import as_tokens


def dependency_tree(
    words: Sequence[str],
    heads: Sequence[int],
    *,
    title: str,
    true_heads: Sequence[int] | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Up to 15 words, each above its number and its head's. The head 0 is ROOT.

    With ``true_heads``, wrong arcs are orange, and the true arcs that they replace are dashed.
    """
    words, heads = as_tokens(words, "words"), as_heads(heads, "heads")
    truth = heads if true_heads is None else as_heads(true_heads, "true_heads")
    check_same_length(words=words, heads=heads)
    check_same_length(words=words, true_heads=truth)
    check_count(len(words), "The number of words to draw", most=arcs.MOST_WORDS)
    styles = dict.fromkeys(arcs.arcs_of(truth), arcs.WANTED)
    styles |= {arc: arcs.MADE if arc in styles else arcs.WRONG for arc in arcs.arcs_of(heads)}
    with drawing_on(title, ax, height=2.5) as (figure, drawing):
        drawing.title(title)
        chips = arcs.draw_words(drawing, words, 184)
        arcs.draw_arcs(drawing, chips, styles, top=38)
        for number, chip in enumerate(chips):
            drawing.text((chip.x, 213), str(number), bold=True)
        for chip, head in zip(chips[1:], heads, strict=True):
            drawing.text((chip.x, 234), f"head {head}" if len(words) < 12 else f"↑{head}", size=10)
    return figure
