"""The lectures' worked examples with fresh numbers, to be done on paper.

>>> one = problem("softmax", seed=3)
>>> one.check("1/4").correct, one.check(one.answer).correct
(False, True)
"""

from lecture_lib.practice.problems import Problem, Verdict
from lecture_lib.practice.registry import kinds, problem
from lecture_lib.practice.sheets import write_sheet

__all__ = ["Problem", "Verdict", "kinds", "problem", "write_sheet"]
