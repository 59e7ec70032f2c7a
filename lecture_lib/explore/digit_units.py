"""An MLP reading one image, and what each of its hidden units sees in it."""

import math

import numpy as np
from matplotlib.image import AxesImage
from numpy.typing import ArrayLike

from lecture_lib import classify, datasets
from lecture_lib._checks import Floats, as_numbers, brief
from lecture_lib.explore._number_cells import signed
from lecture_lib.explore._pixels import picture
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture
from lecture_lib.plots.drawings import FLOW, Box, Drawing

_MOST_IMAGES, _MOST_CLASSES = 5, 10
_INPUT, _HIDDEN, _BARS = Box(78, 150, 140, 140), Box(354, 150, 170, 170), Box(618, 156, 130, 196)
_WEIGHTS, _PRODUCTS = Box(757, 150, 124, 124), Box(892, 150, 124, 124)


def digit_units(model: classify.MLP, images: ArrayLike) -> Explorer:
    """Hover over a hidden unit for its weights, on up to five square images, one to a row."""
    pixels = _checked(model, images)
    hidden, P = model.hidden_features(pixels), model.predict_proba(pixels)
    (W1, W2), (b1, _), names = model.weights_, model.biases_, [*map(str, model.classes_)]
    n_units, across = len(b1), math.ceil(len(b1) ** 0.5)
    units = [box for row in _HIDDEN.split(across, vertical=True) for box in row.split(across)]
    thumbs = [Box(28 + 44 * n, 256, 38, 38) for n in range(len(pixels))]

    def draw(figure: Picture) -> Update:
        figure.folds = [0.465, 0.715]
        still, drawing = Drawing(figure), Drawing(figure, animated=True)
        _draw_frame(still, model)
        for box, row in zip(thumbs, pixels, strict=True):
            _show(picture(still, box, ink=True, animated=False), row)
        shown = picture(drawing, _INPUT, ink=True)
        weights, products = picture(drawing, _WEIGHTS), picture(drawing, _PRODUCTS)
        handles = [
            Spots(
                name,
                hint,
                drawing.axes,
                [box.centre for box in boxes],
                [{name: n + 1} for n in range(len(boxes))],
                size=boxes[0].size,
                on="hover" if name == "unit" else "click",
            )
            for name, hint, boxes in (
                ("unit", "Hover over a unit", units[:n_units]),
                ("image", "Click a small image", thumbs),
            )
        ]

        def update(image: int, unit: int) -> Readout:
            x, h, w = pixels[image - 1], hidden[image - 1], W1[:, unit - 1]
            _show(shown, x)
            _show(weights, w)
            _show(products, x * w)
            drawing.clear()
            grid = np.append(h, np.full(across**2 - n_units, np.nan)).reshape(across, -1)
            drawing.cells(_HIDDEN, grid, full=np.abs(h).max())
            drawing.outline(units[unit - 1])
            drawing.outline(Box.around(thumbs[image - 1], margin=1))
            chances = dict(zip(names, P[image - 1], strict=True))
            drawing.bars(_BARS, chances, names=24, lit=names[P[image - 1].argmax()])
            drawing.title(f"What unit {unit} sees", left=694)
            votes = h[unit - 1] * W2[unit - 1]
            effect = "It is off, and adds nothing to any score."
            if votes.any():
                best, worst = (
                    f"{names[k]} ({signed(votes[k])})" for k in (votes.argmax(), votes.argmin())
                )
                effect = f"It adds most to the score of {best}, and least to that of {worst}."
            sums = (
                f"The products add up to {signed(x @ w)} and the bias is {signed(b1[unit - 1])},"
                f" so its output is {signed(h[unit - 1])}."
            )
            return Readout(readouts.heading(f"Unit {unit}.", sums, effect), handles=handles)

        return update

    strongest, weakest = np.abs(hidden).argmax(axis=1) + 1, np.abs(hidden).argmin(axis=1) + 1
    return Explorer(
        draw,
        controls={
            "image": controls.slider("image", 1, 1, len(pixels)),
            "unit": controls.slider("hidden unit", int(strongest[0]), 1, n_units),
        },
        presets={
            "Strongest unit": lambda values: {"unit": int(strongest[values["image"] - 1])},
            "Weakest unit": lambda values: {"unit": int(weakest[values["image"] - 1])},
        },
        alt="An image, the hidden units that it excites and each class's probability, beside one "
        "unit's weights and their products with the image",
        height=2.85,
        lines=2.4,
    )


def _checked(model: classify.MLP, images: ArrayLike) -> Floats:
    if not isinstance(model, classify.MLP):
        raise TypeError(f"This explorer needs a classify.MLP, but got {brief(model)}.")
    pixels = as_numbers(images, "images", ndim=2)
    model.scores(pixels)  # refuses an untrained model, and images of another size
    if len(model.weights_) != 2 or len(model.classes_) > _MOST_CLASSES:
        raise ValueError(f"This explorer shows one hidden layer and up to {_MOST_CLASSES} classes.")
    if len(pixels) > _MOST_IMAGES or math.isqrt(pixels.shape[1]) ** 2 != pixels.shape[1]:
        raise ValueError(f"Pass up to {_MOST_IMAGES} square images, not shape {pixels.shape}.")
    return pixels


def _draw_frame(drawing: Drawing, model: classify.MLP) -> None:
    drawing.title("From pixels to a digit")
    first = drawing.matrix((205, 150), "W₁", model.weights_[0].shape)
    second = drawing.matrix((498, 150), "W₂", model.weights_[1].shape)
    drawing.line(_INPUT.east, first.west)
    drawing.arrow(first.east, _HIDDEN.west)
    drawing.line(_HIDDEN.east, second.west)
    drawing.arrow(second.east, (_BARS.left, 150))
    f = "ReLU" if model.activation == "relu" else "tanh"
    for x, words in (
        (_INPUT.x, "x"),
        (_HIDDEN.x, f"h = {f}(xW₁ + b₁)"),
        (570, "P = softmax(hW₂ + b₂)"),
        (_WEIGHTS.x, "its weights"),
        (_PRODUCTS.x, "× the pixels"),
    ):
        drawing.text((x, 46), words)
    drawing.text((_HIDDEN.x, 250), "a cell for each unit", size=9.5, colour=FLOW)
    drawing.text((824, 232), "blue excites it, orange quietens it", size=9.5, colour=FLOW)
    for box in (_INPUT, _WEIGHTS, _PRODUCTS):
        drawing.cells(Box.around(box, margin=1), 0)


def _show(picture: AxesImage, values: Floats) -> None:
    picture.set_data(values.reshape(math.isqrt(len(values)), -1) / (abs(values).max() or 1))


def example() -> Explorer:
    digits = datasets.digits()
    model = classify.MLP(epochs=3).fit(digits.train.pixels, digits.train.label)
    return digit_units(model, digits.validation.pixels[:_MOST_IMAGES])
