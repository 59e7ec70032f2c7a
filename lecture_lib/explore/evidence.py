"""Naive Bayes weighing one word after another."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import classify, datasets, text
from lecture_lib._checks import as_labels, shortened
from lecture_lib.explore._score_sheet import tinted_words
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.probability import sigmoid

_WORDS = 14
_REACH = 7.5
_FIRST = "Dull at first, but the ending is warm and wonderful."
_RARE = "A dull, boring film about a dancer."


def evidence(texts: Iterable[str], y: ArrayLike) -> Explorer:
    """Train naive Bayes on two classes, then watch its log odds move as it reads each word."""
    bag, labels = text.BagOfWords(), as_labels(y, "y")
    X = bag.fit_transform(texts)
    trained = lru_cache(maxsize=32)(lambda alpha: classify.NaiveBayes(alpha=alpha).fit(X, labels))
    if len(classes := trained(1.0).classes_.tolist()) != 2:
        raise ValueError(f"y has {len(classes)} classes. Pass the texts of two.")
    against, label = classes

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        axes.set(xlim=(-0.5, _WORDS + 0.5), ylim=(-_REACH, _REACH), ylabel="log odds so far")
        axes.set_xticks(range(_WORDS + 1), ["prior", *map(str, range(1, _WORDS + 1))])
        axes.set(xlabel="words read", title="Each word adds its own step, whatever came before")
        axes.axhline(0, **palette.DASHED)
        axes.text(-0.35, 0.78 * _REACH, f"↑ {label}", color=palette.POSITIVE)
        axes.text(-0.35, -0.9 * _REACH, f"↓ {against}", color=palette.NEGATIVE)
        (stairs,) = axes.plot([], [], color=palette.HANDLE, linewidth=1, animated=True)
        stairs.set_drawstyle("steps-post")
        bars = axes.bar(range(_WORDS + 1), 0, width=0.55, animated=True)
        names = [
            axes.text(place, 0, "", ha="center", va="bottom", fontsize=10, animated=True)
            for place in range(1, _WORDS + 1)
        ]

        def update(sentence: str, read: int, alpha: float) -> str:
            model = trained(alpha)
            tokens = bag.terms(sentence)
            found = classify.explain(model, bag, " ".join(tokens[:read]), label=label)
            words = found.words.head(_WORDS)
            steps = np.append(found.bias, words["contribution"])
            totals = steps.cumsum()
            stairs.set_data(range(len(totals)), totals)
            for unused in (*bars, *names):
                unused.set_visible(False)
            for bar, step, total in zip(bars, steps, totals, strict=False):
                colour = palette.POSITIVE if step > 0 else palette.NEGATIVE
                bar.set(y=total - step, height=step, color=colour, visible=True)
            tops = np.clip(np.maximum(totals[1:], totals[:-1]) + 0.3, -_REACH, _REACH - 1.5)
            for name, word, top in zip(names, words["word"], tops, strict=False):
                name.set(text=shortened(word, 9), y=top, visible=True)
            summary = {
                "words read": f"{len(words)} of {len(tokens)}",
                "log odds": f"{found.margin:+.2f}",
                f"P({label})": float(sigmoid(found.margin)),
            }
            return tinted_words(found, full=2.5) + readouts.numbers(summary)

        return update

    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", _FIRST),
            "read": controls.player("read up to", _WORDS, value=_WORDS, interval=600),
            "alpha": controls.log_slider("smoothing α", 1, 0.001, 100, step=0.25),
        },
        presets={
            "Say it four times": {"sentence": "Very good, very good, very good, very good."},
            "One rare word": {"sentence": _RARE},
            "The same, barely smoothed": {"sentence": _RARE, "alpha": 0.001},
        },
        alt="A staircase of log odds, with one step for each word of the typed sentence",
        height=2.7,
        lines=6,
    )


def example() -> Explorer:
    train = datasets.sentiment(2).train
    return evidence(train.text, train.label)
