"""Numbers in a drawing that is small enough to be checked by hand."""

from lecture_lib.plots.drawings import Box, Drawing

_STRONGEST = 0.6  # under a stronger shade, the figures are hard to read


def signed(value: float) -> str:
    """To two places, with a real minus sign, which zero never has.

    >>> signed(-0.5), signed(-0.001)
    ('−0.50', '0.00')
    """
    return f"{value:z.2f}".replace("-", "−")


def number_cell(
    drawing: Drawing, box: Box, value: float, *, colour: str | None = None, size: float = 11
) -> None:
    """One cell of a vector, with its value written in it."""
    drawing.cells(box, _STRONGEST * min(max(value, -1), 1), colour=colour)
    drawing.text(box.centre, signed(value), size=size, room=box.width)
