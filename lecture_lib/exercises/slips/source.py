"""A function's code as a tree, from which a copy can be built with one piece replaced."""

import __future__

import ast
import inspect
import itertools
import linecache
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lecture_lib.exercises.exercise import Function
from lecture_lib.exercises.running import innermost

_ENDLESS = (itertools.count, itertools.cycle, itertools.repeat)
_OUTSIDE = {"open", "os", "sys", "shutil", "subprocess", "pathlib", "Path", "get_ipython", "exec"}
_WRITERS = ("save", "write", "to_csv", "unlink", "dump")


@dataclass(frozen=True)
class Place:
    """Where a node hangs in the tree: in a field of its parent, at an index if that is a list."""

    node: Any
    parent: ast.AST
    field: str
    index: int | None
    function: ast.FunctionDef
    statement: ast.stmt
    in_loop: bool

    def put(self, node: ast.AST) -> None:
        if self.index is None:
            setattr(self.parent, self.field, node)
        else:
            getattr(self.parent, self.field)[self.index] = node


class Source:
    """A function, with the helpers that it calls from its own notebook or file.

    Attributes:
        places: of every statement and expression. There are none if the code cannot be had,
            or is not safe to run in any form but its author's.
    """

    def __init__(self, function: Function | None) -> None:
        self._names: dict[str, Any] = {}
        self._tree = ast.Module([], [])
        self.places: list[Place] = []
        first = function and innermost(function)
        if not inspect.isfunction(first):
            return
        try:
            self._names = first.__globals__ | dict(inspect.getclosurevars(first).nonlocals)
            self._gather(first)
        except (SyntaxError, ValueError):
            return
        is_risky = any(self._is_risky(node) for node in ast.walk(self._tree))
        for one in () if is_risky else self._tree.body:
            assert isinstance(one, ast.FunctionDef)
            self.places += _places(one, one, one, in_loop=False)

    def built(self, places: Sequence[Place] = (), node: ast.AST | None = None) -> Function:
        """A new copy, with ``node`` in these places. It may do nothing but raise."""
        try:
            for place in places:
                place.put(ast.fix_missing_locations(node or place.node))
            with warnings.catch_warnings(action="ignore"):
                code = compile(self._tree, "<edited>", "exec", __future__.annotations.compiler_flag)
            exec(code, names := dict(self._names))
        except Exception as error:
            problem = error

            def broken(*_: object) -> None:
                raise ValueError(problem)

            return broken
        finally:
            for place in places:
                place.put(place.node)
        function: Function = names[vars(self._tree.body[0])["name"]]
        return function

    def _is_risky(self, node: ast.AST) -> bool:
        """Whether an edit might touch a file, or start one vast call that nothing could stop."""
        match node:
            case ast.Name(id=name):
                return name in _OUTSIDE or any(self._names.get(name) is one for one in _ENDLESS)
            case ast.Attribute(value=ast.Name(id=owner), attr="count" | "cycle" | "repeat"):
                return owner == "itertools" or self._names.get(owner) is itertools
            case ast.Attribute(attr=name):
                return name.startswith(_WRITERS)
            case ast.alias(name=name):
                return name in (*_OUTSIDE, "count", "cycle", "repeat")
            case ast.BinOp(ast.Constant(), ast.Pow() | ast.LShift(), ast.Constant(int(power))):
                return power > 4
            case ast.Constant(int(size)) | ast.Call(ast.Name("int"), [ast.Constant(float(size))]):
                return size > 10**5
        return False

    def _gather(self, first: Any) -> None:
        functions = [first]
        for function in functions:
            self._tree.body.append(definition := _definition(function))
            for node in ast.walk(definition):
                used = self._names.get(node.id) if isinstance(node, ast.Name) else None
                helper: Any = innermost(used) if callable(used) else None
                is_own = getattr(helper, "__globals__", None) is first.__globals__
                if is_own and helper not in functions and helper.__name__ == vars(node)["id"]:
                    functions.append(helper)


def _definition(function: Any) -> ast.FunctionDef:
    code, found = function.__code__, []
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if (
                min([node.lineno, *(one.lineno for one in node.decorator_list)])
                == code.co_firstlineno
            ):
                node.decorator_list = [d for d in node.decorator_list if "cache" in ast.unparse(d)]
                found.append(node)
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>":
            (made,) = ast.parse("def _answer(): return 0").body
            assert isinstance(made, ast.FunctionDef)
            made.args, made.body = node.args, [ast.copy_location(ast.Return(node.body), node)]
            found += [made] if node.lineno == code.co_firstlineno else []
    (definition,) = found
    return definition


def _places(
    parent: ast.AST, function: ast.FunctionDef, statement: ast.stmt, *, in_loop: bool
) -> Iterator[Place]:
    for field, value in ast.iter_fields(parent):
        if field in ("decorator_list", "returns", "annotation", "format_spec"):
            continue
        inside = in_loop or (isinstance(parent, ast.For | ast.While) and field == "body")
        children = enumerate(value) if isinstance(value, list) else [(None, value)]
        for index, node in children:
            within = node if isinstance(node, ast.stmt) else statement
            if isinstance(node, ast.stmt | ast.expr):
                yield Place(node, parent, field, index, function, within, inside)
            is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if isinstance(node, ast.AST) and not is_text:
                yield from _places(node, function, within, in_loop=inside)
