"""``lecture grade``."""

import sys
from collections import Counter
from pathlib import Path

import click

_FILE = click.Path(dir_okay=False, path_type=Path)
_COMMONEST = 10


@click.command("grade")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--output", "-o", type=_FILE, help="A new .csv or .xlsx file. [default: print CSV]")
@click.option("--checks", type=_FILE, help="A Python file of your own exercises to score too.")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=300,
    show_default=True,
    help="Seconds allowed for each notebook.",
)
def command(
    paths: tuple[Path, ...], output: Path | None, checks: Path | None, timeout: float
) -> None:
    """Run the notebooks in PATHS (files or folders) and score their exercises.

    This runs students' code with your rights: it can read and change whatever you can. The
    solutions to the built-in exercises ship with the library, so use --checks for homework.
    """
    import pandas as pd

    from lecture_lib._progress import Progress
    from lecture_lib.course.grading import Row, grade, notebooks_in
    from lecture_lib.course.recording import private_exercises
    from lecture_lib.files.spreadsheets import write_table

    notebooks = notebooks_in(paths)
    homework = list(private_exercises(checks)) if checks else []
    rows: list[Row] = []
    if output:  # find out now, and not after an hour, if the file cannot be written
        write_table(pd.DataFrame(columns=list(Row.__annotations__)), output)
    try:
        with Progress(f"Notebooks to grade: {len(notebooks)}") as bar:
            for done, notebook in enumerate(notebooks, start=1):
                rows += grade(notebook, seconds=timeout, checks=checks, homework=homework)
                bar.update(done, of=len(notebooks))
    finally:  # Ctrl-C keeps the rows so far
        table = pd.DataFrame(rows, columns=list(Row.__annotations__))
        write_table(table, output or sys.stdout, overwrite=True)

    click.echo(f"Passed: {sum(row.passed for row in rows)} of {len(rows)}.", err=True)
    mistakes = Counter((row.exercise, row.diagnosis) for row in rows if not row.passed)
    if mistakes:
        click.echo("The commonest mistakes:", err=True)
    for (exercise, diagnosis), count in mistakes.most_common(_COMMONEST):
        click.echo(f"{count:>4}  {exercise or '(whole file)'}: {diagnosis}", err=True)
