"""A Sphinx extension that writes maths as MathML, so that the site needs no outside script."""

from typing import Any, NoReturn

from docutils.nodes import SkipNode, math_block
from latex2mathml.converter import convert


def setup(app: Any) -> dict[str, bool]:
    """Called by Sphinx."""
    app.add_html_math_renderer("mathml", (_write, None), (_write, None))
    return {"parallel_read_safe": True}


def _write(writer: Any, node: Any) -> NoReturn:
    display = "block" if isinstance(node, math_block) else "inline"
    writer.body.append(convert(node.astext(), display=display))
    raise SkipNode
