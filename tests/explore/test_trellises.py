import re

import numpy as np
import pytest

from lecture_lib import datasets, explore, plots, structure, text
from tests.explore.written import number, written

SENTENCE = "The report offers job losses."


@pytest.fixture(scope="module")
def model():
    return datasets.pretrained_chunker()


def scores(model, tags):
    E = model.emissions([text.treebank_tokens(SENTENCE)])[0]
    columns = [model.classes_.index(tag) for tag in tags]
    return E[:, columns].round(1), model.transitions_.loc[tags, tags].to_numpy().round(1)


def test_a_click_moves_the_path_and_only_viterbis_is_unbeaten(model):
    explorer, (E, A) = explore.trellis(model), scores(model, ["B-NP", "I-NP", "B-VP"])
    for t in range(5):
        explorer.drag("cell", *explorer.handles["cell"].points[3 * t + 2])
    said = number(re.search(r"path scores (\S+\d)", explorer.text())[1])
    assert said == pytest.approx(E[:5, 2].sum() + 4 * A[2, 2])
    for label in explorer.presets:
        explorer.press(label)
        assert ("none of the 243" in explorer.text()) == (label == "Viterbi's path")


def test_the_filled_trellis_ends_in_viterbis_path_and_in_log_z(model):
    tags = ["B-NP", "I-NP", "B-VP", "I-VP", "B-PP", "O"]
    explorer, (E, A) = explore.filling_the_trellis(model), scores(model, tags)
    path, score = structure.viterbi(E, A)
    explorer.press("The winner")
    assert " ".join(tags[j] for j in path) in explorer.text()
    assert number(written(explorer)[written(explorer).index("= δ") + 1]) == pytest.approx(score)
    explorer.press("Sum, not max")
    alpha = structure.log_partition(E, A) + np.log(structure.marginals(E, A)[-1, path[-1]])
    shown = number(written(explorer)[written(explorer).index("= α") + 1])
    assert shown == pytest.approx(alpha, abs=0.051)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda m: explore.trellis(m, sentences=["Too short."]), "5 tokens or more"),
        (lambda m: explore.trellis(m, tags=["O", "NOUN"]), "'NOUN'"),
        (lambda _: explore.filling_the_trellis("model"), "WindowTagger"),
        (lambda m: plots.window_network(m, ["one"], 1), "at most 0"),
        (lambda m: plots.window_network(m, [], 0), "empty"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_the_cause(model, call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call(model)
