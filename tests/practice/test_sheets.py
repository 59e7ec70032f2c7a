import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from lecture_lib import practice
from lecture_lib.cli import main
from lecture_lib.practice.writing import fixed


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["practice", *arguments])


def page(name):
    return BeautifulSoup(Path(name).read_text(encoding="utf-8"), "html.parser")


def words(html):
    return BeautifulSoup(html, "html.parser").text


def test_the_key_solves_the_sheets_own_problems_and_the_sheet_gives_nothing_away(run):
    assert run("--versions", "3", "--seed", "7").exit_code == 0
    sheet, key = page("practice.html"), page("practice-key.html")
    assert len(sheet("section")) == 3 * 13
    for asked, solved in zip(sheet("section"), key("section"), strict=True):
        kind, seed = re.search(r'"(\w+)", seed=(\d+)', solved.h2.text).groups()
        problem = practice.problem(kind, int(seed))
        assert asked.div.text == words(problem.question._repr_html_())
        assert f"Answer: {fixed(problem.answer, problem.places)}" in solved.text
    labels = [[header.span.text for header in one("header")] for one in (sheet, key)]
    assert labels[0] == labels[1]
    assert not re.search("seed|Answer:|slip", sheet.body.text)
    assert not re.search(r"<script|<link|src=|href=|url\(", f"{sheet}{key}")


def test_versions_ask_the_same_thing_of_different_numbers(run):
    run("--kind", "precision_recall_f1,AP", "--kind", "ap", "--versions", "100")
    questions = [section.div.text for section in page("practice.html")("section")]
    assert len(set(questions)) == 300
    assert len({question.rpartition("What is")[2] for question in questions[::3]}) == 1


def test_a_lecture_chooses_its_kinds(run):
    run("quiz.html", "--lecture", "b")
    titles = page("quiz-key.html").text
    assert "Naive Bayes" in titles
    assert "BLEU" not in titles


def test_its_own_files_are_replaced_and_a_seed_repeats(run):
    contents = []
    for seed in "121":
        assert run("--seed", seed).exit_code == 0
        contents.append(Path("practice.html").read_bytes())
    assert contents[0] == contents[2] != contents[1]


@pytest.mark.parametrize("name", ["practice.html", "practice-key.html"])
@pytest.mark.parametrize("edit", [lambda _: b"mine", lambda old: old.replace(b"Practice", b"Quiz")])
def test_neither_file_is_written_if_one_is_someones_work(run, name, edit):
    run()
    Path(name).write_bytes(edit(Path(name).read_bytes()))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run("--seed", "2")
    assert result.exit_code == 2
    assert "left alone" in result.output
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--kind", "rouge"], "softmax"),
        (["--kind", ""], "at least one"),
        (["--lecture", "C"], "'A'"),
        (["--versions", "0"], "--versions"),
        (["sheet.pdf"], "print it from a browser"),
        (["nowhere/sheet.html"], "does not exist"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(run, arguments, said):
    result = run(*arguments)
    assert result.exit_code == 2
    assert said in result.output
    assert not list(Path().iterdir())


def test_the_manuals_commands_run(run):
    manual = (Path(__file__).parents[2] / "docs" / "practice.md").read_text(encoding="utf-8")
    commands = re.findall(r"^lecture practice([^#\n]*)", manual, re.MULTILINE)
    assert [run(*command.split()).exit_code for command in commands] == [0, 0, 0]
