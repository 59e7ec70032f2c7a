"""The drawings and handles of the lessons on neural networks and word embeddings."""

import html
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecture_lib import classify, embeddings, explore
from lecture_lib.explore.backpropagation import both_ways
from lecture_lib.explore.hidden_space import _run
from lecture_lib.explore.skip_gram_window import SENTENCES, WORDS, contexts_of, training_run
from lecture_lib.probability import sigmoid, softmax

W1, W2 = np.array([[1, 0, -1], [0.5, 2, 0.5]]), np.array([[1, -1], [0.5, 0], [-2, 1]])


def said(explorer):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", explorer.text())).split())


def written(explorer):
    texts = re.findall(">([^<]*)</text>", explorer.svg())
    return [html.unescape(text).replace("−", "-") for text in texts]


def click_spot(explorer, name, **sets):
    handle = explorer.handles[name]
    explorer.click(name, *handle.points[list(handle.sets).index(sets)])


@pytest.mark.parametrize(("review", "x", "y"), [("not good", [1, 1], 0), ("good", [0, 1], 1)])
def test_the_drawn_gradients_agree_with_finite_differences(review, x, y):
    def loss(W1, W2):
        return -np.log(softmax(np.tanh(x @ W1) @ W2)[y])

    found, nudges = both_ways(W1, W2, review), 1e-6 * np.eye(6)
    first = [(loss(W1 + d.reshape(2, 3), W2) - loss(W1, W2)) / 1e-6 for d in nudges]
    second = [(loss(W1, W2 + d.reshape(3, 2)) - loss(W1, W2)) / 1e-6 for d in nudges]
    assert_allclose([found["dW1"], found["dW2"]], [first, second], atol=1e-4)
    explorer = explore.backpropagation(W1, W2)
    explorer.set(review=review)
    assert {f"{n:z.2f}" for n in (*first, *second, loss(W1, W2))} <= set(written(explorer))
    explorer.press("Take a step")
    after = loss(W1 - np.reshape(first, (2, 3)) / 2, W2 - np.reshape(second, (3, 2)) / 2)
    assert said(explorer).endswith(f"The loss was {loss(W1, W2):.2f}, and is {after:.2f}.")


@pytest.mark.parametrize("stage", [1, 3, 6, 7, 8, 9, 10])
def test_the_arithmetic_under_the_network_adds_up(stage):
    explorer = explore.backpropagation(W1, W2)
    for unit in (1, 2, 3):
        explorer.set(stage=stage, unit=unit)
        plain = explorer.text().translate({ord("×"): "*", ord("−"): "-", ord("²"): "**2"})
        sums = re.findall(r": ([-+*(). \d]+) = ([-.\d]+)<", plain)
        assert sums
        for left, right in sums:
            assert eval(left) == pytest.approx(float(right), abs=0.025)


def test_a_number_is_hidden_until_its_stage_and_a_click_goes_there():
    explorer = explore.backpropagation(W1, W2)
    explorer.press("Rewind")
    assert "1.50" not in written(explorer)
    click_spot(explorer, "number", stage=1, unit=1)
    assert "1.50" in written(explorer)
    assert said(explorer).endswith("unit 1: 1.00 × 1.00 + 1.00 × 0.50 = 1.50")
    with pytest.raises(ValueError, match="need shapes"):
        explore.backpropagation(W2, W1)


def test_a_hovered_unit_shows_the_models_own_output(rng):
    images = rng.random((4, 9))
    model = classify.MLP(hidden=5, activation="tanh", epochs=5).fit(images, list("abab"))
    explorer = explore.digit_units(model, images)
    click_spot(explorer, "unit", unit=4)
    click_spot(explorer, "image", image=2)
    output = model.hidden_features(images)[1, 3]
    assert f"its output is {output:.2f}." in said(explorer).replace("−", "-")
    assert {f"{p:.2f}" for p in model.predict_proba(images)[1]} <= set(written(explorer))
    with pytest.raises(ValueError, match="up to 5 square images"):
        explore.digit_units(model, np.ones((6, 9)))


@pytest.fixture(scope="module")
def cnn():
    model = classify.SentenceCNN(size=4, filters=3, dropout=0, epochs=200)
    return model.fit(["a good film", "a bad film"] * 2, ["up", "down"] * 2)


def test_the_drawn_filters_give_the_models_scores(cnn):
    explorer, best = explore.sliding_filter(cnn), []
    for number in (1, 2, 3):
        explorer.set(sentence="a good film", filter=number)
        best.append(float(re.search(r"best is (\d+\.\d+)", said(explorer))[1]))
    scores = best @ cnn.weights_["output.weights"] + cnn.weights_["output.bias"]
    assert_allclose(scores, cnn.scores(["a good film"])[0], atol=0.03)


def test_a_match_moves_with_its_phrase_and_nothing_is_dropped_in_silence(cnn):
    explorer = explore.sliding_filter(cnn)
    explorer.set(sentence="a good film", window=3)
    match = said(explorer).partition("This")[0]
    explorer.press("Put “I think” first")
    click_spot(explorer, "window", window=5)
    assert said(explorer).startswith(match)
    assert said(explorer).endswith("Not seen enough in training: i think.")
    explorer.set(sentence="good " * 11)
    assert "first 10 of 11 tokens" in said(explorer)
    explorer.set(sentence="good", window=9)
    assert "only 3 windows" in said(explorer)


def test_a_clicked_word_is_left_out_and_the_sentence_is_kept(cnn):
    explorer = explore.winning_windows(cnn)
    explorer.set(sentence="A bad good film")
    explorer.click("word", 1)
    assert f"{cnn.predict_proba(['a good film'])[0, 1]:.2f} without “bad”" in said(explorer)
    assert explorer.values()["sentence"] == "A bad good film"
    explorer.click("word", 1)
    assert "without" not in said(explorer)


def test_the_loss_is_dragged_through_time_and_a_knob_shows_its_unit():
    explorer = explore.hidden_space()
    explorer.drag("step", 20)
    assert f"{_run('XOR', 4, 'tanh', 0)[1][20]:.2f} loss" in said(explorer)
    click_spot(explorer, "unit", unit=2)
    assert "unit 2's output" in said(explorer)
    click_spot(explorer, "unit", unit=0)
    assert "network's answer" in said(explorer)


def test_dragging_the_gradient_finds_its_scale_and_what_leaves_the_axes_is_marked():
    explorer = explore.initial_scale()
    explorer.drag("gradient", y=2**-10)
    assert explorer.values()["scale"] == pytest.approx(0.5, rel=0.15)
    assert "triangle" not in said(explorer)
    explorer.set(activation="ReLU")
    explorer.press("Too large")
    assert explorer.values()["activation"] == "ReLU"
    assert "triangle" in said(explorer)


@pytest.fixture
def vectors():
    return embeddings.WordVectors(["owl", "hawk", "Rain", "sun"], [[3, 4], [4, 3], [0, -1], [1, 0]])


def test_a_clicked_row_shows_its_cosines(vectors):
    explorer = explore.embedding_lookup(vectors, ["owl", "hawk", "Rain"])
    click_spot(explorer, "word", word="hawk")
    assert [text for text in written(explorer) if "." in text] == ["0.96", "1.00", "-0.60"]
    assert "owl is nearest" in said(explorer)


def test_a_clicked_word_leads_to_its_neighbours(vectors):
    explorer = explore.nearest_words({"ours": vectors}, start="owl")
    explorer.click("word", 0)
    assert said(explorer) == "ours owl 0.96 sun 0.80 Rain -0.60"
    explorer = explore.word_map(vectors)
    explorer.set(words="owl hawk rain")
    click_spot(explorer, "word", chosen="rain")
    assert {"Nearest to Rain", "sun", "-0.60", "-0.80"} <= set(written(explorer))


def test_a_sum_needs_no_spaces_and_says_how_it_was_read(vectors):
    explorer = explore.nearest_words({"ours": vectors}, start="owl-hawk+rain")
    assert said(explorer).endswith("Looked up as Rain. Read as owl − hawk + rain.")
    explorer.set(query="elk-moose", exclude=False)
    assert "No vector for 'elk', 'moose'." in said(explorer)
    explorer.press("Opposites")
    assert explorer.values()["exclude"] is False


def test_a_clicked_context_becomes_the_word_and_presets_keep_it():
    explorer = explore.word_company(embeddings.cooccurrence([["hot", "coffee"]] * 3, min_count=1))
    explorer.click("context", 0)
    explorer.press("Trust a single meeting")
    assert explorer.values() == {"word": "hot", "least": 1}


def test_the_window_stops_at_the_ends_of_its_sentence():
    assert [contexts_of(n) for n in (0, 3, 6)] == [[1, 2], [1, 2, 4, 5], [4, 5]]


def test_skip_gram_draws_its_own_scores_and_brings_words_with_like_contexts_together():
    explorer = explore.skip_gram_window()
    assert not said(explorer).partition(": ")[2].startswith("tea")
    explorer.press("Trained")
    assert said(explorer).partition(": ")[2].startswith("tea")
    chances = [float(text) for text in written(explorer) if "." in text]
    assert min(chances[:4]) > 0.5 > max(chances[4:])
    explorer.drag("word", x=0)
    (w, c), (she, *near) = training_run()[-1], map(WORDS.index, SENTENCES[0].split()[:3])
    scores = [text for text in written(explorer) if "." in text]
    assert scores[:2] == [f"{score:.2f}" for score in sigmoid(c[near] @ w[she])]
