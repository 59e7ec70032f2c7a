import math

import numpy as np
import pytest

from lecture_lib import nn

IDS = np.array([[3, 1, 4, 1, 5], [2, 6, 5, 3, 5]])


def network(**options):
    return nn.Transformer(7, 6, layers=2, heads=2, window=6, hidden=5, **options)


@pytest.mark.parametrize("causal", [True, False])
def test_attention_equals_a_loop_over_heads_and_tokens(rng, causal):
    layer, x = nn.SelfAttention(6, heads=3, causal=causal), rng.normal(size=(4, 6))
    q, k, v = (part(x).value for part in (layer.query, layer.key, layer.value))
    mixed = np.zeros((4, 6))
    for head in (slice(0, 2), slice(2, 4), slice(4, 6)):
        for t in range(4):
            seen = range(t + 1 if causal else 4)
            shares = [math.exp(q[t, head] @ k[s, head] / math.sqrt(2)) for s in seen]
            mixed[t, head] = sum(shares[s] * v[s, head] for s in seen) / sum(shares)
    assert layer(x[None]).value[0] == pytest.approx(layer.output(mixed).value)


@pytest.mark.parametrize("causal", [True, False])
def test_changing_the_future_changes_the_past_only_without_the_mask(causal):
    model, changed = network(causal=causal), IDS.copy()
    changed[:, 3] = 0
    same = (model(IDS).value == model(changed).value).all(axis=(0, 2))
    assert same.tolist() == [causal] * 3 + [False] * 2


@pytest.mark.parametrize("cuts", [[1, 2, 3, 4], [2], [1, 4]])
def test_reading_on_from_the_cache_equals_reading_it_all(cuts):
    model, past, parts = network(), [], []
    for ids in np.split(IDS, cuts, axis=1):
        h, past = model.read(ids, past)
        parts.append(h.value)
    assert np.hstack(parts) == pytest.approx(model(IDS).value, abs=1e-5)


def test_without_positions_and_mask_the_order_of_tokens_means_nothing():
    model = network(causal=False)
    assert not np.allclose(model(IDS[:, ::-1]).value[:, ::-1], model(IDS).value, atol=1e-2)
    model.P.value[:] = 0
    assert model(IDS[:, ::-1]).value[:, ::-1] == pytest.approx(model(IDS).value, abs=1e-5)


@pytest.mark.parametrize("norm_first", [True, False])
def test_the_whole_gradient_matches_finite_differences(norm_first):
    assert nn.check_layer(network(norm_first=norm_first, activation=nn.gelu), IDS)


@pytest.mark.parametrize("function", [nn.gelu, nn.tanh_gelu, nn.LayerNorm(4)])
def test_each_fused_gradient_matches_finite_differences(rng, function):
    assert nn.check_layer(function, 2 * rng.normal(size=(2, 3, 4)))


def test_gelu_is_x_times_the_normal_share_below_x():
    x = np.linspace(-6, 6, 25)
    expected = [value * (1 + math.erf(value / math.sqrt(2))) / 2 for value in x]
    assert nn.gelu(x).value == pytest.approx(expected, abs=1e-12)
    assert nn.tanh_gelu(x).value == pytest.approx(expected, abs=1e-3)


def test_layer_norm_standardises_each_vector_and_survives_a_flat_one():
    y = nn.LayerNorm(3)([[1.0, 2.0, 3.0], [5.0, 5.0, 5.0]]).value
    assert y == pytest.approx(np.array([[-(1.5**0.5), 0, 1.5**0.5], [0, 0, 0]]), abs=1e-4)


def test_a_network_made_from_anothers_weights_gives_its_vectors():
    weights = {name: part.value for name, part in network(seed=5).parameters().items()}
    twin = nn.Transformer.from_weights(weights, heads=2)
    assert np.array_equal(twin(IDS).value, network(seed=5)(IDS).value)
    del weights["blocks.1.norm_2.gain"]
    with pytest.raises(ValueError, match=r"blocks\.1\.norm_2\.gain are missing"):
        nn.Transformer.from_weights(weights, heads=2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nn.SelfAttention(6, heads=4), "4 does not divide 6"),
        (lambda: nn.SelfAttention(6, heads=2)(np.ones((3, 6))), r"\(batch, time, 6\)"),
        (lambda: network()([[]]), "ids is empty"),
        (lambda: network()([1, 2]), "a row for each text"),
        (lambda: network()([[7]]), "from 0 to 6"),
        (lambda: network()([[1] * 7]), "7 tokens, and the window holds 6"),
        (lambda: network().read(IDS, network().read(IDS)[1]), "10 tokens"),
        (lambda: network(causal=False).read(IDS, network().read(IDS)[1]), "Only a causal"),
    ],
)
def test_bad_input_is_refused_in_words(call, message):
    with pytest.raises(ValueError, match=message):
        call()
