"""``lecture present``."""

from pathlib import Path

import click


@click.command("present")
@click.argument("notebook")
@click.option("--record", is_flag=True, help="Only record the explorers, ahead of a first class.")
@click.option(
    "--export",
    "target",
    type=click.Path(path_type=Path),
    help="Write a .html file or a folder that needs no Python, or a .pdf handout.",
)
@click.option("--theme", type=click.Choice(["light", "dark"], False), default="light")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: the same as last time]")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def command(
    notebook: str, record: bool, target: Path | None, theme: str, port: int | None, no_browser: bool
) -> None:
    """Show NOTEBOOK as slides with live explorers: lecture A or B, a lesson's number, or a path.

    Arrows or a clicker step. S opens the speaker's view, O the overview, and ? lists the keys.
    """
    from lecture_lib.course.notebook_files import find_notebook
    from lecture_lib.course.slides import export, server
    from lecture_lib.course.slides.deck import Deck

    deck = Deck(find_notebook(notebook))
    if target or record:
        click.echo(f"Running {deck.path.name}.")
    if target:
        export.export(deck, target.expanduser(), theme, click.echo)
        click.echo(f"Wrote {target}.")
    elif record:
        export.record(deck, click.echo)
    else:
        server.present(deck, port=port, theme=theme, browser=not no_browser, say=click.echo)
