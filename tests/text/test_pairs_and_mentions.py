import pytest

from lecture_lib.text import Entry, KnowledgeBase, Mention, candidate_features, pair_features

RIVER = Entry("shore", ("bank",), "place", "the land beside a river", "mud; slope")
FIRM = Entry("firm", ("Bank", "lender"), "group", "a firm that lends money")


def test_pair_features_by_hand():
    assert pair_features("Ada sold two cars.", "Ada didn't sell 3 Ford cars.") == {
        "bias": 1,
        "words covered": 2 / 6,  # ada and car, of: ada, didn't, sell, 3, ford, car
        "bigrams covered": 0,
        "new words": 4,
        "new name": 1,
        "new number": 1,
        "one side negated": 1,
    }


def test_a_swap_keeps_its_direction():
    forward = pair_features("a poodle barks", "a dog barks", swaps=True)
    backward = pair_features("a dog barks", "a poodle barks", swaps=True)
    assert forward.keys() ^ backward.keys() == {"poodle → dog", "dog → poodle"}


def test_empty_sentences_give_zeros_and_no_nan():
    assert {name for name, value in pair_features("", "").items() if value} == {"bias"}


def test_candidate_features_by_hand():
    mention = Mention.marked("Mud on the [bank] of two rivers")
    example = candidate_features(mention, [FIRM, RIVER])
    assert example["shore"] == {
        "rank=2": 1,
        "words shared with description": 1,
        "words shared with links": 1,
        "capitals agree": 1,
        "previous=the & kind=place": 1,
        "next=of & kind=place": 1,
        "word=bank & y=shore": 1,
        "previous=the & y=shore": 1,
        "next=of & y=shore": 1,
    }
    assert example["firm"]["capitals agree"] == 0


def test_a_mention_earns_no_overlap_from_its_own_name():
    example = candidate_features(Mention.marked("[bank] after bank"), [RIVER])
    assert example["shore"]["words shared with description"] == 0


def test_a_possessive_after_a_mention_is_one_token():
    assert Mention.marked("[Ada]'s book").tokens == ("Ada", "'s", "book")


@pytest.mark.parametrize("text", ["", "no mark", "[]", "[open", "shut]", "[one] and [two]"])
def test_a_sentence_needs_exactly_one_marked_name(text):
    with pytest.raises(ValueError, match="square brackets"):
        Mention.marked(text)


def test_candidates_keep_their_order_and_ignore_capitals():
    knowledge = KnowledgeBase([RIVER, FIRM])
    assert knowledge.candidates("BANK") == [RIVER, FIRM]
    assert knowledge.candidates("canal") == []


def test_repeated_ids_and_a_bare_name_are_refused():
    with pytest.raises(ValueError, match="same id"):
        KnowledgeBase([RIVER, RIVER])
    with pytest.raises(TypeError, match="tuple of names"):
        KnowledgeBase([Entry("shore", "bank", "place", "land")])
