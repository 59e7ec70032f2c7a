"""The kit follows the lessons: change a question or a prerequisite, and these say what to mend."""

import json
import re
from pathlib import Path

import pytest

from lecture_lib import datasets

ROOT = Path(__file__).parents[2]
KIT = {path.stem: path.read_text("utf-8") for path in (ROOT / "instructor").glob("*.md")}
LESSONS = {
    path.stem.partition("_")[0]: [
        "".join(c["source"]) for c in json.loads(path.read_bytes())["cells"]
    ]
    for path in [*ROOT.glob("notebooks/[0-9]*.ipynb"), ROOT / "notebooks" / "primer.ipynb"]
}
SECTIONS = {part[:2]: part for part in KIT["key"].split("\n## ")[1:]}


def rows(page, start):
    lines = re.findall(rf"^\|{start}.*", page, re.MULTILINE)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


WEEKS = rows(KIT["schedule"], r" \d")


def plain(markdown):
    return " ".join(re.sub(r"\[([^]]*)\]\([^)]*\)|^>", r"\1", markdown, flags=re.MULTILINE).split())


@pytest.mark.parametrize("lesson", sorted({*LESSONS, *SECTIONS} - {"00", "primer"}))
def test_the_key_quotes_and_answers_each_open_question(lesson):
    (cell,) = [cell for cell in LESSONS[lesson] if "open questions**" in cell]
    asked = [f"({n}) {plain(q)}" for n, q in re.findall(r"^(\d)\. (.*)", cell, re.MULTILINE)]
    _, *paragraphs = SECTIONS[lesson].strip().split("\n\n")
    assert [plain(quoted) for quoted in paragraphs[::2]] == asked
    assert [len(answer.split()) > 20 for answer in paragraphs[1::2]] == [True, True]


def test_each_run_in_the_key_can_be_repeated():
    script = (ROOT / "instructor" / "experiments.py").read_text("utf-8")
    quoted = [lesson for lesson, section in SECTIONS.items() if "**Run:**" in section]
    assert re.findall(r"def lesson_(\d+)", script) == quoted


def test_the_term_sets_every_lesson_once_and_after_those_that_it_needs():
    order = [lesson for week in WEEKS for lesson in week[2].split(", ")]
    assert sorted(order) == sorted(LESSONS)
    for at, lesson in enumerate(order[2:], start=2):
        assert set(re.findall(r"\]\((\d\d|primer)[_.]", LESSONS[lesson][0])) <= set(order[:at])


def test_a_week_is_under_three_hours_and_discusses_its_own_lessons():
    for _, _, lessons, question, *_ in WEEKS:
        openings = [LESSONS[lesson][0] for lesson in lessons.split(", ")]
        assert sum(int(re.search(r"(\d+) minutes", text)[1]) for text in openings) < 180
        assert question[:2] in lessons


def test_the_brief_has_the_terms_dates_real_corpora_and_a_hundred_points():
    due = {week[0] for week in WEEKS if "Project" in week[5]}
    assert {row[0] for row in rows(KIT["project"], r" \d")} == due
    assert set(re.findall(r"datasets\.(\w+)", KIT["project"])) <= set(dir(datasets))
    assert sum(int(row[1]) for row in rows(KIT["project"], r"[^|]+\| \d+ \|")) == 100


@pytest.mark.parametrize("page", KIT)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", KIT[page])
    assert [link for link in links if not (ROOT / "instructor" / link).exists()] == []
