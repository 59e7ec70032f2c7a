"""Sentences, sums and tables, as plain text and as HTML that needs no script."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeAlias

from markupsafe import Markup, escape

Table: TypeAlias = Sequence[Sequence[str | float]]
"""Rows. The first holds the headings, and the first column the rows' names."""

APART = ",\N{EM SPACE}"
"""What stands between equations on one line."""

_CELL = "padding:0.1em 0.6em;background:none;border:1px solid #9998;text-align:center"


@dataclass(frozen=True, repr=False)
class Passage:
    """Lines and tables. In a line, ``z_{k}`` has a subscript and ``e^{z}`` a superscript."""

    blocks: Sequence[str | Table]

    def __repr__(self) -> str:
        return "\n".join(_plain(b) if isinstance(b, str) else _plain_table(b) for b in self.blocks)

    def __html__(self) -> Markup:
        line = Markup('<div style="margin:0.3em 0">{}</div>')
        parts = (line.format(_rich(b)) if isinstance(b, str) else _table(b) for b in self.blocks)
        return Markup('<div class="tex2jax_ignore mathjax_ignore">{}</div>').format(
            Markup().join(parts)
        )

    def _repr_html_(self) -> str:
        return str(self.__html__())


def fixed(number: float, places: int) -> str:
    """Rounded as at school, with a half going up.

    >>> fixed(0.0625, 3), fixed(-2, 1), fixed(-0.0001, 2)
    ('0.063', '−2.0', '0.00')
    """
    rounded = Decimal(f"{number:.10f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return f"{rounded:zf}".replace("-", "−")


def num(number: float) -> str:
    """To at most four decimals."""
    return fixed(number, 4).rstrip("0").rstrip(".")


def term(number: float) -> str:
    """As `num`, but in brackets if it is negative, to stand after an operator."""
    return f"({num(number)})" if number < 0 else num(number)


def added(numbers: Iterable[float]) -> str:
    """A sum, written out.

    >>> added([-1, 0.5, -2])
    '−1 + 0.5 − 2'
    """
    return " + ".join(map(num, numbers)).replace("+ −", "− ")


def dotted(weights: Iterable[float], features: Iterable[float]) -> str:
    """A dot product, written out."""
    products = (f"{num(w)} × {term(x)}" for w, x in zip(weights, features, strict=True))
    return " + ".join(products).replace("+ −", "− ")


def _text(cell: str | float) -> str:
    return cell if isinstance(cell, str) else num(cell)


def _plain(line: str) -> str:
    return re.sub(
        r"([_^])\{(.*?)\}", lambda m: m[1] + (m[2] if m[2].isalnum() else f"({m[2]})"), line
    )


def _rich(line: str) -> Markup:
    lowered = re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", str(escape(line)))
    return Markup(re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", lowered))


def _plain_table(table: Table) -> str:
    rows = [[_plain(_text(cell)) for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  " + "  ".join(map(str.rjust, row, widths)) for row in rows)


def _table(table: Table) -> Markup:
    cell = Markup('<{0} style="{1}">{2}</{0}>')
    rows = (
        Markup('<tr style="background:none">{}</tr>').format(
            Markup().join(
                cell.format("td" if i and j else "th", _CELL, _rich(_text(value)))
                for j, value in enumerate(row)
            )
        )
        for i, row in enumerate(table)
    )
    return Markup(
        '<div style="overflow-x:auto"><table style="border-collapse:collapse;font-size:1em;'
        'margin:0.4em 0;color:inherit;table-layout:auto">{}</table></div>'
    ).format(Markup().join(rows))
