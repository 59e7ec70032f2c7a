"""Cutting a notebook into slides.

A slide that has notes was written as one, and stays as it is. Other cells are a lesson's: they are
cut where they would not fit, and each piece keeps its heading, its question and its figure.
"""

import base64
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from PIL import Image

from lecture_lib.course.slides.markup import MARKDOWN

_ROOM = 680  # pixels under the title, which is a little more than there is: a slide can shrink
_LETTERS_A_LINE = 100
_HEADING = re.compile(r"\A {0,3}(#{1,6}) ")
_QUESTION = re.compile(r"\*\*Predict\b.*", re.DOTALL)


@dataclass(frozen=True)
class Piece:
    """A block of a Markdown cell, or, with no ``words``, a code cell and what it shows."""

    cell: int
    words: str = ""
    height: float = 0
    code: bool = False
    figure: bool = False
    fragment: bool = False
    repeated: bool = False


@dataclass
class Slide:
    """``title`` and ``notes`` are Markdown."""

    title: str = ""
    pieces: list[Piece] = field(default_factory=list)
    notes: str = ""
    optional: bool = False


def kind_of(cell: Any) -> str:
    """A cell's slide type."""
    if {"setup", "exercise"} & _tags(cell) or cell.cell_type == "raw":
        return "skip"
    return str(cell.metadata.get("slideshow", {}).get("slide_type") or "-")


def slides_of(cells: Sequence[Any]) -> list[Slide]:
    """Only saved outputs are measured, so a slide's number does not depend on what has run."""
    slides: list[Slide] = []
    for group in _groups(cells):
        if group.notes:
            slides.append(group)
        else:
            slides += _cut(group, slides[-1] if slides else Slide(), cells)
    return slides


def _groups(cells: Sequence[Any]) -> list[Slide]:
    groups: list[Slide] = []
    for number, cell in enumerate(cells):
        kind = kind_of(cell)
        if kind == "notes" and cell.cell_type == "markdown" and groups:
            groups[-1].notes = f"{groups[-1].notes}\n\n{cell.source}".strip()
        if kind in ("skip", "notes"):
            continue
        for place, piece in enumerate(_pieces(number, cell)):
            level = len(found[1]) if (found := _HEADING.match(piece.words)) else 7
            if not groups or level <= 2 or (place == 0 and kind.endswith("slide")):
                groups.append(Slide(optional="optional" in _tags(cell)))
            if level < 7 and not (groups[-1].title or groups[-1].pieces):
                groups[-1].title = piece.words
            else:
                groups[-1].pieces.append(replace(piece, fragment=kind == "fragment"))
    return groups


def _cut(group: Slide, before: Slide, cells: Sequence[Any]) -> Iterator[Slide]:
    slide = replace(group, title=group.title or re.sub("^# ", "## ", before.title), pieces=[])
    for place, piece in enumerate(group.pieces):
        last = slide.pieces[-1] if slide.pieces else None
        is_remark = bool(last and piece.words and piece.height < 130)
        is_result = bool(last and last.words and not piece.words and _height(slide) < 200)
        if last and _height(slide) + piece.height > _ROOM and not (is_remark or is_result):
            leads_in = not piece.words and len(slide.pieces) > 1 and _is_plain(last)
            taken = [slide.pieces.pop()] if leads_in else []
            yield slide
            before, slide = slide, replace(slide, pieces=taken)
        if not slide.pieces and not (place == 0 and group.title):
            slide.pieces += _lead(piece, before, cells, remark=place > 0)
            piece = replace(piece, fragment=False)
        slide.pieces.append(piece)
    yield slide


def _is_plain(piece: Piece) -> bool:
    return bool(piece.words) and not piece.fragment and not piece.words.startswith("<details")


def _lead(piece: Piece, before: Slide, cells: Sequence[Any], *, remark: bool) -> list[Piece]:
    """What a slide that starts with ``piece`` repeats from the one before."""
    if "explorer" in _tags(cells[piece.cell]):
        asked = [(p, _QUESTION.search(p.words)) for p in before.pieces]
        return [replace(p, words=q[0], height=70, fragment=False) for p, q in asked if q][-1:]
    if piece.words.startswith("<details") or (remark and piece.words):
        figures = [p for p in before.pieces if p.figure and not p.repeated]
        small = {"code": False, "fragment": False, "repeated": True, "height": 400}
        return [replace(p, **small) for p in figures[-1:]]  # type: ignore[arg-type]
    return []


def _pieces(number: int, cell: Any) -> Iterator[Piece]:
    if cell.cell_type == "markdown":
        yield from (Piece(number, block, _height_of_words(block)) for block in _blocks(cell.source))
    elif cell.source.strip():
        pictures = [o for o in cell.outputs if "image/png" in o.get("data", {})]
        only_draws = pictures and "plots." in cell.source and "def " not in cell.source
        code = not (only_draws or {"explorer", "hide-input"} & _tags(cell))
        height = sum(map(_height_of_output, cell.outputs)) if cell.execution_count else 300
        height += code * (40 + 26 * cell.source.count("\n"))
        yield Piece(number, "", height, code, figure=bool(pictures) or "explorer" in _tags(cell))


def _blocks(source: str) -> Iterator[str]:
    """Paragraphs, lists and so on. An HTML element, such as a folded answer, stays whole."""
    lines = source.splitlines()
    starts = sorted({t.map[0] for t in MARKDOWN.parse(source) if t.level == 0 and t.map})
    block = ""
    for start, end in pairwise([*starts, len(lines)]):
        block += "\n".join(lines[start:end]) + "\n"
        opened = len(re.findall(r"<(?:details|div|center|table|figure)\b", block))
        if opened <= len(re.findall(r"</(?:details|div|center|table|figure)>", block)):
            yield block.strip("\n")
            block = ""
    if block:
        yield block


def _height(slide: Slide) -> float:
    return sum(piece.height for piece in slide.pieces)


def _height_of_words(block: str) -> float:
    if block.startswith("$$"):
        return 90 + 45 * block.count(r"\\")
    if "<img" in block or "![" in block:
        return 400
    lines = block.splitlines() if block.startswith(("|", "```")) else re.split(r"\n(?=\W)", block)
    return 16 + sum(35 * (1 + len(line) // _LETTERS_A_LINE) for line in lines)


def _height_of_output(output: Any) -> float:
    data = output.get("data", {})
    if png := data.get("image/png"):
        width, height = Image.open(io.BytesIO(base64.b64decode(png))).size
        return float(height * output.metadata.get("image/png", {}).get("width", 800) / width)
    if html := data.get("text/html"):
        return 200 if "lecture-still" in html else 40 + 38 * int(html.count("<tr"))
    text = data.get("text/markdown") or data.get("text/plain") or output.get("text", "")
    return 16 + 30 * len(text.splitlines())


def _tags(cell: Any) -> set[str]:
    return set(cell.metadata.get("tags", []))
