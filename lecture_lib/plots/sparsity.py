"""How little of a matrix of word counts is not zero."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy import sparse

from lecture_lib._checks import check_count
from lecture_lib.plots import palette
from lecture_lib.plots._panels import panels


def sparsity(X: sparse.csr_array, *, title: str, rows: int = 150, ax: Axes | None = None) -> Figure:
    """A dot for each non-zero entry in the first ``rows`` rows, commonest columns first."""
    check_count(rows, "rows")
    matrix = sparse.csr_array(X)
    by_use = np.argsort(-np.bincount(matrix.indices, minlength=matrix.shape[1]), kind="stable")
    row, column = matrix[:rows].nonzero()
    with panels(title, ax, height=3.2) as (figure, (axes,)):
        axes.plot(np.argsort(by_use)[column], row, "s", markersize=1.6, color=palette.MODEL)
        axes.set(xlim=(-0.005 * len(by_use), len(by_use)), ylim=(min(rows, matrix.shape[0]), -1))
        axes.set(title=title, xlabel="column, from the commonest term to the rarest", ylabel="text")
        axes.xaxis.set_major_formatter("{x:,.0f}")
    return figure
