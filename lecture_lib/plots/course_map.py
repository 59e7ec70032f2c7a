"""The course as a map, with a line for each part and a stop for each lesson."""

import itertools
import json
import re
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.plots import palette

# Each part under the number of its first lesson. All else is read from the lessons' openings.
_PARTS = {
    1: "Classifying text",
    5: "Evaluating",
    8: "Many classes",
    12: "Language models",
    15: "Neural networks",
    19: "In practice",
    22: "The road to today",
}
_COLOURS = (palette.MODEL, palette.THIRD, palette.FOURTH, palette.RIVAL)
_OPENING = re.compile(r"# \d+ · (.+?)\n.*?\*\*(.+?)\*\*.*?(\d+) minutes", re.DOTALL)

# Only such styles as Jupyter keeps in a notebook that it does not trust.
_PART = Markup(
    '<div style="display:inline-block;vertical-align:top;width:290px;max-width:100%;'
    'margin:0 12px 10px 0;font-size:14px;line-height:1.3;text-align:left">'
    '<div style="font-size:16px;font-weight:bold;margin-bottom:6px">{}</div>'
    '<div style="margin-left:13px;border-left:4px solid {}">{}</div></div>'
)
_STOP = Markup(
    '<div style="padding-bottom:7px"><a href="{file}" style="text-decoration:none">'
    '<span style="float:left;margin-left:-17px;width:30px;line-height:30px;border-radius:15px;'
    'text-align:center;font-weight:bold;color:#000000;background-color:{colour}">{number}</span>'
    '<span style="display:block;margin-left:22px;font-weight:bold">{title}</span></a>'
    '<div style="margin-left:22px;font-size:13px">{question} '
    '<i style="white-space:nowrap">{minutes} min</i></div></div>'
)


@dataclass(frozen=True, repr=False)
class CourseMap:
    """HTML that shows itself in a notebook."""

    html: str

    def __repr__(self) -> str:
        return "<Map of the course>"

    def _repr_html_(self) -> str:
        return self.html


def course_map() -> CourseMap:
    """Each lesson's title, question and time, linked from a notebook in the lessons' folder."""
    lessons = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
    parts = itertools.groupby(lessons, lambda path: sum(n <= int(path.name[:2]) for n in _PARTS))
    lines = []
    for number, paths in parts:
        if number:  # lesson 00 holds the map
            name, colour = [*_PARTS.values()][number - 1], _COLOURS[(number - 1) % len(_COLOURS)]
            stops = Markup().join(_stop(path, colour) for path in paths)
            lines.append(_PART.format(f"{number}. {name}", colour, stops))
    return CourseMap(f"<div>{''.join(lines)}</div>")


def _stop(path: Path, colour: str) -> Markup:
    opening = "".join(json.loads(path.read_text(encoding="utf-8"))["cells"][0]["source"])
    if not (found := _OPENING.match(opening)):
        raise ValueError(
            f"{path.name} must open with its title, a question in bold and its minutes."
        )
    title, question, minutes = found.groups()
    question = re.sub(r"[*`$]", "", question)
    return _STOP.format(
        file=path.name,
        number=path.name[:2],
        title=title,
        question=question,
        minutes=minutes,
        colour=colour,
    )
