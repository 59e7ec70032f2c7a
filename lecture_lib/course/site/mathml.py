"""A Sphinx extension that writes maths as MathML, so that the site needs no outside script."""

import re
from typing import Any, NoReturn

from docutils.nodes import SkipNode, math_block
from latex2mathml.converter import convert

_FUNCTION = re.compile(r"<m[io]>(log|ln|exp|tanh|max|min|softmax|sin|cos)</m[io]>")
_SPACED = r'<mi mathvariant="normal" style="padding:0 0.17em">\1</mi>'


def setup(app: Any) -> dict[str, bool]:
    """Called by Sphinx."""
    app.add_html_math_renderer("mathml", (_write, None), (_write, None))
    return {"parallel_read_safe": True}


def _write(writer: Any, node: Any) -> NoReturn:
    if isinstance(node, math_block):
        parts = (_mathml(part, "block") for part in _side_by_side(node.astext()))
        writer.body.append(f'<div class="lecture-formulas">{"".join(parts)}</div>')
    else:
        writer.body.append(_mathml(node.astext(), "inline"))
    raise SkipNode


def _mathml(tex: str, display: str) -> str:
    """Browsers leave no room round a function's name, and "y log P" would read "ylogP"."""
    return _FUNCTION.sub(_SPACED, convert(tex, display=display))


def _side_by_side(tex: str) -> list[str]:
    """Formulas that are set apart by a wide space, which a phone can put on lines of their own."""
    parts = [part for part in tex.split(r"\qquad") if part.strip()]
    pairs = [("{", "}"), (r"\begin", r"\end"), (r"\left", r"\right")]
    whole = all(part.count(a) == part.count(b) for part in parts for a, b in pairs)
    return parts if whole else [tex]
