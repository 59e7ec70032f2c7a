"""Finding a slip in the student's own code, as the one small edit with which every case passes."""

import ast
from collections.abc import Sequence

from lecture_lib.exercises.running import innermost
from lecture_lib.exercises.slips import edits
from lecture_lib.exercises.slips.source import Source
from lecture_lib.exercises.trial import Trial

_LIKELY = (edits.axes, edits.operators, edits.functions, edits.orders, edits.loops)
_MANY = (edits.extras, edits.ones, edits.values, edits.gaps)


def plain_slip(trial: Trial) -> str:
    """A slip of Python itself, such as // for /."""
    return _search(trial, [edits.plain])


def slip(trial: Trial) -> str:
    """Any other. Where results are random, one of very many edits could pass by luck."""
    return _search(trial, [*_LIKELY, edits.extras] if trial.is_random else _LIKELY + _MANY)


def _search(trial: Trial, editors: Sequence[edits.Editor]) -> str:
    if str(getattr(innermost(trial.attempt), "__module__", "")).startswith("lecture_lib"):
        return ""
    source = Source(trial.attempt)
    trial.allow_search()
    for editor in editors:
        for place in source.places:
            for said, node in editor(place):
                if not trial.has_time:
                    return ""
                if trial.passes(source.built(place, node)):
                    where = getattr(node, "moved", place.node)
                    return _confirmed(trial, source, f"{said} {_pointer(source, where)}")
    return ""


def _confirmed(trial: Trial, source: Source, said: str) -> str:
    """An edit is the cure only if a copy without it is as wrong as the attempt."""
    return "" if trial.passes(source.built()) else said


def _pointer(source: Source, node: ast.stmt | ast.expr) -> str:
    parents = {id(place.node): place.parent for place in source.places}
    shown: ast.AST = node
    while len(ast.unparse(shown)) < 12 and isinstance(shown, ast.expr):
        shown = parents.get(id(shown), shown) if id(shown) in parents else ast.Expr(shown)
    return f"With that mended, in line {node.lineno}, every case passes: {edits.text(shown)}"
