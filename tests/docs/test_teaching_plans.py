"""The lecture plans send an instructor only to slides and buttons that exist."""

import ast
import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
SECTIONS = {part.partition("\n")[0]: part for part in PAGE.split("\n## ")}


def rows(section):
    lines = [line for line in section.splitlines() if re.match(r"\| \d", line)]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


PLANS = [rows(part) for title, part in SECTIONS.items() if title.startswith("Lecture")]
MOMENTS = [row[1:4] for plan in PLANS for row in plan]


def cells_of(lesson):
    (path,) = (ROOT / "notebooks").glob(f"{lesson}_*.ipynb")
    cells = json.loads(path.read_bytes())["cells"]
    return [("".join(cell["source"]), cell["metadata"]) for cell in cells]


def slides_of(place):
    """The source of each cell that the slides show in a section, such as "05 §3"."""
    lesson, wanted = place.split(" §")
    section, shown = None, []
    for source, metadata in cells_of(lesson):
        if heading := re.search(r"^## (\w+)", source, re.MULTILINE):
            section = heading[1]
        if section == wanted and metadata["slideshow"]["slide_type"] != "skip":
            shown.append(source)
    return shown


def labels_of(explorer):
    """The keys of the dicts in an explorer's function and in its module's constants."""
    for path in (ROOT / "lecture_lib" / "explore").glob("*.py"):
        if f"\ndef {explorer}(" in (source := path.read_text(encoding="utf-8")):
            parts = [n for n in ast.parse(source).body if getattr(n, "name", explorer) == explorer]
            dicts = [n for part in parts for n in ast.walk(part) if isinstance(n, ast.Dict)]
            return {key.value for d in dicts for key in d.keys if isinstance(key, ast.Constant)}
    return set()


def test_two_plans_each_fill_ninety_minutes_with_no_gap():
    assert len(PLANS) == 2
    for plan in PLANS:
        spans = [[int(minute) for minute in row[0].split("–")] for row in plan]
        assert (spans[0][0], spans[-1][1]) == (0, 90)
        assert all(a[0] < a[1] == b[0] < b[1] for a, b in pairwise(spans))


@pytest.mark.parametrize(("place", "demo", "press"), MOMENTS, ids=[m[0] for m in MOMENTS])
def test_each_demo_is_on_the_slides_and_has_the_presets_named(place, demo, press):
    slides, presets = slides_of(place), set(re.findall(r"\*([^*]+)\*", press))
    assert slides
    assert bool(presets) == demo.startswith("`")
    if presets:
        explorer = demo.strip("`")
        assert any(f"explore.{explorer}(" in source for source in slides)
        assert presets - {"Reset"} <= labels_of(explorer)


def test_every_lesson_with_an_often_said_box_is_in_the_table():
    table = rows(SECTIONS["Often said, more exactly"])
    listed = {lesson for row in table for lesson in row[0].split(", ")}
    lessons = [path.name[:2] for path in (ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb")]
    assert listed == {n for n in lessons if any("Often said" in text for text, _ in cells_of(n))}
