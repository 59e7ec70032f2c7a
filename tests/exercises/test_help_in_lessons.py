"""A solution or a hint must work among the names of the lesson that sets its exercise."""

import ast
import builtins
import functools
import json
import re
import symtable

import pytest
from IPython.core.inputtransformer2 import TransformerManager

import lecture_lib
from lecture_lib import exercises
from lecture_lib._shipped_files import NOTEBOOKS
from lecture_lib.exercises.registry import known

MODULES = {"np", "math", "scipy", "collections", "itertools", "pd", *dir(lecture_lib)}
every_exercise = pytest.mark.parametrize("name", sorted(known()))


@functools.cache
def lesson(topic):
    (path,) = NOTEBOOKS.glob(f"[0-9][0-9]_{topic}.ipynb")
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    return "\n".join(map(TransformerManager().transform_cell, code))


def lesson_of(name):
    return lesson(known()[name].solution.__module__.rpartition(".")[2])


def bound(code):
    """Each name that the code binds at its top level, with any import that binds it."""
    symbols = symtable.symtable(code, "cell", "exec").get_symbols()
    names = {one.get_name(): None for one in symbols if one.is_assigned()}
    for node in ast.parse(code).body:
        for alias in getattr(node, "names", ()):
            names.setdefault(alias.asname or alias.name, (getattr(node, "module", ""), alias.name))
    return names


@every_exercise
def test_a_pasted_solution_takes_the_stubs_place_and_no_other_name(name):
    solution, code = exercises.solution(name), lesson_of(name)
    ours, theirs = bound(solution), bound(code)
    assert re.search(rf"def my_{name}\(.*\):", solution)[0] in code
    assert {one: ours[one] for one in ours.keys() & theirs} == {
        one: theirs[one] for one in ours.keys() & theirs
    }
    called = set(re.findall(r"(?<![\w.])(\w+)\(", solution))
    assert not called & vars(builtins).keys() & theirs.keys()


@every_exercise
def test_a_hint_calls_only_what_its_lesson_has_by_then(name):
    before = lesson_of(name).partition(f"def my_{name}(")[0]
    has = {*bound(before), *vars(builtins), f"my_{name}"}
    has |= set(known()[name].solution.__code__.co_varnames)
    hints = " ".join(known()[name].hints)
    code = " ".join(re.findall("`(.*?)`", hints))
    has |= {*re.findall(r"import (\w+)", code), *re.findall(r"(\w+) = ", code)}
    modules = set(re.findall(r"(?<![\w.])(\w+)\.\w", code)) & MODULES
    called = set(re.findall(r"(?<![\w.])(\w\w+)\(", code)) | set(re.findall(r"\bCounter\b", code))
    assert modules | called <= has
