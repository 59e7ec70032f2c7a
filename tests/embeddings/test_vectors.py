import numpy as np
import pandas as pd
import pytest
from scipy.spatial import distance

from lecture_lib._storage import write_record
from lecture_lib.embeddings import WordVectors, cosine

KIND = "set of word vectors"


@pytest.fixture
def birds():
    return WordVectors(["owl", "hawk", "Owl", "Paris"], [[3, 4], [4, 3], [0, 1], [-2, 0]])


def test_cosine_equals_scipy(rng):
    for u, v in rng.normal(size=(20, 2, 5)):
        assert cosine(u, v) == pytest.approx(1 - distance.cosine(u, v))


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_length_does_not_matter(scale):
    assert cosine([3 * scale, 4 * scale], [8, 6]) == pytest.approx(0.96)
    assert WordVectors(["owl"], [[3 * scale, 4 * scale]])["owl"] == pytest.approx([0.6, 0.8])


def test_a_zero_vector_is_like_nothing():
    assert cosine([0, 0], [1, 2]) == 0


def test_a_word_is_found_as_written_then_in_lower_case_then_with_any_capitals(birds):
    assert birds["Owl"].tolist() == [0, 1]
    assert birds["OWL"] == pytest.approx([0.6, 0.8])
    assert birds["paris"].tolist() == [-1, 0]


def test_neighbours_leave_out_every_spelling_of_the_word(birds):
    assert birds.neighbours("owl", k=99).to_dict() == pytest.approx({"hawk": 0.96, "Paris": -0.6})


def test_neighbours_are_ranked_as_by_scipy(rng):
    table = pd.DataFrame(rng.normal(size=(40, 6)), index=[f"w{i}" for i in range(40)])
    order = distance.cdist(table[:1], table, "cosine")[0].argsort()
    found = WordVectors.from_table(table).neighbours("w0", k=7)
    assert found.index.tolist() == table.index[order[1:8]].tolist()


def test_an_analogy_leaves_out_the_three_given_words():
    table = [[5, 0, 0], [5, 0, 1], [0, 5, 0], [0, 5, 4]]
    vectors = WordVectors(["owl", "owls", "cat", "cats"], table)
    assert vectors.nearest(vectors["owls"] - vectors["owl"] + vectors["cat"]).index[0] == "cat"
    assert vectors.analogy("owl", "owls", "cat").index.tolist() == ["cats"]


def test_a_text_is_the_mean_of_its_known_tokens_or_zeros(birds):
    found = birds.transform(["Hawk, hawk, Paris!", "nothing known", ""])
    assert found == pytest.approx(np.array([[0.2, 0.4], [0, 0], [0, 0]]))
    assert not birds.transform([""]).any()


def test_the_callers_table_is_left_alone():
    table = np.array([[3, 4]], np.float32)
    WordVectors(["owl"], table)
    assert table.tolist() == [[3, 4]]
    assert table.flags.writeable


def test_saved_vectors_come_back(tmp_path, rng):
    vectors = WordVectors(["猫", "two words", "café"], rng.normal(size=(3, 4)))
    vectors.save(tmp_path / "v.npz")
    loaded = WordVectors.load(tmp_path / "v.npz")
    assert loaded.words == vectors.words
    assert loaded.vectors == pytest.approx(vectors.vectors, abs=1e-6)


@pytest.mark.parametrize(
    ("record", "version", "message"),
    [
        ({"words": ["a"]}, 1, "damaged"),
        ({"words": ["a"], "vectors": np.eye(2)}, 1, "damaged"),
        ({"words": ["a"], "vectors": np.eye(1)}, 2, "newer"),
    ],
)
def test_a_damaged_or_newer_file_is_named(record, version, message, tmp_path):
    write_record(tmp_path / "v.npz", record, kind=KIND, version=version)
    with pytest.raises(ValueError, match=message):
        WordVectors.load(tmp_path / "v.npz")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda v: v["elk"], "'elk' has no vector"),
        (lambda v: v[0], "must be a string"),
        (lambda v: v.neighbours("owl", k=0), "at least 1"),
        (lambda v: v.nearest([0, 0]), "all zeros"),
        (lambda v: v.nearest([1, 2, 3]), "needs 2"),
        (lambda v: v.nearest([1, 2], exclude="owl"), "in a list"),
        (lambda v: v.transform("an owl"), "in a list"),
        (lambda _: WordVectors(["a", "a"], np.eye(2)), "more than once"),
        (lambda _: WordVectors(["a"], np.eye(2)), "lengths differ"),
        (lambda _: WordVectors(["a"], np.full((1, 2), np.nan, np.float32)), "NaN"),
        (lambda _: cosine([1], [1, 2]), "lengths differ"),
    ],
)
def test_bad_input_is_named(call, message, birds):
    with pytest.raises((TypeError, ValueError), match=message):
        call(birds)
