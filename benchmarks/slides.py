"""How long a class waits for `lecture present`: at the start, and after each kind of failure."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import psutil

from benchmarks.tables import Table, duration
from benchmarks.timing import Stopwatch
from lecture_lib.course.slides.export import BROWSERS

LECTURES = ("A", "B")
_FIRST_EXPLORER = """() => {
    const slide = document.querySelector("[data-explorer]").closest("section");
    Reveal.slide(Reveal.getIndices(slide).h);
}"""


def waits(names: Iterable[str], watch: Stopwatch) -> Table:
    """Each lecture's very first run, in a browser that is already open."""
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, BROWSERS)))
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as b:
        found = {name: dict(_measure(name, b.new_context(), watch)) for name in names}
    first, *_ = columns = found.values()
    return Table(["Wait", *found], [[w, *(duration(one[w]) for one in columns)] for w in first])


def _measure(name: str, context: Any, watch: Stopwatch) -> Iterator[tuple[str, float]]:
    def shown(page: Any, source: str = "") -> float:
        page.locator(f".present [data-from{source}]").wait_for(timeout=120_000)
        return watch.now() - began

    page = context.new_page()
    with tempfile.TemporaryDirectory() as kept, context:
        began = watch.now()
        with _presenting(name, kept) as (server, address):
            page.goto(address)
            page.locator(".reveal.ready").wait_for()
            yield "From the command to the first slide", watch.now() - began
            page.evaluate(_FIRST_EXPLORER)
            yield "to an explorer that moves", shown(page)
            yield "to every explorer live", shown(page, "=kernel")
            began = watch.now()
            page.reload()
            yield "From a reload to that explorer", shown(page)
            page.close()
            page, began = context.new_page(), watch.now()
            page.goto(address)
            yield "From a new tab", shown(page)
            shown(page, "=kernel")
            began = watch.now()
            server.children()[0].kill()
            yield "From the kernel's death", shown(page, "=recording")
        page.close()
        page, began = context.new_page(), watch.now()
        with _presenting(name, kept) as (_, address):
            page.goto(address)
            yield "From the command again, with the tab closed too", shown(page)


@contextmanager
def _presenting(name: str, kept: str) -> Iterator[tuple[psutil.Popen, str]]:
    command = [sys.executable, "-m", "lecture_lib", "present", name, "--no-browser"]
    environment = {**os.environ, "LECTURE_LIB_SLIDES": kept}
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, next(m[0] for line in server.stdout if (m := re.search(r"http\S+", line)))
        finally:
            server.terminate()
