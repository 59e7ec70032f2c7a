"""``lecture site``."""

from pathlib import Path

import click


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--lesson", multiple=True, help="Record only this one, such as 05 or A. Repeatable.")
@click.option("--stills", is_flag=True, help="Run no lesson, and show explorers as stills.")
def command(folder: Path, lesson: tuple[str, ...], stills: bool) -> None:
    """Build the lessons, lectures, manual and library reference into a static site in DIR.

    Each lesson is run, and its explorers are recorded so that they move with no kernel.
    """
    from lecture_lib._progress import Progress
    from lecture_lib._shipped_files import LECTURES, NOTEBOOKS
    from lecture_lib.course.notebook_files import find_notebook
    from lecture_lib.course.site.build import build_site

    if lesson and stills:
        raise click.UsageError("--stills records no lesson, so it cannot go with --lesson.")
    lessons = [*sorted(NOTEBOOKS.glob("[0-9]*.ipynb")), NOTEBOOKS / "practice.ipynb"]
    lessons += sorted(LECTURES.glob("*.ipynb"))
    recorded = [] if stills else sorted({*map(find_notebook, lesson)}) or lessons
    if others := [path for path in recorded if path.parent not in (NOTEBOOKS, LECTURES)]:
        raise ValueError(f"The site holds the course's own lessons, and {others[0]} is not one.")
    with Progress("Building the site") as bar:

        def report(done: int) -> None:
            bar.update(done, of=len(recorded) + 1, label=f"Recorded {done} of {len(recorded)}")

        notes = build_site(folder, recorded, report)
    for note in notes:
        click.echo(note, err=True)
    click.echo(f"Open {folder / 'index.html'}, or put the folder on any web server.")
    if notes:
        raise click.exceptions.Exit(1)
