"""``lecture present``."""

import click


@click.command("present", context_settings={"ignore_unknown_options": True})
@click.argument("notebook")
@click.argument("options", nargs=-1, metavar="[VOILA OPTIONS]")
def command(notebook: str, options: tuple[str, ...]) -> None:
    """Show NOTEBOOK, a path or a lesson's number, as slides with live explorers.

    Arrow keys step. Page Up and Page Down step even from inside a control, and Esc leaves one.
    Options such as --port=8890 or --theme=dark go to Voilà.
    """
    from lecture_lib.course.notebook_files import find_notebook, read_notebook
    from lecture_lib.course.servers import open_slides

    if options and not options[0].startswith("-"):
        raise click.UsageError(f"Present one notebook at a time; got {options[0]!r} as well.")
    path = find_notebook(notebook)
    read_notebook(path)
    open_slides(path, options)
