from functools import partial

import numpy as np
import pytest

from lecture_lib import lm, nn, optim
from lecture_lib._storage import read_record, write_record
from lecture_lib.lm.recurrent_lm import padded

CORPUS = [s.split() for s in ["owls hunt mice", "owls hunt", "cats hunt mice", "cats nap", ""]]
KINDS = {
    "feedforward": partial(lm.FeedForwardLM, window=2, size=8),
    "rnn": partial(lm.RecurrentLM, cell="rnn", size=8),
    "lstm": partial(lm.RecurrentLM, cell="lstm", size=8),
    "gru": partial(lm.RecurrentLM, cell="gru", size=8),
    "transformer": partial(lm.TransformerLM, size=8, layers=1, heads=1),
}


@pytest.fixture(params=KINDS)
def make(request):
    return KINDS[request.param]


@pytest.fixture
def model(make):
    return make(dropout=0.2).fit(CORPUS, epochs=20, learning_rate=0.05)


@pytest.mark.parametrize("context", [[], ["owls"], ["voles", "nap", "nap", "owls"]])
def test_every_distribution_sums_to_one(model, context):
    distribution = model.next_distribution(context)
    assert distribution.sum() == pytest.approx(1, abs=1e-12)
    assert distribution.min() > 0


def test_batched_scores_equal_the_chain_rule_one_sentence_and_word_at_a_time(model):
    sentences = [*CORPUS, ["voles", *["hunt"] * 300]]
    expected = [model.prob(w, s[:i]) for s in sentences for i, w in enumerate([*s, lm.END])]
    assert model.token_log_probs(sentences) == pytest.approx(np.log(expected), abs=1e-4)


def test_padding_is_left_out_of_perplexity():
    text = lm.Vocabulary(["a", "b"]).encode([["a", "b"], []])
    real = padded(text, np.array([0, 1])).inputs[1]
    probabilities = np.array([[0.5, 0.25, 0.125], [0.25, 0.9, 0.9]]).T
    assert np.exp(-np.log(probabilities[real]).mean()) == pytest.approx(4)


def test_padding_is_left_out_of_the_training_loss(make):
    model = make().fit(CORPUS, epochs=1, learning_rate=0)
    assert model.history_.losses == pytest.approx([-model.token_log_probs(CORPUS).mean()])


# At this rate the luck of the rivals moves a transformer's 1/2 by 0.1 either way, so it has none.
@pytest.mark.parametrize(
    ("kind", "rivals"),
    [*((kind, None) for kind in KINDS), *((kind, 4) for kind in KINDS if kind != "transformer")],
)
def test_training_finds_the_frequencies_in_the_text(kind, rivals):
    model = KINDS[kind]().fit(CORPUS, epochs=400, learning_rate=0.02, weight_decay=0, rivals=rivals)
    assert model.prob("owls") == pytest.approx(2 / 5, abs=0.06)
    assert model.prob("nap", ["cats"]) == pytest.approx(1 / 2, abs=0.06)
    assert model.prob("hunt", ["owls"]) > 0.95


def test_only_the_feed_forward_model_forgets_what_is_beyond_its_window():
    sentences = [list("a....A"), list("b....B")]
    found = {
        name: make().fit(sentences, epochs=300, learning_rate=0.02).prob("A", list("a...."))
        for name, make in KINDS.items()
    }
    assert found["feedforward"] <= 0.5
    assert min(found["rnn"], found["lstm"], found["gru"], found["transformer"]) > 0.9


def test_the_seed_decides_the_weights(make):
    one, same, other = (make(seed=s, dropout=0.1).fit(CORPUS).embeddings_ for s in (1, 1, 2))
    assert np.array_equal(one, same)
    assert not np.allclose(one, other)


def test_the_best_validation_epoch_is_the_one_kept(make):
    held_out = [["owls", "nap"], ["cats", "hunt"]]
    model = make().fit(CORPUS, validation=held_out, epochs=200, learning_rate=0.05, patience=3)
    losses = model.history_.validation_losses
    assert len(losses) == model.history_.best_epoch + 3
    assert -model.token_log_probs(held_out).mean() == pytest.approx(min(losses))


def test_stop_reaches_the_caller_and_leaves_the_weights_so_far(make, tmp_path):
    def interrupt(step):
        if step.number == 30:
            raise KeyboardInterrupt

    model = make()
    with pytest.raises(KeyboardInterrupt):
        model.fit(CORPUS, epochs=999, learning_rate=0.05, on_step=interrupt)
    model.save(tmp_path / "model.npz")
    assert type(model).load(tmp_path / "model.npz").prob("hunt", ["owls"]) > 0.5


def test_a_failed_fit_leaves_the_model_as_it_was(model):
    before = model.next_distribution(["owls"])
    with pytest.raises(optim.DivergenceError):
        model.fit([["other", "words"]], learning_rate=1e30, clip=None)
    assert model.next_distribution(["owls"]).equals(before)


def test_a_snapshot_stays_as_it_was_and_looking_does_not_disturb_training(make):
    model, seen = make(dropout=0.2), []

    def look(step):
        context = ["owls"] * step.number
        seen.append((model.snapshot(), context, model.prob("hunt", context)))

    model.fit(CORPUS, learning_rate=0.1, on_step=look)
    for snapshot, context, probability in seen:
        assert snapshot.prob("hunt", context) == pytest.approx(probability)
    unwatched = make(dropout=0.2).fit(CORPUS, learning_rate=0.1)
    assert np.array_equal(model.embeddings_, unwatched.embeddings_)


@pytest.mark.parametrize(("half", "tolerance"), [(False, 0), (True, 0.02)])
def test_a_saved_model_scores_as_before(model, tmp_path, half, tolerance):
    model.save(tmp_path / "model.npz", half=half)
    loaded = type(model).load(tmp_path / "model.npz")
    assert (repr(loaded), loaded.training_) == (repr(model), model.training_)
    assert np.abs(loaded.token_log_probs(CORPUS) - model.token_log_probs(CORPUS)).max() <= tolerance


@pytest.mark.parametrize(
    ("change", "version", "message"),
    [
        ({}, 3, "newer lecture_lib"),
        ({"vocabulary": ["owls"]}, 2, "damaged.*wrong shape"),
        ({"options": {"depth": 3}}, 2, "damaged"),
        ({"c": np.full(7, np.nan)}, 2, "damaged.*finite"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_with_the_reason(tmp_path, change, version, message):
    path, kind = tmp_path / "model.npz", "recurrent language model"
    KINDS["lstm"]().fit(CORPUS).save(path)
    record = read_record(path, kind=kind, version=2) | change
    write_record(path, record, kind=kind, version=version)
    with pytest.raises(ValueError, match=message):
        lm.RecurrentLM.load(path)


def test_the_parameters_are_named_and_ordered_as_in_the_lessons():
    names = {name: list(make().fit(CORPUS).network_.parameters()) for name, make in KINDS.items()}
    assert names["feedforward"] == ["E", "W", "b", "c"]
    assert names["rnn"] == names["lstm"] == ["E", "cell.W", "cell.b", "cell.U", "c"]


def test_the_whole_networks_gradient_matches_finite_differences(make):
    model = make(size=3, dropout=0.2).fit(CORPUS, learning_rate=0.1)
    (batch,) = model._batches(model.vocabulary_.encode(CORPUS), 99, None)
    model.network_.set_training(True)
    assert nn.check_layer(model.network_, *batch.inputs)


def test_a_file_of_the_other_kind_says_what_it_holds(tmp_path):
    KINDS["rnn"]().fit(CORPUS).save(tmp_path / "model.npz")
    with pytest.raises(ValueError, match="holds a saved recurrent language model"):
        lm.FeedForwardLM.load(tmp_path / "model.npz")


def test_each_token_shares_its_attention_among_itself_and_those_before():
    A = lm.TransformerLM(size=8, layers=3, heads=2).fit(CORPUS).attention(["owls", "voles", "nap"])
    assert A.shape == (3, 2, 4, 4)
    assert np.tril(A).sum(axis=-1) == pytest.approx(np.ones((3, 2, 4)))
    assert not np.triu(A, 1).any()


def test_hidden_states_depend_only_on_what_has_been_read():
    model = KINDS["lstm"]().fit(CORPUS)
    one, other = model.hidden_states(["owls", "hunt"]), model.hidden_states(["owls", "nap"])
    assert one.shape == (2, 8)
    assert (one == other).all(axis=1).tolist() == [True, False]


@pytest.mark.parametrize("cell", ["rnn", "lstm", "gru"])
def test_gradient_by_distance_matches_nudging_each_input(cell):
    model, tokens = KINDS[cell]().fit(CORPUS, epochs=30), ["owls", "cats", "hunt", "mice"]
    network = model.network_
    ids = model.vocabulary_.encode_history(tokens)

    def loss(x):
        z = network.scores(network.cell(x)[-1]).value[0]
        return np.log(np.exp(z).sum()) - z[ids[-1]]

    slopes = optim.numerical_gradient(loss, network.E.value[ids[:-1, None]])
    expected = np.linalg.norm(slopes[1:, 0], axis=1)[::-1]
    assert model.gradient_by_distance(tokens) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lm.RecurrentLM(cell="elman"), "one of 'rnn', 'lstm', 'gru'"),
        (lambda: lm.TransformerLM(size=10), "4 does not divide 10"),
        (lambda: lm.TransformerLM(window=3).fit(CORPUS), "Sentence 0 has 3 tokens.*at most 2"),
        (lambda: lm.TransformerLM(window=4).fit(CORPUS).prob("a", ["a"] * 4), "4 tokens"),
        (lambda: lm.FeedForwardLM(window=0), "at least 1"),
        (lambda: lm.FeedForwardLM().fit(["owls hunt"]), "list of tokens"),
        (lambda: lm.FeedForwardLM().fit(CORPUS, validation=[]), "validation is empty"),
        (lambda: lm.RecurrentLM().fit([["use", "<s>"]]), "reserved token <s>"),
        (lambda: lm.RecurrentLM().save("model.npz"), "not fitted"),
        (lambda: lm.RecurrentLM().gradient_by_distance(["owls"]), "at least one before"),
    ],
)
def test_bad_input_is_refused_in_words(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
