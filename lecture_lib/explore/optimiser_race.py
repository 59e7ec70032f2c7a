"""Four optimisers in a valley, each with the learning rate that suits it best."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection

from lecture_lib._checks import Floats
from lecture_lib.explore._trail import BEYOND, Trail
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.optim import SGD, Adagrad, Adam, DivergenceError, Optimizer, descend
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._axes import plain_log_scales

_RULES: dict[str, Callable[[float], Optimizer]] = {
    "plain": SGD,
    "momentum": functools.partial(SGD, momentum=0.7),
    "Adagrad": Adagrad,
    "Adam": Adam,
}
# How many times more sharply the loss curves across the valley than along it, and its angle.
_VALLEYS = {"narrow": (50, 0), "narrow and tilted": (50, 35), "round": (1, 0)}
_RATES = np.geomspace(0.03, 3, 17).tolist()
_STEPS = 80
_FINISH = 0.001  # as a share of the first loss


def optimiser_race() -> Explorer:
    """Plain descent, momentum, Adagrad and Adam on a made-up quadratic loss.

    At a multiplier of 1, each has the learning rate that finishes soonest out of 17 tried.
    """
    best = {(valley, rule): _best_rate(valley, rule) for valley in _VALLEYS for rule in _RULES}
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])

    def draw(figure: Picture) -> Update:
        ground, history = figure.subplots(1, 2, width_ratios=[1.35, 1])
        ground.set(xlim=(-5.5, 3.5), ylim=(-3.4, 1.8), aspect="equal")
        ground.set(xlabel="first weight", ylabel="second weight")
        rings = LineCollection([], colors=palette.NEUTRAL, linewidths=0.7, zorder=1, animated=True)
        ground.add_collection(rings, autolim=False)
        history.set(xlim=(0, _STEPS), ylim=(1e-4, 10), xlabel="step", ylabel="loss / first loss")
        plain_log_scales(history, y=True)
        history.axhline(_FINISH, **palette.DASHED)
        history.text(
            _STEPS, 0.75 * _FINISH, "finish", color=palette.REFERENCE, ha="right", va="top"
        )
        trails = {
            rule: [Trail(axes, colour, label=rule, only_last=True) for axes in (ground, history)]
            for rule, colour in zip(_RULES, palette.SYSTEMS, strict=False)
        }
        place: dict[str, Any] = {
            "loc": "lower center",
            "bbox_to_anchor": (0.5, 1),
            "borderaxespad": 0,
        }
        ground.legend(ncols=4, handlelength=1, columnspacing=1, handletextpad=0.4, **place)
        now = history.axvline(0, color=palette.HANDLE, linewidth=1.2, animated=True)
        (knob,) = history.plot(
            0, 10, "v", color=palette.HANDLE, ms=11, clip_on=False, animated=True
        )
        grip = handles.Slide("step", "Drag the line through the steps", history, x="step")

        def update(valley: str, multiplier: float, step: int) -> Readout:
            now.set_xdata([step, step])
            knob.set_xdata([step])
            stretch = np.linalg.inv(_to_circle(valley))
            radii = np.linspace(1, 8, 8) * 0.7 / _VALLEYS[valley][0] ** 0.3
            rings.set_segments([radius * circle @ stretch.T for radius in radii])
            rates, results, strayed = [], [], False
            for rule, (route, curve) in trails.items():
                rate = best[valley, rule] * multiplier
                path, losses = _run(valley, rule, rate)
                strayed |= route.show(*path[: step + 1].T)
                strayed |= curve.show(np.arange(len(losses))[: step + 1], losses[: step + 1])
                rates.append(f"{rate:.2g}")
                results.append(_verdict(losses))
            rows = [["rate η", *rates], ["steps to finish", *results]]
            return Readout(readouts.table(["", *_RULES], rows) + BEYOND * strayed, handles=[grip])

        return update

    return Explorer(
        draw,
        controls={
            "valley": controls.choice("valley", list(_VALLEYS)),
            "multiplier": controls.log_slider("every η times", 1, 0.1, 10),
            "step": controls.player("step", _STEPS, value=15),
        },
        presets={
            "To the end": lambda _: {"step": _STEPS},
            "Tilt the valley": {"valley": "narrow and tilted", "step": _STEPS},
            "A round bowl": {"valley": "round", "step": _STEPS},
            "Rates × 3": {"multiplier": 3, "step": _STEPS},
        },
        alt="The paths of four optimisers down a valley, beside their losses at each step",
        lines=5,
    )


def _turn(valley: str) -> Floats:
    """The rotation from (along the valley, across it) to the two weights."""
    angle = math.radians(_VALLEYS[valley][1])
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def _to_circle(valley: str) -> Floats:
    """M in the loss ½ ‖M w‖², which maps its contours to circles."""
    return np.diag([1 / math.sqrt(_VALLEYS[valley][0]), 1]) @ _turn(valley).T


@functools.lru_cache(maxsize=256)
def _run(valley: str, rule: str, rate: float) -> tuple[Floats, Floats]:
    """The path, and each loss as a share of the first. Both stop short if the run diverges."""
    M = _to_circle(valley)
    curvature, start = M.T @ M, _turn(valley) @ [-4.5, 0.8]
    try:
        descent = descend(
            lambda w: w @ curvature @ w / 2,
            lambda w: curvature @ w,
            start,
            optimizer=_RULES[rule](rate),
            steps=_STEPS,
        )
    except DivergenceError as error:
        if error.descent is None:
            raise
        descent = error.descent
    return descent.path, np.maximum(descent.losses / descent.losses[0], 1e-30)


def _finish(losses: Floats) -> int:
    """The step from which the loss stays under the line, or one past the last if it never does."""
    return int(np.flatnonzero(losses > _FINISH)[-1]) + 1 if losses[-1] <= _FINISH else _STEPS + 1


def _best_rate(valley: str, rule: str) -> float:
    def standing(rate: float) -> tuple[int, float]:
        losses = _run(valley, rule, rate)[1]
        return _finish(losses), float(losses[-1])

    return float(min(_RATES, key=standing))


def _verdict(losses: Floats) -> str:
    if losses[-1] > 1:
        return "diverges"
    return str(_finish(losses)) if _finish(losses) <= _STEPS else f"over {_STEPS}"
