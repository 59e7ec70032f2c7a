"""Exercises that check a student's function and name the mistake in it."""

from lecture_lib.exercises.exercise import Exercise
from lecture_lib.exercises.feedback import Feedback
from lecture_lib.exercises.registry import check, hint, load, names, solution
from lecture_lib.exercises.stand_ins import ready

__all__ = ["Exercise", "Feedback", "check", "hint", "load", "names", "ready", "solution"]
