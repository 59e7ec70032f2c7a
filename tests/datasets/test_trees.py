import pytest

from lecture_lib import datasets
from lecture_lib.datasets.phrase_trees import parse
from lecture_lib.structure import leaves, read_brackets, subtrees

SENTENCES = """
( (S
    (NP-SBJ-1 (DT The) (JJ old) (NN dog) )
    (VP (VBD tried)
      (S (NP-SBJ (-NONE- *-1) ) (VP (TO to) (VP (VB run) ))))
    (. .) ))
((NP (-LRB- -LRB-) (CD 1\\/2) ))
"""


def meaning(tree):
    match tree:
        case ("not", part):
            return not meaning(part)
        case ("very" | "and" | "but", part) | (_, ("but", part)):
            return meaning(part)
        case (first, ("and", second)):
            return meaning(first) and meaning(second)
    return tree in ("good", "fun", "clever", "moving")


@pytest.fixture(scope="module")
def phrases():
    return datasets.generated_negation()


@pytest.fixture(scope="module")
def treebank():
    return datasets.phrase_trees()


def test_every_generated_node_follows_the_rules(phrases):
    for part in vars(phrases).values():
        for row in part.itertuples():
            assert (read_brackets(row.text), len(leaves(row.tree))) == (row.tree, row.words)
            for node, label in zip(subtrees(row.tree), row.labels, strict=True):
                side = "positive" if meaning(node) else "negative"
                assert label == ("neutral" if node in ("not", "very", "and", "but") else side)
            assert row.label == row.labels[-1]


def test_no_held_out_phrase_was_seen_even_as_a_part(phrases):
    seen = set()
    for part in (phrases.train, phrases.validation, phrases.test):
        assert seen.isdisjoint(part.tree)
        assert part.text.is_unique
        seen |= {node for tree in part.tree for node in subtrees(tree)}


def test_a_treebank_tree_is_made_binary(tmp_path):
    (folder := tmp_path / "treebank" / "combined").mkdir(parents=True)
    with pytest.raises(ValueError, match="no trees"):
        parse(tmp_path)
    (folder / "wsj_1.mrg").write_text(SENTENCES)
    labels = ["DT", "JJ", "NN", None, "NP", "VBD", "TO", "VB", "VP", "VP", ".", None, "S"]
    assert parse(tmp_path)["sentences"] == [
        ["wsj_1", "(The (old dog)) ((tried (to run)) .)", labels],
        ["wsj_1", "-LRB- 1/2", ["-LRB-", "CD", "NP"]],
    ]


def test_the_leaves_have_the_tags_and_splits_of_the_tagging_corpus(treebank):
    for name, tagged in vars(datasets.parts_of_speech()).items():
        part = getattr(treebank, name)
        tags = [
            [y for node, y in zip(subtrees(tree), labels, strict=True) if isinstance(node, str)]
            for tree, labels in zip(part.tree, part.labels, strict=True)
        ]
        assert tags == list(tagged.tags)


def test_the_shipped_networks_label_held_out_roots_and_nodes(phrases, treebank):
    negation = datasets.pretrained_tree_network("tree_negation").predict(phrases.validation.tree)
    assert ([labels[-1] for labels in negation] == phrases.validation.label).mean() > 0.99
    found = datasets.pretrained_tree_network("tree_categories").predict(treebank.validation.tree)
    right = [
        guess == label
        for guesses, labels in zip(found, treebank.validation.labels, strict=True)
        for guess, label in zip(guesses, labels, strict=True)
        if label
    ]
    assert sum(right) / len(right) > 0.85
