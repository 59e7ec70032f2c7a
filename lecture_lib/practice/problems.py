"""A problem, and what is said of an answer to it."""

import itertools
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from lecture_lib._checks import brief
from lecture_lib.practice.typed import read_number
from lecture_lib.practice.writing import Passage, Table, fixed

# Distances, in units of the last decimal that is asked for.
_SAME = 0.999  # so an answer may be cut off instead of rounded
_CLOSE = 5
_FROM_THE_ANSWER = 8
_BETWEEN_SLIPS = 3

_DECIMALS = ("one decimal", "two decimals", "three decimals", "four decimals")


@dataclass(frozen=True, repr=False)
class Verdict:
    """What is said of one answer. True when it is right.

    Attributes:
        slip: the name of the slip that gives this number, or ``""``.
        attempted: False if there was no number to judge.
    """

    correct: bool
    message: str
    slip: str = ""
    attempted: bool = True

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return repr(Passage([self.message]))

    def __html__(self) -> Markup:
        colour = "#009E73" if self.correct else "#E69F00" if self.attempted else "#999999"
        box = Markup('<div style="border-left:5px solid {};padding:0.1em 0.8em">{}</div>')
        return box.format(colour, Passage([self.message]))

    def _repr_html_(self) -> str:
        return str(self.__html__())


@dataclass(frozen=True, repr=False, kw_only=True)
class Problem:
    """One number to work out. Showing it shows the question alone.

    Attributes:
        given: the numbers of the question, by name.
        setting: the lines and tables before the question.
        asks: the question.
        working: the lines and tables of the solution.
        answer: not rounded.
        slips: name → the number that a common slip gives, and what to tell whoever made it.
        places: the decimals that are asked for.
        exact: whether the answer has no more decimals than that, so that nothing is rounded.
    """

    given: Mapping[str, Any]
    setting: Sequence[str | Table]
    asks: str
    working: Sequence[str | Table]
    answer: float
    slips: Mapping[str, tuple[float, str]]
    places: int = 3
    exact: bool = False

    @property
    def question(self) -> Passage:
        """All that the student is given."""
        return Passage([*self.setting, f"{self.asks} Give {_DECIMALS[self.places - 1]}."])

    @property
    def solution(self) -> Passage:
        """The worked solution."""
        return Passage([*self.working, f"Answer: {fixed(self.answer, self.places)}"])

    def check(self, answer: float | str) -> Verdict:
        """Judge a number, or text such as ``"0,25"``, ``"1/4"`` or ``"25%"``, and name its slip."""
        if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip()):
            return Verdict(False, "No answer yet.", attempted=False)
        if not isinstance(answer, str | numbers.Number):
            raise TypeError(f"The answer is one number, but got {brief(answer)}.")
        try:
            number = read_number(str(answer))
        except ValueError as error:
            return Verdict(False, str(error), attempted=False)
        same = 0 if self.exact else _SAME
        if self._apart(number, self.answer) <= same:
            return Verdict(True, f"✓ Right: {fixed(self.answer, self.places)}.")
        for name, (wrong, advice) in self.slips.items():
            if self._apart(number, wrong) <= same:
                return Verdict(False, f"✗ {advice}", name)
        return Verdict(False, f"✗ {self._unexplained(number)}")

    def __repr__(self) -> str:
        return repr(self.question)

    def _repr_html_(self) -> str:
        return self.question._repr_html_()

    def _unexplained(self, number: float) -> str:
        decimals = _DECIMALS[self.places - 1]
        if not self.exact:
            shorter = (read_number(fixed(self.answer, n)) for n in range(1, self.places))
            if self._apart(number, self.answer) <= _CLOSE or (number and number in shorter):
                return f"Close, but not right to {decimals}. Keep more digits as you go."
            if number > 1 > self.answer and self._apart(number / 100, self.answer) <= _SAME:
                return "That is 100 times too large. If it is a percentage, type the % sign."
        return (
            f"Not that, and it matches no common slip to {decimals}. "
            "Go over the arithmetic, or compare your steps with the worked solution."
        )

    def _apart(self, one: float, other: float) -> float:
        """Rounded, so that a machine's last bit decides nothing."""
        return round(abs(one - other) * 10.0**self.places, 6)


def is_telling(problem: Problem) -> bool:
    """Whether the answer and every slip can be told apart, however they are rounded."""
    wrong = [number for number, _ in problem.slips.values()]
    far, between = (1, 1) if problem.exact else (_FROM_THE_ANSWER, _BETWEEN_SLIPS)
    # A slip that only rounds to 0 or 1 would be put down to whoever types those as a guess.
    if any(0 < problem._apart(number, guess) < 1 for number in wrong for guess in (0, 1)):
        return False
    return all(problem._apart(number, problem.answer) >= far for number in wrong) and all(
        problem._apart(*pair) >= between for pair in itertools.combinations(wrong, 2)
    )
