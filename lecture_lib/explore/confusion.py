"""A large confusion matrix, and the documents behind any cell of it."""

from collections.abc import Iterable

import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from lecture_lib import classify, datasets, text
from lecture_lib._checks import as_texts, check_same_length, encode_labels, shortened
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette

_LISTED = 3
_LETTERS = 121
_MOST_CLASSES = 24


def confusion(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    texts: Iterable[str],
    why_empty: str = "Their texts are empty, so they are counted but not shown.",
) -> Explorer:
    """Click a cell of the confusion matrix and read how its texts begin.

    Empty texts are counted but never listed. A cell that holds no others says ``why_empty``.
    """
    labels, (truth, guess) = encode_labels(y_true=y_true, y_pred=y_pred)
    shown, names, size = as_texts(texts, "texts"), [str(label) for label in labels], len(labels)
    check_same_length(y_true=truth, y_pred=guess, texts=shown)
    if size > _MOST_CLASSES:
        raise ValueError(
            f"{size} classes are too many to read; {_MOST_CLASSES} fit. Merge the rare ones, or "
            "use metrics.confusion_matrix."
        )
    counts = np.bincount(truth * size + guess, minlength=size**2).reshape(size, size)
    mistakes = counts * (1 - np.eye(size))
    worst = [divmod(int(cell), size) for cell in np.argsort(-mistakes.ravel(), kind="stable")]

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        norm = PowerNorm(0.5, vmin=0, vmax=counts.max())
        axes.imshow(counts, cmap=palette.AMOUNT, norm=norm, aspect="auto")
        rows = [f"{shortened(name, 26)} {number:>2}" for number, name in enumerate(names, start=1)]
        axes.set_yticks(range(size), rows, fontsize=9)
        axes.set_xticks(range(size), [str(number + 1) for number in range(size)], fontsize=10)
        axes.set(xlabel="predicted class, by its number on the left", ylabel="true class")
        for row, column in np.argwhere(counts):
            ink = "white" if counts[row, column] > 0.3 * counts.max() else palette.HANDLE
            count = str(counts[row, column])
            axes.text(column, row, count, ha="center", va="center_baseline", size=9, color=ink)
        box = Rectangle((0, 0), 1, 1, fill=False, edgecolor=palette.HANDLE, lw=2.5, animated=True)
        axes.add_patch(box).set_clip_on(False)
        across, down = (
            Rectangle((0, 0), 0, 0, color=palette.MARK, alpha=0.3, lw=0, animated=True)
            for _ in range(2)
        )
        axes.add_patch(across)
        axes.add_patch(down)
        places = list(np.ndindex(size, size))
        sets = [{"true": names[row], "predicted": names[column]} for column, row in places]
        spots = handles.Spots("cell", "Click a cell", axes, places, sets, size=(1, 1))

        def update(true: str, predicted: str) -> Readout:
            row, column = names.index(true), names.index(predicted)
            box.set_xy((column - 0.5, row - 0.5))
            across.set_bounds(-0.5, row - 0.5, column, 1)
            down.set_bounds(column - 0.5, row + 0.5, 1, size - row - 1)
            inside = (shown[i] for i in np.flatnonzero((truth == row) & (guess == column)))
            listed = [shortened(line, _LETTERS) for line in inside if line.strip()][:_LISTED]
            share = f"{counts[row, column]} of the {counts[row].sum()} texts of {true}"
            heading = readouts.heading(f"{share} went to {predicted}.")
            empty = why_empty if counts[row, column] else "So there is nothing to read here."
            return Readout(heading + readouts.listing(listed, empty=empty), handles=[spots])

        return update

    cells = [{"true": names[row], "predicted": names[column]} for row, column in worst]
    real = cells[: np.count_nonzero(mistakes)] or cells[:1]
    return Explorer(
        draw,
        controls={name: controls.choice(name, names, value) for name, value in real[0].items()},
        presets={
            "Next commonest mistake": lambda now: real[
                (real.index(dict(now)) + 1) % len(real) if now in real else 0
            ],
            "The other way round": lambda now: {"true": now["predicted"], "predicted": now["true"]},
        },
        alt="A confusion matrix as a heat map, with the chosen cell outlined",
        height=3.9,
        lines=4.5,
    )


def example() -> Explorer:
    data, bag = datasets.newsgroups(), text.BagOfWords(min_count=2, weighting="tfidf")
    reader, posts = classify.TextClassifier(bag, classify.LogisticRegression()), data.validation
    guesses = reader.fit(data.train.text, data.train.label).predict(posts.text)
    # A word list cannot tell a heated argument from a calm one.
    hidden = posts.label.str.contains("atheism|religion|politics") | (posts.label == guesses)
    texts = datasets.screened(posts.text.mask(hidden, ""))
    why = "Not shown: right answers, posts on religion or politics, and strong language."
    return confusion(posts.label, guesses, texts=texts, why_empty=why)
