"""What the L2 penalty does to a text classifier's accuracy and weights."""

from functools import cache

import numpy as np
import pandas as pd
from markupsafe import Markup

from lecture_lib import classify, datasets, text
from lecture_lib._checks import Floats
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import plain_log_scales
from lecture_lib.plots.drawings.parts import fitted

_PENALTIES = 10 ** np.arange(-7, -0.9, 0.5)


def regularisation(data: datasets.Splits) -> Explorer:
    """Slide the L2 penalty of logistic regression on word counts, for two-class ``data``."""
    if (n_classes := data.train.label.nunique()) != 2:
        raise ValueError(f"The data has {n_classes} classes. Pass two, as sentiment(2) has.")
    bag = text.BagOfWords(min_count=2)
    X, X_validation = bag.fit_transform(data.train.text), bag.transform(data.validation.text)
    models = [
        classify.LogisticRegression(l2=float(l2), tolerance=1e-7).fit(X, data.train.label)
        for l2 in _PENALTIES
    ]
    train = [model.score(X, data.train.label) for model in models]
    held_out = [model.score(X_validation, data.validation.label) for model in models]
    seen_in = np.bincount(X.indices, minlength=X.shape[1])
    words = pd.DataFrame({"word": datasets.screened(bag.terms_), "texts": seen_in})
    largest = max(float(np.abs(model.weights_).max()) for model in models)

    def draw(figure: Picture) -> Update:
        curves, cloud = figure.subplots(1, 2)
        curves.plot(_PENALTIES, train, color=palette.RIVAL, label="training")
        curves.plot(_PENALTIES, held_out, color=palette.MODEL, label="validation")
        curves.set(xlabel="penalty λ", ylabel="accuracy", title="Fitting is not generalising")
        curves.legend(loc="lower left", labelcolor="linecolor")
        curves.set_xscale("log")
        curves.set_xticks([1e-7, 1e-5, 1e-3, 0.1], ["10⁻⁷", "10⁻⁵", "10⁻³", "0.1"])
        cloud.set_yscale("asinh", linear_width=0.2)
        cloud.set_yticks([-10, -1, 0, 1, 10], ["−10", "−1", "0", "1", "10"])
        cloud.minorticks_off()
        cloud.set(xlim=(0.7, 1.3 * seen_in.max()), ylim=(-1.3 * largest, 1.3 * largest))
        cloud.set(xlabel="training texts with the word", ylabel="its weight (stretched near 0)")
        cloud.set_title("Rare words give way first")
        plain_log_scales(cloud, x=True)
        (specks,) = cloud.plot([], [], ".", color=palette.MODEL, markersize=5, animated=True)
        (handle,) = curves.plot([], [], "o-", color=palette.HANDLE, lw=1, ms=9, animated=True)
        (ring,) = cloud.plot(
            [], [], "o", color=palette.HANDLE, ms=11, mfc="none", mew=2, animated=True
        )
        tag = cloud.text(
            0.98, 0.97, "", ha="right", va="top", transform=cloud.transAxes, animated=True
        )
        grip = handles.Slide("penalty", "Drag along the curves", curves, x="l2")

        @cache
        def distinct(at: int) -> Floats:
            """One speck for all the words that would lie on the same spot."""
            both = np.c_[seen_in, models[at].weights_[0]]
            spots = np.c_[np.log(seen_in) * 6, np.arcsinh(both[:, 1] / 0.2) * 4].round()
            return np.asarray(both[np.unique(spots, axis=0, return_index=True)[1]])

        def update(l2: float, word: str) -> Readout:
            at = int(np.abs(np.log(_PENALTIES / l2)).argmin())
            weights = models[at].weights_[0]
            handle.set_data([_PENALTIES[at]] * 2, [train[at], held_out[at]])
            specks.set_data(*distinct(at).T)
            followed = [bag.vocabulary_[word]] if word in bag.vocabulary_ else []
            ring.set_data(seen_in[followed], weights[followed])
            tag.set_text("".join(f"{fitted(word, 150)} {weights[j]:+.2f}" for j in followed))
            scores = {"training": f"{train[at]:.2f}", "validation": f"{held_out[at]:.2f}"}
            marks = handles.Words("word", "Click a word to follow it")
            shown = readouts.columns(readouts.numbers(scores), _heaviest(words, weights, marks))
            return Readout(shown, handles=[grip, marks])

        return update

    return Explorer(
        draw,
        controls={
            "l2": controls.log_slider("penalty λ", 1e-5, 1e-7, 0.1, step=0.5, form=".0e"),
            "word": controls.held("word", ""),
        },
        presets={
            "Almost none": controls.only(l2=1e-7),
            "Best on validation": controls.only(l2=float(_PENALTIES[np.argmax(held_out)])),
            "Far too much": controls.only(l2=0.1),
        },
        alt="Training and validation accuracy against the L2 penalty, beside every word's weight "
        "against how many texts it occurs in",
        height=3.1,
        lines=4,
    )


def _heaviest(words: pd.DataFrame, weights: Floats, marks: handles.Words) -> Markup:
    table = words.assign(weight=weights, size=np.abs(weights).round(6))
    top = table[table["word"] != ""].nlargest(6, "size")
    shown = (
        marks.mark(f"{word} ({n:,})", word=word) for word, n in top[["word", "texts"]].to_numpy()
    )
    heading = Markup("<b>Largest weights</b> (and texts with the word)<br>")
    return readouts.paragraph(heading, readouts.shaded(shown, np.sign(top["weight"]), full=1.5))


def example() -> Explorer:
    return regularisation(datasets.sentiment(2))
