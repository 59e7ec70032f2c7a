"""The statements of a notebook that one answer depends on.

Only these are run. So an answer is judged alone: a loop, an ``exit()`` or a slow experiment
elsewhere in the notebook costs it nothing.
"""

import ast
import builtins
import re
import symtable
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_HARMLESS_MAGIC = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|^%time +", re.MULTILINE)


class NoAnswerError(Exception):
    """The notebook holds no answer to run. The message says why."""


class Statement:
    """One statement at the top level of a cell.

    Attributes:
        text: the code, without its comments and layout.
        reads: the notebook's names that it uses, at once or when it is called.
        binds: the names that it may give a value.
    """

    def __init__(self, node: ast.stmt, cell: int) -> None:
        self.node, self.cell, self.text = node, cell, ast.unparse(node)
        self.reads, self.binds, self._binds_when_called = set[str](), set[str](), set[str]()
        scopes = [top := symtable.symtable(self.text, "cell", "exec")]
        for scope in scopes:
            scopes += scope.get_children()
            for symbol in (s for s in scope.get_symbols() if scope is top or s.is_global()):
                if symbol.is_referenced() or isinstance(node, ast.AugAssign):
                    self.reads.add(symbol.get_name())
                if symbol.is_assigned() or symbol.is_imported():
                    (self.binds if scope is top else self._binds_when_called).add(symbol.get_name())

    @cached_property
    def changes(self) -> set[str]:
        """The names whose value it may change, as ``table[key] = …`` or ``fill(table)`` do."""
        touched: list[ast.expr] = []
        for node in ast.walk(self.node):
            if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
                touched.append(node)
            elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
                is_shown = ast.unparse(call.func) in ("print", "display")
                touched += [call.func] if isinstance(call.func, ast.Attribute) else []
                touched += [] if is_shown else [a for a in call.args if isinstance(a, ast.Name)]
        return self._binds_when_called | self.reads & set(map(_root, touched))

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
    def is_opaque(self) -> bool:
        """Whether it may define anything at all, through a file or a star."""
        magics = ("run_cell_magic('writefile'", "run_line_magic('run'")
        return self.text.endswith(" import *") or any(magic in self.text for magic in magics)

    @property
    def is_empty(self) -> bool:
        """Whether it is a function with nothing in it yet."""
        return isinstance(self.node, ast.FunctionDef) and all(
            re.fullmatch(r"pass|(return )?(\.\.\.|None)|raise NotImplementedError.*", line)
            for line in (ast.unparse(part) for part in self.node.body if not _is_remark(part))
        )


def excerpt(
    cells: Sequence[str],
    given: Sequence[str],
    exercise: str,
    passed: Collection[str] = (),
    replaced: Collection[str] = (),
) -> list[Statement]:
    """What to run, in order, to define ``my_<exercise>``. ``given`` are the cells handed out.

    Of an assignment's earlier steps, those that ``passed`` are defined as they were when they did,
    and those that are ``replaced`` by stand-ins are not defined at all.
    """
    name, errors = f"my_{exercise}", dict[int, str]()
    handed_out = {statement.text for statement in _statements(given, {})}
    every = list(_statements(cells, errors))
    for other in (f"my_{step}" for step in passed):
        every = [s for s in every if not (other in s.binds and s.is_empty)]
        every = [s for s in every if not _stores_a_result(s, other)]
    every = [s for s in every if not any(f"my_{step}" in s.binds for step in replaced)]
    every = [s for s in every if not _stores_a_result(s, name)]
    attempts = [s for s in every if name in s.binds]
    blanks = [s for s in attempts if s.is_empty or s.text in handed_out]
    every = [s for s in every if s not in blanks]
    if blanks == attempts:
        every = _with_stand_in(every, exercise)
    in_a_file = any(s.is_opaque and f"def {name}(" in s.text for s in every)
    if in_a_file and not any(name in s.binds for s in every):
        every.append(Statement(ast.parse(f"{name} = {name}").body[0], len(cells)))
    if not any(name in statement.binds for statement in every):
        broken = [error for cell, error in errors.items() if re.search(rf"{name}\b", cells[cell])]
        if broken:
            raise NoAnswerError(f"Its cell failed with {broken[-1]}.")
        raise NoAnswerError("Not attempted." if blanks else "The function is missing.")
    return _needed(_as_the_student_saw_it(every, handed_out, exercise), name)


def _stores_a_result(statement: Statement, name: str) -> bool:
    """Whether it reuses the answer's name for a number, as ``my_f1 = my_f1(y, guesses)`` does."""
    if name not in statement.binds or not isinstance(statement.node, ast.Assign):
        return False
    value = statement.node.value
    is_call = isinstance(value, ast.Call) and _root(value.func) == name
    return is_call or isinstance(value, ast.BinOp | ast.Constant | ast.Tuple)


def _as_the_student_saw_it(
    every: list[Statement], handed_out: set[str], exercise: str
) -> list[Statement]:
    """Leave out what, below the answer's own cell, only reuses a name such as ``precision``."""
    own_cell = max(s.cell for s in every if f"my_{exercise}" in s.binds)
    last_check = max((s.cell for s in every if f"check('{exercise}'" in s.text), default=0)
    kept, is_code = [], dict.fromkeys(dir(builtins), True)
    for statement in every:
        taken = [is_code[name] for name in statement.binds & is_code.keys()]
        # A helper may be mended anywhere, and a constant until the answer was last checked.
        mends = statement.is_function or (statement.cell <= last_check and not any(taken))
        if statement.cell <= own_cell or not taken or (mends and statement.text not in handed_out):
            kept.append(statement)
            is_import = isinstance(statement.node, _IMPORTS)
            is_code |= dict.fromkeys(statement.binds, statement.is_function or is_import)
    return kept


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
    code = {n for s in every if s.is_function or isinstance(s.node, _IMPORTS) for n in s.binds}
    effects = {name: s.changes for s in every if s.is_function for name in s.binds}

    def may_change(statement: Statement, name: str) -> bool:
        if not statement.is_function:
            runs, changes = statement.reads, statement.changes
        else:  # defining it runs only its decorators
            decorators = getattr(statement.node, "decorator_list", [])
            runs, changes = {_root(getattr(one, "func", one)) for one in decorators}, set()
        return name not in code and any(name in x for x in [changes, *map(effects.get, runs)] if x)

    chosen = {place for place, statement in enumerate(every) if statement.is_opaque}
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
            yield from [Statement(one, number) for node in _parsed(source) for one in _apart(node)]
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
