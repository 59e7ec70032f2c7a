"""Letting go of what a cell showed, once that cell is run again or deleted."""

import gc
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

from lecture_lib._progress import in_notebook

_CLOSERS: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)


def when_run_again(close: Callable[[], None]) -> None:
    """Call ``close`` before the running cell next runs. With no kernel, do nothing."""
    if in_notebook():
        shell: Any = get_ipython()
        _CLOSERS[_running(shell.get_parent())].append(close)
        shell.events.register("pre_run_cell", _before_cell)


def forget(result: object) -> None:
    """Take a cell's result out of ``Out``, where IPython keeps the last thousand."""
    shell: Any = get_ipython()
    history = shell.user_ns.get("Out", {})
    for count in [count for count, kept in history.items() if kept is result]:
        del history[count]
        for names in (shell.user_ns, shell.user_ns_hidden):
            names.pop(f"_{count}", None)


def _running(request: Any) -> str:
    """The cell's id, or its code in an editor that sends none."""
    return str(request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code"))


def _before_cell(_: object) -> None:
    shell: Any = get_ipython()
    request = shell.get_parent()
    gone = [_running(request), *request.get("metadata", {}).get("deletedCells", [])]
    if closers := [close for cell in gone for close in _CLOSERS.pop(cell, [])]:
        while closers:
            closers.pop()()
        gc.collect()  # a figure is full of cycles, and would otherwise wait for a rare collection
