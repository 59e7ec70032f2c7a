"""An image inside a drawing."""

from matplotlib.image import AxesImage

from lecture_lib.plots import palette
from lecture_lib.plots.drawings import Box, Drawing


def picture(drawing: Drawing, box: Box, *, ink: bool = False, animated: bool = True) -> AxesImage:
    """An image is a tenth of the size of as many cells."""
    return drawing.axes.imshow(
        [[0]],
        "Greys" if ink else palette.SIGNED,
        vmin=0 if ink else -1,
        vmax=1,
        extent=(box.left, box.right, box.bottom, box.top),
        aspect="auto",
        interpolation="none",
        animated=animated,
    )
