"""The real corpora, against the sizes and facts that their authors publish."""

import pkgutil

import numpy as np
import pandas as pd
import pytest

from lecture_lib import datasets
from lecture_lib._shipped_files import DATA
from lecture_lib.datasets.download.sources import sources
from lecture_lib.datasets.splits import stratified


def test_every_listed_corpus_has_a_parser_credit_and_terms():
    for source in sources().values():
        assert callable(pkgutil.resolve_name(f"lecture_lib.datasets.{source.parser}"))
        assert source.credit
        assert source.terms


def test_corpora_from_one_package_name_the_same_release():
    releases = {}
    for source in sources().values():
        if hasattr(source.origin, "version"):
            assert releases.setdefault(source.origin.name, source.origin) == source.origin


def test_the_manual_describes_every_corpus():
    manual = (DATA.parent / "docs" / "data.md").read_text(encoding="utf-8")
    assert [name for name in sources() if f"| `{name}` |" not in manual] == []


def test_shakespeare_is_split_by_whole_play():
    data = datasets.shakespeare()
    tested = {title for title, play in data.plays.items() if play.split == "test"}
    assert (len(data.plays), tested) == (38, {"Macbeth", "Twelfth Night", "Richard II"})
    assert len(data.test) == sum(len(data.plays[title].sentences) for title in tested)


def test_no_rated_document_is_in_two_parts():
    parts = [set(part.document) for part in vars(datasets.sentiment()).values()]
    assert len(set.union(*parts)) == sum(map(len, parts))


def test_each_sentence_comes_with_the_scores_behind_its_rating():
    rated = datasets.rater_scores().validation
    pd.testing.assert_frame_equal(rated.drop(columns="scores"), datasets.sentiment().validation)
    agrees = np.isclose(rated.scores.map(np.mean), rated.rating, atol=0.02)
    assert agrees[rated.domain != "tweets"].all()
    assert agrees[rated.domain == "tweets"].mean() > 0.95


@pytest.mark.parametrize(
    ("load", "train", "test", "topics"),
    [
        (datasets.newsgroups, 11_293, 7_528, 20),
        (datasets.reuters, 6_532, 2_568, 52),
        (lambda: datasets.reuters(topics=8), 5_485, 2_189, 8),
    ],
)
def test_validation_is_a_tenth_of_the_published_training_set(load, train, test, topics):
    data = load()
    assert (len(data.train) + len(data.validation), len(data.test)) == (train, test)
    assert 0.09 < len(data.validation) / train < 0.101
    assert data.train.label.nunique() == topics
    assert set(data.train.text).isdisjoint(data.validation.text)
    assert data.train.label[:200].nunique() > 5


def test_a_stratified_split_ignores_order_and_keeps_duplicates_together():
    items = [(str(key % 40), "ab"[key % 2]) for key in range(80)]
    parts = stratified(items, validation=0.1, test=0.2)
    assert parts[:40] == parts[40:]
    assert parts == stratified(items[::-1], validation=0.1, test=0.2)[::-1]
    assert (parts.count("validation"), parts.count("test")) == (8, 16)


def test_every_part_of_the_digits_is_balanced():
    for part, each in zip(vars(datasets.digits()).values(), (350, 50, 100), strict=True):
        assert np.bincount(part.label).tolist() == [each] * 10
        assert (part.pixels.shape, part.pixels.min(), part.pixels.max()) == ((10 * each, 784), 0, 1)
        ink = [part.pixels[part.label == digit].mean() for digit in range(10)]
        assert np.argmin(ink) == 1


def test_lee_rates_every_pair_once():
    data = datasets.lee()
    assert (len(data.texts), len(data.pairs)) == (50, 1225)
    assert data.pairs.iloc[0].tolist() == [0, 1, 0.3]
    assert data.pairs.rating.between(0.2, 1).all()
    assert (data.ratings[data.pairs.second, data.pairs["first"]] == data.pairs.rating).all()


def test_the_word_benchmarks_are_whole():
    assert [len(datasets.word_similarity(n)) for n in ("wordsim353", "simlex999")] == [353, 999]
    questions = datasets.analogies()
    assert (len(questions), questions.section.nunique()) == (19_544, 14)
    assert questions.groupby(["c", "d"]).split.nunique().max() == 1
    assert set(questions.split) == {"validation", "test"}


def test_brown_has_its_published_sentences():
    assert (len(datasets.brown()), len(datasets.brown(genres=["news"]))) == (57_340, 4_623)


def test_the_pretrained_vectors_solve_the_famous_analogy():
    vectors = datasets.word2vec()
    target = vectors.loc["king"] - vectors.loc["man"] + vectors.loc["woman"]
    assert vectors.shape == (43_981, 300)
    assert (vectors @ target).drop("king").idxmax() == "queen"


def test_synonyms_follow_inflections_and_leave_out_phrases():
    synonyms = datasets.wordnet_synonyms()
    assert synonyms("sofas") == {"sofas", "sofa", "couch", "lounge"}
    assert {"goose", "geese"} <= synonyms("geese")
    assert {"purchase", "buy"} <= synonyms("Bought")
    assert synonyms("galore") == {"galore", "abounding"}
    assert not any("_" in word for word in synonyms("car"))
    assert synonyms("qwzx") == {"qwzx"}


def test_each_story_is_relevant_to_the_query_of_its_own_topic():
    task, stories = datasets.reuters_search("test"), datasets.reuters().test
    assert len(task.queries) == 52
    topic_of = {story: topic for topic, found in task.qrels.items() for story in found}
    assert [topic_of[story] for story in range(len(task.texts))] == stories.label.tolist()


@pytest.mark.parametrize(
    "call",
    [
        lambda: datasets.reuters(topics=10),
        lambda: datasets.sentiment(classes=5),
        lambda: datasets.word_similarity("wordsim"),
        lambda: datasets.brown(genres=["poetry"]),
        lambda: datasets.reuters_search("dev"),
    ],
)
def test_an_unknown_option_is_answered_with_the_choices(call):
    with pytest.raises(ValueError, match="must be one of"):
        call()


def test_screening_spares_words_that_only_look_unfit():
    harmless = ["Ente Nazionale", "a classic assessment", "scrap metal from Essex"]
    assert datasets.screened([*harmless, "Nazis", "CRAPPY"]) == [*harmless, "", ""]
