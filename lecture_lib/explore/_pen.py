"""From the strokes of a pen to an image like those of `datasets.digits`."""

from typing import TypeAlias

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.classify.images import shifted

Stroke: TypeAlias = tuple[tuple[int, int], ...]
Strokes: TypeAlias = tuple[Stroke, ...]

PAD, SIDE = 100, 28  # a stroke's points are (x, y) from the pad's top left
PEN = 2.6  # pixels wide, which gives about as much ink as the corpus's writers used
_BOX, _MIDDLE = 20, 14
_LEAST = 10  # of the pad: a smaller mark is a dot, and is not blown up to fill the box


def as_stroke(path: Floats) -> Stroke:
    """A hand's path in whole steps, without the moments when it stood still."""
    points = np.rint(path).astype(int)
    moved = np.r_[True, np.diff(points, axis=0).any(axis=1)]
    return tuple((x, y) for x, y in points[moved].tolist())


def as_drawn(strokes: Strokes) -> Floats:
    """A row of pixels that shows the pad as it is."""
    return _inked([np.array(stroke) * SIDE / PAD - 0.5 for stroke in strokes])


def as_in_corpus(strokes: Strokes) -> Floats:
    """As MNIST was prepared: scaled to fit 20 × 20 pixels, with its centre of mass at (14, 14)."""
    points = np.concatenate(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = (_BOX - PEN) / max(*(high - low), _LEAST)
    pixels = _inked([(stroke - (low + high) / 2) * scale + (SIDE - 1) / 2 for stroke in strokes])
    mass = np.indices((SIDE, SIDE)).reshape(2, -1) @ pixels / pixels.sum()
    down, right = np.rint(_MIDDLE - mass).astype(int)
    centred: Floats = shifted([pixels], right=right, down=down)[0]
    return centred


def _inked(lines: list[Floats]) -> Floats:
    """Each pixel is inked by how near it lies to the nearest piece of a line."""
    down, across = np.indices((SIDE, SIDE)).reshape(2, -1, 1)
    nearest = np.full(SIDE**2, np.inf)
    for line in lines:
        (x, y), (dx, dy) = line.T, np.diff(line, axis=0, append=line[-1:]).T
        along = (((across - x) * dx + (down - y) * dy) / (dx**2 + dy**2 + 1e-12)).clip(0, 1)
        away = np.hypot(across - x - along * dx, down - y - along * dy)
        nearest = np.minimum(nearest, away.min(axis=1))
    ink: Floats = (PEN / 2 + 0.5 - nearest).clip(0, 1)
    return ink
