from itertools import combinations

import pandas as pd
import pytest

from lecture_lib import datasets
from lecture_lib.datasets.parts_of_speech import parse as parse_treebank
from lecture_lib.datasets.person_names import parse as parse_ieer
from lecture_lib.datasets.qc import parse as parse_qc


def whole(data):
    return pd.concat([data.train, data.validation, data.test])


@pytest.fixture(scope="module")
def wordnet():
    return datasets.wordnet_nouns()


@pytest.mark.parametrize(
    ("load", "unit"),
    [
        (datasets.parts_of_speech, "document"),
        (datasets.person_names, "document"),
        (datasets.noun_senses, "document"),
        (datasets.generated_entailment, "scene"),
    ],
)
def test_no_document_is_in_two_parts(load, unit):
    data = load()
    for one, other in combinations([data.train, data.validation, data.test], 2):
        assert min(len(one), len(other)) > 0
        assert set(one[unit]).isdisjoint(other[unit])


def test_the_treebank_has_its_published_size():
    table = whole(datasets.parts_of_speech())
    # NLTK counts 3,914 sentences and 100,676 leaves, of which 6,592 are empty elements.
    assert (len(table), table.tokens.map(len).sum()) == (3914, 100_676 - 6592)
    assert table.tokens.map(len).equals(table.tags.map(len))


def test_empty_elements_are_dropped_and_escapes_undone(tmp_path):
    (folder := tmp_path / "treebank" / "combined").mkdir(parents=True)
    (folder / "a.mrg").write_text("( (S (-NONE- *)\n (-LRB- -LRB-) (CD 1\\/2)))\n((S (VB Go)))")
    assert parse_treebank(tmp_path)["sentences"] == [["a", "( 1/2", "-LRB- CD"], ["a", "Go", "VB"]]


def test_markup_does_not_change_how_a_story_is_tokenised(tmp_path):
    def parsed(start, end):
        body = f"\tMr. {start}Li\nWu{end}'s son, of A&AMP;B, said ``Hi.'' Bo left.\n\tEnd"
        (tmp_path / "ieer" / "NEWS_1").write_text(f"<DOCNO> d </DOCNO><TEXT>{body}</TEXT>")
        return parse_ieer(tmp_path)["sentences"]

    (tmp_path / "ieer").mkdir()
    marked, plain = parsed('<b_enamex type="PERSON">', "<e_enamex>"), parsed("", "")
    sentences = ["Mr. Li Wu 's son , of A&B , said `` Hi . ''", "Bo left .", "End"]
    assert [row[1] for row in marked] == [row[1] for row in plain] == sentences
    assert marked[0][2] == "O PERSON PERSON" + " O" * 11


def test_ieer_has_94_stories_and_few_tokens_are_names():
    table = whole(datasets.person_names())
    assert table.document.nunique() == 94
    assert 0.02 < (table.tags.explode() == "PERSON").mean() < 0.05


def test_the_three_kinds_of_name_hold_the_same_people():
    people, names = whole(datasets.person_names()), whole(datasets.named_entities())
    tags = names.tags.explode()
    assert names.tokens.equals(people.tokens)
    assert tags.where(tags == "PERSON", "O").equals(people.tags.explode())
    assert set(tags) == {"O", "PERSON", "ORGANIZATION", "LOCATION"}
    assert set(tags[names.tokens.explode() == "Inc."]) == {"ORGANIZATION"}


def test_rte_keeps_the_challenges_own_test_set():
    data = datasets.rte()
    assert (len(data.train) + len(data.validation), len(data.test)) == (800, 800)
    assert (data.test.label == "entails").sum() == 410
    assert set(data.train.premise).isdisjoint(data.validation.premise)


def test_qc_keeps_the_published_test_set_and_has_no_question_twice():
    data = datasets.qc()
    published = {"DESC": 138, "NUM": 113, "ENTY": 94, "LOC": 81, "HUM": 65, "ABBR": 9}
    assert data.test.label.value_counts().to_dict() == published
    assert len(data.train) + len(data.validation) == 5452 - 76 - 11
    assert whole(data).text.str.lower().is_unique
    assert whole(data).fine.nunique() == 50
    sizes = pd.concat([data.train, data.validation]).label.value_counts()
    assert data.validation.label.value_counts().to_dict() == (sizes // 10).to_dict()


def test_qc_is_latin_1_and_a_repeat_is_dropped_from_training_and_never_from_test(tmp_path):
    (tmp_path / "qc").mkdir()
    train = "LOC:city Where is Malmö ?\nLOC:other where is malmö\nHUM:ind Who won ?\n\n"
    (tmp_path / "qc" / "train.txt").write_text(train, encoding="latin-1")
    (tmp_path / "qc" / "test.txt").write_text("HUM:gr Who WON ?\n")
    assert parse_qc(tmp_path)["questions"] == [
        ["Where is Malmö ?", "LOC", "LOC:city", "train"],
        ["Who WON ?", "HUM", "HUM:gr", "test"],
    ]


def test_each_generated_pair_is_followed_by_its_reverse():
    table = datasets.generated_entailment().test
    forward, backward = table[0::2], table[1::2]
    assert forward.premise.tolist() == backward.hypothesis.tolist()
    assert set(zip(forward.label, backward.label, strict=True)) == {
        ("entails", "neutral"),
        ("contradicts", "contradicts"),
    }


def test_wordnet_has_its_published_size_and_order(wordnet):
    assert len(wordnet) == 82_115
    ids = [entry.id for entry in wordnet.candidates("banks")]
    assert ids == ["banks.n.01"]  # Sir Joseph: an entry of its own wins over a plural
    ids = [entry.id for entry in wordnet.candidates("bank")]
    assert ids[:2] == ["bank.n.01", "depository_financial_institution.n.01"]
    assert "George Washington" in wordnet.candidates("Washington")[3].names
    assert wordnet.candidates("cities") == wordnet.candidates("city") != []


def test_every_mention_is_ambiguous_and_its_label_is_a_candidate(wordnet):
    for row in datasets.noun_senses().validation.itertuples():
        ids = [entry.id for entry in wordnet.candidates(row.mention.name)]
        assert len(ids) > 1
        assert row.label in ids
