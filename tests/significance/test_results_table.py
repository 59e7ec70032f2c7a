import doctest
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from statsmodels.stats.multitest import multipletests

from lecture_lib import metrics, significance

TRUTH = np.arange(200) % 2
OPTIONS = {"n_resamples": 300, "groups": np.arange(200) // 4}


@pytest.fixture
def systems(rng):
    def run(accuracy):
        return np.where(rng.random(200) < accuracy, TRUTH, 1 - TRUTH)

    return {"old": run(0.7), "<b>new": [run(0.85) for _ in range(4)], "other": run(0.78)}


def test_cells_are_intervals_and_p_is_corrected_over_the_whole_table(systems):
    names = ["accuracy", "f1"]
    table = significance.results_table(TRUTH, systems, metrics=names, baseline="old", **OPTIONS)
    frame, cells = table.to_frame(), [(s, m) for s in ("<b>new", "other") for m in names]
    raw = [
        significance.compare(TRUTH, systems[s], systems["old"], metric=m, **OPTIONS).p_value
        for s, m in cells
    ]
    found = [frame.loc[s, f"{m} p"] for s, m in cells]
    assert found == pytest.approx(multipletests(raw, method="holm")[1])
    expected = significance.interval(TRUTH, systems["<b>new"], metric="f1", **OPTIONS)
    row = frame.loc["<b>new", ["f1", "f1 low", "f1 high"]]
    assert row.tolist() == [expected.score, *expected.interval]
    assert frame.runs.to_dict() == {"old": 1, "<b>new": 4, "other": 1}
    assert np.isnan(frame.loc["old", "f1 p"])
    assert "Holm's correction for 4 comparisons" in repr(table)
    assert "<b>" not in table._repr_html_()


def test_with_no_baseline_there_is_no_p_and_a_dict_gives_headings(systems):
    headed = {"F1 of 0": partial(metrics.f1, positive=0), "named": "f1"}
    table = significance.results_table(
        TRUTH, {"old": systems["old"]}, metrics=headed, positive=0, n_resamples=30
    )
    assert table.to_text().columns.tolist() == list(headed)
    assert table.estimates["old", "F1 of 0"].score == table.estimates["old", "named"].score


def test_a_notice_is_given_once_under_its_systems_name(systems):
    systems["old"] = [systems["old"]] * 3
    table = significance.results_table(TRUTH, systems, baseline="old", **OPTIONS)
    assert [notice[:15] for notice in table.notices] == ["old: The 3 runs"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"baseline": "olde"}, "baseline must be one of 'old'"),
        ({"metrics": []}, "metrics is empty"),
        ({"metrics": ["f1", metrics.f1]}, "headings that differ"),
        ({"systems": {"short": [1, 0]}}, "accuracy of 'short'.*lengths differ"),
    ],
)
def test_a_slip_is_named(systems, options, message):
    with pytest.raises(ValueError, match=message):
        significance.results_table(TRUTH, **{"systems": systems, **options})


def test_the_manuals_examples_print_what_is_shown(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "statistics.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(page.replace("```", "\n"), {}, "page", None, 0)
    assert doctest.DocTestRunner(verbose=False).run(examples) == (0, page.count(">>> "))
