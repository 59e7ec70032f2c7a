"""HTML for the words and numbers under an explorer, where they cost far less than in a figure.

Every function escapes the text it is given and returns `Markup`, which can be joined with ``+``.
Text takes the page's colour and tints are see-through, so light and dark themes both work.
"""

from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup, escape
from matplotlib.colors import to_rgb

from lecture_lib.plots import palette

_CELL = "padding:0.1em 0.6em;background:none;border:none;line-height:1.4"


def paragraph(*parts: object) -> Markup:
    """The parts in one block, with a space between them."""
    joined = Markup(" ").join(map(escape, parts))
    return Markup('<div style="margin:0.25em 0">{}</div>').format(joined)


def bold(text: object) -> Markup:
    """The text in bold."""
    return Markup("<b>{}</b>").format(text)


def heading(text: object, *after: object) -> Markup:
    """A paragraph that starts in bold."""
    return paragraph(bold(text), *after)


def numbers(values: Mapping[str, object]) -> Markup:
    """Large numbers in a row, each over its name. Floats get three decimals."""
    tile = Markup(
        '<div style="display:inline-block;min-width:5em;margin:0.1em 1.3em 0.1em 0">'
        '<b style="font-size:1.5em">{}</b><br>{}</div>'
    )
    return paragraph(*(tile.format(_shown(value), name) for name, value in values.items()))


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Markup:
    """A small table, with the first column to the left and the others to the right."""

    def line(tag: str, cells: Sequence[object]) -> Markup:
        cell = Markup('<{0} style="{1};text-align:{2}">{3}</{0}>')
        return Markup('<tr style="background:none">{}</tr>').format(
            Markup().join(
                cell.format(tag, _CELL, "right" if position else "left", _shown(value))
                for position, value in enumerate(cells)
            )
        )

    lines = Markup().join([line("th", header), *(line("td", row) for row in rows)])
    style = "border-collapse:collapse;font-size:1em;margin:0;color:inherit"
    return Markup('<table style="{}">{}</table>').format(style, lines)


def listing(items: Iterable[object], *, empty: str = "None.") -> Markup:
    """One item to a line, cut short with an ellipsis where the line ends."""
    line = Markup(
        '<div class="lecture-line" '
        'style="white-space:nowrap;overflow:hidden;text-overflow:ellipsis">{}</div>'
    )
    return Markup().join(map(line.format, items)) or paragraph(empty)


def tinted(text: object, colour: str, strength: float = 1.0) -> Markup:
    """Text on a tint of ``colour``, from none at strength 0 to the full tint at 1."""
    red, green, blue = (round(255 * part) for part in to_rgb(colour))
    tint = f"rgba({red},{green},{blue},{0.55 * min(max(strength, 0), 1):.2f})"
    span = '<span style="background-color:{};border-radius:3px;padding:0.1em 0.2em">{}</span>'
    return Markup(span).format(tint, text)


def shaded(words: Iterable[str], values: Iterable[float], *, full: float) -> Markup:
    """Words tinted by their values: blue above zero, orange below, and strongest at ±``full``."""
    return Markup(" ").join(
        tinted(word, palette.POSITIVE if value > 0 else palette.NEGATIVE, abs(value) / full)
        for word, value in zip(words, values, strict=True)
    )


def bars(
    values: Mapping[str, float], *, full: float = 1.0, colour: str = palette.MODEL, digits: int = 3
) -> Markup:
    """A bar chart in HTML, for bars whose names change. A bar of ``full`` fills its track."""
    row = Markup(
        '<div style="white-space:nowrap"><span style="display:inline-block;width:30%;'
        'overflow:hidden;text-overflow:ellipsis;text-align:right;vertical-align:bottom">{}</span> '
        '<span style="display:inline-block;height:0.8em;width:{:.1f}%;background-color:{}"></span>'
        " {}</div>"
    )
    return Markup().join(
        row.format(name, 48 * min(abs(value) / (full or 1), 1), colour, f"{value:.{digits}f}")
        for name, value in values.items()
    )


def columns(*parts: object) -> Markup:
    """The parts side by side, in equal widths. On a phone, one under another."""
    column = Markup(
        '<div class="lecture-column" '
        'style="display:inline-block;vertical-align:top;width:{}%">{}</div>'
    )
    return Markup().join(column.format(99 // len(parts), part) for part in parts)


def _shown(value: object) -> object:
    return f"{value:.3f}" if isinstance(value, float) else value
