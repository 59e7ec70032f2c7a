"""The example files that come with the course."""

from pathlib import Path

from lecture_lib._checks import check_choice
from lecture_lib._shipped_files import DATA


def example_path(name: str) -> Path:
    """Where an example file is, wherever the course was installed. All are model-written.

    >>> example_path("help_desk.csv").is_file()
    True
    """
    folder = DATA / "examples"
    names = sorted(path.name for path in folder.iterdir() if path.suffix != ".md")
    check_choice(name, "The example", names)
    return folder / name
