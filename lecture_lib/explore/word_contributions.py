"""What each word adds to a two-class text classifier's score."""

from typing import Any

import numpy as np

from lecture_lib import classify, datasets, text
from lecture_lib.classify._base import Classifier
from lecture_lib.explore._score_sheet import tinted_words
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.probability import sigmoid

_REACH = 7.0
_FIRST = "A slow start, but a funny and wonderful film."


def word_contributions(model: Classifier, bag: text.BagOfWords) -> Explorer:
    """Type a sentence, and see each word tinted by what it adds to a two-class model's score."""
    classify.explain(model, bag, "")  # refuses a model that is untrained, or has no weights
    if len(model.classes_) != 2:
        raise ValueError(f"The model has {len(model.classes_)} classes. Train one on two.")
    against, label = model.classes_.tolist()

    def draw(figure: Picture) -> Update:
        axes, z = figure.subplots(), np.linspace(-_REACH, _REACH, 200)
        axes.axvspan(-_REACH, 0, color=palette.NEGATIVE, alpha=0.08, lw=0)
        axes.axvspan(0, _REACH, color=palette.POSITIVE, alpha=0.08, lw=0)
        axes.text(-_REACH + 0.2, 0.88, f"predict {against}", color=palette.NEGATIVE)
        axes.text(_REACH - 0.2, 0.08, f"predict {label}", color=palette.POSITIVE, ha="right")
        axes.axhline(0.5, **palette.DASHED)
        axes.plot(z, sigmoid(z), color=palette.MODEL)
        axes.set(xlim=(-_REACH, _REACH), ylim=(0, 1), yticks=[0, 0.5, 1], ylabel=f"P({label})")
        axes.set(xlabel="score z = w·x + b", title="The words add up to z, and z decides")
        look: dict[str, Any] = {"color": palette.HANDLE, "clip_on": False, "animated": True}
        (guide,) = axes.plot([], [], linewidth=1, **look)
        (dot,) = axes.plot([], [], "o", markersize=11, **look)

        def update(sentence: str) -> str:
            found = classify.explain(model, bag, sentence, label=label)
            x, p = float(np.clip(found.margin, -_REACH, _REACH)), float(sigmoid(found.margin))
            dot.set_data([x], [p])
            guide.set_data([x, x], [0, p])
            totals = {
                "words": f"{found.margin - found.bias:+.2f}",
                "bias": f"{found.bias:+.2f}",
                "score z": f"{found.margin:+.2f}",
                f"P({label})": f"{p:.2f}",
            }
            return tinted_words(found, full=1.5) + readouts.numbers(totals)

        return update

    return Explorer(
        draw,
        controls={"sentence": controls.textbox("sentence", _FIRST)},
        presets={
            "Negation": {"sentence": "Not bad at all."},
            "Sarcasm": {"sentence": "Oh great, it broke on the first day."},
            "Repetition": {"sentence": "Good good good good good."},
            "Unknown words": {"sentence": "Utterly frabjous"},
        },
        alt="The sigmoid curve, with a dot at the typed sentence's score",
        height=2.4,
        lines=7,
    )


def example() -> Explorer:
    train, bag = datasets.sentiment(2).train, text.BagOfWords(min_count=2)
    model = classify.LogisticRegression().fit(bag.fit_transform(train.text), train.label)
    return word_contributions(model, bag)
