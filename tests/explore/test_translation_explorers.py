import pytest

from lecture_lib import datasets, explore, plots
from lecture_lib.explore._typed_source import typed_source
from lecture_lib.translation import WordByWord


@pytest.fixture(scope="module")
def model():
    return datasets.pretrained_translator("attention")


def test_typed_french_is_split_as_the_corpus_is_and_nothing_is_lost_in_silence(model):
    assert typed_source(model, "L’Europe, peut-être.", 9) == (
        ["l'", "europe", ",", "peut-être", "."],
        "",
    )
    tokens, note = typed_source(model, "le zzyzx est là", 3)
    assert tokens == ["le", "zzyzx", "est"]
    assert "first 3 tokens" in note
    assert "“zzyzx”" in note


def test_clicking_a_word_shows_the_french_word_that_it_translates(model):
    explorer = explore.encoder_decoder(model)
    explorer.set(text="La Commission européenne")
    (target,) = model.predict([["la", "commission", "européenne"]], width=1)
    for english, french in [("european", "européenne"), ("commission", "commission")]:
        explorer.click("word", x=target.index(english))
        assert f"looks most at “{french}”" in explorer.text()


def test_the_tree_follows_a_clicked_path_and_reports_the_models_own_probability(model):
    explorer, source = explore.beam_tree(model), ["le", "débat", "est", "clos", "."]
    explorer.set(text=" ".join(source))
    (target,) = model.predict([source], width=3, per_token=False)
    assert f"−{-model.log_probs([source], [target])[0]:.1f}" in explorer.text()
    explorer.click("word", *explorer.handles["word"].points[1])
    (word,) = explorer.values()["picked"]
    chance = model.workings(source, []).P[0, model.target_vocabulary_.id(word)]
    assert word != target[0]
    assert f"{word} {chance:.2f}." in explorer.text()


def test_what_cannot_be_drawn_is_refused():
    for explorer in (explore.beam_tree, explore.encoder_decoder):
        with pytest.raises(TypeError, match=r"translation\.Translator"):
            explorer(WordByWord())
    with pytest.raises(ValueError, match="2 target words"):
        plots.attention_grid([[1.0]], source=["oui"], target=["yes", "</s>"], title="Yes")
