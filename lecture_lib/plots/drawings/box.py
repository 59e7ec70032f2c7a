"""Where a part of a drawing lies, and the points that arrows join."""

from dataclasses import dataclass
from typing import Self, TypeAlias

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class Box:
    """A rectangle round (``x``, ``y``), where y grows downwards.

    >>> Box(100, 50, 40, 20).north, Box(100, 50, 40, 20).right
    ((100, 40.0), 120.0)
    """

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, *boxes: "Box", margin: float = 0) -> Self:
        """The smallest that holds them all, with a margin."""
        left, right = min(box.left for box in boxes), max(box.right for box in boxes)
        top, bottom = min(box.top for box in boxes), max(box.bottom for box in boxes)
        size = right - left + 2 * margin, bottom - top + 2 * margin
        return cls((left + right) / 2, (top + bottom) / 2, *size)

    def split(self, count: int, *, vertical: bool = False) -> list["Box"]:
        """Equal cells, from the left or from the top."""
        if vertical:
            side = self.height / max(count, 1)
            return [
                Box(self.x, self.top + (n + 0.5) * side, self.width, side) for n in range(count)
            ]
        side = self.width / max(count, 1)
        return [Box(self.left + (n + 0.5) * side, self.y, side, self.height) for n in range(count)]

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @property
    def size(self) -> Point:
        return self.width, self.height

    @property
    def north(self) -> Point:
        return self.x, self.top

    @property
    def south(self) -> Point:
        return self.x, self.bottom

    @property
    def west(self) -> Point:
        return self.left, self.y

    @property
    def east(self) -> Point:
        return self.right, self.y
