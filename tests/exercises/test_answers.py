r"""Model-written answers, right and wrong, and what the checker must say to each.

``answers/`` has a file for each module of the bank. Each ``def my_NAME`` in it answers the exercise
NAME, and the file's other code is shared. A wrong answer says what is wrong with it, and then a
phrase of its diagnosis, or ``-`` if it gets none. Most are edits of the function above them::

    def my_f(x):                                   a right answer
    def my_f(x):  # fault | phrase                 a wrong one
    # old => new | fault | phrase                  the function above, edited to be wrong
    # old => new && old => new | right             two edits, and it is still right

In an edit, ``\n`` starts a new line.
"""

import ast
import linecache
from pathlib import Path
from typing import NamedTuple

import pytest

from lecture_lib import exercises

pytestmark = pytest.mark.usefixtures("bank_runs_once")

UNNAMED = "-"


class Answer(NamedTuple):
    place: str
    exercise: str
    shared: str
    source: str
    fault: str = "right"
    phrase: str = ""

    def check(self):
        cell, names = f"<{self.place}>", {"__name__": "__main__"}
        linecache.cache[cell] = (len(self.source), None, self.source.splitlines(True), cell)
        exec(self.shared, names)
        exec(compile(self.source, cell, "exec"), names)
        return exercises.check(self.exercise, names[f"my_{self.exercise}"])


def edited(source, edits):
    head, body = source.split("\n", 1)
    for edit in edits.replace("\\n", "\n").split(" && "):
        old, new = edit.split(" =>")
        assert old in body + head, f"{old!r} is not in {head}"
        if old in body:
            body = body.replace(old, new.removeprefix(" "))
        else:
            head = head.replace(old, new.removeprefix(" "))
    return f"{head}\n{body}"


def answers_in(path):
    text = path.read_text(encoding="utf-8")
    lines, nodes = text.splitlines(), ast.parse(text).body
    shared = "\n".join(ast.unparse(n) for n in nodes if getattr(n, "name", "")[:3] != "my_")
    for node, end in zip(nodes, [n.lineno - 1 for n in nodes[1:]] + [len(lines)], strict=True):
        if not getattr(node, "name", "").startswith("my_"):
            continue
        name = node.name.removeprefix("my_")
        head, _, note = lines[node.lineno - 1].partition("  # ")
        source = "\n".join([head, *lines[node.lineno : node.end_lineno], ""])
        notes = note.split(" | ") if note else []
        yield Answer(f"{path.stem}:{node.lineno}", name, shared, source, *notes)
        for number, line in enumerate(lines[node.end_lineno : end], node.end_lineno + 1):
            if line.startswith("# ") and " =>" in line:
                edits, *notes = line[2:].rsplit(" | ", 1 if line.endswith(" | right") else 2)
                yield Answer(f"{path.stem}:{number}", name, shared, edited(source, edits), *notes)


FILES = sorted((Path(__file__).parent / "answers").glob("*.py"))
ANSWERS = [answer for path in FILES for answer in answers_in(path)]
RIGHT = [answer for answer in ANSWERS if answer.fault == "right"]
WRONG = [answer for answer in ANSWERS if answer.fault != "right"]


@pytest.mark.parametrize("answer", RIGHT, ids=lambda answer: answer.place)
def test_a_right_answer_passes(answer):
    feedback = answer.check()
    assert feedback.passed, feedback.message


@pytest.mark.parametrize("answer", WRONG, ids=lambda answer: answer.place)
def test_a_wrong_answer_fails_and_is_told_its_own_fault(answer):
    feedback = answer.check()
    assert not feedback.passed, answer.fault
    if answer.phrase == UNNAMED:
        assert not feedback.diagnosis, answer.fault
    else:
        assert answer.phrase, "Record a phrase of the diagnosis."
        assert answer.phrase in feedback.diagnosis, f"{answer.fault}\n{feedback.message}"


def test_nine_wrong_answers_in_ten_are_named():
    assert sum(answer.phrase != UNNAMED for answer in WRONG) >= 0.9 * len(WRONG) > 0
