"""The written answers of a class, gathered on one page for a person to mark."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from lecture_lib.course.grading.hand_ins import Cell, HandIn
from lecture_lib.files.reports import Report

_ANSWER = re.compile(r"answer-\d+")
_LONGEST = 20_000


@dataclass(frozen=True)
class Question:
    """A cell that asks and gives the rubric, the cell for the answer, and the notebook's others."""

    asking: Cell
    blank: Cell
    others: tuple[Cell, ...]

    @property
    def title(self) -> str:
        return _opening(self.asking).lstrip("# ")

    def answer_in(self, cells: Sequence[Cell]) -> str:
        """All that was typed from the question down to the next cell that was handed out."""
        tags = set(filter(_ANSWER.fullmatch, self.blank.tags))
        chosen: set[int] = set()
        for place, cell in enumerate(cells):
            if (
                tags & set(cell.tags)
                or cell.id == self.blank.id != ""
                or _is_copy(cell, self.asking)
            ):
                below = takewhile(self._is_new, cells[place + 1 :])
                chosen.update(range(place, place + 1 + len(list(below))))
        handed_out = {line.strip() for line in self.asking.source.splitlines()} - {""}
        typed = "\n\n".join(cells[place].source for place in sorted(chosen))
        lines = typed.replace(self.blank.source, "").splitlines()
        kept = "\n".join(line for line in lines if line.strip() not in handed_out)
        return re.sub(r"\n{3,}", "\n\n", kept).strip()

    def _is_new(self, cell: Cell) -> bool:
        if any(map(_ANSWER.fullmatch, set(cell.tags) - set(self.blank.tags))):
            return False
        return not any(_is_copy(cell, other) for other in self.others)


def questions_in(cells: Sequence[Cell]) -> list[Question]:
    """A cell tagged ``answer-1``, ``answer-2`` and so on is for the question just above it."""
    pairs = [pair for pair in pairwise(cells) if any(map(_ANSWER.fullmatch, pair[1].tags))]
    given = [cell for cell in cells if not any(map(_ANSWER.fullmatch, cell.tags))]
    return [
        Question(asking, blank, tuple(cell for cell in given if cell is not asking))
        for asking, blank in pairs
    ]


def written_page(title: str, questions: Sequence[Question], hand_ins: Sequence[HandIn]) -> str:
    """Each question with its rubric, then every student's answer to it, as plain text."""
    sections: dict[str, list[str]] = {}
    for number, question in enumerate(questions, start=1):
        answers = [(one, "" if one.problem else question.answer_in(one.cells)) for one in hand_ins]
        blank = sum(not answer for _, answer in answers)
        asked = question.asking.source.strip().partition("\n")[2].strip()
        asked = re.sub(r"^\*(Rubric.*)\*$", r"\1", asked, flags=re.MULTILINE)
        sections[question.title] = [asked, f"Blank: {blank} of {len(answers)}."]
        for one, answer in answers:
            shown = answer or _in_place_of_an_answer(one, questions)
            rest = "\n(The rest is in the notebook.)" * (len(shown) > _LONGEST)
            sections.setdefault(f"{number} · {one.file}", []).append(shown[:_LONGEST] + rest)
    return Report(f"Written answers to {title}", sections).html()


def _in_place_of_an_answer(hand_in: HandIn, questions: Sequence[Question]) -> str:
    """Some students write their answers at the end, and those must not be taken for blanks."""
    if hand_in.problem:
        return f"({hand_in.problem})"
    given = (cell for one in questions for cell in (one.asking, one.blank, *one.others))
    placed = [*(cell.source for cell in given), *(q.answer_in(hand_in.cells) for q in questions)]
    known = {line.strip() for text in placed for line in text.splitlines()}
    lines = (
        line for cell in hand_in.cells if not cell.is_code for line in cell.source.splitlines()
    )
    added = "\n".join(line for line in lines if line.strip() not in known)
    return f"(Left blank, but elsewhere they wrote:)\n{added}" if added else "(Left blank.)"


def _is_copy(cell: Cell, given: Cell) -> bool:
    """Some editors change every cell's id, and some students change a cell's text."""
    return bool(given.id and cell.id == given.id) or _opening(cell) == _opening(given) != ""


def _opening(cell: Cell) -> str:
    return cell.source.strip().partition("\n")[0].strip()
