"""The command: ``python -m benchmarks [ROW or GROUP...]``."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks import explorers, hub, lessons, peers, scaling, slides
from benchmarks.races import DisagreementError
from benchmarks.tables import Table, hardware, with_table
from benchmarks.timing import Stopwatch, busy_process
from lecture_lib import explore

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"


class Group(NamedTuple):
    """One table: the names of its rows, and what measures any of them."""

    rows: Collection[str]
    measure: Callable[[Iterable[str], Stopwatch], Table]


GROUPS = {
    "peers": Group(peers.ROWS, peers.side_by_side),
    "explorers": Group(explore.catalogue(), explorers.updates),
    "scaling": Group(scaling.ROWS, scaling.tenfold),
    "lessons": Group(lessons.LESSONS, lessons.run_through),
    "slides": Group(slides.LECTURES, slides.waits),
    "hub": Group(hub.CLASSES, hub.at_once),
}
_LISTING = "\n\n".join(f"{name}: {', '.join(group.rows)}" for name, group in GROUPS.items())


@click.command(epilog=_LISTING)
@click.argument("names", metavar="[ROW or GROUP]...", nargs=-1)
@click.option("--cpu", is_flag=True, help="Use process time, which suits a busy machine.")
@click.option("--busy", is_flag=True, help="Keep one core busy, as a second notebook would.")
@click.option("--write", is_flag=True, help="Put the table of peers, or of hub, in the manual.")
def main(names: Sequence[str], cpu: bool, busy: bool, write: bool) -> None:
    """Time the library and print Markdown tables: by default, that of the peers."""
    if write and (busy or set(names) - {"peers", "hub"}):
        raise click.UsageError("--write records all of peers, or of hub, on a quiet machine.")
    for name, rows in choose(names or ["peers"]).items():
        try:
            with busy_process() if busy else nullcontext():
                table = GROUPS[name].measure(_announced(name, rows), Stopwatch(cpu))
        except DisagreementError as error:
            raise click.ClickException(str(error)) from error
        threads = os.environ.get("OPENBLAS_NUM_THREADS", "1") if name == "lessons" else None
        threads = "1" if name == "hub" else threads
        text = f"{table.markdown()}\n\n{hardware(cpu=cpu, threads=threads)}"
        click.echo(f"## {name}\n\n{text}\n")
        if write:
            file = PAGE.with_name("hub.md") if name == "hub" else PAGE
            page = with_table(file.read_text(encoding="utf-8"), name, text)
            file.write_text(page, encoding="utf-8", newline="\n")


def choose(names: Iterable[str]) -> dict[str, list[str]]:
    """The rows asked for, by group."""
    known = [(group, row) for group in GROUPS for row in GROUPS[group].rows]
    chosen: dict[str, list[str]] = {}
    for name in names:
        found = [(group, row) for group, row in known if name in (group, row)]
        if not found:
            raise click.UsageError(f"{name!r} is not a row or a group. --help lists them.")
        for group, row in found:
            if row not in chosen.setdefault(group, []):
                chosen[group].append(row)
    return chosen


def _announced(group: str, rows: Iterable[str]) -> Iterator[str]:
    for row in rows:
        click.echo(f"Timing {group}/{row}", err=True)
        yield row


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
