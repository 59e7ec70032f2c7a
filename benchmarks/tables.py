"""Results as Markdown, and their place in the documentation."""

import os
import platform
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Table:
    """Rows of cells, with sentences to go underneath."""

    header: Sequence[str]
    rows: list[Sequence[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def markdown(self) -> str:
        rows = [self.header, ["---"] * len(self.header), *self.rows]
        grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return "\n\n".join([grid, *self.notes])


def figures(number: float) -> str:
    """Three significant figures, never with an exponent."""
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:.9f}".rstrip("0").rstrip(".")


def duration(seconds: float) -> str:
    """Seconds, milliseconds or microseconds, whichever reads best."""
    size, unit = (1, "s") if seconds >= 1 else (1e-3, "ms") if seconds >= 1e-3 else (1e-6, "µs")
    return f"{figures(seconds / size)} {unit}"


def megabytes(size: float) -> str:
    return f"{figures(size / 1e6)} MB"


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def hardware(*, cpu: bool, threads: str | None = None) -> str:
    """What the figures were measured on, and with which clock. ``threads`` overrules our own."""
    import numpy as np
    import psutil
    from threadpoolctl import threadpool_info

    about = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", about.read_text()) if about.exists() else None
    pools = [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]
    return (
        f"*{'Process' if cpu else 'Wall-clock'} time on {platform.system()}, "
        f"{named[1] if named else platform.machine()}, {cores()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB; Python {platform.python_version()}, "
        f"NumPy {np.__version__}; BLAS threads: {threads or max(pools, default='unknown')}.*"
    )


def cores() -> int:
    """How many cores this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def with_table(page: str, group: str, table: str) -> str:
    """The page, with ``table`` in place of whatever stood between the group's two markers."""
    start, end = f"<!-- {group}: start -->", f"<!-- {group}: end -->"
    before, _, rest = page.partition(start)
    _, found, after = rest.partition(end)
    if not found:
        raise ValueError(f"The page needs the line {start} and, after it, {end}.")
    return f"{before}{start}\n\n{table}\n\n{end}{after}"
