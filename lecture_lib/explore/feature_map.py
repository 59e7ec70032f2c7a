"""One filter sliding over an image, the map of its matches, and that map pooled."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import classify, datasets, nn
from lecture_lib._checks import Floats, as_numbers
from lecture_lib.explore._number_cells import signed
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FLOW, WEIGHTS, Box, Drawing

_FILTERS = {
    "top edge": [[-1, -1, -1], [1, 1, 1], [0, 0, 0]],
    "left edge": [[-1, 1, 0], [-1, 1, 0], [-1, 1, 0]],
    "rising stroke": [[-1, -1, 1], [-1, 1, -1], [1, -1, -1]],
}
_SIDE, _PLACES, _Y = 12, 10, 170
_IMAGE, _MAP, _POOLED = Box(118, _Y, 216, 216), Box(672, _Y, 180, 180), Box(882, _Y, 140, 140)
_WINDOW, _FILTER = Box(310, _Y, 126, 126), Box(476, _Y, 126, 126)


def feature_map(image: ArrayLike) -> Explorer:
    """Drag a 3 × 3 filter over a row of 784 pixels, which is shrunk so that each number shows."""
    small = _shrunk(image)
    places = list(product(range(_PLACES), repeat=2))
    pixels, cells, squares = _grid(_IMAGE, _SIDE), _grid(_MAP, _PLACES), _grid(_POOLED, 5)

    def draw(figure: Picture) -> Update:
        figure.folds = [0.575]
        drawing = Drawing(figure, animated=True)
        _draw_frame(Drawing(figure))
        sets = [{"row": i, "column": j} for i, j in places]
        middles = [pixels[i + 1][j + 1].centre for i, j in places]
        matches = [cells[i][j].centre for i, j in places]
        image, size = (*_IMAGE.centre, *_IMAGE.size), cells[0][0].size
        handles = [
            Spots("window", "Drag the window", drawing.axes, middles, sets, on="drag", grip=image),
            Spots("match", "Click the feature map", drawing.axes, matches, sets, size=size),
        ]

        def update(filter: str, moved: bool, row: int, column: int) -> Readout:
            x = classify.shifted([small], right=int(moved)).reshape(_SIDE, _SIDE)
            w, window = np.array(_FILTERS[filter]), x[row : row + 3, column : column + 3]
            sums = nn.convolve2d(x[None, None], w[None, None], [0])
            c, p = (m.value[0, 0] for m in (nn.relu(sums), nn.max_pool2d(nn.relu(sums))))
            drawing.clear()
            drawing.cells(_IMAGE, x, colour=FLOW)
            seen = Box.around(pixels[row][column], pixels[row + 2][column + 2])
            drawing.outline(seen)
            drawing.cells(Box(*seen.centre, 6.5, 6.5), 1, colour=palette.HANDLE)
            for box, table, colour in ((_WINDOW, window, FLOW), (_FILTER, w, None)):
                drawing.cells(box, table, full=1.7, colour=colour)
                for (u, v), value in np.ndenumerate(table):
                    drawing.text(_grid(box, 3)[u][v].centre, f"{value:g}".replace("-", "−"))
            drawing.outline(_WINDOW)
            drawing.outline(_FILTER, colour=WEIGHTS)
            drawing.cells(_MAP, c, full=3)
            drawing.cells(_POOLED, p, full=3)
            i, j = row // 2, column // 2
            square = Box.around(cells[2 * i][2 * j], cells[2 * i + 1][2 * j + 1], margin=2)
            drawing.outline(square, dashed=True)
            drawing.outline(cells[row][column])
            drawing.outline(squares[i][j])
            said = readouts.heading(
                f"The nine products add up to {signed(sums.value[0, 0, row, column])}.",
                f"After ReLU, the map holds {signed(c[row, column])} here.",
                f"Pooling keeps the best of its square of four, {signed(p[i, j])}.",
            )
            return Readout(said, handles=handles)

        return update

    def best(name: str, moved: bool = False, sign: int = 1) -> dict[str, int]:
        x = classify.shifted([small], right=int(moved)).reshape(1, 1, _SIDE, _SIDE)
        sums = nn.convolve2d(x, [[_FILTERS[name]]], [0]).value
        row, column = places[(sign * sums).round(6).argmax()]
        return {"row": row, "column": column}

    start = best("top edge")
    return Explorer(
        draw,
        controls={
            "filter": controls.choice("filter", list(_FILTERS)),
            "moved": controls.checkbox("move the digit one pixel right"),
            "row": controls.slider("row i", start["row"], 0, _PLACES - 1),
            "column": controls.slider("column j", start["column"], 0, _PLACES - 1),
        },
        presets={
            "Best match": lambda values: best(values["filter"], values["moved"]),
            "Worst match": lambda values: best(values["filter"], values["moved"], -1),
        },
        alt="A window on a small image, its nine pixels beside a filter's nine weights, the map of "
        "the filter's matches, and that map after pooling",
        height=2.9,
        lines=1.4,
    )


def _shrunk(image: ArrayLike) -> Floats:
    """The middle 24 × 24 pixels at half the size, to one decimal place."""
    pixels = as_numbers(image, "image")
    if pixels.size != 28 * 28 or pixels.min() < 0 or pixels.max() > 1:
        raise ValueError("image must be one digit: 784 pixels, each from 0 to 1.")
    middle = pixels.reshape(28, 28)[2:-2, 2:-2]
    small: Floats = middle.reshape(_SIDE, 2, _SIDE, 2).mean(axis=(1, 3)).round(1).ravel()
    return small


def _grid(box: Box, side: int) -> list[list[Box]]:
    return [row.split(side) for row in box.split(side, vertical=True)]


def _draw_frame(drawing: Drawing) -> None:
    drawing.title("The same nine weights at every place")
    drawing.title("A map of the matches", left=_MAP.left)
    for box, name in [
        (_IMAGE, "image x"),
        (_WINDOW, "the window"),
        (_FILTER, "filter w"),
        (_MAP, "feature map c"),
        (_POOLED, "pooled map p"),
    ]:
        drawing.text((box.x, box.top - 14), name)
    drawing.arrow(_IMAGE.east, _WINDOW.west)
    drawing.operation(((_WINDOW.right + _FILTER.left) / 2, _Y), "•")
    drawing.arrow(_FILTER.east, _MAP.west)
    drawing.arrow(_MAP.east, _POOLED.west)
    drawing.text(((_MAP.right + _POOLED.left) / 2, _Y - 14), "max", size=9.5)


def example() -> Explorer:
    held_out = datasets.digits().validation
    return feature_map(held_out.pixels[held_out.label == 7][0])
