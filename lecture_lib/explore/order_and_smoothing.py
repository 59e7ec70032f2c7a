"""What order and smoothing do to a whole model's perplexity."""

import warnings

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from lecture_lib import datasets, lm
from lecture_lib._checks import brief
from lecture_lib.explore._typed_text import order_name
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import label_line_ends, plain_log_scales

_CLOSE_UP = 1.3  # times the best perplexity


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
        axes, close = figure.subplots(1, 2, width_ratios=[1.2, 1])
        axes.plot(held_out, color=palette.NEUTRAL, linewidth=1, alpha=0.6)
        (unseen,) = axes.plot([], [], "o-", color=palette.MODEL, label="held-out text")
        (seen,) = axes.plot([], [], "o-", color=palette.RIVAL, label="training text")
        (gap,) = axes.plot([], [], "o-", color=palette.HANDLE, lw=1.3, ms=9, clip_on=False)
        axes.set(xlabel="order", ylabel="perplexity", xticks=orders)
        axes.set_ylim(finite.min() / 1.5, finite.max() * 2.5)
        plain_log_scales(axes, y=True)
        axes.set_title("All methods", pad=10)
        axes.legend(handles=[unseen, seen], loc="lower left")
        floor = min(held_out[best].min(), finite.max())
        close.plot(held_out, color=palette.NEUTRAL, linewidth=1.3)
        (near,) = close.plot([], [], "o-", color=palette.MODEL)
        (dot,) = close.plot([], [], "o", color=palette.HANDLE, ms=9, clip_on=False)
        close.set(xlabel="order", xticks=orders, ylim=(0.97 * floor, _CLOSE_UP * floor))
        close.set_title("Held out, close up", pad=10)
        ends = held_out.iloc[-1].loc[lambda row: row < _CLOSE_UP * floor]
        label_line_ends(close, [(str(name), end, palette.HANDLE) for name, end in ends.items()])
        panels = {"all": axes, "close": close}
        edge = {"color": palette.MODEL, "ms": 9, "clip_on": False}
        beyond = [panel.plot([], [], "^", **edge)[0] for panel in panels.values()]
        for artist in (unseen, seen, gap, near, dot, *beyond):
            artist.set_animated(True)
            artist.set_in_layout(False)
        points = [_points(name, panel, held_out) for name, panel in panels.items()]

        def update(method: str, order: int) -> Readout:
            scores, top = held_out[method].to_numpy(float), close.get_ylim()[1]
            for marks, panel in zip(beyond, panels.values(), strict=True):
                above = orders[scores > panel.get_ylim()[1]]
                marks.set_data(above, [panel.get_ylim()[1]] * len(above))
            seen.set_data(orders, train[method])
            unseen.set_data(orders, held_out[method])
            pair = train[method][order], held_out[method][order]
            gap.set_data([order, order], np.minimum(pair, axes.get_ylim()[1]))
            near.set(data=(orders, scores), markevery=np.flatnonzero(scores <= top).tolist())
            dot.set_data([order], [min(pair[1], top)])
            note = "▲ is off the top of its panel." * int(scores.max() > top)
            shown = [f"{value:,.0f}" if np.isfinite(value) else "∞" for value in pair]
            figures = {
                "training perplexity": shown[0],
                "held-out perplexity": shown[1],
                "this method's best, held out": order_name(orders[held_out[method].argmin()]),
            }
            return Readout(readouts.numbers(figures) + readouts.paragraph(note), handles=points)

        return update

    first, last = int(orders.min()), int(orders.max())
    return Explorer(
        draw,
        controls={
            "method": controls.choice("smoothing", list(train), best),
            "order": controls.slider("order", min(first + 2, last), first, last),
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


def _points(name: str, axes: Axes, held_out: pd.DataFrame) -> Spots:
    """Each held-out score that the panel shows."""
    shown = [
        (method, int(order), score)
        for method in held_out
        for order, score in zip(held_out.index, held_out[method], strict=True)
        if score <= axes.get_ylim()[1]
    ]
    sets = [{"method": method, "order": order} for method, order, _ in shown]
    return Spots(name, "Click a held-out score", axes, [point[1:] for point in shown], sets)


def example() -> Explorer:
    data = datasets.shakespeare()
    counted = lm.NGramModel(5, vocabulary=data.vocabulary).fit(data.train)
    methods = {
        "none": lm.MLE(),
        "add-one": lm.AddK(1),
        "add-0.01": lm.AddK(0.01),
        "interpolation": lm.Interpolated(),
        "absolute discounting": lm.AbsoluteDiscounting(0.75),
        "Kneser-Ney": lm.KneserNey(0.75),
        "modified Kneser-Ney": lm.KneserNey(),
    }
    train, held_out = pd.DataFrame(), pd.DataFrame()
    for name, smoothing in methods.items():
        tuning = data.validation if name == "interpolation" else None
        for order in range(1, 6):
            # Every word here occurs three times or more, so order 1 uses fallback discounts.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                model = counted.with_smoothing(smoothing, order=order, validation=tuning)
            train.loc[order, name] = lm.perplexity(model, data.train[::40])
            held_out.loc[order, name] = lm.perplexity(model, data.validation)
    return order_and_smoothing(train, held_out)
