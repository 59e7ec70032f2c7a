"""A progress bar for anything that takes ``on_step``."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lecture_lib._progress import Progress
from lecture_lib.optim import Step


@contextmanager
def progress(label: str = "Training") -> Iterator[Callable[[Step], None]]:
    """A bar that leaves no saved output: ``with progress() as bar: fit(X, y, on_step=bar)``."""
    with Progress(label) as bar:
        yield lambda step: bar.update(step.number, of=step.total)
