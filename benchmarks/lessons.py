"""Each lesson from top to bottom in a new kernel, with its data already fetched."""

import json
from collections.abc import Iterable
from pathlib import Path

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from benchmarks.tables import Table, duration, megabytes, verdict
from benchmarks.timing import Stopwatch
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.course.kernels import own_kernel
from lecture_lib.course.notebook_files import read_notebook

LESSONS = {path.name[:2]: path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))}

_MOST = {"time": 60, "memory": 2e9, "first explorer": 5}
# On Linux, getrusage would report the parent's peak if that were higher.
_PEAK_BYTES = """
import pathlib, re, sys
if sys.platform == "linux":
    status = pathlib.Path("/proc/self/status").read_text()
    print(1024 * int(re.search(r"VmHWM:\\s*(\\d+)", status)[1]))
elif sys.platform == "win32":
    print(__import__("psutil").Process().memory_info().peak_wset)
else:
    print(__import__("resource").getrusage(0).ru_maxrss)
"""


def run_through(names: Iterable[str], watch: Stopwatch) -> Table:
    """Each lesson's run time, peak memory and time to its first explorer."""
    table = Table(["Lesson", "Run time", "Peak memory", "First explorer", "60 s, 2 GB, 5 s"])
    for name in names:
        seconds, memory, first = measured = _measure(LESSONS[name], watch)
        over = [what for what, value in zip(_MOST, measured, strict=True) if value > _MOST[what]]
        result = f"{verdict(not over)} {', '.join(over)}".strip()
        cells = [duration(seconds), megabytes(memory), duration(first), result]
        table.rows.append([LESSONS[name].stem, *cells])
    return table


def _measure(path: Path, watch: Stopwatch) -> tuple[float, float, float]:
    """Cells added to a copy of the notebook make the kernel report on itself."""
    notebook = read_notebook(path)
    clock = f"print(__import__('time').{'process_time' if watch.cpu else 'perf_counter'}())"
    probes = [new_code_cell(source) for source in (clock, clock, clock, _PEAK_BYTES)]
    cells = notebook.cells
    cut = 1 + ["explorer" in cell.metadata.get("tags", []) for cell in cells].index(True)
    notebook.cells = [probes[0], *cells[:cut], probes[1], *cells[cut:], *probes[2:]]
    client = NotebookClient(notebook, km=own_kernel(), timeout=None, coalesce_streams=True)
    client.execute(cwd=str(path.parent), cleanup_kc=True)
    start, shown, end, peak = (json.loads(probe.outputs[0].text) for probe in probes)
    return end - start, peak, shown - start
