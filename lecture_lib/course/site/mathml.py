"""A Sphinx extension that writes maths as MathML."""

from typing import Any, NoReturn

from docutils.nodes import SkipNode, math_block

from lecture_lib.course.formulas import in_a_line, set_apart


def setup(app: Any) -> dict[str, bool]:
    """Called by Sphinx."""
    app.add_html_math_renderer("mathml", (_write, None), (_write, None))
    return {"parallel_read_safe": True}


def _write(writer: Any, node: Any) -> NoReturn:
    writer.body.append((set_apart if isinstance(node, math_block) else in_a_line)(node.astext()))
    raise SkipNode
