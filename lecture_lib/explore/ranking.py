"""A short ranked list to reorder and regrade, with every ranking metric following."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from lecture_lib import metrics
from lecture_lib._checks import brief
from lecture_lib.explore.engine import (
    Explorer,
    Readout,
    Update,
    Values,
    controls,
    handles,
    readouts,
)
from lecture_lib.metrics.ranking import Gain, as_relevance
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import shade

_SIZE = 8
_TOP_GRADE = 3
_RANKS = np.arange(1, _SIZE + 1)
_COLUMN = (0.96, 3.8)
_EXAMPLES = ("0 0 0 0 1 1 1 1", "3 2 1 0 0 0 0 0", "0 0 0 0 0 1 2 3", "1 0 0 0 0 0 0 1")


def ranking(relevance: ArrayLike = (1, 0, 1, 1, 0, 1, 0, 0)) -> Explorer:
    """Drag eight results into another order, click to regrade them, and watch P@k, AP and NDCG.

    ``relevance`` gives the starting grades, from 0 to 3. Relevant documents that were never
    retrieved have grade 1.
    """
    start = as_relevance(relevance).tolist()
    if len(start) != _SIZE or not np.isin(start, range(_TOP_GRADE + 1)).all():
        raise ValueError(f"relevance must be eight grades from 0 to 3, not {brief(relevance)}.")

    def draw(figure: Picture) -> Update:
        left, middle, right = figure.subplots(1, 3)
        for axes in (left, right):
            axes.set(xlim=(0.4, _SIZE + 0.6), xticks=_RANKS, xlabel="rank")
        left.set(title="The ranking", ylabel="grade", ylim=(-0.3, 3.5), yticks=range(4))
        bars = left.bar(_RANKS, 0, animated=True)
        (knobs,) = left.plot([], [], "o", color=palette.HANDLE, markersize=5, animated=True)
        (taken,) = left.plot([], [], "o", color=palette.HANDLE, markersize=11, animated=True)

        middle.set(title="AP is the area", xlabel="recall", ylabel="precision")
        middle.set(xlim=(0, 1), ylim=(-0.06, 1.08), xticks=(0, 0.5, 1))
        tint = shade(0.35, palette.POSITIVE)
        (strips,) = middle.fill([0], [0], facecolor=tint, edgecolor=palette.POSITIVE, animated=True)
        (lost,) = middle.plot([], [], "o", color=palette.POSITIVE, fillstyle="none", animated=True)

        right.set(title="NDCG is the ratio", ylabel="DCG ÷ ideal DCG@8", ylim=(-0.06, 1.08))
        (best,) = right.plot([], [], "--", color=palette.REFERENCE, label="ideal", animated=True)
        (actual,) = right.plot([], [], "o-", color=palette.MODEL, label="this order", animated=True)
        right.legend(loc="lower right", handlelength=1.5, borderpad=0, labelspacing=0.2)
        cuts = [
            axes.axvspan(0, 1, color=palette.NEUTRAL, alpha=0.2, lw=0, animated=True)
            for axes in (left, right)
        ]
        hint = "Drag a dot; click a result to regrade it"
        depth = handles.Slide("k", hint, right, x="k")
        (k_knob,) = right.plot([], [], "o", color=palette.HANDLE, markersize=9, animated=True)

        @lru_cache(maxsize=256)
        def grips(*ranked: int) -> list[handles.Spots]:
            columns = [(rank, 1.6) for rank in range(1, _SIZE + 1)]
            found, regraded = [], []
            for at, grade in enumerate(ranked):
                orders = [_settled(_moved(ranked, at, to), to) for to in range(_SIZE)]
                grip = (*columns[at], *_COLUMN)
                found.append(
                    handles.Spots(
                        f"result {at + 1}", hint, left, columns, orders, on="drag", grip=grip
                    )
                )
                changed = [*ranked[:at], (grade + 1) % (_TOP_GRADE + 1), *ranked[at + 1 :]]
                regraded.append(_settled(changed, at))
            return [*found, handles.Spots("grade", hint, left, columns, regraded, size=_COLUMN)]

        def update(grades: str, move: int, by: int, k: int, missed: int, gain: Gain) -> Readout:
            to = min(max(move + by, 1), _SIZE)
            typed = _read(grades)
            ranked = _moved(typed, move - 1, to - 1)
            judged = sorted(ranked + [1] * missed, reverse=True)
            for bar, grade in zip(bars, ranked, strict=True):
                # A result of no use still needs a stub, to be seen moving.
                bar.set(y=-0.12, height=grade + 0.12)
                bar.set_color(palette.POSITIVE if grade else palette.NEUTRAL)
            knobs.set_data(_RANKS, ranked)
            taken.set_data([to], [ranked[to - 1]])

            hits, width = np.array(ranked) > 0, 1 / max(int(np.count_nonzero(judged)), 1)
            notes = (np.cumsum(hits) / _RANKS)[hits]
            corners = [(0.0, 0.0)]
            for n, note in enumerate(notes):
                corners += [(n * width, note), ((n + 1) * width, note), ((n + 1) * width, 0)]
            strips.set_xy(corners)
            lost.set_data(width * (len(notes) + 0.5 + np.arange(missed)), np.zeros(missed))

            full = metrics.dcg(judged, k=_SIZE, gain=gain) or 1
            for line, order in ((best, judged), (actual, ranked)):
                so_far = [metrics.dcg(order, k=int(rank), gain=gain) for rank in _RANKS]
                line.set_data(_RANKS, np.divide(so_far, full))
            k_knob.set_data([k], [np.asarray(actual.get_ydata())[k - 1]])
            for cut in cuts:
                cut.set_bounds(k + 0.6, 0, _SIZE, 1)
            offers: dict[str, Values] = {
                f"Grade it {grade}": {"grades": _write([*typed[: move - 1], grade, *typed[move:]])}
                for grade in range(_TOP_GRADE + 1)
            }
            offers["Keep this order"] = _settled(ranked, to - 1)
            summary = _summary(ranked, judged, k, gain) + _advice(grades)
            if to != move + by:
                summary += readouts.paragraph(
                    f"The result stops at rank {to}, where the list ends."
                )
            unused = ["gain"] * (judged[0] <= 1)  # 2^grade − 1 is the grade, for 0 and 1
            return Readout(summary, offers, [*grips(*ranked), depth], unused)

        return update

    return Explorer(
        draw,
        controls={
            "grades": controls.textbox("grades, 0 to 3", _write(start), examples=_EXAMPLES),
            "move": controls.slider("take the result at", start.index(max(start)) + 1, 1, _SIZE),
            "by": controls.slider("move it by", 0, 1 - _SIZE, _SIZE - 1),
            "k": controls.slider("look down to k", _SIZE, 1, _SIZE),
            "missed": controls.slider("never retrieved", 0, 0, 6),
            "gain": controls.choice("gain", {"grade": "linear", "2^grade − 1": "exponential"}),
        },
        presets={
            "Swap 1 and 2": controls.only(move=1, by=1),
            "Swap 6 and 7": controls.only(move=6, by=1),
            "Best one buried": {"grades": "1 1 1 3 0 0 0 0", "move": 4},
            "Perfect, but half missing": {"grades": "1 1 1 1 0 0 0 0", "missed": 4},
        },
        alt="The grades of eight ranked results, average precision as an area, and the discounted "
        "gain so far beside that of the ideal order",
        height=2.7,
        lines=4,
    )


def _moved(grades: Sequence[int], at: int, to: int) -> list[int]:
    others = [*grades[:at], *grades[at + 1 :]]
    return [*others[:to], grades[at], *others[to:]]


def _settled(grades: list[int], taken: int) -> Values:
    """The controls' values for this order, with the result at index ``taken`` in the hand."""
    return {"grades": _write(grades), "move": taken + 1, "by": 0}


def _summary(ranked: list[int], judged: list[int], k: int, gain: Gain) -> Markup:
    n_relevant = int(np.count_nonzero(judged))
    if not n_relevant:
        return readouts.paragraph("Nothing is relevant, so AP and NDCG are 0 ÷ 0: undefined.")
    ranks = [rank for rank, grade in enumerate(ranked, start=1) if grade]
    terms = [f"{found}/{rank}" for found, rank in enumerate(ranks, start=1)]
    terms += ["0"] * (n_relevant - len(ranks))
    scores = {
        f"P@{k}": metrics.precision_at_k(ranked, k=k),
        "AP": metrics.ranked_average_precision(ranked, n_relevant=n_relevant),
        f"DCG@{k}": metrics.dcg(ranked, k=k, gain=gain),
        "ideal DCG": metrics.dcg(judged, k=k, gain=gain),
        f"NDCG@{k}": metrics.ndcg(ranked, k=k, gain=gain, judged=judged),
    }
    working = f"AP = ({' + '.join(terms)}) / {n_relevant}"
    return readouts.numbers(scores) + readouts.paragraph(working)


def _read(typed: str) -> list[int]:
    """The first eight grades among the characters typed, with 0 for any that are lacking."""
    return ([int(mark) for mark in typed if mark in "0123"] + [0] * _SIZE)[:_SIZE]


def _write(grades: list[int]) -> str:
    return " ".join(f"{grade:.0f}" for grade in grades)


def _advice(typed: str) -> Markup:
    understood = _write(_read(typed))
    if [mark for mark in typed if mark not in " ,"] == understood.split():
        return Markup()
    return readouts.paragraph(f"Type eight grades from 0 to 3. Yours were read as {understood}.")
