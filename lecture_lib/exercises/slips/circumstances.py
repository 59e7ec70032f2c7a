"""What the failing cases have in common, and no passing one has."""

import dis
import math
from collections.abc import Callable
from types import CodeType
from typing import Any

import numpy as np

from lecture_lib.exercises.running import innermost
from lecture_lib.exercises.showing import shown
from lecture_lib.exercises.trial import Trial

_EDGES: dict[str, Callable[[Any], Any]] = {
    "{} is empty": lambda x: len(x) == 0,
    "{} is 0": lambda x: np.ndim(x) == 0 and x == 0,
    "{} is all zeros": lambda x: np.size(x) and not np.any(np.asarray(x, dtype=float)),
    "{} holds very large numbers": lambda x: np.abs(x).max() > 500,
}
_TRAITS: dict[str, Callable[[Any], Any]] = {
    "{} has a single item": lambda x: len(x) == 1,
    "{} has more than one item": lambda x: len(x) > 1,
    "{} has a value more than once": lambda x: len(set(map(shown, x))) < len(x),
    "{} is not square": lambda x: x.shape[-1] != x.shape[-2],
    "{} has a 0 in it": lambda x: np.ndim(x) and np.any(np.asarray(x) == 0),
    "{} has a negative value": lambda x: np.min(x) < 0,
    "{} has a value above 1": lambda x: np.max(x) > 1,
    "{} has a fraction": lambda x: np.any(np.asarray(x) % 1),
    "{} has a capital letter": lambda x: shown(x) != shown(x).lower(),
    "{} is not in sorted order": lambda x: list(x) not in (sorted(x), sorted(x)[::-1]),
}


def circumstance(trial: Trial) -> str:
    """A trait of one argument that tells the failing cases from the rest, and hardly by chance."""
    total, failing = len(trial.cases), trial.failing
    if len(failing) == total:
        return ""
    traits = _EDGES | _TRAITS if math.comb(total, len(failing)) > 300 else _EDGES
    for said, holds in traits.items():
        for place, name in enumerate(trial.names):
            if [i for i, case in enumerate(trial.cases) if _has(holds, case, place)] == failing:
                return f"It goes wrong when {said.format(name)}, and is right on all other cases."
    return ""


def unused(trial: Trial) -> str:
    """An argument that the solution reads and the attempt never does, if most cases fail."""
    own, right = (
        getattr(innermost(f), "__code__", None) for f in (trial.attempt, trial.exercise.solution)
    )
    if (
        not own
        or not right
        or own.co_argcount < right.co_argcount
        or len(trial.failing) < len(trial.cases) / 2
    ):
        return ""
    for name, ours, value in zip(own.co_varnames, right.co_varnames, trial.cases[0], strict=False):
        if (
            _reads(right, ours)
            and not _reads(own, name)
            and not isinstance(value, np.random.Generator)
        ):
            return f"Your function never uses its argument {name}."
    return ""


def _has(holds: Callable[[Any], Any], case: tuple[Any, ...], place: int) -> bool:
    try:
        return bool(holds(case[place]))
    except Exception:  # a trait of another kind of argument
        return False


def _reads(code: CodeType, name: str) -> bool:
    loaded = (step.argval for step in dis.get_instructions(code) if "LOAD_FAST" in step.opname)
    return name in code.co_cellvars or any(
        name in (v if isinstance(v, tuple) else [v]) for v in loaded
    )
