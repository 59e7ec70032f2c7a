"""What smoothing does to one context's probabilities."""

import math
from functools import lru_cache

import numpy as np

from lecture_lib import datasets, lm
from lecture_lib.explore._typed_text import check_ngram_model, typed_tokens
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.lm.smoothing import Smoothing
from lecture_lib.lm.vocabulary import Sentences
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import plain_log_scales

_ADD_K, _ABSOLUTE, _KNESER_NEY = _METHODS = ("add-k", "absolute discounting", "Kneser-Ney")
_LISTS = {"Most often seen": palette.MODEL, "Likeliest unseen": palette.THIRD}
_LISTED = 5
_FLOOR = 1e-9
_CONTEXTS = ("the", "my", "thou", "prithee")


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
    k_slider = controls.log_slider("k", 1, 1e-4, 10, step=0.1)
    discount_slider = controls.slider("discount", 0.75, 0.05, 1, step=0.05)
    ks = np.array([controls.stop(k_slider, n) for n in range(51)])
    discounts = np.array([controls.stop(discount_slider, n) for n in range(20)])

    def draw(figure: Picture) -> Update:
        curve, split = figure.subplots(1, 2, width_ratios=[1.7, 1])
        (before,) = curve.plot([], [], "--", color=palette.REFERENCE, label="unsmoothed")
        (kept,) = curve.plot([], [], color=palette.MODEL, marker=".", markevery=[0], label="seen")
        (given,) = curve.plot([], [], color=palette.THIRD, linewidth=3, label="unseen")
        curve.set(xlim=(0.9, len(ranks)), ylim=(_FLOOR / 2, 1.5), ylabel="probability")
        curve.set_xlabel("next words, from the most often seen to the never seen")
        plain_log_scales(curve, x=True)
        curve.set_yscale("log")
        curve.set_yticks([1, 1e-3, 1e-6], ["1", "0.001", "0.000001"])
        curve.legend(loc="lower left", bbox_to_anchor=(0, 0.97), ncols=3, borderaxespad=0)
        bars = split.bar(["smoother", "held out"], 0, color=[palette.THIRD, palette.NEUTRAL])
        split.set(ylim=(0, 1), ylabel="share for unseen words")
        (knob,) = split.plot([], [], "o", color=palette.HANDLE, ms=10, clip_on=False)
        amount = split.text(1, 0, "", ha="center", va="bottom")
        for artist in (before, kept, given, *bars, knob, amount):
            artist.set_animated(True)

        def update(word: str, method: str, k: float, discount: float) -> Readout:
            typed = typed_tokens(model, word)
            context = typed[-1:]
            history = vocabulary.encode_history(context)
            probs = smoothed(_smoothing(method, k, discount)).predict_ids(history)
            plain = counted.predict_ids(history) * (
                (total := counted.next_counts(context).sum()) > 0
            )
            ranked = np.lexsort((-probs, -plain))
            seen, unseen = np.split(ranked, [np.count_nonzero(plain)])
            before.set_data(ranks[: len(seen)], plain[seen])
            kept.set_data(ranks[: len(seen)], probs[seen].clip(_FLOOR))
            given.set_data(ranks[len(seen) :], probs[unseen].clip(_FLOOR))
            came_next = later[1:][later[:-1] == history[-1]]
            new = np.count_nonzero(plain[came_next] == 0)
            share, right = probs[unseen].sum(), new / max(len(came_next), 1)
            bars[0].set_height(share)
            bars[1].set_height(right)
            knob.set_data([0], [share])
            amount.set(
                text=f"{right:.0%}" if len(came_next) else "no cases", y=min(right + 0.01, 0.85)
            )
            if method == _ADD_K:
                moved, stops, shares = "k", ks, len(unseen) * ks / (total + ks * len(ranks))
            else:
                moved, stops, shares = "discount", discounts, share * discounts / discount
            points, sets = np.c_[0 * shares, shares], [{moved: stop} for stop in stops.tolist()]
            grip = Spots("share", "Drag the smoother's bar", split, points, sets, on="drag")

            name = vocabulary.decode(history[-1:].tolist())[0]
            name = {lm.START: "the start", lm.UNKNOWN: "an unknown word"}.get(name, f"“{name}”")
            summary = (
                f"After {name}, {len(seen):,} words were seen and {len(unseen):,} were not. "
                f"The unseen get {share:.0%}. "
            )
            summary += (
                f"In held-out text they came next {new:,} times in {len(came_next):,}."
                if len(came_next)
                else "The held-out text never has this context."
            )
            notes = [
                "A bigram looks at the last token only." * (len(typed) > 1),
                "Probabilities under one in a billion lie on the floor."
                * int(probs.min() < _FLOOR),
            ]
            lists, full = [], max(probs.max(), plain.max())
            for (kind, colour), ids in zip(_LISTS.items(), (seen, unseen), strict=True):
                top = {vocabulary.words[i]: probs[i] for i in ids[:_LISTED]}
                digits = _decimals(probs[ids].max(initial=0))
                chart = readouts.bars(top, full=full, colour=colour, digits=digits)
                lists.append(readouts.bold(kind) + chart)
            return Readout(
                readouts.paragraph(summary, *notes) + readouts.columns(*lists),
                handles=[grip] if total else [],
                unused={"k", "discount"} - {moved},
            )

        return update

    return Explorer(
        draw,
        controls={
            "word": controls.textbox("after the word", word, wide=False, examples=_CONTEXTS),
            "method": controls.choice("smoothing", _METHODS, method),
            "k": k_slider,
            "discount": discount_slider,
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
        lines=7,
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
