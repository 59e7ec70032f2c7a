"""What a linear classifier of images looks for."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lecture_lib._checks import as_numbers
from lecture_lib.plots import palette
from lecture_lib.plots._panels import Panels, panels, title_over


def pixel_weights(
    images: ArrayLike, weights: ArrayLike, *, title: str, ax: Panels | None = None
) -> Figure:
    """For each class, a square image above that class's weights, folded into the same square."""
    pictures, maps = as_numbers(images, "images", ndim=2), as_numbers(weights, "weights", ndim=2)
    side, reach = round(maps.shape[1] ** 0.5), float(np.abs(maps).max())
    if pictures.shape != maps.shape or side**2 != maps.shape[1]:
        raise ValueError(
            f"images has shape {pictures.shape} and weights {maps.shape}. Each needs a row per "
            "class, with one number per pixel of a square."
        )
    with panels(title, ax, len(maps), rows=2, height=2.5) as (figure, grid):
        upper, lower = grid[: len(maps)], grid[len(maps) :]
        for above, below, picture, values in zip(upper, lower, pictures, maps, strict=True):
            above.imshow(picture.reshape(side, side), cmap="Greys")
            below.imshow(values.reshape(side, side), cmap=palette.SIGNED, vmin=-reach, vmax=reach)
            for axes in (above, below):
                axes.set(xticks=[], yticks=[])
                axes.spines[:].set_visible(False)
        upper[0].set_ylabel("an image")
        lower[0].set_ylabel("weights")
        title_over(grid, title)
    return figure
