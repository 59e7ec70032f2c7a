"""The steps of an assignment: exercises that are worth points, and that build on each other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from lecture_lib.exercises.exercise import Exercise, Function


@dataclass(frozen=True, eq=False, kw_only=True)
class Step(Exercise):
    """An exercise whose ``solution`` is an oracle: it gives right results, but is no answer.

    Args:
        points: what a right answer earns.
        earlier: the steps before it, which an answer may call by their names, ``my_NAME``.
        stand_in: what later steps call in place of a wrong answer to this one.
        seconds: the time that the grader allows.
    """

    points: int
    earlier: tuple["Step", ...] = field(repr=False)
    stand_in: Function
    seconds: float = 10


@dataclass(frozen=True, eq=False, kw_only=True)
class Goal(Step):
    """The last step. ``solution(system, split)`` runs the student's system, and gives its score.

    Args:
        measure: what the score is, such as "accuracy".
        levels: the points for reaching each score. A perplexity earns more by being lower.
        too_good: a score that no system reaches without having seen the answers.
        corpora: gives what each loader in ``datasets`` returns while an answer is graded, which
            is its corpus without the test split. No other corpus can be read then.
    """

    measure: str
    levels: Mapping[float, int]
    too_good: float
    corpora: Callable[[], Mapping[str, Any]] = dict

    def reaches(self, score: float, level: float) -> bool:
        """Whether a score is as good as this level."""
        return score >= level if self.too_good > max(self.levels) else score <= level


class WrongFormError(Exception):
    """What a system gave back cannot be scored. The message tells the student why."""
