"""A short ranked list to reorder and regrade, with every ranking metric following."""

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from lecture_lib import metrics
from lecture_lib._checks import brief
from lecture_lib.explore.engine import Explorer, Readout, Update, Values, controls, readouts
from lecture_lib.metrics.ranking import Gain, as_relevance
from lecture_lib.plots import Picture, palette

_SIZE = 8
_TOP_GRADE = 3
_RANKS = np.arange(1, _SIZE + 1)


def ranking(relevance: ArrayLike = (1, 0, 1, 1, 0, 1, 0, 0)) -> Explorer:
    """Move one of eight results up and down, change the grades, and watch P@k, AP and NDCG.

    ``relevance`` gives the starting grades, from 0 to 3. Relevant documents that were never
    retrieved have grade 1.
    """
    start = as_relevance(relevance).tolist()
    if len(start) != _SIZE or not np.isin(start, range(_TOP_GRADE + 1)).all():
        raise ValueError(f"relevance must be eight grades from 0 to 3, not {brief(relevance)}.")

    def draw(figure: Picture) -> Update:
        left, middle, right = figure.subplots(1, 3, sharex=True, subplot_kw={"xlabel": "rank"})
        left.set(xlim=(0.4, _SIZE + 0.6), xticks=_RANKS)
        left.set(title="The ranking", ylabel="grade", ylim=(-0.3, 3.5), yticks=range(4))
        bars = left.bar(_RANKS, 0, animated=True)
        (handle,) = left.plot([], [], "v", color=palette.HANDLE, markersize=11, animated=True)

        middle.set(title="AP averages the dots", ylabel="precision so far", ylim=(-0.06, 1.08))
        (curve,) = middle.plot([], [], color=palette.NEUTRAL, linewidth=1.5, animated=True)
        mean = middle.axhline(0, color=palette.MODEL, animated=True)
        (dots,) = middle.plot([], [], "o", color=palette.POSITIVE, markersize=9, animated=True)
        (lost,) = middle.plot([], [], "o", color=palette.POSITIVE, fillstyle="none", animated=True)

        right.set(title="NDCG is the ratio", ylabel="DCG ÷ ideal DCG@8", ylim=(-0.06, 1.08))
        (best,) = right.plot([], [], "--", color=palette.REFERENCE, label="ideal", animated=True)
        (actual,) = right.plot([], [], "o-", color=palette.MODEL, label="this order", animated=True)
        right.legend(loc="lower right", handlelength=1.5, borderpad=0, labelspacing=0.2)
        cuts = [
            axes.axvspan(0, 1, color=palette.NEUTRAL, alpha=0.2, lw=0, animated=True)
            for axes in (left, middle, right)
        ]

        def update(grades: str, move: int, by: int, k: int, missed: int, gain: Gain) -> Readout:
            to = min(max(move + by, 1), _SIZE)
            typed, ranked = _read(grades), _read(grades)
            ranked.insert(to - 1, ranked.pop(move - 1))
            judged = sorted(ranked + [1] * missed, reverse=True)
            for bar, grade in zip(bars, ranked, strict=True):
                # A result of no use still needs a stub, to be seen moving.
                bar.set(y=-0.12, height=grade + 0.12)
                bar.set_color(palette.POSITIVE if grade else palette.NEUTRAL)
            handle.set_data([to], [ranked[to - 1] + 0.27])

            hits, relevant = np.array(ranked) > 0, int(np.count_nonzero(judged))
            precision = np.cumsum(hits) / _RANKS
            curve.set_data(_RANKS, precision)
            dots.set_data(_RANKS[hits], precision[hits])
            lost.set_data(_SIZE + 0.3 - 0.3 * np.arange(missed), np.zeros(missed))
            mean.set_ydata([precision[hits].sum() / relevant if relevant else np.nan] * 2)

            full = metrics.dcg(judged, k=_SIZE, gain=gain) or 1
            for line, order in ((best, judged), (actual, ranked)):
                so_far = [metrics.dcg(order, k=int(rank), gain=gain) for rank in _RANKS]
                line.set_data(_RANKS, np.divide(so_far, full))
            for cut in cuts:
                cut.set_bounds(k + 0.6, 0, _SIZE, 1)
            offers: dict[str, Values] = {
                f"Grade it {grade}": {"grades": _write([*typed[: move - 1], grade, *typed[move:]])}
                for grade in range(_TOP_GRADE + 1)
            }
            offers["Keep this order"] = {"grades": _write(ranked), "move": to, "by": 0}
            return Readout(_summary(ranked, judged, k, gain) + _advice(grades), offers)

        return update

    return Explorer(
        draw,
        controls={
            "grades": controls.textbox("grades, 0 to 3", _write(start), wide=False),
            "move": controls.slider("take the result at", start.index(max(start)) + 1, 1, _SIZE),
            "by": controls.slider("move it by", 0, 1 - _SIZE, _SIZE - 1),
            "k": controls.slider("look down to k", _SIZE, 1, _SIZE),
            "missed": controls.slider("never retrieved", 0, 0, 6),
            "gain": controls.choice("gain", {"grade": "linear", "2^grade − 1": "exponential"}),
        },
        presets={
            "Swap 1 and 2": {"move": 1, "by": 1},
            "Swap 6 and 7": {"move": 6, "by": 1},
            "Best one buried": {"grades": "1 1 1 3 0 0 0 0", "move": 4},
            "Perfect, but half missing": {"grades": "1 1 1 1 0 0 0 0", "missed": 4},
        },
        alt="The grades of eight ranked results, the precision at each rank, and the discounted "
        "gain so far beside that of the ideal order",
        height=2.7,
        lines=5,
    )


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
