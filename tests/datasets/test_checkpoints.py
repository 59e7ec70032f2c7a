import pytest

from lecture_lib import datasets, lm
from lecture_lib._saving import options_of
from lecture_lib.datasets import checkpoints
from lecture_lib.datasets.checkpoints import CHECKPOINTS, FOLDER, recipe_of
from lecture_lib.datasets.pretrained_lm import RECIPES


@pytest.fixture(scope="module")
def plays():
    return datasets.shakespeare()


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_each_checkpoint_was_made_by_its_recipe(name):
    recipe = recipe_of(name)
    model = recipe.kind.load(FOLDER / f"{name}.npz")
    assert recipe.options.items() <= options_of(model).items()
    assert recipe.training.items() <= getattr(model, "training_", {}).items()


def test_every_file_has_a_recipe_and_together_they_fit_in_40_megabytes():
    sizes = {path.stem: path.stat().st_size for path in FOLDER.glob("*.npz")}
    assert sizes.keys() == CHECKPOINTS.keys()
    assert sum(sizes.values()) <= 40e6


@pytest.mark.parametrize("name", RECIPES)
def test_each_language_model_has_its_recipes_options_and_the_shared_vocabulary(name, plays):
    recipe, model = RECIPES[name], datasets.pretrained_lm(name)
    assert repr(model) == repr(recipe.kind(**recipe.options))
    assert model.vocabulary_ == lm.Vocabulary(plays.vocabulary)


def test_every_network_beats_kneser_ney_on_validation_and_the_lstm_by_most(plays):
    sample = plays.validation[::15]
    counts = lm.NGramModel(5, smoothing=lm.KneserNey(), vocabulary=plays.vocabulary)
    baseline = lm.perplexity(counts.fit(plays.train), sample)
    ratios = {
        name: lm.perplexity(datasets.pretrained_lm(name), sample) / baseline for name in RECIPES
    }
    assert ratios["lstm"] < 0.72
    assert ratios["lstm"] < min(ratios["rnn"], ratios["feedforward"])
    assert max(ratios.values()) < 1


def test_the_lstm_remembers_a_question_that_the_window_has_forgotten():
    rest = ["the", "king", "send", "all", "his", "horses", "to", "the", "sea"]
    asked, stated = ["why", "should", *rest], ["then", "shall", *rest]
    lstm, window = datasets.pretrained_lm("lstm"), datasets.pretrained_lm("feedforward")
    assert window.prob("?", asked) == window.prob("?", stated)
    assert lstm.prob("?", asked) > 5 * lstm.prob("?", stated)


def test_the_transformer_fits_in_7_megabytes_and_the_other_three_in_15():
    sizes = {name: (FOLDER / f"{name}.npz").stat().st_size for name in RECIPES}
    assert sizes.pop("transformer") <= 7e6
    assert sum(sizes.values()) <= 15e6


def test_a_missing_or_damaged_checkpoint_says_how_to_get_it_back(tmp_path, monkeypatch):
    (tmp_path / "rnn.npz").write_bytes((FOLDER / "rnn.npz").read_bytes()[:1000])
    monkeypatch.setattr(checkpoints, "FOLDER", tmp_path)
    with pytest.raises(ValueError, match=r"damaged.*lecture train rnn"):
        datasets.pretrained_lm("rnn")
    with pytest.raises(FileNotFoundError, match=r"missing.*lecture train lstm"):
        datasets.pretrained_lm("lstm")


def test_an_unknown_name_gets_the_list():
    with pytest.raises(ValueError, match="'feedforward', 'rnn', 'lstm', 'transformer'"):
        datasets.pretrained_lm("gru")
