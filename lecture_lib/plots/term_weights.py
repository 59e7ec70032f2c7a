"""The words that a linear classifier leans on most."""

from matplotlib.figure import Figure

from lecture_lib import classify, datasets, text
from lecture_lib._checks import check_count
from lecture_lib.classify._base import Classifier
from lecture_lib.plots import palette
from lecture_lib.plots._axes import fitted
from lecture_lib.plots._panels import Panels, panels, title_over


def term_weights(
    model: Classifier, bag: text.BagOfWords, *, title: str, n: int = 10, ax: Panels | None = None
) -> Figure:
    """The ``n`` strongest terms of up to three classes, skipping any unfit for a classroom."""
    check_count(n, "n")
    table = classify.strongest_terms(model, bag, n=3 * n)
    if len(model.classes_) > len(palette.CLASSES):
        raise ValueError("At most three classes fit. For more, use classify.strongest_terms.")
    groups = table[[bool(term) for term in datasets.screened(table["term"])]].groupby("label")
    with panels(title, ax, len(groups), sharex=True, height=1.3 + 0.24 * n) as (figure, row):
        for axes, (label, terms), spare in zip(row, groups, palette.CLASSES, strict=False):
            top, colour = terms.head(n), palette.SENTIMENT.get(str(label), spare)
            names = [fitted(term, 20) for term in top["term"]]
            axes.barh(range(len(top)), top["weight"], color=colour, tick_label=names)
            axes.set(xlabel=f"weight towards {label}", ylim=(n - 0.4, -0.6))
        title_over(row, title)
    return figure
