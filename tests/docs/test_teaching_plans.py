"""The teaching page sends an instructor only to explorers and buttons that exist."""

import ast
import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
SECTIONS = {part.partition("\n")[0]: part for part in PAGE.split("\n## ")}


def rows(section):
    lines = [line for line in section.splitlines() if re.match(r"\| \d", line)]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


DEMOS = [
    (row[0], *demo)
    for row in rows(SECTIONS["Ten minutes on a later lesson"])
    for demo in re.findall(r"`(\w+)`([^`]*)", row[2])
]


def sources_of(lesson):
    (path,) = (ROOT / "notebooks").glob(f"{lesson}_*.ipynb")
    return "".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])


def labels_of(explorer):
    """The keys of the dicts in an explorer's function and in its module's constants."""
    for path in (ROOT / "lecture_lib" / "explore").glob("*.py"):
        if f"\ndef {explorer}(" in (source := path.read_text(encoding="utf-8")):
            parts = [n for n in ast.parse(source).body if getattr(n, "name", explorer) == explorer]
            dicts = [n for part in parts for n in ast.walk(part) if isinstance(n, ast.Dict)]
            return {key.value for d in dicts for key in d.keys if isinstance(key, ast.Constant)}
    return set()


@pytest.mark.parametrize(("lesson", "explorer", "words"), DEMOS, ids=[demo[1] for demo in DEMOS])
def test_each_demo_is_in_its_lesson_and_has_the_buttons_named(lesson, explorer, words):
    assert f"explore.{explorer}(" in sources_of(lesson)
    assert set(re.findall(r"\*([^*]+)\*", words)) <= labels_of(explorer)


def test_every_lesson_with_an_often_said_box_is_in_the_table():
    table = rows(SECTIONS["Often said, more exactly"])
    listed = {lesson for row in table for lesson in row[0].split(", ")}
    lessons = [path.name[:2] for path in (ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb")]
    assert listed == {n for n in lessons if "Often said" in sources_of(n)}
