"""The few paths that every part is made of."""

from collections.abc import Sequence

import numpy as np
from matplotlib.path import Path

from lecture_lib.plots.drawings.box import Box, Point

_RECTANGLE = np.array([Path.MOVETO, *[Path.LINETO] * 3, Path.CLOSEPOLY])
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) / 2
_ROUNDED = [Path.MOVETO, *[Path.CURVE3, Path.CURVE3, Path.LINETO] * 4, Path.CLOSEPOLY]


def rectangles(centres: Sequence[Point] | np.ndarray, size: Point) -> Path:
    """Several of one size, as one path."""
    corners = np.reshape(centres, (-1, 1, 2)) + _CORNERS * size
    return Path(corners.reshape(-1, 2), np.tile(_RECTANGLE, len(corners)))


def rounded(box: Box, radius: float) -> Path:
    """A rectangle with round corners."""
    r = min(radius, box.width / 2, box.height / 2)
    a, b, c, d = box.left, box.top, box.right, box.bottom
    across = [a, a, a + r, c - r, c, c, c, c, c - r, a + r, a, a, a, a]
    down = [b + r, b, b, b, b, b + r, d - r, d, d, d, d, d - r, b + r, b + r]
    return Path(np.column_stack([across, down]), _ROUNDED)


def circle(box: Box) -> Path:
    """The one that fills a square box."""
    return Path.circle(box.centre, box.width / 2)


def arrow(points: Sequence[Point], head: float) -> tuple[Path, Path]:
    """A line through the points that stops short of the last, and a triangle that reaches it."""
    line = np.array(points, dtype=float)
    tip = line[-1].copy()
    length = np.hypot(*(tip - line[-2])) or 1
    along = (tip - line[-2]) / length * min(head, length)
    side = 0.45 * np.array([-along[1], along[0]])
    line[-1] -= 0.8 * along
    shaft = Path(line, [Path.MOVETO, *[Path.LINETO] * (len(line) - 1)])
    return shaft, Path([tip, tip - along + side, tip - along - side, tip], closed=True)
