"""What `explore.source` shows for a model is the code that runs."""

import inspect
import subprocess
import sys

import numpy as np
import pytest

from lecture_lib import classify, explore, text
from lecture_lib._formulas import FORMULAS

X, Y = np.eye(3), ["a", "b", "c"]
PAIRS = [classify.Conjoined([label], Y) for label in Y]
MODELS = [
    (classify.LogisticRegression(), X),
    (classify.LogisticRegression(optimizer="sgd"), X),
    (classify.LogisticRegression(optimizer="adagrad"), X),
    (classify.NaiveBayes(), X),
    (classify.JointModel(), PAIRS),
    (classify.JointModel(optimizer="adagrad"), PAIRS),
]


def calls_to_the_formula(model, monkeypatch):
    called = set()
    for part in FORMULAS[type(model)]:

        def spy(*given, part=part):
            called.add(part.__name__)
            return part(*given)

        monkeypatch.setattr(inspect.getmodule(part), part.__name__, spy)
    return called


@pytest.mark.parametrize(("model", "items"), MODELS)
def test_fit_and_predict_run_every_part_of_the_formula(model, items, monkeypatch):
    called = calls_to_the_formula(model, monkeypatch)
    model.fit(items, Y).predict(items)
    assert called == {part.__name__ for part in FORMULAS[type(model)]}


@pytest.mark.parametrize(("model", "items"), MODELS)
def test_with_the_scores_reversed_the_worst_class_is_predicted(model, items, monkeypatch):
    assert list(model.fit(items, Y).predict(items)) == Y
    module = inspect.getmodule(type(model))
    scores = module.scores
    monkeypatch.setattr(module, "scores", lambda *given: -scores(*given))
    assert all(np.not_equal(model.predict(items), Y))


def test_the_bag_of_words_runs_its_formula(monkeypatch):
    bag = text.BagOfWords(weighting="tfidf")
    called = calls_to_the_formula(bag, monkeypatch)
    bag.fit_transform(Y)
    assert called == {"count", "inverse_document_frequency", "tf_idf"}


@pytest.mark.parametrize(
    "kind", [classify.LogisticRegression, classify.NaiveBayes, classify.JointModel, text.BagOfWords]
)
def test_the_formula_opens_its_file_and_fits_a_screen(kind):
    lines = inspect.getsource(inspect.getmodule(kind)).splitlines()
    defined = [line.split()[1].split("(")[0] for line in lines if line.startswith(("def", "class"))]
    names = [part.__name__ for part in FORMULAS[kind]]
    assert defined[: len(names)] == names
    assert len(explore.source(kind).splitlines()) <= 40


def test_the_joint_models_do_without_scikit_learn_which_is_slow_to_import():
    code = (
        "import sys; from lecture_lib.classify import JointModel, Linker, Tagger;"
        "Tagger().fit([['a', 'b']], [['A', 'B']]); sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
