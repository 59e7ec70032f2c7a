"""TeX as MathML, which a browser sets with no outside script."""

import re

from latex2mathml.converter import convert

_FUNCTION = re.compile(
    r"<m[io]>\\?(arg(?:max|min)?|log|ln|exp|tanh|(?:soft)?max|min|sin|cos)</m[io]>"
)
_BAR = '<mo stretchy="false">&#x0007C;</mo>'
_SPACED = r'<mi mathvariant="normal" style="padding:0 0.17em">\1</mi>'


def in_a_line(tex: str) -> str:
    """A formula among words."""
    return _mathml(tex, "inline")


def set_apart(tex: str) -> str:
    """A formula on a line of its own."""
    parts = (_mathml(part, "block") for part in _side_by_side(tex))
    return f'<div class="lecture-formulas">{"".join(parts)}</div>'


def _mathml(tex: str, display: str) -> str:
    """Browsers leave no room round a function's name, and "y log P" would read "ylogP"."""
    mathml = _FUNCTION.sub(_SPACED, convert(tex, display=display))
    return mathml.replace(_BAR, _BAR.replace("<mo", '<mo lspace="0" rspace="0"'))  # as in |V|


def _side_by_side(tex: str) -> list[str]:
    """Formulas that are set apart by a wide space, which a phone can put on lines of their own."""
    parts = [part for part in tex.split(r"\qquad") if part.strip()]
    pairs = [("{", "}"), (r"\begin", r"\end"), (r"\left", r"\right")]
    whole = all(part.count(a) == part.count(b) for part in parts for a, b in pairs)
    return parts if whole else [tex]
