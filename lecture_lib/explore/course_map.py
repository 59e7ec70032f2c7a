"""The course as a map, with a line for each part and a stop for each lesson."""

import itertools
import json
import re
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from lecture_lib._passes import passed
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
_BESIDE = (
    ("primer.ipynb", "∂", "Primer", "Arrays, logarithms and derivatives."),
    ("practice.ipynb", "=", "Practice by hand", "The worked examples, with fresh numbers."),
)
_COLOURS = (palette.MODEL, palette.THIRD, palette.FOURTH, palette.RIVAL)
_OPENING = re.compile(r"# \d+ · (.+?)\n.*?\*\*(.+?)\*\*.*?(\d+) minutes", re.DOTALL)
_CHECK = re.compile(r'^[^#\n]*\bexercises\.check\(\s*"([^"]+)"', re.MULTILINE)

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
    '<div style="margin-left:22px;font-size:13px">{about}</div></div>'
)
_ABOUT = Markup('{} <i style="white-space:nowrap">{} min</i>')
_TO_DO = Markup('<span style="display:inline-block;padding:0 3px;color:#808080">○ {}</span>')
_PASSED = Markup(
    '<span style="display:inline-block;padding:0 3px;border-radius:3px;font-weight:bold;'
    'background-color:rgba(0,158,115,0.3)">✓ {}</span>'
)
_TOTALS = Markup(
    '<div style="font-size:14px;margin-bottom:10px;text-align:left">✓ Passed: {}.</div>'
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
    """Each lesson and assignment, with a tick for each of its exercises that you have passed.

    The links lead from a notebook in the lessons' folder.
    """
    done = passed()
    lessons = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
    assignments = sorted(NOTEBOOKS.glob("assignments/[0-9]*.ipynb"))
    parts = itertools.groupby(lessons, lambda path: sum(n <= int(path.name[:2]) for n in _PARTS))
    lines = []
    for number, paths in parts:
        if number:  # lesson 00 holds the map
            name, colour = [*_PARTS.values()][number - 1], _COLOURS[(number - 1) % len(_COLOURS)]
            stops = Markup().join(_lesson(path, colour, done) for path in paths)
            lines.append(_PART.format(f"{number}. {name}", colour, stops))
    if assignments:
        stops = Markup().join(_assignment(path, palette.RIVAL, done) for path in assignments)
        lines.append(_PART.format("Assignments", palette.RIVAL, stops))
    stops = Markup().join(
        _STOP.format(file=file, colour=palette.MODEL, number=sign, title=title, about=about)
        for file, sign, title, about in _BESIDE
    )
    lines.append(_PART.format("At any time", palette.MODEL, stops))
    totals = [_total(lessons, "exercises", done), _total(assignments, "assignment steps", done)]
    return CourseMap(
        f"<div>{_TOTALS.format(' and '.join(filter(None, totals)))}{''.join(lines)}</div>"
    )


def _lesson(path: Path, colour: str, done: set[str]) -> Markup:
    opening, names = _read(path)
    if not (found := _OPENING.match(opening)):
        raise ValueError(
            f"{path.name} must open with its title, a question in bold and its minutes."
        )
    title, question, minutes = found.groups()
    about = _ABOUT.format(re.sub(r"[*`$]", "", question), minutes) + _ticks(names, done)
    return _STOP.format(
        file=path.name, colour=colour, number=path.name[:2], title=title, about=about
    )


def _assignment(path: Path, colour: str, done: set[str]) -> Markup:
    opening, names = _read(path)
    return _STOP.format(
        file=f"assignments/{path.name}",
        colour=colour,
        number=path.name.partition("_")[0],
        title=opening.partition("\n")[0].rpartition("·")[2].strip("# "),
        about=_ticks(names, done),
    )


def _ticks(names: list[str], done: set[str]) -> Markup:
    marks = ((_PASSED if name in done else _TO_DO).format(name) for name in names)
    return Markup('<div style="font-size:12px">{}</div>').format(Markup(" ").join(marks))


def _total(paths: list[Path], things: str, done: set[str]) -> str:
    names = {name for path in paths for name in _read(path)[1]}
    return f"{len(names & done)} of {len(names)} {things}" if names else ""


def _read(path: Path) -> tuple[str, list[str]]:
    """A notebook's first cell, and the exercises that it checks."""
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return "".join(cells[0]["source"]), list(dict.fromkeys(_CHECK.findall(code)))
