"""What smoothing does to one context's probabilities."""

import math
from functools import lru_cache

import numpy as np

from lecture_lib import datasets, lm
from lecture_lib.explore._typed_text import check_ngram_model, typed_tokens
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.lm.smoothing import Smoothing
from lecture_lib.lm.vocabulary import Sentences
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import plain_log_scales

_ADD_K, _ABSOLUTE, _KNESER_NEY = _METHODS = ("add-k", "absolute discounting", "Kneser-Ney")
_LISTS = {"Most often seen": palette.MODEL, "Likeliest unseen": palette.THIRD}
_LISTED = 5


def moving_mass(
    model: lm.NGramModel,
    *,
    held_out: Sentences,
    word: str = "good",
    rarer: str = "pray",
    method: str = _ADD_K,
) -> Explorer:
    """How much of a bigram context's probability each smoother hands to unseen words.

    ``held_out`` sentences show how much it should have: how often an unseen word really came next.
    A button swaps ``word`` for the ``rarer`` one.
    """
    check_ngram_model(model)
    counted, vocabulary = model.with_smoothing(lm.MLE(), order=2), model.vocabulary_
    smoothed = lru_cache(maxsize=16)(counted.with_smoothing)
    later = vocabulary.encode(held_out).ids
    ranks = np.arange(1, len(vocabulary) + 1)

    def draw(figure: Picture) -> Update:
        curve, split = figure.subplots(1, 2, width_ratios=[3, 1])
        (before,) = curve.plot([], [], "--", color=palette.REFERENCE, label="unsmoothed")
        (kept,) = curve.plot([], [], color=palette.MODEL, marker=".", markevery=[0], label="seen")
        (given,) = curve.plot([], [], color=palette.THIRD, linewidth=3, label="unseen")
        curve.set(xlim=(0.9, len(ranks)), ylim=(1e-8, 1), ylabel="probability")
        curve.set_xlabel("next words, from the most often seen to the never seen")
        plain_log_scales(curve, x=True)
        curve.set_yscale("log")
        curve.set_yticks([1, 1e-3, 1e-6], ["1", "0.001", "0.000001"])
        curve.legend(loc="lower left", ncols=3)
        bars = split.bar(["smoother", "held out"], 0, color=[palette.THIRD, palette.NEUTRAL])
        split.set(ylim=(0, 1), ylabel="share for unseen words")
        for artist in (before, kept, given, *bars):
            artist.set_animated(True)

        def update(word: str, method: str, k: float, discount: float) -> str:
            context = typed_tokens(model, word)[-1:]
            history = vocabulary.encode_history(context)
            probs = smoothed(_smoothing(method, k, discount)).predict_ids(history)
            plain = counted.predict_ids(history) * (not counted.next_counts(context).empty)
            ranked = np.lexsort((-probs, -plain))
            seen, unseen = np.split(ranked, [np.count_nonzero(plain)])
            before.set_data(ranks[: len(seen)], plain[seen])
            kept.set_data(ranks[: len(seen)], probs[seen])
            given.set_data(ranks[len(seen) :], probs[unseen])
            came_next = later[1:][later[:-1] == history[-1]]
            new = np.count_nonzero(plain[came_next] == 0)
            bars[0].set_height(probs[unseen].sum())
            bars[1].set_height(new / max(len(came_next), 1))

            name = vocabulary.decode(history[-1:].tolist())[0]
            name = {lm.START: "the start", lm.UNKNOWN: "an unknown word"}.get(name, f"“{name}”")
            summary = (
                f"After {name}, {len(seen):,} words were seen and {len(unseen):,} were not. "
                f"The unseen get {probs[unseen].sum():.0%}. In held-out text they came next "
                f"{new:,} times in {len(came_next):,}."
            )
            lists, full = [], max(probs.max(), plain.max())
            for (kind, colour), ids in zip(_LISTS.items(), (seen, unseen), strict=True):
                top = {vocabulary.words[i]: probs[i] for i in ids[:_LISTED]}
                digits = _decimals(probs[ids].max(initial=0))
                chart = readouts.bars(top, full=full, colour=colour, digits=digits)
                lists.append(readouts.bold(kind) + chart)
            return readouts.paragraph(summary) + readouts.columns(*lists)

        return update

    return Explorer(
        draw,
        controls={
            "word": controls.textbox("after the word", word, wide=False),
            "method": controls.choice("smoothing", _METHODS, method),
            "k": controls.log_slider("k (add-k)", 1, 1e-4, 10),
            "discount": controls.slider("discount (the others)", 0.75, 0.05, 1, step=0.05),
        },
        presets={
            "Add one": {"method": _ADD_K},
            "Add 0.01": {"method": _ADD_K, "k": 0.01},
            "Add 0.01, rarer context": {"method": _ADD_K, "k": 0.01, "word": rarer},
            "Discount": {"method": _ABSOLUTE},
            "Kneser-Ney": {"method": _KNESER_NEY},
        },
        alt="The probabilities of seen and unseen next words under a smoother, and the share "
        "that the unseen get beside the share that they have in held-out text",
        height=2.8,
        lines=8,
    )


def _decimals(largest: float) -> int:
    """Four, or as many as it takes to show two digits."""
    return max(4, 1 - math.floor(math.log10(largest or 1)))


def _smoothing(method: str, k: float, discount: float) -> Smoothing:
    if method == _ADD_K:
        return lm.AddK(k)
    return lm.AbsoluteDiscounting(discount) if method == _ABSOLUTE else lm.KneserNey(discount)


def example() -> Explorer:
    data = datasets.shakespeare()
    model = lm.NGramModel(2, vocabulary=data.vocabulary).fit(data.train)
    return moving_mass(model, held_out=data.validation)
