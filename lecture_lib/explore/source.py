"""Reading the library without leaving the notebook."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from typing import Any

from lecture_lib._checks import brief
from lecture_lib._formulas import FORMULAS
from lecture_lib._listings import Code

_CHECKS = ("as_", "check_")  # they refuse bad input, and are no part of a formula


def source(thing: Any, *, docstring: bool = True, helpers: bool = True) -> Code:
    """The code that runs, highlighted in a notebook: the formula, then the helpers that it names.

    The formula of a function is the function. That of a model is its scores, loss and gradient.
    A method, any other class, or a module is shown as it is.

    Args:
        docstring: if False, only the first line of each description is kept.
        helpers: if False, only the formula is shown.

    >>> from lecture_lib import metrics
    >>> print(source(metrics.accuracy, helpers=False).splitlines()[-1])
        return float(np.mean(truth == guess))
    """
    if isinstance(thing, str):
        raise TypeError(f"Pass the function itself, not its name: source({thing}).")
    thing = getattr(thing, "fget", thing)
    inner: list[Any] = []
    if not (inspect.isroutine(thing) or inspect.isclass(thing) or inspect.ismodule(thing)):
        held = getattr(thing, "__dict__", {}).values()  # such as an n-gram model's smoothing
        inner, thing = [part for one in held for part in FORMULAS.get(type(one), ())], type(thing)
    parts = [*FORMULAS.get(thing, ()), *inner] or [thing]
    texts = {part: _text(part, docstring) for part in parts}
    if helpers and not inspect.ismodule(thing):
        for part in parts:
            texts |= {one: _text(one, False) for one in _helpers(part) if one not in texts}
    pieces, last_module = [], thing.__name__ if inspect.ismodule(thing) else None
    for part, text in texts.items():
        module = getattr(part, "__module__", last_module) or ""
        if module != last_module and module.startswith("lecture_lib."):
            text = f"# {module.replace('.', '/')}.py\n{text}"
        pieces.append(text)
        last_module = module
    return Code("\n\n".join(pieces))


def _text(thing: Any, docstring: bool) -> str:
    try:
        text = textwrap.dedent(inspect.getsource(thing))
    except (OSError, TypeError) as error:
        raise ValueError(f"{brief(thing)} has no Python source to show.") from error
    if docstring or not text:
        return text
    node = ast.parse(text).body[0]
    if not isinstance(node, ast.FunctionDef | ast.ClassDef) or not (doc := ast.get_docstring(node)):
        return text
    lines, found = text.splitlines(keepends=True), node.body[0]
    summary = f'{" " * found.col_offset}"""{doc.splitlines()[0]}"""\n'
    return "".join([*lines[: found.lineno - 1], summary, *lines[found.end_lineno :]])


def _helpers(thing: Any) -> Iterator[Any]:
    """The library's own functions that ``thing`` calls by a bare name, in order."""
    names = vars(inspect.getmodule(thing) or object)
    top: Any = ast.parse(_text(thing, True)).body[0]
    body = (part for part in getattr(top, "body", [top]) if getattr(part, "name", "") != "__init__")
    nodes = (node for part in body for node in ast.walk(part))
    called = [n.func for n in nodes if isinstance(n, ast.Call) and isinstance(n.func, ast.Name)]
    for name in sorted(called, key=lambda node: (node.lineno, node.col_offset)):
        found = names.get(name.id)
        if not inspect.isfunction(found) or found.__name__.lstrip("_").startswith(_CHECKS):
            continue
        package, _, module = found.__module__.partition(".")
        if package == "lecture_lib" and not module.startswith("_"):
            yield found
