"""``lecture practice``."""

import click

from lecture_lib import practice
from lecture_lib.practice.sheets import MOST_VERSIONS


@click.command("practice", epilog=f"The kinds: {', '.join(practice.kinds())}.")
@click.argument("file", default="practice.html")
@click.option(
    "--kind", multiple=True, help="A kind of problem. Repeat it, or use commas, for more."
)
@click.option("--lecture", metavar="A|B", help="The kinds that this lecture covers.")
@click.option("--seed", type=click.IntRange(0), default=1, help="Another seed gives other numbers.")
@click.option(
    "--versions",
    type=click.IntRange(1, MOST_VERSIONS),
    default=1,
    help="How many versions, each with its own numbers.",
)
def command(
    file: str, kind: tuple[str, ...], lecture: str | None, seed: int, versions: int
) -> None:
    """Write a sheet of problems to FILE (by default, practice.html), and its key beside it.

    It has one problem of every kind, unless you choose. Print both from a browser.
    """
    named = [name for listed in kind for name in listed.split(",") if name.strip()]
    chosen = named if kind and lecture is None else practice.kinds(lecture) + named
    sheet, key = practice.write_sheet(file, chosen, seed=seed, versions=versions)
    click.echo(f"Wrote the sheet {sheet} and its key {key}. Print them from a browser.")
