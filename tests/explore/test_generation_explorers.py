import numpy as np
import pytest

from lecture_lib import explore, metrics, plots


@pytest.fixture(scope="module")
def lesson():
    return explore.catalogue()["five_scores"]()


@pytest.mark.parametrize(
    ("view", "preset", "words"),
    [
        ("BLEU", "Stuck", "1-grams 1/10, 2-grams 0/9"),
        ("BLEU", "Cut short", f"4-grams 1/1; brevity penalty {np.exp(1 - 10 / 4):.2f}"),
        ("ROUGE-L", "Opposite", "precision 0.90, recall 1.00"),
        ("METEOR", "Paraphrase", "storms ≈ storm (stem), shut ≈ closed (synonym)"),
        ("METEOR", "Opposite", "Matches: 10. Chunks (diagonal runs): 2."),
    ],
)
def test_a_preset_keeps_the_view_and_explains_its_score(lesson, view, preset, words):
    lesson.set(view=view)
    lesson.press(preset)
    assert words in lesson.text()


@pytest.mark.parametrize("view", ["BLEU", "ROUGE-L", "METEOR", "BERTScore", "MoverScore"])
def test_every_view_copes_with_no_text_and_with_too_much(lesson, view):
    lesson.set(view=view, reference="", candidate="")
    lesson.set(reference="rain", candidate="rain " * 30)
    assert "Too many tokens to name" in lesson.text()
    lesson.set(candidate="rain " * 101)
    assert "Not scored" in lesson.text()


def test_the_ring_finds_disagreements_and_skips_hidden_texts():
    explorer = explore.metric_against_people(
        [1, 5, 5, 1, 5],
        {"overlap": [0.1, 0.9, 0.2, 0.8, 0.0]},
        hypotheses=["low", "high", "<b>missed</b>", "fooled", ""],
        references=["reference"] * 5,
    )
    expected = ["high", "&lt;b&gt;missed", "fooled"]
    for preset, text in zip(explorer.presets, expected, strict=True):
        explorer.press(preset)
        assert text in explorer.text()


def test_the_correlation_chart_draws_each_interval_in_its_methods_panel():
    found = {
        ("BLEU", "pearson"): metrics.Correlation(0.3, (0.1, 0.5), 0.95),
        ("BLEU", "kendall"): metrics.Correlation(0.1, (-0.2, 0.3), 0.95),
    }
    _, kendall = plots.correlation_chart(found, title="Two methods").axes
    assert list(kendall.lines[0].get_xdata()) == [-0.2, 0.3]
    assert kendall.get_xlim()[0] <= -0.2
