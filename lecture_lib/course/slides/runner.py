"""A deck's one kernel: it draws frames first, runs cells next, and records when it is idle."""

import asyncio
import copy
import json
import os
import re
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from html import unescape
from typing import Any, Literal

from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from lecture_lib._passes import NO_PROGRESS
from lecture_lib.course.kernels import own_kernel
from lecture_lib.course.slides import markup
from lecture_lib.course.slides.deck import Deck

EXPLORER = re.compile(r'data-explorer="(\w+)"')

_QUIET_SECONDS = 1.5  # after a request, before recording goes on
_LONGEST_REQUEST = 60  # seconds, after which the kernel is taken to be stuck
_MOST_DEATHS = 2  # in one cell or recording, before it is left out
_SERVE = "__import__('importlib').import_module('lecture_lib.course.slides.stage').serve({!r})"


class Runner:
    """Runs a deck, again from the top if its kernel dies.

    Attributes:
        live: the explorers whose frames can be asked for.
        ready: whether every cell has run.
        changed: the cells whose results have changed, in that order.
        failures: a cell's number → why it failed, for those that did.
        wanted: the explorers on the screen, which are recorded first.
    """

    def __init__(self, deck: Deck, say: Callable[[str], None]) -> None:
        self.deck, self._say = deck, say
        self.live: list[str] = []
        self.ready = False
        self.changed: list[int] = []
        self.failures: dict[int, str] = {}
        self.wanted: list[str] = []
        self._turn, self._asked_at = asyncio.Lock(), 0.0
        self._doing: int | str = ""
        self._deaths: list[int | str] = []
        self._client: Any = None

    def results(self, number: int) -> str:
        """A cell that fails keeps its earlier results, with a line that says so."""
        html, why = self.deck.results[number], self.failures.get(number)
        if not why or "lecture-problem" in html:
            return html
        return html + markup.problem(f"{why}{' (These are saved results.)' * bool(html)}")

    def failures_that_matter(self) -> dict[int, str]:
        """All but those of exercises, which are left unsolved."""
        cells, failed = self.deck.notebook.cells, self.failures.items()
        return {
            number: f"Cell {number + 1} failed. {why}"
            for number, why in failed
            if "exercise" not in cells[number].metadata.get("tags", [])
        }

    async def look_at_kernel(self) -> None:
        """Offer nothing from a dead kernel, which a cell that is running is slow to notice."""
        if self.live and not await self._client.km.is_alive():
            self.live, self.ready = [], False

    async def frame(self, name: str, request: Mapping[str, Any]) -> Any:
        """What the stage answers, or None if it cannot."""
        self._asked_at = time.monotonic()
        with suppress(DeadKernelError, ValueError):
            async with self._turn:
                return await self._ask("frame", name, request) if name in self.live else None
        return None

    async def run(self, *, until: Literal["ready", "recorded", "cancelled"] = "cancelled") -> None:
        """Run every cell, record every explorer, and then wait for requests."""
        while True:
            with suppress(DeadKernelError):
                async with self._kernel() as manager:
                    await self._run_cells()
                    if until != "ready":
                        await self._record()
                    if until != "cancelled":
                        return
                    while await manager.is_alive():
                        await asyncio.sleep(0.2)
            if (
                task := asyncio.current_task()
            ) and task.cancelling():  # which nbclient reports as a death
                raise asyncio.CancelledError
            self._deaths.append(self._doing)
            self._say("The kernel died. Starting another.")

    async def in_brief(self) -> dict[int, Any]:
        """Run every cell. A cell's number → a short recording of its explorer."""
        async with self._kernel():
            await self._run_cells()
            return {
                number: {
                    "route": json.loads(unescape(found[2])),
                    "frames": await self._ask("in_brief", found[1]),
                }
                for number, html in self.deck.results.items()
                if (found := re.search(f'{EXPLORER.pattern} data-route="(.*?)"', html))
            }

    @asynccontextmanager
    async def _kernel(self) -> AsyncIterator[Any]:
        manager, self._doing = own_kernel(), ""
        client = NotebookClient(
            new_notebook(cells=[new_code_cell()]), km=manager, allow_errors=True, timeout=None
        )
        try:
            folder = str(self.deck.path.parent)
            await client.async_start_new_kernel(cwd=folder, env=os.environ | NO_PROGRESS)
            await client.async_start_new_kernel_client()
            self._client = client
            yield manager
        finally:
            self.live, self.ready = [], False
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)
            if client.kc:
                client.kc.stop_channels()

    async def _run_cells(self) -> None:
        for number, key in self.deck.keys.items():
            self._doing, before = number, self.results(number)
            self.failures.pop(number, None)
            if self._deaths.count(number) >= _MOST_DEATHS:
                self._fail(number, "This cell is left out, since it kills the kernel.")
            else:
                steps = [step.actions for step in self.deck.steps.get(number, [])]
                async with self._turn:
                    await self._ask("before_cell", self.deck.library + key, steps)
                    outputs = await self._execute(copy.deepcopy(self.deck.notebook.cells[number]))
                if error := next((o for o in outputs if o.output_type == "error"), None):
                    self._fail(number, f"{error.ename}: {error.evalue}")
                else:
                    self.deck.keep(number, markup.results(outputs, self.deck.path.parent))
                    self.live += EXPLORER.findall(self.deck.results[number])
            if self.results(number) != before:
                self.changed.append(number)
        self.ready = True
        self.deck.tidy()

    def _fail(self, number: int, why: str) -> None:
        self.failures[number] = why
        if words := self.failures_that_matter().get(number):
            self._say(words)

    async def _record(self) -> None:
        done = self.deck.recordings()
        left = [n for n in self.live if n not in done and self._deaths.count(n) < _MOST_DEATHS]
        if left:
            self._say(f"Every explorer is live. Recording {len(left)} of them, for next time too.")
        while left:
            if time.monotonic() - self._asked_at < _QUIET_SECONDS:
                await asyncio.sleep(0.2)
                continue
            self._doing = name = next((name for name in self.wanted if name in left), left[0])
            folder = str(self.deck.folder / "recordings" / name)
            try:
                async with self._turn:
                    finished = await self._ask("record", name, folder)
            except ValueError as error:
                self._say(f"An explorer was not recorded. {error}")
                finished = True
            if finished:
                left.remove(name)
        self._doing = ""
        self._say("Ready.")

    async def _ask(self, method: str, *arguments: Any) -> Any:
        cell = new_code_cell(_SERVE.format(json.dumps([method, arguments])))
        timer = asyncio.get_running_loop().call_later(_LONGEST_REQUEST, self._kill)
        try:
            outputs = await self._execute(cell, store_history=False)
        finally:
            timer.cancel()
        *_, last = (output for output in outputs if output.output_type != "stream")
        if last.output_type == "error":
            raise ValueError(f"{last.ename}: {last.evalue}")
        return json.loads(last.data["text/plain"])

    async def _execute(self, cell: Any, *, store_history: bool = True) -> list[Any]:
        cell.metadata, cell.outputs = {}, []
        self._client.nb.cells[0] = cell
        self._client.reset_execution_trackers()
        await self._client.async_execute_cell(cell, 0, store_history=store_history)
        return _joined(cell.outputs)

    def _kill(self) -> None:
        self._client.km.provisioner.process.kill()


def _joined(outputs: list[Any]) -> list[Any]:
    """Printed text comes in as many pieces as it pleases."""
    joined: list[Any] = []
    for output in outputs:
        if output.get("name") == "stdout" and joined and joined[-1].get("name") == "stdout":
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
