import numpy as np
import pytest

from lecture_lib import datasets, metrics, text
from lecture_lib.classify import Conjoined, JointModel, Linker, Tagger

SENTENCES = [["the", "blocks", "fell"], ["it", "blocks", "us"]]
TAGS = [["DT", "NNS", "VBD"], ["PRP", "VBZ", "PRP"]]


@pytest.fixture
def tagger():
    return Tagger().fit(SENTENCES, TAGS)


@pytest.fixture
def linker():
    seen = datasets.toy_mentions()
    untrained = Linker(
        datasets.toy_knowledge_base(), templates=["rank", "overlap"], model=JointModel(l2=0.02)
    )
    return untrained.fit(seen.mention, seen.label)


def test_neighbours_give_one_word_two_tags(tagger):
    assert tagger.predict(SENTENCES) == TAGS
    alone = Tagger(templates=["word"]).fit(SENTENCES, TAGS).predict(SENTENCES)
    assert alone[0][1] == alone[1][1]


def test_an_empty_sentence_gets_no_tags(tagger):
    assert tagger.predict([[], SENTENCES[0], []]) == [[], TAGS[0], []]
    assert tagger.predict([[]]) == [[]]


def test_an_explanation_adds_up_to_the_probabilities(tagger):
    odds = np.exp(tagger.explain(SENTENCES[0], 1).sum())
    assert odds.index[0] == "NNS"
    expected = tagger.predict_proba(SENTENCES).iloc[1].to_dict()
    assert (odds / odds.sum()).to_dict() == pytest.approx(expected)


def test_a_saved_tagger_keeps_its_templates_and_weights(tmp_path):
    tagger = Tagger(templates=["window", "suffix"]).fit(SENTENCES, TAGS)
    tagger.save(tmp_path / "tagger.npz")
    again = Tagger.load(tmp_path / "tagger.npz")
    assert again.predict_proba(SENTENCES).equals(tagger.predict_proba(SENTENCES))


def test_a_refused_fit_leaves_the_tagger_as_it_was(tagger):
    with pytest.raises(ValueError, match="only one candidate"):
        tagger.fit([["a", "b"]], [["O", "O"]])
    assert tagger.predict(SENTENCES) == TAGS


def test_bad_input_to_a_tagger_is_named(tagger):
    with pytest.raises(ValueError, match="sentence 1 has 3, its list of tags has 1"):
        Tagger().fit(SENTENCES, [TAGS[0], ["PRP"]])
    with pytest.raises(TypeError, match="list of tokens"):
        tagger.predict(["the blocks fell"])
    with pytest.raises(ValueError, match="not trained"):
        Tagger().predict(SENTENCES)


def test_a_linker_picks_entries_that_it_never_saw(linker):
    assert not datasets.toy_mentions().label.str.contains("Armstrong").any()
    mentions = ["[Armstrong] fell off his bike.", "The farms of [Armstrong]", "[Armstrong] left."]
    assert linker.predict(mentions) == ["Lance Armstrong", "Armstrong County", "Neil Armstrong"]


def test_a_saved_linker_works_with_another_knowledge_base(linker, tmp_path):
    linker.save(tmp_path / "linker.npz")
    birds = [text.Entry(kind, ("crane",), kind, f"a tall {kind}") for kind in ("machine", "bird")]
    again = Linker.load(tmp_path / "linker.npz", text.KnowledgeBase(birds))
    assert again.predict(["The [crane] is a wading bird."]) == ["bird"]


def test_bad_input_to_a_linker_is_named(linker):
    with pytest.raises(ValueError, match="No entry is called 'Zandar'"):
        linker.predict(["I met [Zandar]."])
    with pytest.raises(TypeError, match="list of mentions"):
        linker.predict("I met [Darwin].")


def test_the_tagger_is_within_a_point_of_the_reference_on_the_treebank():
    data = datasets.parts_of_speech()
    tagged = Tagger().fit(data.train.tokens, data.train.tags).predict(data.test.tokens)
    assert metrics.accuracy(np.concatenate(data.test.tags), np.concatenate(tagged)) > 0.954 - 0.01


def test_the_name_finder_is_within_a_point_of_the_reference_on_ieer():
    data = datasets.person_names()
    finder = Tagger().fit(data.train.tokens, data.train.tags)
    held_out, test = (
        (np.concatenate(part.tags) == "PERSON", finder.predict_proba(part.tokens)["PERSON"])
        for part in (data.validation, data.test)
    )
    assert metrics.f1(test[0], test[1] >= metrics.best_threshold(*held_out)) > 0.72 - 0.01


def test_pair_features_are_within_a_point_of_the_reference_on_rte():
    data, labels = datasets.rte(), ["entails", "does not entail"]
    train, test = (
        [Conjoined(text.pair_features(r.premise, r.hypothesis), labels) for r in part.itertuples()]
        for part in (data.train, data.test)
    )
    guesses = JointModel().fit(train, data.train.label).predict(test)
    assert metrics.accuracy(data.test.label, guesses) > 0.66 - 0.01


def test_the_linker_is_within_a_point_of_the_reference_on_semcor():
    data = datasets.noun_senses()
    linker = Linker(datasets.wordnet_nouns(), templates=["rank", "overlap"])
    linker.fit(data.train.mention[:5000], data.train.label[:5000])
    assert metrics.accuracy(data.test.label, linker.predict(data.test.mention)) > 0.70 - 0.01


def test_training_one_does_not_retrain_another_that_was_given_the_same_model():
    shared, seen = JointModel(l2=0.02), datasets.toy_mentions()
    tagger = Tagger(model=shared).fit(SENTENCES, TAGS)
    linker = Linker(datasets.toy_knowledge_base(), model=shared).fit(seen.mention, seen.label)
    chances = linker.predict_proba(seen.mention)
    shared.fit([{"a": ["x"], "b": ["y"]}], ["a"])
    assert tagger.predict(SENTENCES) == TAGS
    assert linker.predict_proba(seen.mention) == chances
