"""A loss curve that grows while a model trains."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from matplotlib.axes import Axes

from lecture_lib._checks import Floats
from lecture_lib._progress import in_notebook
from lecture_lib.explore.engine import Readout
from lecture_lib.explore.engine.frames import Frame
from lecture_lib.explore.engine.layers import Layers
from lecture_lib.explore.engine.view import View
from lecture_lib.explore.progress import progress
from lecture_lib.optim import Step
from lecture_lib.plots import palette
from lecture_lib.plots.canvas import course_style

_SECONDS_BETWEEN_FRAMES = 0.3


@contextmanager
def live_loss(label: str = "Training") -> Iterator[Callable[[Step], None]]:
    """A progress bar and a loss curve: ``with live_loss() as curve: fit(…, on_step=curve)``.

    The curve stays on screen when training ends, but a saved notebook keeps no trace of it.
    Outside a notebook there is only the bar.
    """
    curve = LossCurve(label) if in_notebook() else None
    with progress(label) as bar:
        if curve:
            curve.view.show()

        def on_step(step: Step) -> None:
            bar(step)
            if curve:
                curve.add(step)

        try:
            yield on_step
        except KeyboardInterrupt as stop:
            stop.add_note(
                "Training was stopped. The cells below describe a fully trained model, so to see "
                "what they say, run this cell again and let it finish."
            )
            raise
        finally:
            if curve:
                curve.draw()


class LossCurve:
    """The steps so far, in a view. Its axes are redrawn only when the curve leaves them."""

    def __init__(self, label: str) -> None:
        self.view = View()
        self.axes: Axes | None = None
        self._label, self._drawn_at = label, 0.0
        self._steps: list[Step] = []

    def add(self, step: Step) -> None:
        """Note a step, and redraw if it is time. Counting from the start again is a new run."""
        if self._steps and step.number <= self._steps[-1].number:
            self._steps, self.axes = [], None
        self._steps.append(step)
        if time.monotonic() - self._drawn_at >= _SECONDS_BETWEEN_FRAMES:
            self.draw()

    def draw(self) -> None:
        """Show every step so far whose loss is finite."""
        steps = [step for step in self._steps if np.isfinite(step.loss)]
        if not steps:
            return
        losses = running_mean([step.loss for step in steps])
        checks = [(step.number, step.validation_loss) for step in steps]
        held_out = np.array(checks, dtype=float)  # None becomes NaN
        held_out = held_out[np.isfinite(held_out[:, 1])]
        with course_style():
            axes = self._axes_around(np.append(losses, held_out[:, 1]), steps[-1].total)
            axes.lines[0].set_data([step.number for step in steps], losses)
            axes.lines[1].set_data(*held_out.T)
            axes.texts[1].set_visible(len(held_out) > 0)
            frame = Frame({}, Readout(""), self._figure.moving_svg())
        page = {"alt": self._figure.alt, "controls": [], "buttons": [], "lines": 0}
        with self.view.hold_sync():
            self.view.page = {**page, "picture": self._figure.described()}
            self.view.frame = frame.described({})
        self._drawn_at = time.monotonic()

    def _axes_around(self, losses: Floats, total: int) -> Axes:
        low, high = losses.min(), losses.max()
        if self.axes is not None:
            bottom, top = self.axes.get_ylim()
            if bottom <= low and high <= top:
                return self.axes
        room = max(high - low, abs(high) / 2) or 1
        self._figure = Layers(f"{self._label}: the loss at each step", width=8.4, height=2.6)
        axes = self.axes = self._figure.subplots()
        axes.set(title=self._label, xlabel="step", ylabel="loss", xlim=(0, 1.02 * total))
        axes.set_ylim(max(low - room / 2, min(2 * low, 0)), high + room / 8)
        lines = [("training", palette.RIVAL, ""), ("validation", palette.MODEL, "o")]
        for height, (name, colour, marker) in zip((0.9, 0.76), lines, strict=True):
            axes.plot([], [], color=colour, marker=marker, animated=True)
            axes.text(0.87, height, name, color=colour, animated=True, transform=axes.transAxes)
        return axes


def running_mean(losses: Sequence[float]) -> Floats:
    """Each loss averaged with those just before it: the last tenth of the run so far.

    One batch's loss is noisy, but early losses fall too fast to be averaged over many.

    >>> running_mean([4, 2, *[1] * 17, 3]).tolist()[::19]
    [4.0, 2.0]
    """
    ends = np.arange(1, len(losses) + 1)
    widths = np.maximum(ends // 10, 1)
    totals = np.cumsum([0.0, *losses])
    means: Floats = (totals[ends] - totals[ends - widths]) / widths
    return means
