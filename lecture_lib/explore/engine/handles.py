"""What can be dragged, clicked or hovered over. A handle does nothing but set controls.

An update returns its handles in a `Readout`. Places are in the data coordinates of ``axes``.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib._checks import Floats, check_choice, check_same_length
from lecture_lib.explore.engine import wire
from lecture_lib.explore.engine.controls import Controls, Values, nearest_stop

Gesture: TypeAlias = Literal["drag", "click", "hover"]


@dataclass(eq=False)
class Handle:
    """The base of the four kinds.

    Attributes:
        name: what `Explorer.drag`, `click` and `hover` call it.
        hint: an invitation, such as "Drag the line". Each different one is shown once.
    """

    name: str
    hint: str

    @property
    def controls(self) -> list[str]:
        """The names of the controls that it sets."""
        raise NotImplementedError

    def reached(self, path: Floats, controls: Controls, values: Values) -> Values:
        """What is set by a hand that began at ``values``, and went along the rows of ``path``."""
        raise NotImplementedError

    def described(self, controls: Controls) -> dict[str, Any]:
        """What the view needs in order to do the same with no kernel."""
        raise NotImplementedError


@dataclass(eq=False)
class Words(Handle):
    """Parts of the readout that answer to a click or a hover. Make a new one in each update."""

    _: KW_ONLY
    on: Gesture = "click"
    sets: list[Values] = field(default_factory=list, init=False)

    def mark(self, text: object, /, **sets: Any) -> Markup:
        """``text`` as a part that sets these controls. The first one marked is at ``x=0``."""
        self.sets.append(sets)
        span = Markup('<span data-handle="{}" data-spot="{}">{}</span>')
        return span.format(self.name, len(self.sets) - 1, text)

    @property
    def controls(self) -> list[str]:
        return _names(self.sets)

    def reached(self, path: Floats, controls: Controls, values: Values) -> Values:
        if path[-1, 0] not in range(len(self.sets)):
            raise ValueError(f"x must count one of the {len(self.sets)} parts, from 0.")
        return self.sets[int(path[-1, 0])]

    def described(self, controls: Controls) -> dict[str, Any]:
        sets = [wire.sent(controls, values) for values in self.sets]
        return {"name": self.name, "hint": self.hint, "on": self.on, "sets": sets}


@dataclass(eq=False)
class _InPicture(Handle):
    axes: Axes
    _: KW_ONLY
    on: Gesture = "drag"
    grip: Sequence[float] | None = None

    def __post_init__(self) -> None:
        check_choice(self.on, "on", ("drag", "click", "hover"))
        self._described: tuple[object, dict[str, Any]] = (None, {})

    def described(self, controls: Controls) -> dict[str, Any]:
        layout = (self.axes.bbox.bounds, self.axes.viewLim.bounds)
        if self._described[0] != layout:
            (left, bottom), (right, top) = self._flipped(self.axes.bbox.get_points())
            about = {"name": self.name, "hint": self.hint, "on": self.on}
            place: dict[str, Any] = {"area": [left, top, right, bottom]}
            if self.grip is not None:
                place["grip"] = self._boxes(self.grip[:2], [*self.grip[2:]] or (0, 0))[0]
            self._described = layout, about | place | self._particulars(controls)
        return self._described[1]

    def in_data(self, path: ArrayLike) -> Floats:
        """The view's points, measured from the top left, in data coordinates."""
        return np.asarray(self.axes.transData.inverted().transform(self._flipped(path)))

    def _particulars(self, controls: Controls) -> dict[str, Any]:
        return {}

    def _flipped(self, points: ArrayLike) -> list[list[float]]:
        x, y = np.reshape(points, (-1, 2)).T
        rows: list[list[float]] = np.c_[x, self.axes.figure.bbox.height - y].round(2).tolist()
        return rows

    def _boxes(self, centres: ArrayLike, sizes: ArrayLike) -> list[list[float]]:
        """Left, top, right and bottom in the view."""
        middle, half = np.reshape(centres, (-1, 2)), np.asarray(sizes) / 2
        a, b = (self._flipped(self.axes.transData.transform(middle + s)) for s in (-half, half))
        corners = np.hstack([np.minimum(a, b), np.maximum(a, b)])
        boxes: list[list[float]] = np.nan_to_num(corners, nan=-1e4).clip(-1e4, 1e4).tolist()
        return boxes


@dataclass(eq=False, kw_only=True)
class Slide(_InPicture):
    """The hand's place along a linear or logarithmic axis is the value of slider ``x``, or ``y``.

    It can be taken anywhere in ``axes``, or only at ``grip``: (x, y) or (x, y, width, height).
    """

    x: str | None = None
    y: str | None = None

    @property
    def controls(self) -> list[str]:
        return [name for name in (self.x, self.y) if name]

    def reached(self, path: Floats, controls: Controls, values: Values) -> Values:
        moved = zip((self.x, self.y), path[-1], strict=True)
        sets = {n: nearest_stop(controls[n], at) for n, at in moved if n and not np.isnan(at)}
        if not sets:
            raise ValueError(f"{self.name!r} moves along {'x' if self.x else 'y'}.")
        return sets

    def _particulars(self, controls: Controls) -> dict[str, Any]:
        if not self.controls:
            raise ValueError(f"Give {self.name!r} the name of a slider, as x= or y=.")
        rulers = {}
        for key, name, ends, scale in [
            ("x", self.x, self.axes.get_xlim(), self.axes.get_xscale()),
            ("y", self.y, self.axes.get_ylim()[::-1], self.axes.get_yscale()),
        ]:
            if name:
                sliders = [n for n, c in controls.items() if wire.kind_of(c) == "slider"]
                check_choice(name, "The slider of a Slide", sliders)
                check_choice(scale, "The scale under a Slide", ("linear", "log"))
                rulers[key] = {"control": name, "ends": [*map(float, ends)], "log": scale == "log"}
        return rulers


@dataclass(eq=False)
class Spots(_InPicture):
    """Each of ``points`` stands for one entry of ``sets``, and the hand takes the nearest.

    With ``size``, a (width, height) for all or for each, the hand must be inside a point's box.
    ``grip`` is as in `Slide`.
    """

    points: ArrayLike
    sets: Sequence[Values]
    _: KW_ONLY
    on: Gesture = "click"
    size: ArrayLike | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if np.size(self.points) and np.shape(self.points)[-1] != 2:
            raise ValueError(f"points needs an (x, y) to a row, not shape {np.shape(self.points)}.")
        if not all(isinstance(values, Mapping) for values in self.sets):
            raise TypeError("Each of sets must be a dict from controls' names to values.")
        check_same_length(points=np.reshape(self.points, (-1, 2)), sets=self.sets)

    @property
    def controls(self) -> list[str]:
        return _names(self.sets)

    def reached(self, path: Floats, controls: Controls, values: Values) -> Values:
        spots = np.reshape(self.described(controls)["spots"], (-1, 4))
        low, high = spots[:, :2], spots[:, 2:]
        given = ~np.isnan(path[-1])  # a coordinate that is left out does not count
        hand = np.array(self._boxes(np.where(given, path[-1], 1), (0, 0))[0][:2])
        outside = np.linalg.norm((hand - hand.clip(low, high)) * given, axis=1)
        if not len(spots) or (self.size is not None and self.on != "drag" and outside.min() > 0):
            raise ValueError(f"{self.name!r} has nothing at x={path[-1, 0]:g}, y={path[-1, 1]:g}.")
        return self.sets[int(outside.argmin())]

    def _particulars(self, controls: Controls) -> dict[str, Any]:
        spots = self._boxes(self.points, (0, 0) if self.size is None else self.size)
        sets = [wire.sent(controls, values) for values in self.sets]
        return {"spots": spots, "sets": sets, "boxed": self.size is not None}


@dataclass(eq=False)
class Trace(_InPicture):
    """For what no table can list, so it needs a kernel. ``grip`` is as in `Slide`.

    ``sets`` takes the hand's path so far, one (x, y) to a row, and the controls' values when it
    began. It returns new values for those in ``changes``.
    """

    sets: Callable[[Floats, Values], Values]
    changes: Sequence[str]

    @property
    def controls(self) -> list[str]:
        return list(self.changes)

    def reached(self, path: Floats, controls: Controls, values: Values) -> Values:
        if np.isnan(path).any():
            raise ValueError(f"{self.name!r} needs both x and y.")
        low, high = np.sort(self.axes.viewLim.get_points(), axis=0)
        return self.sets(path.clip(low, high), values)


def _names(sets: Iterable[Mapping[str, Any]]) -> list[str]:
    return list(dict.fromkeys(name for values in sets for name in values))
