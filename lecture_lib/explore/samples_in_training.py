"""A replay of a language model's training: its loss, and what it could write at each stage."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import datasets, lm
from lecture_lib._checks import as_numbers, check_number
from lecture_lib.explore._typed_text import as_written, reads_characters
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.explore.live_loss import running_mean
from lecture_lib.optim import Step
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots._axes import plain_log_scales

_SAMPLES = 3
_TRIES = 12


def samples_in_training(snapshots: Mapping[int, lm.LanguageModel], losses: ArrayLike) -> Explorer:
    """Move through a training run, and read what the model wrote at each stage.

    Args:
        snapshots: step number → ``model.snapshot()`` at that step, over words or characters.
        losses: the training loss at every step, as in ``model.history_.losses``.
    """
    bits = running_mean(as_numbers(losses, "losses", ndim=1).tolist()) / np.log(2)
    check_named(snapshots, "snapshots", "step number: model")
    steps = sorted(snapshots)
    for step in steps:
        check_number(step, "The step of a snapshot", least=1, most=len(bits))
    characters = reads_characters(snapshots[steps[0]])
    unit = "character" if characters else "token"

    @lru_cache(maxsize=1024)
    def samples(step: int, temperature: float) -> list[str]:
        model, longest = snapshots[step], 70 if characters else 18
        shown: list[str] = []
        for seed in range(_TRIES):
            if len(shown) < _SAMPLES:
                tokens = lm.generate(model, temperature=temperature, max_tokens=longest, seed=seed)
                cut = "…" if len(tokens) == longest else ""
                written = "".join(as_written(model, tokens, None)) + cut
                shown += filter(None, datasets.screened([written]))
        return shown

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        axes.plot(np.arange(1, len(bits) + 1), bits, color=palette.RIVAL)
        axes.plot(steps, bits[np.subtract(steps, 1)], "o", color=palette.RIVAL)
        axes.set(title="Training loss", xlabel="step (log scale)", ylabel=f"bits per {unit}")
        plain_log_scales(axes, x=True)
        (dot,) = axes.plot([], [], "o", color=palette.HANDLE, markersize=11, animated=True)
        points = np.column_stack([steps, bits[np.subtract(steps, 1)]])
        stages = [{"stage": n + 1} for n in range(len(steps))]
        hand = Spots("stage", "Drag the dot along the curve", axes, points, stages, on="drag")

        def update(stage: int, temperature: float) -> Readout:
            step = steps[stage - 1]
            dot.set_data([step], [bits[step - 1]])
            heading = f"Step {step:,}: {bits[step - 1]:.1f} bits per {unit}. It writes:"
            text = readouts.heading(heading) + readouts.listing(samples(step, temperature))
            return Readout(text, handles=[hand])

        return update

    last = len(steps)
    return Explorer(
        draw,
        controls={
            "stage": controls.player("stage", last, value=last, first=1, interval=900),
            "temperature": controls.slider("temperature", 0.8, 0.2, 1.5, step=0.1),
        },
        presets={
            "First step": controls.only(stage=1),
            "Early on": controls.only(stage=min(2 * last // 3 + 1, last)),
            "Cautious": controls.only(temperature=0.3),
        },
        alt="A training loss curve with a point on it, and text sampled from the model there",
        height=2.7,
        lines=4.5,
    )


def example() -> Explorer:
    model, snapshots = lm.FeedForwardLM(window=6, size=48), {}

    def watch(step: Step) -> None:
        if step.number.bit_count() == 1 or step.number == step.total:
            snapshots[step.number] = model.snapshot()

    letters = [list(text) for text in datasets.shakespeare().plays["Hamlet"].texts]
    model.fit(letters, epochs=1, learning_rate=0.01, on_step=watch)
    return samples_in_training(snapshots, model.history_.losses)
