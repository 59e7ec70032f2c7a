"""Turning an exercise's solution into source that runs in a student's cell."""

import ast
import inspect
import re
import symtable
import textwrap
from collections.abc import Iterator
from contextlib import suppress

from lecture_lib.exercises.exercise import Function


def ready_to_paste(function: Function, name: str) -> str:
    """The solution's source as ``name``, without hints or annotations, after all that it uses."""
    text = textwrap.dedent(inspect.getsource(function))
    if function.__name__ == "<lambda>":
        code = f"{name} = {_leading_lambda(text[text.index('lambda') :])}\n"
    else:
        code = _plain(text).replace(function.__name__, name, 1)
    helpers = _helpers(function, code)
    used = _globals_of(whole := "\n\n\n".join([*helpers, code]))
    if function.__name__ in used:  # it calls itself
        whole = re.sub(rf"(?<![\w.]){function.__name__}\b", name, whole)
    imports = "\n".join(sorted(_imports(function, used - _globals_of(whole, assigned=True))))
    return "\n\n\n".join(filter(None, [imports, whole]))


def _leading_lambda(text: str) -> str:
    """The lambda with which this text starts, without the rest of the call that it is in."""
    for end in range(len(text), 0, -1):
        with suppress(SyntaxError):
            if isinstance(node := ast.parse(f"({text[:end]}\n)", mode="eval").body, ast.Lambda):
                return ast.unparse(node)
    return text


def _plain(text: str) -> str:
    (definition,) = (node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef))
    for argument in ast.walk(definition.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    if ast.get_docstring(definition) is None:
        body = textwrap.indent("\n".join(map(ast.unparse, definition.body)), "    ") + "\n"
    else:
        body = "".join(text.splitlines(keepends=True)[definition.body[0].end_lineno :]).lstrip("\n")
    for node in ast.walk(definition):
        if isinstance(node, ast.AnnAssign):
            annotation = ast.get_source_segment(text, node.annotation)
            body = body.replace(f": {annotation} = ", " = ")
    return f"def {definition.name}({ast.unparse(definition.args)}):\n{body}"


def _helpers(function: Function, code: str) -> list[str]:
    """The functions and constants of the solution's own file that it needs, in the file's order."""
    kinds = ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign
    file = ast.parse("".join(inspect.findsource(function)[0]))
    sources = [ast.unparse(node) for node in file.body if isinstance(node, kinds)]
    binders = {name: source for source in sources for name in _globals_of(source, assigned=True)}
    binders.pop(function.__name__, None)
    needed = [code]
    for source in needed:
        needed += {binders[name] for name in _globals_of(source) & binders.keys()} - set(needed)
    return [source for source in sources if source in needed[1:]]


def _globals_of(code: str, *, assigned: bool = False) -> set[str]:
    """The names at the top level that this code uses, or only those that it gives a value."""
    scopes = [symtable.symtable(code, "solution", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
    symbols = (symbol for scope in scopes for symbol in scope.get_symbols() if symbol.is_global())
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or not assigned}


def _imports(function: Function, used: set[str]) -> Iterator[str]:
    for name in used & function.__globals__.keys():
        value = function.__globals__[name]
        if inspect.ismodule(value):
            yield f"import {value.__name__}" + (f" as {name}" if value.__name__ != name else "")
        elif getattr(value, "__module__", function.__module__) != function.__module__:
            yield f"from {value.__module__} import {name}"
