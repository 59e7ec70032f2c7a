"""Features of a sentence pair, and choosing among candidates."""

from typing import TypeAlias

import numpy as np

from lecture_lib.exercises.bank import Cases, exercise, mistake

Vector: TypeAlias = dict[str, float]


def _pairs(rng: np.random.Generator) -> Cases:
    yield ["old", "dogs", "bark"], ["dogs", "bark"]
    yield ["not", "wet"], ["not", "dry"]
    yield ["wet"], ["not", "wet"]
    yield ["not", "wet"], ["wet"]
    yield ["the", "dog"], ["the", "cat", "saw", "the", "dog"]
    words = ["the", "dog", "cat", "is", "not", "asleep", "old"]
    for _ in range(14):
        yield tuple(rng.choice(words, rng.integers(3, 8)).tolist() for _ in range(2))


@exercise(_pairs)
def pair_features(premise: list[str], hypothesis: list[str]) -> Vector:
    """Make a set of each. `h & p` holds the words that they share.

    Divide by the size of the hypothesis's set. "Exactly one" is `a != b` on two booleans.
    """
    p, h = set(premise), set(hypothesis)
    return {"covered": len(h & p) / len(h), "one negated": float(("not" in p) != ("not" in h))}


@mistake("That is the share of the premise that is covered. Ask of the hypothesis.")
def _(premise: list[str], hypothesis: list[str]) -> Vector:
    return pair_features(hypothesis, premise)


@mistake(
    "Dividing by all the words of both sentences gives a pair and its reverse the same value. "
    "Divide by the hypothesis's words."
)
def _(premise: list[str], hypothesis: list[str]) -> Vector:
    p, h = set(premise), set(hypothesis)
    return pair_features(premise, hypothesis) | {"covered": len(p & h) / len(p | h)}


@mistake("A repeated word is counted twice. Use the distinct words.")
def _(premise: list[str], hypothesis: list[str]) -> Vector:
    covered = sum(word in premise for word in hypothesis) / len(hypothesis)
    return pair_features(premise, hypothesis) | {"covered": covered}


@mistake('When both sentences say "not" they agree, so "one negated" is 0.')
def _(premise: list[str], hypothesis: list[str]) -> Vector:
    return pair_features(premise, hypothesis) | {"one negated": "not" in premise + hypothesis}


def _choices(rng: np.random.Generator) -> Cases:
    yield {"overlap": 1.0}, {"county": {"overlap": 1}, "cyclist": {"overlap": 2}}
    yield {"rank": -1.0}, {"county": {"rank": 2}, "cyclist": {"rank": 1}}
    yield {"overlap": 1.0}, {"county": {"new": 5}, "cyclist": {"overlap": 1}}
    names = ["overlap", "rank", "capital"]
    for _ in range(20):
        weights = dict(zip(names, rng.normal(size=3).round(3).tolist(), strict=True))
        values = {y: rng.permutation(9)[:3].tolist() for y in ("astronaut", "cyclist", "county")}
        yield weights, {y: dict(zip(names, row, strict=True)) for y, row in values.items()}


@exercise(_choices)
def best_candidate(weights: Vector, candidates: dict[str, Vector]) -> str:
    """A candidate's score is the sum of weight × value over its features.

    `weights.get(name, 0)` copes with new features, and `max(candidates, key=score)` with scores
    below zero.
    """

    def score(candidate: str) -> float:
        return sum(weights.get(name, 0) * value for name, value in candidates[candidate].items())

    return max(candidates, key=score)


@mistake("You add up the weights alone. Multiply each by its feature's value.")
def _(weights: Vector, candidates: dict[str, Vector]) -> str:
    return best_candidate(weights, {y: dict.fromkeys(f, 1.0) for y, f in candidates.items()})


@mistake("A feature that training never saw has no entry. Give it weight 0.")
def _(weights: Vector, candidates: dict[str, Vector]) -> str:
    return max(candidates, key=lambda y: sum(weights[k] * v for k, v in candidates[y].items()))


@mistake("Every score can be negative, so the best so far must start at −inf.")
def _(weights: Vector, candidates: dict[str, Vector]) -> str | None:
    best = best_candidate(weights, candidates)
    return best if sum(weights.get(k, 0) * v for k, v in candidates[best].items()) > 0 else None


@mistake("That is the best score. Return the candidate that has it.")
def _(weights: Vector, candidates: dict[str, Vector]) -> float:
    return max(sum(weights.get(k, 0) * v for k, v in f.items()) for f in candidates.values())
