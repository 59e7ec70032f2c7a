"""A problem, and what is said of an answer to it."""

import itertools
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import EllipsisType
from typing import Any

from markupsafe import Markup

from lecture_lib._checks import brief
from lecture_lib.practice.typed import read_number
from lecture_lib.practice.writing import Passage, Table, fixed

# Distances, in units of the last decimal that is asked for.
_SAME = 0.999  # so an answer may be cut off instead of rounded
_CLOSE = 10
_FROM_THE_ANSWER = 11
_BETWEEN_SLIPS = 3
_MISCOUNTS = (1, 2, 10)  # how far a sum is usually out, by a digit or a carry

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

    def check(self, answer: float | str | EllipsisType | None) -> Verdict:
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
        right = fixed(self.answer, self.places)
        if self._apart(number, self.answer) <= same:
            return Verdict(True, f"✓ Right: {right}.")
        for name, (wrong, advice) in self.slips.items():
            if self._apart(number, wrong) <= same:
                return Verdict(False, f"✗ {advice}", name)
        if self._is_rounded(number, self.answer):
            return Verdict(True, f"✓ Right. To {_DECIMALS[self.places - 1]}, it is {right}.")
        return Verdict(False, f"✗ {self._unexplained(number)}")

    def __repr__(self) -> str:
        return repr(self.question)

    def _repr_html_(self) -> str:
        return self.question._repr_html_()

    def _unexplained(self, number: float) -> str:
        decimals = _DECIMALS[self.places - 1]
        if not self.exact:
            shorter = (_rounded(self.answer, n) for n in range(1, self.places))
            if self._apart(number, self.answer) < _CLOSE or (number and number in shorter):
                return f"Close, but not right to {decimals}. Keep more digits as you go."
            share = number / 100
            if self._apart(share, self.answer) <= _SAME or self._is_rounded(share, self.answer):
                return "That is 100 times too large. If it is a percentage, type the % sign."
        for wrong, advice in self.slips.values():
            # So short a number may fit by chance, and a round one is likely a guess.
            if self._is_rounded(number, wrong) and number != round(number, self.places - 2):
                return f"Not that. Did you round {fixed(wrong, self.places)}? {advice}"
        return (
            f"Not that, and it matches no common slip to {decimals}. "
            "Go over the arithmetic, or compare your steps with the worked solution."
        )

    def _is_rounded(self, number: float, whole: float) -> bool:
        """Whether it is ``whole`` to one decimal fewer than was asked, with two digits left."""
        short = _rounded(whole, self.places - 1)
        return not self.exact and self._apart(short, 0) >= 100 and not self._apart(number, short)

    def _apart(self, one: float, other: float) -> float:
        """Rounded, so that a machine's last bit decides nothing."""
        return round(abs(one - other) * 10.0**self.places, 6)


def is_telling(problem: Problem) -> bool:
    """Whether the answer and every slip can be told apart, however they are rounded."""
    answer, places, apart = problem.answer, problem.places, problem._apart
    wrong = [number for number, _ in problem.slips.values()]
    if problem.exact:
        distances = {apart(number, answer) for number in wrong}
        return len(set(wrong)) == len(wrong) and distances.isdisjoint({0, *_MISCOUNTS})
    # Whoever guesses 0 or 1, or rounds the right answer too far, must not be told of a slip.
    guesses = [_rounded(answer, n) for n in range(1, places)]
    return (
        all(apart(number, answer) >= _FROM_THE_ANSWER for number in wrong)
        and all(apart(*pair) >= _BETWEEN_SLIPS for pair in itertools.combinations(wrong, 2))
        and len({_rounded(number, places - 1) for number in wrong}) == len(wrong)
        and not any(0 < apart(number, guess) < 1 for number in wrong for guess in (0, 1))
        and not any(apart(number, guess) < 1 for number in wrong for guess in guesses)
        # The worked solution shows four decimals, and its last step must be seen to follow.
        and _rounded(_rounded(answer, 4), places) == _rounded(answer, places)
    )


def _rounded(number: float, places: int) -> float:
    return read_number(fixed(number, places))
