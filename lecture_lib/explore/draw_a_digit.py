"""A convolutional network reading a digit, with every feature map on show."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib import classify, datasets
from lecture_lib._checks import Array, Floats, as_labels, as_numbers, brief, check_same_length
from lecture_lib.explore._pen import PAD, PEN, SIDE, Strokes, as_drawn, as_in_corpus, as_stroke
from lecture_lib.explore._pixels import picture
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.controls import Values
from lecture_lib.explore.engine.handles import Trace
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FLOW, WEIGHTS, Box, Drawing
from lecture_lib.probability import softmax

_MINE, _MOST_CLASSES, _Y = -1, 10, 236
_PAD, _INPUT, _BARS = Box(104, _Y, 190, 190), Box(270, _Y, 84, 84), Box(886, _Y, 140, 250)
# Each stage's middle, how many maps lie side by side, and a map's width.
_MAPS = {"c1": (418, 1, 50), "p1": (490, 1, 36), "c2": (580, 2, 36), "p2": (676, 2, 24)}
_DENSE = {"h1": 742, "h2": 786}
_SMALL_FOUR = (((14, 6), (7, 25), (29, 25)), ((24, 8), (23, 38)))
_NOUGHTS_AND_CROSSES = (
    ((38, 15), (36, 85)),
    ((64, 15), (62, 85)),
    ((15, 38), (85, 37)),
    ((15, 63), (85, 62)),
)


def draw_a_digit(model: classify.LeNet, images: ArrayLike, labels: ArrayLike) -> Explorer:
    """Draw on the pad, or choose from a menu that has the first of ``images`` with each label."""
    real = _first_of_each(model, images, labels)
    pictures, names = list(real.values()), [*map(str, model.classes_)]

    def draw(figure: Picture) -> Update:
        figure.folds = [0.335, 0.745]
        still, drawing = Drawing(figure), Drawing(figure, animated=True)
        blank = model.stages(np.zeros((1, SIDE**2)))
        maps = {n: _Maps(still, drawing, blank[n][0], *place) for n, place in _MAPS.items()}
        _draw_frame(still, model, maps)
        paper, seen = (picture(drawing, box, ink=True) for box in (_PAD, _INPUT))
        pad = _pad(figure, drawing)
        width = 0.72 * PEN * _PAD.width / SIDE
        (ink,) = pad.plot([], [], color=palette.HANDLE, linewidth=width, animated=True)
        ink.set(solid_capstyle="round", solid_joinstyle="round")
        pen = Trace("pen", "Draw a digit on the pad", pad, _written, ["digit", "strokes"])

        def update(digit: int, right: int, prepared: bool, strokes: Strokes) -> Readout:
            mine = digit == _MINE
            ink.set_data(*_joined(strokes if mine else ()))
            paper.set_data([[0]] if mine else pictures[digit].reshape(SIDE, SIDE))
            drawing.clear()
            if mine and not strokes:
                for shown in (seen, *(stage.image for stage in maps.values())):
                    shown.set_data([[0]])
                said = "The pad is empty. Draw on it in the notebook, or choose a real digit."
                return Readout(said, handles=[pen], unused=["right", "prepared"])
            pixels = _drawn(strokes, prepared) if mine else pictures[digit]
            x = classify.shifted([pixels], right=right)
            stages = {name: values[0] for name, values in model.stages(x).items()}
            seen.set_data(x.reshape(SIDE, SIDE))
            for name, stage in maps.items():
                stage.show(stages[name])
            for name, middle in _DENSE.items():
                h = stages[name]
                size = 2.6 * len(h)
                drawing.strip((middle, _Y), h, vertical=True, length=size, full=np.abs(h).max())
            P = softmax(stages["z"])
            second, best = P.argsort()[-2:]
            drawing.bars(_BARS, dict(zip(names, P, strict=True)), names=24, lit=names[best])
            said = readouts.heading(
                f"It reads {names[best]}, with probability {P[best]:.2f}.",
                f"Next comes {names[second]}, with {P[second]:.2f}.",
                "" if mine else f"The true label is {list(real)[digit]}.",
            )
            return Readout(said, handles=[pen], unused=[] if mine else ["prepared"])

        return update

    menu = {f"a real {label}": n for n, label in enumerate(real)} | {"my drawing": _MINE}
    return Explorer(
        draw,
        controls={
            "digit": controls.choice("digit", menu, min(3, len(real) - 1)),
            "right": controls.slider("pixels to the right", 0, -6, 6),
            "prepared": controls.checkbox("centre and scale my drawing", True),
            "strokes": controls.held("strokes", ()),
        },
        presets={
            "Clear the pad": controls.only(digit=_MINE, strokes=(), right=0),
            "A small 4": {"digit": _MINE, "strokes": _SMALL_FOUR},
            "The same, as drawn": {"digit": _MINE, "strokes": _SMALL_FOUR, "prepared": False},
            "Not a digit": {"digit": _MINE, "strokes": _NOUGHTS_AND_CROSSES},
        },
        alt="A pad to draw a digit on, every feature map that a convolutional network makes of it, "
        "its two dense layers, and each class's probability",
        height=4.1,
        lines=1.4,
    )


class _Maps:
    """One stage's feature maps, as a single picture with gaps, which is far cheaper than cells."""

    def __init__(
        self, still: Drawing, drawing: Drawing, maps: Array, x: float, across: int, width: float
    ) -> None:
        self.across, self.down, side = across, len(maps) // across, maps.shape[-1]
        cell = width / side
        self.pitch = (side + round(4 / cell + 0.3), round(336 / self.down / cell))
        size = cell * across * self.pitch[0], cell * self.down * self.pitch[1]
        gaps = (np.array(self.pitch) - side) * cell
        self.box = Box(x, _Y, *(size - gaps))
        self.image = picture(drawing, Box(x + gaps[0] / 2, _Y + gaps[1] / 2, *size))
        self.boxes = [
            Box(place.x, place.y, width + 2, width + 2)
            for row in Box(x, _Y, *size).split(self.down, vertical=True)
            for place in row.split(across)
        ]
        for box in self.boxes:
            still.cells(box, 0)

    def show(self, maps: Array) -> None:
        side = maps.shape[-1]
        sheet = np.full((self.down, self.pitch[1], self.across, self.pitch[0]), np.nan)
        scaled = maps.reshape(self.down, self.across, side, side) / (np.abs(maps).max() or 1)
        sheet[:, :side, :, :side] = scaled.transpose(0, 2, 1, 3)
        self.image.set_data(sheet.reshape(self.down * self.pitch[1], -1))


def _written(path: Floats, values: Values) -> Values:
    """A stroke over a real digit starts a new drawing."""
    before = values["strokes"] if values["digit"] == _MINE else ()
    return {"digit": _MINE, "strokes": (*before, as_stroke(path))}


@lru_cache(maxsize=8)
def _drawn(strokes: Strokes, prepared: bool) -> Floats:
    return as_in_corpus(strokes) if prepared else as_drawn(strokes)


def _joined(strokes: Strokes) -> Floats:
    """The x and y of one broken line. Each stroke ends in a tiny step, so that a dot shows."""
    pieces = [(*stroke, np.add(stroke[-1], 0.05), (np.nan, np.nan)) for stroke in strokes]
    return np.reshape([point for piece in pieces for point in piece], (-1, 2)).T


def _pad(figure: Picture, drawing: Drawing) -> Axes:
    corner = np.array([_PAD.left, drawing.height - _PAD.bottom, *_PAD.size])
    left, bottom, width, height = corner / np.tile([drawing.axes.get_xlim()[1], drawing.height], 2)
    pad: Axes = figure.add_axes((left, bottom, width, height), xlim=(0, PAD), ylim=(PAD, 0))
    pad.set_axis_off()
    return pad


def _first_of_each(model: classify.LeNet, images: ArrayLike, labels: ArrayLike) -> dict[str, Array]:
    if not isinstance(model, classify.LeNet):
        raise TypeError(f"This explorer needs a classify.LeNet, but got {brief(model)}.")
    pixels, truth = as_numbers(images, "images", ndim=2), as_labels(labels, "labels")
    check_same_length(images=pixels, labels=truth)
    found, first = np.unique(truth, return_index=True)
    model.scores(pixels[first])  # refuses an untrained model, and images of another size
    if pixels.shape[1] != SIDE**2 or max(len(found), len(model.classes_)) > _MOST_CLASSES:
        raise ValueError(f"There is room for {SIDE} × {SIDE} images of {_MOST_CLASSES} classes.")
    return dict(zip(map(str, found), pixels[first], strict=True))


def _draw_frame(drawing: Drawing, model: classify.LeNet, maps: dict[str, _Maps]) -> None:
    drawing.title("A digit")
    drawing.title("Where each filter finds its pattern", left=330)
    drawing.title("An MLP decides", left=722)
    drawing.cells(Box.around(_INPUT, margin=1), 0)
    drawing.outline(Box.around(_PAD, margin=2), colour=palette.HANDLE)
    drawing.text((_PAD.x, _PAD.top - 16), "the pad")
    drawing.text((_INPUT.x, _INPUT.top - 14), "x")
    drawing.text((_INPUT.x, _INPUT.bottom + 14), f"{SIDE} × {SIDE}", size=9.5, colour=FLOW)
    filters = model.weights_["first.weights"][:, 0]
    for w, box in zip(filters, maps["c1"].boxes, strict=True):
        place = drawing.cells(Box(358, box.y, 30, 30), w, full=np.abs(w).max())
        drawing.outline(place, colour=WEIGHTS)
        drawing.line(_INPUT.east, (330, _Y), (330, box.y), place.west)
        drawing.arrow(place.east, box.west)
    for box, pooled in zip(maps["c1"].boxes, maps["p1"].boxes, strict=True):
        drawing.arrow((box.right, pooled.y), pooled.west)
        drawing.line(pooled.east, (520, pooled.y), (520, _Y))
    c2, p2, (h1, h2) = maps["c2"].box, maps["p2"].box, _DENSE.values()
    for start, end in [
        (_PAD.right + 3, _INPUT.left - 1),
        (520, c2.left - 2),
        (c2.right + 3, p2.left - 2),
        (p2.right + 3, h1 - 8),
        (h1 + 8, h2 - 8),
        (h2 + 8, _BARS.left + 2),
    ]:
        drawing.arrow((start, _Y), (end, _Y))
    for x, name, size in [
        (358, "filters", "5 × 5"),
        (_MAPS["c1"][0], "c₁", "24 × 24"),
        (_MAPS["p1"][0], "p₁", "12 × 12"),
        (c2.x, "c₂", "8 × 8"),
        (p2.x, "p₂", "4 × 4"),
        (h1, "h₁", "120"),
        (h2, "h₂", "84"),
        (_BARS.x, "P = softmax(z)", ""),
    ]:
        drawing.text((x, 40), name)
        drawing.text((x, 57), size, size=9.5, colour=FLOW)


def example() -> Explorer:
    held_out = datasets.digits().validation
    return draw_a_digit(datasets.pretrained_lenet(), held_out.pixels, held_out.label)
