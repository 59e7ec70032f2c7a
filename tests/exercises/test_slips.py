"""The general diagnoses, on a teacher's exercises that list no mistake of their own."""

import builtins
import cProfile
import itertools
import linecache
import sys
import threading
import time
from collections import Counter

import numpy as np
import pytest

from lecture_lib import exercises
from lecture_lib.exercises import Exercise
from lecture_lib.exercises.exercise import call
from lecture_lib.exercises.limits import Overrun, Watchdog
from lecture_lib.exercises.marking import mark
from lecture_lib.exercises.slips.source import Source


def surprise(p, floor):
    return float(-np.mean(np.log(np.maximum(p, floor))))


def row_shares(table):
    return table / table.sum(axis=1, keepdims=True)


def overlap(said, heard):
    return sum(word in heard for word in said) / len(said)


def span(values):
    return min(values), max(values)


def summary(words):
    return {"tokens": len(words), "types": len(set(words))}


def words(rng, size):
    return rng.choice(list("abcdef"), size).tolist()


CASES = {
    surprise: lambda rng: [(rng.uniform(0, 1, n), n / 30) for n in range(1, 12)],
    row_shares: lambda rng: [(rng.uniform(1, 9, (n, 2 + n % 3)),) for n in range(2, 10)],
    overlap: lambda rng: [(words(rng, n), words(rng, 2 + n % 4)) for n in range(1, 16)],
    span: lambda rng: [(rng.integers(-9, 30, n).tolist(),) for n in range(1, 12)],
    summary: lambda rng: [(words(rng, n),) for n in range(12)],
}
SURPRISES = "np.log(np.maximum(p, floor))"
HITS = "sum(w in heard for w in said)"


def check(solution, code, *, with_source=True, **options):
    """Mark a cell, or an expression to return."""
    name, parameters = solution.__name__, solution.__code__.co_varnames
    if "def " not in code:
        body = code if "\n" in code else f"return {code}"
        code = f"def f({', '.join(parameters[: solution.__code__.co_argcount])}):\n {body}"
    cell, names = f"<cell {hash((code, with_source))}>", {"np": np, "__name__": "__main__"}
    if with_source:
        linecache.cache[cell] = (0, None, code.splitlines(True), cell)
    exec(compile(code, cell, "exec"), names)
    return mark(Exercise(name, solution, CASES[solution], **options), names["f"])


@pytest.mark.parametrize(
    ("solution", "code", "phrase"),
    [
        (surprise, f"np.mean({SURPRISES})", "sign is wrong"),
        (surprise, f"-np.sum({SURPRISES})", "len(p) times too large"),
        (surprise, "-np.mean(np.log2(np.maximum(p, floor)))", "base of each logarithm"),
        (surprise, f"-3 * np.mean({SURPRISES})", "always 3 times"),
        (surprise, f"-np.sum({SURPRISES}) / (len(p) + 1)", "divide by len(p) + 1"),
        (surprise, f"-{SURPRISES}", "their mean"),
        (surprise, f"round(-np.mean({SURPRISES}), 2)", "2 decimal places"),
        (surprise, "-np.mean(np.log(p))", "floor is ignored"),
        (surprise, "np.mean(np.log(p - 1))", "NaN"),
        (surprise, "np.sum(p / 0)", "infinity"),
        (row_shares, "table / table.sum(axis=0)", "wrong axis"),
        (row_shares, "table**2 / np.sum(table**2)", "whole table sums to 1"),
        (row_shares, "table.T / table.sum(axis=1)", "transposed"),
        (row_shares, "table / 50", "should sum to 1"),
        (row_shares, "table[:, :1]", "has shape (3, 1), and should have (3, 2)"),
        (overlap, f"100 * {HITS} / len(said)", "percentage"),
        (overlap, "sum(w in said for w in heard) / len(heard)", "said and heard swapped"),
        (overlap, "len(said) + len(heard)", "above 1"),
        (overlap, f"str({HITS} / len(said))", "a string, and should be one number"),
        (overlap, f"hits = {HITS}\n if hits: return hits / len(said)", "On some inputs"),
        (overlap, "print(1)", "prints, but gives back None"),
        (overlap, "input('Which? ')", "asks for input()"),
        (overlap, "def f(said): return 1", "def my_overlap(said, heard):"),
        (overlap, f"def f(heard, said): return {HITS} / len(said)", "in another order"),
        (overlap, "shared / len(said)", "NameError: name 'shared' is not defined (at: line 2)"),
        (span, "max(values), min(values)", "reverse order"),
        (span, "min(values), max(values) + 1", "second part of your result is wrong. Off by one"),
        (span, "values.sort()\n return values[0], values[-1]", "changes its argument values"),
        (span, "def f(v, seen=[]):\n seen += v\n return min(seen), max(seen)", "between calls"),
        (summary, "{'tokens': len(words)}", "lacks ['types']"),
        (summary, "len(words), len(set(words))", "should be a dict"),
    ],
)
def test_a_slip_is_named_from_its_results_alone(solution, code, phrase):
    feedback = check(solution, code, with_source=False)
    assert not feedback.passed
    assert phrase in feedback.diagnosis, feedback.message


LOOP = "n = 0\n for w in said:\n  n += w in heard\n return n / len(said)"


@pytest.mark.parametrize(
    ("solution", "code", "phrase", "line"),
    [
        (overlap, LOOP.replace("/", "//"), "// rounds down", 5),
        (overlap, LOOP.replace(" return", "  return"), "return is inside the loop", 5),
        (overlap, LOOP.replace("+=", "="), "Add to it, with +=", 4),
        (overlap, LOOP.replace("len(said)", "len(heard)"), "heard where said is needed", 5),
        (row_shares, "table / table.sum(axis=1)", "keepdims", 2),
        (overlap, "np.mean([heard.count(w) for w in said] != 0)", "used as a NumPy array", 2),
        (
            summary,
            "def f(w): return g(w)\ndef g(w): return {'tokens': len(w), 'type': len({*w})}",
            "'type' where 'types'",
            2,
        ),
    ],
)
def test_a_slip_is_found_in_the_students_own_line(solution, code, phrase, line):
    diagnosis = check(solution, code).diagnosis
    assert phrase in diagnosis
    assert f"See line {line}:" in diagnosis


def test_floor_division_is_not_taken_for_a_slip_with_the_same_results():
    def attempt(y_true, y_pred):
        return sum(a == b for a, b in zip(y_true, y_pred, strict=True)) // len(y_true)

    assert exercises.check("accuracy", attempt).diagnosis.startswith("// rounds down")


def test_a_known_mistake_that_explains_only_most_failures_is_not_named():
    exercise = Exercise("span", span, CASES[span])
    exercise.mistake("The ends.")(lambda values: (values[0], values[-1]))
    assert mark(exercise, lambda v: (v[0], v[-1])).diagnosis == "The ends."
    assert not mark(exercise, lambda v: (v[0], v[-1]) if len(v) < 11 else (77, 78)).diagnosis


def test_one_wrong_value_on_every_failing_case_is_no_relation():
    assert not check(overlap, f"{HITS} // len(said)", with_source=False).diagnosis


def test_an_unnamed_slip_gets_the_smallest_case_and_what_differs():
    feedback = check(summary, "{'tokens': len(words), 'types': len(words) and ord(words[0])}")
    assert feedback.diagnosis == ""
    assert "difference  at ['types'], yours has" in feedback.message
    assert feedback.message.endswith("and not 1")


def test_an_error_deep_in_a_library_shows_the_students_line():
    feedback = check(row_shares, "x = 1\n return np.stack([table, table[0]])", forbidden=["scipy"])
    assert "at            return np.stack([table, table[0]])" in feedback.message


def test_an_argument_may_change_where_the_exercise_says_so_or_its_solution_does():
    assert check(span, "values.sort()\n return values[0], values[-1]", may_change=["values"])
    grow = Exercise("grow", lambda c, w: c.update(w), lambda rng: [(Counter(), "ab")])
    assert mark(grow, lambda c, w: c.update(list(w)))


def test_code_that_writes_files_is_never_run_edited(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check(overlap, "with open('log' + str(1), 'w'): pass\n return len(said) / 99")
    assert [path.name for path in tmp_path.iterdir()] == ["log1"]


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True: print('again')",
        "while True:\n  try: input()\n  except: said = said[:]",
    ],
)
def test_an_endless_loop_is_stopped_and_named(loop):
    keyboard = builtins.input
    feedback = check(overlap, f"{loop}\n return 1", seconds=0.05, forbidden=["scipy"])
    assert "endless loop" in feedback.diagnosis
    assert "stopped at" in feedback.message
    assert builtins.input is keyboard


def test_a_loop_that_eats_memory_is_stopped_in_any_thread():
    def eat():
        kept = []
        for _ in range(2000):
            kept.append(b"x" * 200_000)
            time.sleep(0.001)

    def work():
        with Watchdog() as watchdog, pytest.raises(Overrun) as stop:
            watchdog.run(eat, 60, memory=1e7)
        said.append(str(stop.value))

    said = []
    (thread := threading.Thread(target=work)).start()
    thread.join()
    assert said == ["Stopped for using more than 0.01 GB of memory."]


def test_an_endless_iterator_is_cut_short():
    assert len(call(itertools.count, ())) == 100_000


@pytest.mark.parametrize(
    "endless",
    [
        lambda: zip(itertools.count()),
        lambda: range(10**12),
    ],
)
def test_code_with_an_endless_sequence_is_not_edited_as_sorting_it_could_not_be_stopped(endless):
    assert not Source(endless).places
    assert Source(overlap).places


def test_endless_code_is_stopped_under_a_profiler_which_then_goes_on():
    def endless():
        while True:
            pass

    with cProfile.Profile() as profiler, Watchdog() as watchdog:
        with pytest.raises(Overrun, match="Stopped after"):
            watchdog.run(endless, seconds=0.05)
        assert sys.getprofile() is profiler
