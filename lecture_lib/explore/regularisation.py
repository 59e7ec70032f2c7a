"""What the L2 penalty does to a text classifier's accuracy and weights."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from lecture_lib import classify, datasets, text
from lecture_lib._checks import Floats
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import plain_log_scales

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
        (specks,) = cloud.plot([], [], ".", color=palette.MODEL, markersize=3, animated=True)
        (handle,) = curves.plot([], [], "o-", color=palette.HANDLE, linewidth=1, animated=True)

        def update(l2: float) -> Markup:
            at = int(np.abs(np.log(_PENALTIES / l2)).argmin())
            weights = models[at].weights_[0]
            handle.set_data([_PENALTIES[at]] * 2, [train[at], held_out[at]])
            specks.set_data(seen_in, weights)
            scores = {"training": f"{train[at]:.2f}", "validation": f"{held_out[at]:.2f}"}
            return readouts.columns(readouts.numbers(scores), _heaviest(words, weights))

        return update

    return Explorer(
        draw,
        controls={"l2": controls.log_slider("penalty λ", 1e-5, 1e-7, 0.1, step=0.5, form=".0e")},
        presets={
            "Almost none": {"l2": 1e-7},
            "Best on validation": {"l2": float(_PENALTIES[np.argmax(held_out)])},
            "Far too much": {"l2": 0.1},
        },
        alt="Training and validation accuracy against the L2 penalty, beside every word's weight "
        "against how many texts it occurs in",
        height=3.1,
        lines=4,
    )


def _heaviest(words: pd.DataFrame, weights: Floats) -> Markup:
    table = words.assign(weight=weights, size=np.abs(weights).round(6))
    top = table[table["word"] != ""].nlargest(6, "size")
    shown = (f"{word} ({texts:,})" for word, texts in zip(top["word"], top["texts"], strict=True))
    heading = Markup("<b>Largest weights</b> (and texts with the word)<br>")
    return readouts.paragraph(heading, readouts.shaded(shown, np.sign(top["weight"]), full=1.5))


def example() -> Explorer:
    return regularisation(datasets.sentiment(2))
