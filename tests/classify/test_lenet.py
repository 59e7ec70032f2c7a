import numpy as np
import pytest
from click.testing import CliRunner
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage, signal, sparse
from sklearn.base import clone

from lecture_lib import datasets
from lecture_lib._storage import DamagedFileError
from lecture_lib.classify import LeNet, shifted
from lecture_lib.cli import main

X = np.array([np.eye(16).ravel(), np.eye(16)[::-1].ravel()])
Y = ["falls", "rises"]


@pytest.fixture(scope="module")
def held_out():
    return datasets.digits().validation


def test_the_shipped_scores_are_those_of_the_formula_written_with_scipy(held_out):
    model = datasets.pretrained_lenet()
    w, maps = model.weights_, held_out.pixels[0].reshape(1, 28, 28)
    for layer in ("first", "second"):
        sums = [signal.correlate(maps, one, "valid")[0] for one in w[f"{layer}.weights"]]
        c = np.maximum(sums + w[f"{layer}.bias"][:, None, None], 0)
        maps = ndimage.maximum_filter(c, (1, 2, 2))[:, 1::2, 1::2]
    h = maps.ravel()
    for layer in ("wide", "narrow"):
        h = np.maximum(h @ w[f"{layer}.weights"] + w[f"{layer}.bias"], 0)
    z = h @ w["output.weights"] + w["output.bias"]
    assert_allclose(model.scores(held_out.pixels)[0], z, atol=1e-3)
    assert_allclose(model.stages(held_out.pixels[:1])["p2"][0], maps, atol=1e-4)


def test_the_shipped_model_reads_digits_in_place_and_moved(held_out):
    model = datasets.pretrained_lenet()
    assert model.score(held_out.pixels, held_out.label) > 0.97
    assert model.score(shifted(held_out.pixels, right=-2, down=2), held_out.label) > 0.95


def test_moving_an_image_four_pixels_moves_the_last_maps_one_cell(held_out):
    model, images = datasets.pretrained_lenet(), held_out.pixels[:3]
    here, there = (model.stages(shifted(images, right=by))["p2"] for by in (0, 4))
    assert_allclose(there[..., 1:], here[..., :-1], atol=1e-4)


def test_shifted_agrees_with_scipy_for_a_step_of_each_images_own():
    images = np.random.default_rng(0).random((4, 5, 5))
    right, down = [0, 2, -1, 99], [1, -3, 0, 0]
    expected = [ndimage.shift(images[n], (down[n], right[n]), order=0) for n in range(4)]
    assert_array_equal(
        shifted(images.reshape(4, 25), right=right, down=down).flat, np.ravel(expected)
    )


@pytest.mark.parametrize("right", [0.5, [1, 2, 3], "1"])
def test_a_shift_must_be_whole_and_match_the_images(right):
    with pytest.raises(ValueError, match="right must be a whole number"):
        shifted(X, right=right)


def test_a_seed_repeats_a_fit_and_every_option_changes_it():
    base = LeNet(epochs=3)
    first = clone(base).fit(X, Y).scores(X)
    assert_array_equal(clone(base).fit(sparse.csr_array(X), Y).scores(X), first)
    for option in [{"seed": 1}, {"activation": "tanh"}, {"dropout": 0.5}, {"shift": 2}]:
        model = clone(base).set_params(**option).fit(X, Y)
        assert not np.allclose(model.scores(X), first), option
        assert_array_equal(model.scores(X), model.scores(X))


def test_the_best_epoch_on_validation_is_kept():
    model = LeNet(epochs=8).fit(X, Y, validation=(X, Y[::-1]))
    loss = -np.log(model.predict_proba(X)[[0, 1], [1, 0]]).mean()
    losses = model.history_.validation_loss
    assert loss == pytest.approx(losses.min(), rel=1e-4)
    assert loss < losses.iloc[-1]


@pytest.mark.parametrize(("half", "error"), [(False, 0), (True, 1e-2)])
def test_a_saved_model_gives_the_same_answers(half, error, tmp_path):
    model = LeNet(epochs=5, activation="tanh").fit(X, Y)
    model.save(tmp_path / "model.npz", half=half)
    loaded = LeNet.load(tmp_path / "model.npz")
    assert_allclose(loaded.scores(X), model.scores(X), atol=error)
    assert loaded.predict(X).tolist() == Y


def test_a_file_that_lacks_a_layer_is_refused(tmp_path):
    model = LeNet(epochs=1).fit(X, Y)
    del model.weights_["second.bias"]
    model.save(tmp_path / "model.npz")
    with pytest.raises(DamagedFileError, match=r"second\.bias"):
        LeNet.load(tmp_path / "model.npz")


@pytest.mark.parametrize(
    ("options", "images", "message"),
    [
        ({}, [], "empty"),
        ({}, X[:, :250], "square image"),
        ({}, X[:, :144], "12 × 12"),
        ({}, np.ones((2, 18 * 18)), "multiple of 4"),
        ({}, X.reshape(-1, 16, 16), "one row of pixels"),
        ({}, 255 * X, "divide by 255"),
        ({"shift": 9}, X, "shift"),
        ({"shift": -1}, X, "shift"),
        ({"activation": "sigmoid"}, X, "activation"),
    ],
)
def test_bad_input_is_named_and_the_old_model_kept(options, images, message):
    model = LeNet(epochs=1).fit(X, Y)
    before = model.weights_
    with pytest.raises(ValueError, match=message):
        model.set_params(**options).fit(images, Y)
    assert model.weights_ is before


def test_predict_refuses_what_it_was_not_trained_for():
    with pytest.raises(ValueError, match="Call fit"):
        LeNet().predict(X)
    model = LeNet(epochs=1).fit(X, Y)
    with pytest.raises(ValueError, match="784 pixels, but this LeNet was trained on 256"):
        model.predict(np.zeros((1, 784)))
    with pytest.raises(ValueError, match="from 0 to 1"):
        model.predict(X - 0.5)
    for images in (X[0], X[0].reshape(16, 16), X.reshape(-1, 16, 16)):
        with pytest.raises(ValueError, match="one row"):
            model.predict(images)


def test_lecture_train_follows_the_recipe_for_fewer_epochs(tmp_path, held_out):
    path = tmp_path / "lenet.npz"
    result = CliRunner().invoke(main, ["train", "lenet", str(path), "--epochs", "1"])
    assert "Saved epoch 1" in result.stdout
    model = LeNet.load(path)
    assert model.get_params() == datasets.pretrained_lenet().get_params() | {"epochs": 1}
    assert model.score(held_out.pixels, held_out.label) > 0.5
