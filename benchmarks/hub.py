"""A class on a real hub, all doing the same thing at the same moment."""

import math
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import click

from benchmarks.tables import Table, duration, figures, megabytes
from benchmarks.timing import Stopwatch

CLASSES = {"alone": 1, "three": 3, "twenty": 20}
_LESSON, _EXPLORER = "05_precision_recall_roc.ipynb", "explore.threshold("
_THRESHOLDS = [round(0.07 + 0.04 * step, 2) for step in range(20)]
_HUNGRIEST = 1e9  # no lesson's kernel needs more


class Step(NamedTuple):
    """Every wait, and the processor time that the students' own processes spent on one."""

    waits: list[float]
    cpu: float


class Measured(NamedTuple):
    """Memory is in bytes: a student's server, a student's kernel, and the hub's own."""

    size: int
    steps: dict[str, Step]
    server: float
    kernel: float
    hub: float


def at_once(names: Iterable[str], _: Stopwatch) -> Table:
    return tabulated([measure(CLASSES[name]) for name in names])


def measure(size: int) -> Measured:
    from tests.hub.sandbox import sandbox, why_not
    from tests.hub.visitor import Visitor

    if cause := why_not():
        raise click.ClickException(cause)
    names = [f"student{number}" for number in range(size)]
    with sandbox("sentiment") as box, box.hub(names) as port, ThreadPoolExecutor(size) as pool:
        passwords, students = box.passwords(), [Visitor(port, name) for name in names]
        Visitor(port, "nobody").log_in("")  # which waits for the hub

        def theirs() -> list[Any]:
            return [process for process in box.processes() if process.uids().real]

        def together(work: Callable[[Any], list[float]]) -> Step:
            before = sum(sum(process.cpu_times()[:4]) for process in theirs())
            waits = [wait for own in pool.map(work, students) for wait in own]
            after = sum(sum(process.cpu_times()[:4]) for process in theirs())
            return Step(waits, (after - before) / len(waits))

        steps = {
            "Log in, until JupyterLab is served": together(
                lambda student: [_timed(_log_in, student, passwords[student.name])]
            ),
            "Open the lesson": together(lambda student: [_timed(_open, student)]),
            "Run All": together(lambda student: [_timed(_run_all, student)]),
            "One move": together(lambda student: [_timed(_move, student, t) for t in _THRESHOLDS]),
        }
        kernels = [process for process in theirs() if "ipykernel_launcher" in process.cmdline()]
        assert len(kernels) == size
        kernel, own, everything = (
            sum(process.memory_full_info().pss for process in processes)
            for processes in (kernels, theirs(), box.processes())
        )
    return Measured(size, steps, (own - kernel) / size, kernel / size, everything - own)


def tabulated(classes: Sequence[Measured]) -> Table:
    """What was measured, and under it what follows from the largest class."""
    table = Table(["", *(f"{one.size} at once" if one.size > 1 else "Alone" for one in classes)])
    for step in classes[0].steps:
        waits = [one.steps[step].waits for one in classes]
        shown = [f"{duration(statistics.median(own))} ({duration(max(own))})" for own in waits]
        table.rows.append([f"{step}: median wait (longest)", *shown])
    for step in ("Run All", "One move"):
        spent = [duration(one.steps[step].cpu) for one in classes]
        table.rows.append([f"{step}: processor time a student", *spent])
    for title, sizes in {
        "Memory a student": [one.server + one.kernel for one in classes],
        "of which the server": [one.server for one in classes],
        "and the kernel": [one.kernel for one in classes],
        "Memory of the hub itself": [one.hub for one in classes],
    }.items():
        table.rows.append([title, *map(megabytes, sizes)])
    largest = max(classes, key=lambda one: one.size)
    table.notes += ["Larger classes were not run. In proportion:", needs(largest).markdown()]
    return table


def needs(one: Measured, sizes: Sequence[int] = (30, 300)) -> Table:
    """Memory and processor time both grow with the class, and cores share the time out."""
    table = Table(["Students", *map(str, sizes)])
    for title, kernel in [("lesson 05", one.kernel), ("a lesson of 1 GB", _HUNGRIEST)]:
        memory = [f"{figures((one.hub + n * (one.server + kernel)) / 1e9)} GB" for n in sizes]
        table.rows.append([f"Memory, with {title} open for each", *memory])
    for title, step, seconds in [
        ("all to finish Run All in a minute", "Run All", 60),
        ("all to move at once, and wait 0.2 s", "One move", 0.2),
    ]:
        cores = [str(math.ceil(n * one.steps[step].cpu / seconds)) for n in sizes]
        table.rows.append([f"Cores for {title}", *cores])
    return table


def _timed(work: Callable[..., None], *arguments: Any) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def _log_in(student: Any, password: str) -> None:
    assert student.log_in(password)
    student.open_lab()


def _open(student: Any) -> None:
    student.cells = student.api("GET", f"contents/{_LESSON}")["content"]["cells"]
    student.start_kernel(_LESSON)
    student.execute("pass")


def _run_all(student: Any) -> None:
    for code in (cell["source"] for cell in student.cells if cell["cell_type"] == "code"):
        if _EXPLORER in code:
            student.view = student.show_explorer(code)
        else:
            student.execute(code)


def _move(student: Any, threshold: float) -> None:
    frame = student.move(student.view, threshold=threshold)
    assert frame["values"]["threshold"] == threshold, frame
    assert not frame.get("error"), frame
