"""The exercises, in one module a lesson, named as its notebook is. Each is found by its name."""
