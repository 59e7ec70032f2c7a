"""The benchmarks' machinery, on stand-in rows. No test here depends on a time."""

import math

import pytest
from click.testing import CliRunner

from benchmarks import __main__ as command
from benchmarks import peers
from benchmarks.races import MissingPeerError, Race, agree
from benchmarks.tables import duration, with_table

PAGE = "Before\n<!-- peers: start -->\nstale\n<!-- peers: end -->\nAfter\n"


def race(ours, theirs):
    """A row in which we take one second and the peer four."""
    sides = [lambda: (1.0, ours), lambda: (4.0, theirs)]
    return lambda: iter([Race("Sums", "abacus", *sides, agree, timed=True)])


@pytest.fixture
def run(monkeypatch, tmp_path):
    def run(row, *arguments):
        for name in list(peers.ROWS):
            monkeypatch.setitem(peers.ROWS, name, row)
        result = CliRunner().invoke(command.main, arguments)
        return result, command.PAGE.read_text(encoding="utf-8")

    monkeypatch.setattr(command, "PAGE", tmp_path / "page.md")
    command.PAGE.write_text(PAGE, encoding="utf-8")
    return run


def test_the_ratio_is_the_peers_time_over_ours(run):
    outcome, page = run(race(7, 7), "auc")
    assert "| Sums | 1 s | abacus | 4 s | 4× |" in outcome.stdout
    assert page == PAGE


@pytest.mark.parametrize("answer", [7.001, math.nan, [7, 7]])
def test_answers_that_differ_fail_the_run_and_write_nothing(run, answer):
    outcome, page = run(race(7, answer), "peers", "--write")
    assert outcome.exit_code == 1
    assert "Sums, against abacus" in outcome.stderr
    assert page == PAGE


@pytest.mark.parametrize(
    "error", [MissingPeerError("no abacus"), ModuleNotFoundError(name="abacus")]
)
def test_a_missing_peer_is_skipped_with_a_note(run, error):
    def row():
        raise error

    outcome, _ = run(row, "auc")
    assert outcome.exit_code == 0
    assert "Skipped `auc`" in outcome.stdout
    assert "abacus" in outcome.stdout


def test_writing_replaces_only_the_table_and_names_the_hardware(run):
    _, page = run(race(7, 7), "peers", "--write")
    assert page.startswith("Before\n<!-- peers: start -->\n\n| Work")
    assert page.endswith("<!-- peers: end -->\nAfter\n")
    assert "stale" not in page
    assert "Wall-clock time on" in page


@pytest.mark.parametrize(
    "arguments", [["auc", "--write"], ["nonsense"], ["peers", "--write", "--busy"]]
)
def test_an_unknown_name_or_writing_a_partial_or_busy_table_is_refused(run, arguments):
    outcome, page = run(race(7, 7), *arguments)
    assert (outcome.exit_code, page) == (2, PAGE)


def test_rows_are_found_in_their_groups():
    assert command.choose(["lstm", "05", "lstm"]) == {"peers": ["lstm"], "lessons": ["05"]}


def test_the_documentation_has_a_place_for_the_table():
    page = command.PAGE.read_text(encoding="utf-8")
    assert "NEW TABLE" in with_table(page, "peers", "NEW TABLE")
    with pytest.raises(ValueError, match="needs the line"):
        with_table(page, "nonsense", "")


def test_durations_have_three_figures_and_a_unit():
    shown = [duration(seconds) for seconds in (1234, 20, 0.1, 0.012345, 4e-7)]
    assert shown == ["1,230 s", "20 s", "100 ms", "12.3 ms", "0.4 µs"]
