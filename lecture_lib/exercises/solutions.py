"""Turning a solution in the bank into source that runs in a student's cell."""

import ast
import inspect
from collections.abc import Iterator

from lecture_lib.exercises.exercise import Function


def ready_to_paste(function: Function) -> str:
    """The solution's source, without its hints and type annotations, after the imports it uses."""
    text = inspect.getsource(function)
    (definition,) = (node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef))
    for argument in ast.walk(definition.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    hints = definition.body[0]
    body = "".join(text.splitlines(keepends=True)[hints.end_lineno :]).lstrip("\n")
    for node in ast.walk(definition):
        if isinstance(node, ast.AnnAssign):
            annotation = ast.get_source_segment(text, node.annotation)
            body = body.replace(f": {annotation} = ", " = ")
    code = f"def {definition.name}({ast.unparse(definition.args)}):\n{body}"
    imports = "\n".join(sorted(set(_imports(function, code))))
    return f"{imports}\n\n\n{code}" if imports else code


def _imports(function: Function, code: str) -> Iterator[str]:
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    for name in used & function.__globals__.keys():
        value = function.__globals__[name]
        if inspect.ismodule(value):
            yield f"import {value.__name__}" + (f" as {name}" if value.__name__ != name else "")
        elif getattr(value, "__module__", function.__module__) != function.__module__:
            yield f"from {value.__module__} import {name}"
