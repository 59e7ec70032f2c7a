"""``lecture lab``."""

from collections import Counter
from pathlib import Path

import click


@click.command("lab", context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, metavar="[DIR] [JUPYTERLAB OPTIONS]")
@click.option("--copy-only", is_flag=True, help="Copy the lessons without opening JupyterLab.")
@click.option(
    "--from",
    "handout",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A teacher's folder. Its lessons and other files are copied too.",
)
def command(arguments: tuple[str, ...], copy_only: bool, handout: Path | None) -> None:
    """Copy the lessons and assignments to DIR (by default, work) and open them in JupyterLab.

    A copy that you have edited or run is never replaced. Corpora that are missing are fetched in
    the background. Options such as --port=8890 go to JupyterLab.
    """
    from lecture_lib._storage import as_path
    from lecture_lib.course.copies import copy_lessons
    from lecture_lib.course.servers import open_lab

    named = bool(arguments) and not arguments[0].startswith("-")
    folder, options = as_path(arguments[0] if named else "work"), arguments[named:]
    if options and (copy_only or not options[0].startswith("-")):
        raise click.UsageError(f"Got the unexpected argument {options[0]!r}.")
    own = copy_lessons(folder, source=handout, pattern="**/*") if handout else {}
    outcomes = copy_lessons(folder, pattern="**/*.ipynb", skip=own) | own
    for name, outcome in outcomes.items():
        if outcome == "kept":
            click.echo(f"Kept your {name}. To get its newer version too, rename yours.")
        elif outcome == "repaired":
            click.echo(f"{name} was empty or damaged, so you have a new copy.")
    counts = ", ".join(f"{count} {name}" for name, count in Counter(outcomes.values()).items())
    click.echo(f"Lessons in {folder}: {counts}.")
    if not copy_only:
        _get_data()
        open_lab(folder, options)


def _get_data() -> None:
    """Wait for the first lesson's corpus alone."""
    from lecture_lib.datasets.download import background, cache
    from lecture_lib.datasets.download.sources import DataUnavailableError

    try:
        if "shakespeare" in cache.absent():
            cache.fetch("shakespeare")
    except DataUnavailableError as error:
        click.echo(f"Going on without the data. {error}", err=True)
    except KeyboardInterrupt:
        click.echo("Going on without the data. Each lesson fetches what it needs.", err=True)
    else:
        if background.start():
            click.echo("The other corpora are being fetched in the background.")
