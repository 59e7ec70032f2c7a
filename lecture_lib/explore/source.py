"""Reading the library without leaving the notebook."""

import ast
import inspect
import textwrap
from typing import Any

from lecture_lib._checks import brief
from lecture_lib._listings import Code

__all__ = ["source"]


def source(thing: Any, *, docstring: bool = True) -> Code:
    """The source of a function, method, class or module, highlighted in a notebook.

    With ``docstring=False`` only the first line of its description is kept.

    >>> from lecture_lib import metrics
    >>> print(source(metrics.accuracy).splitlines()[-1])
        return float(np.mean(truth == guess))
    """
    if isinstance(thing, str):
        raise TypeError(f"Pass the function itself, not its name: source({thing}).")
    thing = getattr(thing, "fget", thing)
    if not (inspect.isroutine(thing) or inspect.isclass(thing) or inspect.ismodule(thing)):
        thing = type(thing)
    try:
        text = textwrap.dedent(inspect.getsource(thing))
    except (OSError, TypeError) as error:
        raise ValueError(f"{brief(thing)} has no Python source to show.") from error
    return Code(text if docstring else _with_short_docstring(text))


def _with_short_docstring(text: str) -> str:
    node = ast.parse(text).body[0]
    if not isinstance(node, ast.FunctionDef | ast.ClassDef) or not (doc := ast.get_docstring(node)):
        return text
    lines, found = text.splitlines(keepends=True), node.body[0]
    summary = f'{" " * found.col_offset}"""{doc.splitlines()[0]}"""\n'
    return "".join([*lines[: found.lineno - 1], summary, *lines[found.end_lineno :]])
