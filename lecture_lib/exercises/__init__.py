"""Exercises that check a student's function and name the mistake in it."""

from lecture_lib.exercises.exercise import Exercise
from lecture_lib.exercises.feedback import Feedback
from lecture_lib.exercises.registry import check, hint, load, names, solution

__all__ = ["Exercise", "Feedback", "check", "hint", "load", "names", "solution"]
