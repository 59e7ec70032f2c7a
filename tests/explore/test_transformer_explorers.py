import numpy as np
import pytest

from lecture_lib import explore, lm, nn, text

WORDS = ["owls", "hunt", "mice"]


@pytest.fixture(scope="module")
def model():
    return lm.TransformerLM(size=8, heads=2).fit([WORDS], epochs=30, learning_rate=0.03)


def test_a_click_on_a_piece_goes_to_the_merge_that_makes_it():
    merges = [(b"x", b"y"), (b"l", b"o"), (b"lo", b"w")]
    explorer = explore.merges(text.BytePairEncoding.from_merges(merges))
    explorer.set(text="slow", step=0)
    assert "4 bytes in 4 pieces" in explorer.svg()
    explorer.click("piece", *explorer.handles["piece"].points[-1])
    assert "4 bytes in 2 pieces" in explorer.svg()
    assert "Merge 3 of 3 joins “lo” and “w”" in explorer.text()


def test_both_views_of_attention_show_the_models_own_weights(model):
    row = model.attention(WORDS)[1, 1, 2]
    one, every = explore.self_attention(model, layer=2, head=2), explore.attention_heads(model)
    every.set(layer=2)
    every.click("head", *every.handles["head"].points[1])
    for explorer in (one, every):
        explorer.set(sentence="Owls hunt mice")
        explorer.click("token", *explorer.handles["token"].points[2])
        assert f"{row.max():.0%}" in explorer.text()


def test_the_last_block_shows_the_models_own_prediction(model):
    explorer = explore.transformer_block(model)
    explorer.set(sentence="Owls hunt", block=2)
    assert f"{np.max(model.next_distribution(WORDS[:2])):.2f}" in explorer.svg()


def test_the_heads_of_a_gpt2_are_shown_over_its_pieces():
    network = nn.Transformer(257, 12, layers=1, heads=12, window=1024)
    explorer = explore.attention_heads(lm.GPT2(network, text.BytePairEncoding.from_merges([])))
    explorer.set(sentence="a b" + "猫" * 2000, head=12, token=2)
    assert "“·” looks most at" in explorer.text()
    assert "Only the first 13 tokens" in explorer.text()


@pytest.mark.parametrize(
    "name", ["merges", "self_attention", "transformer_block", "attention_heads"]
)
def test_another_kind_of_model_is_refused(name):
    with pytest.raises(TypeError, match="This explorer needs"):
        getattr(explore, name)(lm.NGramModel(1).fit([WORDS]))
