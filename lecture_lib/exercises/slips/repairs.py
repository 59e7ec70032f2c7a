"""Finding a slip in the student's own code, as the one small edit with which every case passes."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from lecture_lib.exercises.exercise import Function
from lecture_lib.exercises.running import innermost
from lecture_lib.exercises.slips import edits, idioms
from lecture_lib.exercises.slips.source import Place, Source
from lecture_lib.exercises.trial import Trial

_FEW = (edits.axes, edits.extras, edits.orders, edits.operators, edits.functions, edits.loops)
_IDIOMS = (idioms.statements, idioms.calls, idioms.expressions)
_MANY = (edits.ones, edits.values, edits.starts, edits.gaps)


def plain_slip(trial: Trial) -> str:
    """A slip of Python itself, such as // for /."""
    remote = getattr(trial.attempt, "plainly_edited", None)
    return _first_cure(trial, remote() if remote else plainly_edited(trial.attempt))


def plainly_edited(attempt: Function) -> list[tuple[str, Function]]:
    """For each such slip that the code may have, its diagnosis and a copy without it."""
    source = _source(attempt)
    return list(_edited(source, [edits.plain, idioms.lists]))


def slip(trial: Trial) -> str:
    """Any other. Of very many edits, one could pass by luck on random results or on few cases."""
    solution = Source(trial.exercise.solution)
    words = [p.node.value for p in solution.places if isinstance(p.node, ast.Constant)]
    editors: list[edits.Editor] = [*_IDIOMS, *_FEW, partial(edits.spellings, words=words)]
    if trial.is_random:
        editors = [*_IDIOMS, edits.axes, edits.extras, edits.operators, edits.loops]
    elif len(trial.failing) >= min(3, len(trial.cases) / 2):
        editors += _MANY
    return _first_cure(trial, _edited(_source(trial.attempt), editors))


def _source(attempt: Function) -> Source:
    is_ours = str(getattr(innermost(attempt), "__module__", "")).startswith("lecture_lib")
    return Source(None if is_ours else attempt)


def _edited(source: Source, editors: Sequence[edits.Editor]) -> Iterator[tuple[str, Function]]:
    """First an unedited copy, then each edit: in one place, and wherever the same code comes."""
    if source.places:
        yield "", source.built()
    alike: dict[str, list[Place]] = {}
    for place in source.places:
        alike.setdefault(ast.dump(place.node), []).append(place)
    for editor in editors:
        for places in alike.values():
            for chosen in [*([one] for one in places), *[places] * (len(places) > 1)]:
                for said, node in editor(chosen[0]):
                    where = _where(chosen, getattr(node, "moved", None))
                    yield (
                        f"{said} With that mended, every case passes. {where}",
                        source.built(chosen, node),
                    )


def _first_cure(trial: Trial, edited: Iterable[tuple[str, Function]]) -> str:
    """If it is the unedited copy that passes, the code is not what runs, and nothing is said."""
    trial.allow_search()
    for said, function in edited:
        if not trial.has_time:
            break
        if trial.passes(function):
            return said
    return ""


def _where(places: Sequence[Place], moved: ast.stmt | None) -> str:
    lines = sorted({(moved or place.node).lineno for place in places})
    numbers = f"line{'s' * (len(lines) > 1)} {' and '.join(map(str, lines))}"
    return f"See {numbers}: {edits.text(moved or places[0].statement)}"
