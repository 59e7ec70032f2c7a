"""Judging each exercise of a hand-in, alone and with its own time limit."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

from lecture_lib.course.grading.assignment import Assignment
from lecture_lib.course.grading.candidates import SET_UP_SECONDS, Stopped, by_value, candidate
from lecture_lib.course.grading.hand_ins import HandIn
from lecture_lib.exercises.exercise import Exercise
from lecture_lib.exercises.feedback import Feedback
from lecture_lib.exercises.marking import mark
from lecture_lib.exercises.step import Goal, Step
from lecture_lib.exercises.step_marking import mark_step, stood_in

UNEXPLAINED = "Wrong, but not in a known way."
NOT_ATTEMPTED = "Not attempted."


@dataclass(frozen=True)
class Verdict:
    """One exercise of one hand-in.

    Attributes:
        details: the smallest case that failed.
        points: what it earns. An assignment's last step may earn some without passing.
        calls: the other answers that it uses.
        stood_in: those of them that were replaced by right ones to judge it.
    """

    exercise: str
    passed: bool
    diagnosis: str = ""
    details: str = ""
    points: int = 0
    calls: Sequence[str] = ()
    stood_in: Sequence[str] = ()

    @property
    def note(self) -> str:
        return stood_in(self.stood_in)


class Examiner:
    """Marks hand-ins on one assignment.

    Each solution is first put through just what an answer will be. That shows that a right answer
    can pass, and how long it takes: without ``seconds``, an answer has 10 more than 5 times that.
    A step has no solution, and states its own time.
    ``hidden`` are paths that no answer may read, or None to run the answers unconfined.
    """

    def __init__(
        self, assignment: Assignment, *, seconds: float | None, hidden: Sequence[Path] | None
    ) -> None:
        self._assignment, self._hidden = assignment, hidden
        self._seconds: dict[str, float] = {}
        self._corpora: dict[str, dict[str, bytes]] = {}
        for name, exercise in assignment.exercises.items():
            if isinstance(exercise, Step):
                self._seconds[name] = seconds or exercise.seconds
                corpora = exercise.corpora() if isinstance(exercise, Goal) else {}
                self._corpora[name] = {key: pickle.dumps(one) for key, one in corpora.items()}
                continue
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
        found: dict[str, Verdict] = {}
        for name, exercise in exercises.items():
            found[name] = self._best(hand_in, exercise, found)
        return list(found.values())

    def _best(self, hand_in: HandIn, exercise: Exercise, found: dict[str, Verdict]) -> Verdict:
        """Try it with stand-ins for the wrong steps, and if need be with fewer, then with all.

        It may make up for an earlier slip, or meet one that the earlier step's cases did not show.
        """
        earlier = exercise.earlier if isinstance(exercise, Step) else ()
        right = {name for name, one in found.items() if one.passed}
        runs = right | {name for name, one in found.items() if one.details}

        def marked(own: set[str]) -> Verdict:
            replaced = [one for one in earlier if one.name not in own]
            verdict = self._answer(hand_in, exercise, earlier, replaced)
            return replace(verdict, stood_in=[s.name for s in replaced if s.name in verdict.calls])

        tries = [first := marked(right)]
        if not first.passed and runs.intersection(first.stood_in):
            tries.append(marked(runs))
        calls_right = any(one.name in right and one.name in first.calls for one in earlier)
        if calls_right and not any(one.points for one in tries):
            tries.append(marked(set()))
        return max(tries, key=lambda one: one.points)

    def _answer(
        self, hand_in: HandIn, exercise: Exercise, earlier: Sequence[Step], wrong: Sequence[Step]
    ) -> Verdict:
        name, stand_ins = exercise.name, {one.name: by_value(one.stand_in) for one in wrong}
        own = [one.name for one in earlier if one not in wrong]
        job: dict[str, Any] = {
            "notebook": (hand_in.code, self._assignment.given, name, own, list(stand_ins)),
            "name": f"my_{name}",
            "forbidden": exercise.forbidden,
        }
        if isinstance(exercise, Step):
            job |= {"stand_ins": stand_ins, "corpora": self._corpora[name]}
        return self._judge(exercise, job, self._seconds[name])[0]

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
        is_goal, calls = isinstance(exercise, Goal), list[str]()
        try:
            with candidate(job, hidden=self._hidden, with_data=not is_goal) as answer:
                calls = answer.calls
                answer.allow(seconds)
                if isinstance(exercise, Step):
                    scored = mark_step(exercise, answer, final=True)
                    feedback, points = cast(Feedback, scored), scored.points
                else:
                    feedback = mark(exercise, answer)
                    points = int(feedback.passed)
                taken = answer.seconds
        except Stopped as why:
            return Verdict(exercise.name, False, _printable(str(why)), calls=calls), 0
        if feedback.passed:
            return Verdict(exercise.name, True, feedback.diagnosis, "", points, calls), taken
        raised = f"It raised {answer.errors[0]}." if answer.errors else UNEXPLAINED
        diagnosis = (feedback.diagnosis or raised) if feedback.attempted else NOT_ATTEMPTED
        details = feedback.message.partition("\n")[2]
        said = _printable(diagnosis)
        return Verdict(exercise.name, False, said, details, points, calls), taken


def _printable(words: str) -> str:
    """A student chooses what their errors say, and that must not steer the teacher's terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in words)
