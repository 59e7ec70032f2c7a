"""The statements of a notebook that one answer depends on.

Only these are run. So an answer is judged alone: a loop, an ``exit()`` or a slow experiment
elsewhere in the notebook costs it nothing.
"""

import ast
import re
import symtable
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_HARMLESS_MAGIC = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|^%time +", re.MULTILINE)


class NoAnswerError(Exception):
    """The notebook holds no answer to run. The message says why."""


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement at the top level of a cell."""

    node: ast.stmt
    cell: int

    @cached_property
    def text(self) -> str:
        """The code, without its comments and layout."""
        return ast.unparse(self.node)

    @cached_property
    def _names(self) -> tuple[set[str], set[str], set[str]]:
        reads, binds, binds_when_called = set[str](), set[str](), set[str]()
        scopes = [top := symtable.symtable(self.text, "cell", "exec")]
        for scope in scopes:
            scopes += scope.get_children()
            for symbol in (s for s in scope.get_symbols() if scope is top or s.is_global()):
                if symbol.is_referenced() or isinstance(self.node, ast.AugAssign):
                    reads.add(symbol.get_name())
                if symbol.is_assigned() or symbol.is_imported():
                    (binds if scope is top else binds_when_called).add(symbol.get_name())
        return reads, binds, binds_when_called

    @property
    def reads(self) -> set[str]:
        """The notebook's names that it uses, at once or when it is called."""
        return self._names[0]

    @property
    def binds(self) -> set[str]:
        """The names that it may give a value."""
        return self._names[1]

    @cached_property
    def changes(self) -> set[str]:
        """The names whose value it may change in place, as by ``table[key] = …`` or ``.append``."""
        touched: list[ast.expr] = []
        for node in ast.walk(self.node):
            if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
                touched.append(node)
            elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
                touched += [call.func] if isinstance(call.func, ast.Attribute) else []
        return self._names[2] | self.reads & set(map(_root, touched))

    @property
    def is_sure(self) -> bool:
        """Whether it replaces what its names held before, whatever that was."""
        return isinstance(self.node, (*_DEFINITIONS, *_IMPORTS, ast.Assign))

    @property
    def is_function(self) -> bool:
        """Whether it defines a function or a class, by a statement or a lambda."""
        return isinstance(self.node, _DEFINITIONS) or (
            isinstance(self.node, ast.Assign) and isinstance(self.node.value, ast.Lambda)
        )

    @property
    def is_empty(self) -> bool:
        """Whether it is a function with nothing in it yet."""
        return isinstance(self.node, ast.FunctionDef) and all(
            re.fullmatch(r"pass|(return )?(\.\.\.|None)|raise NotImplementedError.*", line)
            for line in (ast.unparse(part) for part in self.node.body if not _is_remark(part))
        )


def excerpt(cells: Sequence[str], given: Sequence[str], exercise: str) -> list[Statement]:
    """What to run, in order, to define ``my_<exercise>``. ``given`` are the cells handed out."""
    name, errors = f"my_{exercise}", dict[int, str]()
    handed_out = {statement.text for statement in _statements(given, {})}
    every = list(_statements(cells, errors))
    attempts = [s for s in every if name in s.binds]
    blanks = [s for s in attempts if s.is_empty or s.text in handed_out]
    every = [s for s in every if s not in blanks]
    if blanks == attempts:
        every = _with_stand_in(every, exercise)
    if not any(name in statement.binds for statement in every):
        broken = [error for cell, error in errors.items() if re.search(rf"{name}\b", cells[cell])]
        if broken:
            raise NoAnswerError(f"Its cell failed with {broken[-1]}.")
        raise NoAnswerError("Not attempted." if blanks else "The function is missing.")
    final = max(place for place, statement in enumerate(every) if name in statement.binds)
    before, bound = every[: final + 1], dict[str, Statement]()
    for statement in before:
        bound |= dict.fromkeys(statement.binds, statement)
    # Further down, the lesson reuses names such as `precision` for things of its own.
    after = [
        statement
        for statement in every[final + 1 :]
        if not any(
            statement.text in handed_out or not _mends(statement, bound[n])
            for n in statement.binds & bound.keys()
        )
    ]
    return _needed([*before, *after], name)


def _mends(later: Statement, earlier: Statement) -> bool:
    """Whether it is a new version of a helper or a constant, and not another use of its name."""
    if earlier.is_function or later.is_function or isinstance(earlier.node, _IMPORTS):
        return later.is_function and earlier.is_function
    return later.is_sure


def _with_stand_in(every: list[Statement], exercise: str) -> list[Statement]:
    """Take the student's own function of another name, if that is what they checked last."""
    own = {name for statement in every if statement.is_function for name in statement.binds}
    for place in reversed(range(len(every))):
        for call in (node for node in ast.walk(every[place].node) if isinstance(node, ast.Call)):
            match [*call.args, *(keyword.value for keyword in call.keywords)]:
                case [ast.Constant(value=about), function] if about == exercise and (
                    ast.unparse(call.func).endswith("check")
                    and (isinstance(function, ast.Lambda) or ast.unparse(function) in own)
                ):
                    naming = ast.parse(f"my_{exercise} = {ast.unparse(function)}").body[0]
                    return [*every[:place], Statement(naming, every[place].cell), *every[place:]]
    return every


def _needed(every: list[Statement], answer: str) -> list[Statement]:
    imported = {name for s in every if isinstance(s.node, _IMPORTS) for name in s.binds}
    effects = {name: s.changes for s in every if s.is_function for name in s.binds}

    def may_change(statement: Statement, name: str) -> bool:
        called = (name in effects.get(other, ()) for other in statement.reads)
        at_once = not statement.is_function and name not in imported
        return at_once and (name in statement.changes or any(called))

    chosen = {
        place
        for place, statement in enumerate(every)
        if statement.text.endswith(" import *") or "run_cell_magic('writefile'" in statement.text
    }
    wanted, seen = [(answer, len(every))], set()
    for name, moment in wanted:
        if (name, moment) in seen:
            continue
        seen.add((name, moment))
        for place in reversed(range(moment)):
            statement = every[place]
            if name in statement.binds or may_change(statement, name):
                chosen.add(place)
                # A function looks its names up when it is called, and not only when it is made.
                wanted += [(read, at) for read in statement.reads for at in (place, moment)]
                if name in statement.binds and statement.is_sure:
                    break
    return [every[place] for place in sorted(chosen)]


def _statements(cells: Iterable[str], errors: dict[int, str]) -> Iterator[Statement]:
    for number, source in enumerate(cells):
        try:
            found = [Statement(part, number) for node in _parsed(source) for part in _apart(node)]
            yield from [statement for statement in found if statement.reads is not None]
        except (SyntaxError, ValueError, RuntimeError, MemoryError) as error:
            errors[number] = f"{type(error).__name__}: {getattr(error, 'msg', error)}"


def _parsed(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # it may have IPython's magics or shell commands
        from IPython.core.inputtransformer2 import TransformerManager

        return ast.parse(TransformerManager().transform_cell(_HARMLESS_MAGIC.sub("", source))).body


def _apart(node: ast.stmt) -> list[ast.stmt]:
    """An import of several names as one of each, so that only those in use are loaded."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]
    if isinstance(node, ast.ImportFrom):
        parts = (ast.ImportFrom(node.module, [name], node.level) for name in node.names)
        return [ast.copy_location(part, node) for part in parts]
    return [node]


def _is_remark(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
