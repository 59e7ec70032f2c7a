"""The parts that drawings of models share: one shape and one colour for each kind of thing."""

from lecture_lib.plots.drawings.box import Box
from lecture_lib.plots.drawings.parts import FAINT, FLOW, GRADIENT, WEIGHTS, Drawing, shade
from lecture_lib.plots.drawings.sheet import width_of

__all__ = ["FAINT", "FLOW", "GRADIENT", "WEIGHTS", "Box", "Drawing", "shade", "width_of"]
