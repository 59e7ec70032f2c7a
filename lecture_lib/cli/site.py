"""``lecture site``."""

from pathlib import Path

import click


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Build the lessons and the library reference into a static, searchable site in DIR."""
    from lecture_lib._progress import Progress
    from lecture_lib.course.website import build_site

    with Progress("Building the site"):
        build_site(folder)
    click.echo(f"Open {folder / 'index.html'}, or put the folder on any web server.")
