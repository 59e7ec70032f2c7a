"""Still pictures of what a linear classifier sees and what it learns."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from lecture_lib._checks import as_numbers, check_count
from lecture_lib.classify._base import Classifier
from lecture_lib.classify.explanations import strongest_terms
from lecture_lib.datasets.screened import screened
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named, check_numbers
from lecture_lib.plots.charts import fitted, plain_log_scales
from lecture_lib.plots.pictures import Picture, canvas
from lecture_lib.text.bag_of_words import BagOfWords

__all__ = ["f1_by_class_size", "learning_curves", "pixel_weights", "sparsity", "term_weights"]


def sparsity(X: sparse.csr_array, *, title: str, rows: int = 150) -> Picture:
    """A dot for each non-zero entry in the first ``rows`` rows, commonest columns first."""
    check_count(rows, "rows")
    matrix = sparse.csr_array(X)
    by_use = np.argsort(-np.bincount(matrix.indices, minlength=matrix.shape[1]), kind="stable")
    row, column = matrix[:rows].nonzero()
    with canvas(title, height=3.2) as figure:
        axes = figure.subplots()
        axes.plot(np.argsort(by_use)[column], row, "s", markersize=1.6, color=palette.MODEL)
        axes.set(xlim=(-0.005 * len(by_use), len(by_use)), ylim=(min(rows, matrix.shape[0]), -1))
        axes.set(title=title, xlabel="column, from the commonest term to the rarest", ylabel="text")
        axes.xaxis.set_major_formatter("{x:,.0f}")
    return figure


def term_weights(model: Classifier, bag: BagOfWords, *, title: str, n: int = 10) -> Picture:
    """The ``n`` strongest terms of up to three classes, skipping any unfit for a classroom."""
    check_count(n, "n")
    table = strongest_terms(model, bag, n=3 * n)
    if len(model.classes_) > len(palette.CLASSES):
        raise ValueError("At most three classes fit. For more, use classify.strongest_terms.")
    groups = table[[bool(term) for term in screened(table["term"])]].groupby("label")
    with canvas(title, height=1.3 + 0.24 * n) as figure:
        row = figure.subplots(1, len(groups), sharex=True, squeeze=False)[0]
        for axes, (label, terms), spare in zip(row, groups, palette.CLASSES, strict=False):
            top, colour = terms.head(n), palette.SENTIMENT.get(str(label), spare)
            names = [fitted(term, 20) for term in top["term"]]
            axes.barh(range(len(top)), top["weight"], color=colour, tick_label=names)
            axes.set(xlabel=f"weight towards {label}", ylim=(n - 0.4, -0.6))
        figure.suptitle(title)
    return figure


def pixel_weights(images: ArrayLike, weights: ArrayLike, *, title: str) -> Picture:
    """For each class, a square image above that class's weights, folded into the same square."""
    pictures, maps = as_numbers(images, "images", ndim=2), as_numbers(weights, "weights", ndim=2)
    side, reach = round(maps.shape[1] ** 0.5), float(np.abs(maps).max())
    if pictures.shape != maps.shape or side**2 != maps.shape[1]:
        raise ValueError(
            f"images has shape {pictures.shape} and weights {maps.shape}. Each needs a row per "
            "class, with one number per pixel of a square."
        )
    with canvas(title, height=2.5) as figure:
        grid = figure.subplots(2, len(maps), squeeze=False, subplot_kw={"xticks": [], "yticks": []})
        for (above, below), picture, values in zip(grid.T, pictures, maps, strict=True):
            above.imshow(picture.reshape(side, side), cmap="Greys")
            below.imshow(values.reshape(side, side), cmap=palette.SIGNED, vmin=-reach, vmax=reach)
            for axes in (above, below):
                axes.spines[:].set_visible(False)
        grid[0, 0].set_ylabel("an image")
        grid[1, 0].set_ylabel("weights")
        figure.suptitle(title)
    return figure


def f1_by_class_size(sizes: "pd.Series[int]", f1: "pd.Series[float]", *, title: str) -> Picture:
    """A dot for each class: its F1 against its training examples. Both are indexed by class."""
    check_numbers(sizes, "sizes", pd.Series)
    check_numbers(f1, "f1", pd.Series)
    with canvas(title, width=8.4) as figure:
        axes = figure.subplots()
        axes.plot(sizes.reindex(f1.index), f1, "o", color=palette.MODEL, alpha=0.6, markersize=8)
        axes.axhline(f1.mean(), color=palette.REFERENCE, linestyle="--", linewidth=1.3)
        axes.text(sizes.max(), f1.mean() - 0.08, "macro F1", color=palette.REFERENCE, ha="right")
        axes.set(title=title, xlabel="training examples of the class", ylabel="F1 of the class")
        plain_log_scales(axes, x=True)
    return figure


def learning_curves(tables: Mapping[str, pd.DataFrame], *, title: str, ylabel: str) -> Picture:
    """A panel per table, with a line for each column against the training size in its index."""
    check_named(tables, "tables", "name: DataFrame")
    for name, table in tables.items():
        check_numbers(table, f"tables[{name!r}]", pd.DataFrame)
    with canvas(title, height=3.4) as figure:
        row = figure.subplots(1, len(tables), squeeze=False)[0]
        for axes, (name, table) in zip(row, tables.items(), strict=True):
            lines = axes.plot(table, marker="o")
            axes.set_title(fitted(name, 70 // len(tables)), fontweight="normal")
            axes.set_xlabel("training texts")
            axes.set_xscale("log")
            axes.set_xticks(table.index, [f"{size:,}" for size in table.index])
            axes.minorticks_off()
        row[0].set_ylabel(ylabel)
        # A legend leaves out a name that starts with "_", so the names go in afterwards.
        legend = row[-1].legend(lines, [" "] * len(lines), loc="lower right", handlelength=1)
        for entry, name, line in zip(legend.get_texts(), table.columns, lines, strict=True):
            entry.set(text=fitted(name, 32), color=line.get_color())
        figure.suptitle(title)
    return figure
