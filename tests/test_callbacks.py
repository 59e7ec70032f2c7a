import numpy as np
import pytest

from lecture_lib import classify, embeddings, lm, optim

X, Y, SENTENCES = np.eye(2), ["a", "b"], [["owls", "hunt"], ["cats", "nap"]] * 10
TRAINERS = {
    "descend": lambda **kw: optim.descend(np.square, np.sign, 1, optimizer=optim.SGD(), **kw),
    "logistic": lambda **kw: classify.LogisticRegression().fit(X, Y, **kw),
    "one-vs-all": lambda **kw: classify.OneVsAll().fit(X, Y, **kw),
    "mlp": lambda **kw: classify.MLP(epochs=2).fit(X, Y, **kw),
    "joint": lambda **kw: classify.JointModel().fit([{"a": ["x"], "b": []}], ["a"], **kw),
    "tagger": lambda **kw: classify.Tagger().fit(SENTENCES, [["N", "V"]] * 20, **kw),
    "skip-gram": lambda **kw: embeddings.skip_gram(SENTENCES, **kw),
    "feed-forward": lambda **kw: lm.FeedForwardLM(size=4).fit(SENTENCES, **kw),
}


@pytest.mark.parametrize("name", TRAINERS)
def test_every_trainer_refuses_an_on_step_that_cannot_be_called(name):
    with pytest.raises(TypeError, match="on_step must be a function"):
        TRAINERS[name](on_step=[])


@pytest.mark.parametrize("name", ["logistic", "mlp", "joint"])
def test_every_classifiers_history_is_a_table_of_epoch_and_loss(name):
    assert TRAINERS[name]().history_.columns.tolist() == ["epoch", "loss"]
