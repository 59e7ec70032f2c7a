"""News stories with the names of people, organisations and places marked."""

from pathlib import Path

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.parts_of_speech import split_by_document
from lecture_lib.datasets.person_names import parse as parse_stories
from lecture_lib.datasets.splits import Splits


def named_entities() -> Splits:
    """The sentences of ``person_names``, with ``"ORGANIZATION"`` and ``"LOCATION"`` tagged too."""
    return split_by_document(load("ieer_entities"), validation=0.15)


def parse(folder: Path) -> Record:
    """Read the stories with all three kinds of name."""
    return parse_stories(folder, kinds=("PERSON", "ORGANIZATION", "LOCATION"))
