"""``lecture refresh``."""

from pathlib import Path

import click

from lecture_lib._shipped_files import LECTURES, NOTEBOOKS


@click.command("refresh")
@click.argument("notebooks", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--everything", is_flag=True, help="Also renew the outputs that nbval ignores.")
def command(notebooks: tuple[Path, ...], everything: bool) -> None:
    """For authors: re-run NOTEBOOKS (by default, all) in place and normalise them for commit."""
    from lecture_lib.course.refresh import refresh
    from lecture_lib.course.slides.deck import Deck
    from lecture_lib.course.slides.export import record_first_run

    for path in notebooks or sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("[!.]*/*.ipynb")]):
        changed = refresh(path, everything=everything)
        if path.resolve().parent == LECTURES.resolve():
            record_first_run(Deck(path))
        click.echo(f"{path.name}: {'updated' if changed else 'unchanged'}")
