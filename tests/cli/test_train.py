import inspect
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from lecture_lib import datasets, lm, translation
from lecture_lib._progress import Progress
from lecture_lib.cli import main
from lecture_lib.datasets.pretrained_lm import RECIPES, pretrained_lm

SENTENCES = [["owls", "hunt"], ["cats", "nap"]]


@pytest.fixture(autouse=True)
def tiny_plays(monkeypatch):
    plays = SimpleNamespace(train=SENTENCES, validation=SENTENCES, vocabulary=["owls", "hunt"])
    monkeypatch.setattr(inspect.getmodule(pretrained_lm), "shakespeare", lambda: plays)


def train(*arguments):
    return CliRunner().invoke(main, ["train", *map(str, arguments)])


@pytest.mark.parametrize("name", RECIPES)
def test_the_command_follows_the_recipe_and_leaves_one_file(name, tmp_path):
    kind, options, training = RECIPES[name].kind, RECIPES[name].options, RECIPES[name].training
    result = train(name, tmp_path / "my model.npz")
    assert result.stdout.count("validation perplexity") == training["epochs"]
    (path,) = tmp_path.iterdir()
    expected = kind(**options, vocabulary=["owls", "hunt"])
    expected.fit(SENTENCES, validation=SENTENCES, **training)
    assert f"Saved epoch {expected.history_.best_epoch} as" in result.stdout
    assert np.array_equal(kind.load(path).embeddings_, expected.embeddings_.astype(np.float16))


def test_a_recipe_for_another_kind_of_model_is_followed_too(tmp_path, monkeypatch):
    part = SimpleNamespace(french=SENTENCES * 3, english=SENTENCES[::-1] * 3)
    pairs = SimpleNamespace(train=part, validation=part)
    monkeypatch.setattr(
        inspect.getmodule(datasets.pretrained_translator), "comtrans", lambda: pairs
    )
    assert train("encoder_decoder", tmp_path / "model.npz", "--epochs", 2).exit_code == 0
    model = translation.Translator.load(tmp_path / "model.npz")
    assert (model.attention, len(model.history_.validation_losses)) == (False, 2)


def test_an_existing_file_is_replaced_only_on_request(tmp_path):
    path = tmp_path / "model.npz"
    path.write_text("mine")
    result = train("rnn", path)
    assert (result.exit_code, path.read_text()) == (2, "mine")
    assert "--overwrite" in result.stderr
    assert train("rnn", path, "--overwrite", "--epochs", 1).exit_code == 0
    assert lm.RecurrentLM.load(path).training_["epochs"] == 1


def test_a_missing_folder_is_reported_before_training(tmp_path):
    result = train("rnn", tmp_path / "nowhere" / "model.npz")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "does not exist" in result.stderr


def test_an_interrupt_keeps_both_the_old_file_and_the_new_work(tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "update", interrupt)
    path = tmp_path / "model.npz"
    path.write_text("mine")
    assert (train("rnn", path, "--overwrite").exit_code, path.read_text()) == (130, "mine")
    assert lm.RecurrentLM.load(tmp_path / "model.unfinished.npz").cell == "rnn"
