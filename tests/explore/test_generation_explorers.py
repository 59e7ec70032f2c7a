import numpy as np
import pytest

from lecture_lib import explore, metrics, plots
from tests.explore.test_writing_by_hand import use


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
        ("METEOR", "Opposite", "Matches: 10. Chunks (unbroken runs): 2."),
    ],
)
def test_a_preset_keeps_the_view_and_explains_its_score(lesson, view, preset, words):
    lesson.press("Reset")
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


@pytest.mark.parametrize(
    ("view", "word", "said"),
    [
        ("BLEU", (0, 0), "“Storms” has no match."),
        ("METEOR", (0, 1), "“shut” matches “closed”."),
        ("METEOR", (1, 2), "“closed” matches “shut”."),
        ("BERTScore", (0, 4), "“crossing” goes most with “bridge”: cosine"),
    ],
)
def test_pointing_at_a_word_names_its_match(lesson, view, word, said):
    lesson.press("Reset")
    lesson.press("Paraphrase")
    use(lesson, "view", view=view)
    use(lesson, "word", word=word)
    assert said in lesson.text()


def test_bleu_says_when_it_owes_its_score_to_smoothing(lesson):
    lesson.set(view="BLEU", reference="The cat sat on the mat.", candidate="A cat sat on a rug.")
    assert "4-grams 0/4" in lesson.text()
    assert "Smoothing" in lesson.text()
    lesson.set(candidate="The cat sat")
    assert "Smoothing" not in lesson.text()
    assert "0/0" not in lesson.text()


def test_bleu_draws_the_characters_that_it_counts_in_chinese(lesson):
    lesson.set(view="BLEU", reference="我爱猫", candidate="我爱狗", word=(0, 1))
    assert "1-grams 2/3" in lesson.text()
    assert "“爱” matches “爱”" in lesson.text()


def test_a_candidates_button_keeps_a_typed_reference(lesson):
    lesson.set(reference="Rain fell.")
    lesson.press("Opposite")
    assert lesson.values()["reference"] == "Rain fell."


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
    explorer.click("pair", 0.02, 0.1)
    assert "people 1.00, overlap 0.10" in explorer.text()


def test_the_correlation_chart_draws_each_interval_in_its_methods_panel():
    found = {
        ("BLEU", "pearson"): metrics.Correlation(0.3, (0.1, 0.5), 0.95),
        ("BLEU", "kendall"): metrics.Correlation(0.1, (-0.2, 0.3), 0.95),
    }
    _, kendall = plots.correlation_chart(found, title="Two methods").axes
    assert list(kendall.lines[0].get_xdata()) == [-0.2, 0.3]
    assert kendall.get_xlim()[0] <= -0.2
