"""Judging each exercise of a hand-in, alone and with its own time limit."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lecture_lib.course.grading.assignment import Assignment
from lecture_lib.course.grading.candidates import SET_UP_SECONDS, Stopped, by_value, candidate
from lecture_lib.course.grading.hand_ins import HandIn
from lecture_lib.exercises.exercise import Exercise
from lecture_lib.exercises.marking import mark

UNEXPLAINED = "Wrong, but not in a known way."


@dataclass(frozen=True)
class Verdict:
    """One exercise of one hand-in. ``details`` shows the smallest case that failed."""

    exercise: str
    passed: bool
    diagnosis: str = ""
    details: str = ""


class Examiner:
    """Marks hand-ins on one assignment.

    Each solution is first put through just what an answer will be. That shows that a right answer
    can pass, and how long it takes: without ``seconds``, an answer has 10 more than 5 times that.
    ``hidden`` are paths that no answer may read, or None to run the answers unconfined.
    """

    def __init__(
        self, assignment: Assignment, *, seconds: float | None, hidden: Sequence[Path] | None
    ) -> None:
        self._assignment, self._hidden = assignment, hidden
        self._seconds = {}
        for name, exercise in assignment.exercises.items():
            try:
                job = {"solution": by_value(exercise.solution), "forbidden": ()}
                verdict, taken = self._judge(exercise, job, 120)
            except Exception as error:
                verdict, taken = Verdict(name, False, f"{error} {error.__cause__ or ''}"), 0
            if not verdict.passed and not self._passes_here(exercise, verdict):
                raise ValueError(
                    f"The solution to {name} does not pass its own check: {verdict.diagnosis}"
                )
            self._seconds[name] = seconds or 10 + round(5 * taken)

    def verdicts(self, hand_in: HandIn) -> list[Verdict]:
        """One for each exercise that was set, or a nameless one if none was."""
        exercises = self._assignment.exercises
        if hand_in.problem or not exercises:
            why = hand_in.problem or "This notebook has no exercise."
            return [Verdict(name, False, why) for name in exercises or [""]]
        found = []
        for name, exercise in exercises.items():
            notebook = (hand_in.code, self._assignment.given, name)
            job = {"notebook": notebook, "name": f"my_{name}", "forbidden": exercise.forbidden}
            found.append(self._judge(exercise, job, self._seconds[name])[0])
        return found

    @staticmethod
    def _passes_here(exercise: Exercise, verdict: Verdict) -> bool:
        """A solution may read the teacher's files, which a worker cannot, and still be right."""
        causes = ("FileNotFoundError", "PermissionError", "ModuleNotFoundError")
        was_shut_out = any(cause in verdict.diagnosis for cause in causes)
        return was_shut_out and mark(exercise, exercise.solution).passed

    def _judge(
        self, exercise: Exercise, job: dict[str, Any], seconds: float
    ) -> tuple[Verdict, float]:
        job = job | {"seconds": SET_UP_SECONDS + seconds}
        try:
            with candidate(job, hidden=self._hidden) as answer:
                answer.allow(seconds)
                feedback, taken = mark(exercise, answer), answer.seconds
        except Stopped as why:
            return Verdict(exercise.name, False, _printable(str(why))), 0
        if feedback.passed:
            return Verdict(exercise.name, True), taken
        raised = f"It raised {answer.errors[0]}." if answer.errors else UNEXPLAINED
        diagnosis = (feedback.diagnosis or raised) if feedback.attempted else "Not attempted."
        details = feedback.message.partition("\n")[2]
        return Verdict(exercise.name, False, _printable(diagnosis), details), taken


def _printable(words: str) -> str:
    """A student chooses what their errors say, and that must not steer the teacher's terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in words)
