"""The lecture decks, each exported to a folder of the site."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from lecture_lib._shipped_files import LECTURES
from lecture_lib.course.slides import export
from lecture_lib.course.slides.deck import Deck


def write_lectures(extra: Path, recorded: Sequence[Path]) -> tuple[str, list[str]]:
    """A Markdown list of links to the decks, and a sentence for each that could not be recorded."""
    links, notes = "", []
    for path in sorted(LECTURES.glob("*.ipynb")):
        deck, address = Deck(path), f"lectures/{path.name[0]}"
        try:
            if path in recorded:
                export.record(deck, lambda _: None)
        except ValueError as error:
            notes.append(f"{error} Its explorers have only their buttons and steps.")
        export.write_folder(deck, extra / address)
        links += (
            f'- <a href="{address}/index.html">Lecture {path.name[0]}</a>: {escape(deck.title)}\n'
        )
    return links, notes
