"""The features of one position, and F1 over tokens."""

from typing import Any, TypeAlias

import numpy as np

from lecture_lib.exercises.bank import Cases, exercise, mistake
from lecture_lib.exercises.exercise import Case, Function

Tags: TypeAlias = list[list[str]]


def _positions(rng: np.random.Generator) -> Cases:
    for sentence in ("Go", "ice melts", "Snow blocks the road", "I saw Paris in May"):
        for i in range(len(tokens := sentence.split())):
            yield tokens, i
    words = ["The", "a", "Blocks", "running", "quickly", "IBM", "said", "."]
    for size in range(3, 9):
        yield rng.choice(words, size).tolist(), int(rng.integers(size))


def _in_any_order(function: Function, case: Case) -> Any:
    names = function(*case)
    return names if names is None or names is ... or isinstance(names, str) else sorted(names)


@exercise(_positions, observe=_in_any_order, observed="the names, in any order")
def position_features(tokens: list[str], i: int) -> list[str]:
    """Each feature is a string such as `f"word={tokens[i].lower()}"`. Mind both ends.

    Pad first: with `words = ["<s>", *tokens, "</s>"]`, you need `words[i : i + 3]`.
    """
    words = ["<s>", *(token.lower() for token in tokens), "</s>"]
    previous, word, following = words[i : i + 3]
    return [f"word={word}", f"previous={previous}", f"next={following}", f"suffix={word[-2:]}"]


def _named(word: str, previous: str, following: str, suffix: str) -> list[str]:
    return [f"word={word}", f"previous={previous}", f"next={following}", f"suffix={suffix}"]


@mistake("At position 0, tokens[i - 1] is tokens[-1], the sentence's last word. Use <s> there.")
def _(tokens: list[str], i: int) -> list[str]:
    names = position_features(tokens, i)
    return [names[0], f"previous={tokens[i - 1].lower()}", *names[2:]]


@mistake("The last token has no tokens[i + 1]. Use </s> there.")
def _(tokens: list[str], i: int) -> list[str]:
    names = position_features(tokens, i)
    return [*names[:2], f"next={tokens[i + 1].lower()}", names[3]]


@mistake("Lower-case the words, so that 'The' and 'the' share their weights.")
def _(tokens: list[str], i: int) -> list[str]:
    previous, word, following = ["<s>", *tokens, "</s>"][i : i + 3]
    return _named(word, previous, following, word[-2:])


@mistake("That is the first two letters. The last two are word[-2:].")
def _(tokens: list[str], i: int) -> list[str]:
    return [*position_features(tokens, i)[:3], f"suffix={tokens[i].lower()[:2]}"]


def _taggings(rng: np.random.Generator) -> Cases:
    yield [["PERSON", "O"]], [["O", "O"]]
    yield [["PERSON", "PLACE"]], [["PERSON", "PERSON"]]
    yield [["PERSON"], ["O"]], [["PERSON"], ["O"]]
    tags = ["O", "O", "PERSON", "PLACE"]
    for count in [2, 3, 4] * 4:
        gold = [["PERSON", *rng.choice(tags, rng.integers(2, 7)).tolist()] for _ in range(count)]
        yield gold, [[t if rng.random() < 0.6 else str(rng.choice(tags)) for t in s] for s in gold]


@exercise(_taggings)
def token_f1(gold: Tags, predicted: Tags) -> float:
    """Pool the tokens of all the sentences into one list of (gold, predicted) pairs.

    A hit is a pair with `truth == guess != "O"`. Precision divides the hits by the guesses that are
    not "O", and recall by the gold tags that are not.
    """
    pairs = [
        pair
        for gold_tags, predicted_tags in zip(gold, predicted, strict=True)
        for pair in zip(gold_tags, predicted_tags, strict=True)
    ]
    right = sum(truth == guess != "O" for truth, guess in pairs)
    if right == 0:
        return 0.0
    precision = right / sum(guess != "O" for _, guess in pairs)
    recall = right / sum(truth != "O" for truth, _ in pairs)
    return 2 * precision * recall / (precision + recall)


@mistake('You count a right "O" as a hit, which gives accuracy. Only names are hits.')
def _(gold: Tags, predicted: Tags) -> float:
    return float(np.mean(np.concatenate(gold) == np.concatenate(predicted)))


@mistake("That is the mean of each sentence's F1. Pool the counts, then divide once.")
def _(gold: Tags, predicted: Tags) -> float:
    return float(np.mean([token_f1([g], [p]) for g, p in zip(gold, predicted, strict=True)]))


@mistake("A place tagged as a person is not a hit: the two tags must be the same.")
def _(gold: Tags, predicted: Tags) -> float:
    merged = ([[t.replace("PLACE", "PERSON") for t in s] for s in x] for x in (gold, predicted))
    return token_f1(*merged)


@mistake("With no hit you divide 0 by 0. Return 0 in that case.")
def _(gold: Tags, predicted: Tags) -> float:
    return token_f1(gold, predicted) or np.nan
