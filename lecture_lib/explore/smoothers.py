"""What smoothing does to one context's probabilities, and to a whole model's perplexity."""

import math
import warnings
from functools import lru_cache

import numpy as np
import pandas as pd
from markupsafe import Markup

from lecture_lib._checks import brief
from lecture_lib.datasets.shakespeare import shakespeare
from lecture_lib.explore import readouts
from lecture_lib.explore._typed_text import check_ngram_model, order_name, typed_tokens
from lecture_lib.explore.controls import choice, log_slider, slider, textbox
from lecture_lib.explore.engine import Explorer, Update
from lecture_lib.explore.registry import catalogued
from lecture_lib.lm.evaluation import perplexity
from lecture_lib.lm.ngram import NGramModel
from lecture_lib.lm.smoothing import (
    MLE,
    AbsoluteDiscounting,
    AddK,
    Interpolated,
    KneserNey,
    Smoothing,
)
from lecture_lib.lm.vocabulary import START, UNKNOWN, Sentences
from lecture_lib.plots import palette
from lecture_lib.plots.charts import label_line_ends, plain_log_scales
from lecture_lib.plots.pictures import Picture

__all__ = ["moving_mass", "order_and_smoothing"]

_ADD_K, _ABSOLUTE, _KNESER_NEY = _METHODS = ("add-k", "absolute discounting", "Kneser-Ney")
_LISTED = 5
_CLOSE_UP = 1.3  # times the best perplexity


def moving_mass(
    model: NGramModel, *, held_out: Sentences, word: str = "good", method: str = _ADD_K
) -> Explorer:
    """How much of a bigram context's probability each smoother hands to unseen words.

    ``held_out`` sentences show how much it should have: how often an unseen word really came next.
    """
    check_ngram_model(model)
    counted, vocabulary = model.with_smoothing(MLE(), order=2), model.vocabulary_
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

        def update(word: str, method: str, k: float, discount: float) -> Markup:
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
            name = {START: "the start", UNKNOWN: "an unknown word"}.get(name, f"“{name}”")
            summary = (
                f"After {name}, {len(seen):,} words were seen and {len(unseen):,} were not. "
                f"The unseen get {probs[unseen].sum():.0%}. In held-out text they came next "
                f"{new:,} times in {len(came_next):,}."
            )
            lists = (
                Markup("<b>{}</b>").format(kind)
                + readouts.bars(
                    {vocabulary.words[i]: probs[i] for i in ids[:_LISTED]},
                    full=max(probs.max(), plain.max()),
                    colour=colour,
                    digits=_decimals(probs[ids].max(initial=0)),
                )
                for kind, ids, colour in [
                    ("Most often seen", seen, palette.MODEL),
                    ("Likeliest unseen", unseen, palette.THIRD),
                ]
            )
            return readouts.paragraph(summary) + readouts.columns(*lists)

        return update

    return Explorer(
        draw,
        controls={
            "word": textbox("after the word", word, wide=False),
            "method": choice("smoothing", _METHODS, method),
            "k": log_slider("k (add-k)", 1, 1e-4, 10),
            "discount": slider("discount (the others)", 0.75, 0.05, 1, step=0.05),
        },
        presets={
            "Add one": {"method": _ADD_K},
            "Add 0.01": {"method": _ADD_K, "k": 0.01},
            "Add 0.01, rarer context": {"method": _ADD_K, "k": 0.01, "word": "pray"},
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
        return AddK(k)
    return AbsoluteDiscounting(discount) if method == _ABSOLUTE else KneserNey(discount)


def order_and_smoothing(train: pd.DataFrame, held_out: pd.DataFrame) -> Explorer:
    """Training against held-out perplexity. Each table has a row per order, a column per method."""
    if train.empty or not (
        train.index.equals(held_out.index) and train.columns.equals(held_out.columns)
    ):
        raise ValueError(
            "train and held_out need the same orders as rows and methods as columns, but have "
            f"columns {brief(list(train))} and {brief(list(held_out))}."
        )
    orders = train.index.to_numpy()
    if orders.dtype.kind not in "iuf" or (np.diff(orders) != 1).any():
        raise ValueError(f"The rows must be orders that rise by one, but are {brief(orders)}.")
    values = np.concatenate([train, held_out])
    finite = values[np.isfinite(values)]
    best = held_out.min().idxmin()

    def draw(figure: Picture) -> Update:
        axes, close = figure.subplots(1, 2, width_ratios=[1.3, 1])
        axes.plot(held_out, color=palette.NEUTRAL, linewidth=1, alpha=0.6)
        (unseen,) = axes.plot([], [], "o-", color=palette.MODEL, label="held-out text")
        (seen,) = axes.plot([], [], "o-", color=palette.RIVAL, label="training text")
        (gap,) = axes.plot([], [], "o-", color=palette.HANDLE, linewidth=1.3, markersize=9)
        axes.set(xlabel="order", ylabel="perplexity", xticks=orders)
        axes.set_ylim(finite.min() / 1.5, finite.max() * 1.5)
        plain_log_scales(axes, y=True)
        axes.set_title("All methods")
        axes.legend(handles=[unseen, seen], loc="lower left")
        floor = min(held_out[best].min(), finite.max())
        close.plot(held_out, color=palette.NEUTRAL, linewidth=1.3)
        (near,) = close.plot([], [], "o-", color=palette.MODEL)
        (dot,) = close.plot([], [], "o", color=palette.HANDLE, markersize=9)
        close.set(xlabel="order", xticks=orders, ylim=(0.97 * floor, _CLOSE_UP * floor))
        close.set_title("Held out, close up")
        ends = held_out.iloc[-1].loc[lambda row: row < _CLOSE_UP * floor]
        label_line_ends(close, [(str(name), end, palette.HANDLE) for name, end in ends.items()])
        for artist in (unseen, seen, gap, near, dot):
            artist.set_animated(True)

        def update(method: str, order: int) -> Markup:
            seen.set_data(orders, train[method])
            unseen.set_data(orders, held_out[method])
            pair = train[method][order], held_out[method][order]
            gap.set_data([order, order], pair)
            near.set_data(orders, held_out[method])
            dot.set_data([order], pair[1:])
            shown = [f"{value:,.0f}" if np.isfinite(value) else "∞" for value in pair]
            return readouts.numbers(
                {
                    "training perplexity": shown[0],
                    "held-out perplexity": shown[1],
                    "this method's best, held out": order_name(orders[held_out[method].argmin()]),
                }
            )

        return update

    first, last = int(orders.min()), int(orders.max())
    return Explorer(
        draw,
        controls={
            "method": choice("smoothing", list(train), best),
            "order": slider("order", min(first + 2, last), first, last),
        },
        presets={
            f"Best on {name}": {"method": method, "order": int(orders[table[method].argmin()])}
            for name, table, method in [
                ("training text", train, train.min().idxmin()),
                ("held-out text", held_out, best),
            ]
        },
        alt="Perplexity against order, on training and on held-out text, for one smoothing method",
        height=3.4,
    )


@catalogued("moving_mass")
def _mass_in_shakespeare() -> Explorer:
    data = shakespeare()
    model = NGramModel(2, vocabulary=data.vocabulary).fit(data.train)
    return moving_mass(model, held_out=data.validation)


@catalogued("order_and_smoothing")
def _orders_in_shakespeare() -> Explorer:
    data = shakespeare()
    counted = NGramModel(5, vocabulary=data.vocabulary).fit(data.train)
    methods = {
        "none": MLE(),
        "add-one": AddK(1),
        "add-0.01": AddK(0.01),
        "interpolation": Interpolated(),
        _ABSOLUTE: AbsoluteDiscounting(0.75),
        _KNESER_NEY: KneserNey(0.75),
        "modified Kneser-Ney": KneserNey(),
    }
    train, held_out = pd.DataFrame(), pd.DataFrame()
    for name, smoothing in methods.items():
        tuning = data.validation if name == "interpolation" else None
        for order in range(1, 6):
            # Every word here occurs three times or more, so order 1 uses fallback discounts.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                model = counted.with_smoothing(smoothing, order=order, validation=tuning)
            train.loc[order, name] = perplexity(model, data.train[::40])
            held_out.loc[order, name] = perplexity(model, data.validation)
    return order_and_smoothing(train, held_out)
