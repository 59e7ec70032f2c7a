import re
import sys

import pytest

from lecture_lib import classify, explore, lm, nn, text

SENTENCES, TEXTS, LABELS = [["a", "b"], ["b"]], ["good", "bad"] * 2, [1, 0] * 2


def defined(thing, **options):
    return re.findall(r"^(?:def|class) (\w+)", explore.source(thing, **options), re.MULTILINE)


def test_a_model_shows_its_formula_in_order_and_no_check():
    names = defined(classify.LogisticRegression)
    assert names == ["scores", "probabilities", "loss", "gradient", "penalty"]


def test_helpers_follow_the_formula_unless_they_are_not_wanted():
    assert defined(nn.LSTM) == ["lstm_step", "lstm_states", "_four_blocks"]
    assert defined(nn.LSTM, helpers=False) == ["lstm_step", "lstm_states"]


def test_a_model_shows_the_formulas_of_the_parts_that_it_was_given():
    assert "add_k" in defined(lm.NGramModel(2, smoothing=lm.AddK()))
    reader = classify.TextClassifier(text.BagOfWords(), classify.NaiveBayes())
    assert {"tf_idf", "count_and_normalise"} <= set(defined(reader))


@pytest.mark.parametrize(
    ("kind", "use"),
    [
        (classify.MLP, lambda kind: kind(epochs=1).fit([[0], [1]], [0, 1])),
        (classify.SentenceCNN, lambda kind: kind(epochs=1).fit(TEXTS, LABELS)),
        (lm.FeedForwardLM, lambda kind: kind().fit(SENTENCES)),
        (lm.RecurrentLM, lambda kind: [kind(cell=c).fit(SENTENCES) for c in ("rnn", "lstm")]),
    ],
)
def test_all_that_is_shown_of_a_network_runs_when_it_is_trained(kind, use):
    ran = set()
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code.co_qualname.rpartition(".")[2]))
    try:
        use(kind)
    finally:
        sys.setprofile(None)
    shown = set(re.findall(r"def (\w+)", explore.source(kind)))
    assert "forward" in shown
    assert shown <= ran
