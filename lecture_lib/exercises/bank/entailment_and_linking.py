"""Features of a sentence pair, and choosing among candidates."""

from typing import TypeAlias

import numpy as np

from lecture_lib.exercises.bank import Cases, exercise, slips

Vector: TypeAlias = dict[str, float]


def _pairs(rng: np.random.Generator) -> Cases:
    yield ["old", "dogs", "bark"], ["dogs", "bark"]
    yield ["not", "wet"], ["not", "dry"]
    yield ["wet"], ["not", "wet"]
    yield ["not", "wet"], ["wet"]
    yield ["nothing", "barks"], ["thing", "bark"]
    yield ["not", "not", "wet"], ["wet"]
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


slips("""
    That is the share of the premise that is covered. Ask of the hypothesis.
        len(h), => len(p),
        return pair_features(premise, hypothesis) | {"covered": np.isin(premise, hypothesis).mean()}
    Dividing by all the words of both sentences gives a pair and its reverse the same value. Divide
    by the hypothesis's words.
        len(h), => len(p | h),
        len(h), => (len(p) + len(h)),
    A repeated word is counted twice. Use the distinct words.
        len(h & p) / len(h) => sum(word in p for word in hypothesis) / len(hypothesis)
        len(h & p) => sum(word in p for word in hypothesis)
        len(h & p) => sum(word in h for word in premise)
    You divide by the hypothesis's tokens, repeats included. Divide by its distinct words.
        len(h), => len(hypothesis),
    "covered" is a count. Divide it by the number of the hypothesis's distinct words.
        / len(h) =>
    "covered" is 0 or 1. It should be a share: divide with /.
        / len(h) => // len(h)
    "covered" is a percentage. Give a share, from 0 to 1.
        / len(h) => / len(h) * 100
    That is the share of the hypothesis that is new. Count the words that are in the premise.
        h & p => h - p
    You count the words of either sentence. Those in both are h & p: not |, and not `and`.
        h & p => h | p
        h & p => h and p
        h & p => p and h
    You look for words inside other words, so "nothing" holds "not" and "thing". Compare whole
    tokens.
        len(h & p) => sum(word in " ".join(premise) for word in h)
        in p) => in " ".join(p)) && in h) => in " ".join(h))
    When both sentences say "not" they agree, so "one negated" is 0.
        != => or
    "one negated" is 1 when the sentences agree. It should be 1 when exactly one says "not".
        != => ==
    Your "one negated" is 1 when both say "not". For exactly one, compare the two tests with !=,
    each in its own brackets.
        != => and
        ("not" in p) != ("not" in h) => "not" in p != "not" in h
    "one negated" looks at one sentence only, or in one direction. Either may be the one that says
    "not".
        != ("not" in h) =>
        ("not" in p) != =>
        != => >
        != => <
    "one negated" can be −1 or 2. It is 1 when exactly one sentence says "not", and otherwise 0.
        != => -
        != => +
        ("not" in p) != ("not" in h) => ("not" in h) - ("not" in p)
    You count how often "not" occurs. Ask only whether each sentence has it.
        ("not" in p) != ("not" in h) => (premise + hypothesis).count("not") == 1
        ("not" in p) != ("not" in h) => (premise + hypothesis).count("not") % 2
        ("not" in p) != ("not" in h) => premise.count("not") != hypothesis.count("not")
""")


def _choices(rng: np.random.Generator) -> Cases:
    yield {"overlap": 1.0}, {"county": {"overlap": 1}, "cyclist": {"overlap": 2}}
    yield {"rank": -1.0}, {"county": {"rank": 2}, "cyclist": {"rank": 1}}
    yield {"overlap": 1.0}, {"county": {"new": 5}, "cyclist": {"overlap": 1}}
    yield {"rank": -1.0}, {"county": {"rank": 900}, "cyclist": {"rank": 800}}
    yield {"rank": -1.0, "capital": 2.0}, {"county": {"rank": 1}, "cyclist": {}}
    yield {"a": 1.0, "b": -1.0}, {"county": {"b": 2, "a": 1}, "cyclist": {"b": 1, "a": 2}}
    yield {"overlap": 1.0}, {"county": {"overlap": 1}, "cyclist": {"overlap": 2, "new": 1}}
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


slips("""
    You add up the weights alone. Multiply each by its feature's value.
        * value =>
    The weights have no say in your scores. Multiply each value by its weight.
        weights.get(name, 0) * =>
        * value => + value
    You pair weights and values by their order. Pair them by the feature's name.
        return max(candidates, key=lambda c: sum(w * v for w, v in zip(weights.values(),
            candidates[c].values())))
    Only one feature counts. Add up weight × value over all of them.
        sum( => [0, *( && .items()) => .items())][-1]
    A feature that training never saw has no entry. Give it weight 0.
        .get(name, 0) => [name]
        .get(name, 0) => .get(name)
    A feature with no weight gets weight 1. Give it 0.
        name, 0 => name, 1
    A candidate may lack a feature that has a weight. Count it as 0, with .get(name, 0).
        return max(candidates, key=lambda c: sum(w * candidates[c][f] for f, w in weights.items()))
    Every score can be negative, so the best so far must start at −inf.
        return max(candidates, key=score)
            => return max([None, *candidates], key=lambda c: score(c) if c else 0)
        return max(candidates, key=score)
            => return max([None, *candidates], key=lambda c: score(c) if c else -1)
        return max(candidates, key=score)
            => return max(["", *candidates], key=lambda c: score(c) if c else 0)
        return max(candidates, key=score)
            => return max([None, *candidates], key=lambda c: score(c) if c else -100)
        key=score => key=lambda c: max(score(c), 0)
    That is the lowest-scoring candidate. Return the highest.
        max( => min(
    You take the score that is furthest from 0. Keep its sign.
        key=score => key=lambda c: abs(score(c))
    That is the last name in the alphabet. max needs key=, to compare scores.
        , key=score =>
    You always give the last candidate. Keep the best score so far, as well as its name.
        return list(candidates)[-1]
    You always give the first candidate. Compare them all before you return.
        return list(candidates)[0]
    One candidate's score runs on into the next. Start again at 0 for each.
        max(candidates, key=score)
            => list(candidates)[np.cumsum([*map(score, candidates)]).argmax()]
    That is the best score. Return the candidate that has it.
        max(candidates, key=score) => max(map(score, candidates))
    That is the best candidate's position. Return its name.
        max(candidates, key=score) => np.argmax([*map(score, candidates)])
    Those are the best candidate's features. Return its name.
        max(candidates, key=score) => candidates[max(candidates, key=score)]
    That is a name and a score. Return the name alone.
        max(candidates, key=score) => max(candidates, key=score), max(map(score, candidates))
        max(candidates, key=score) => max(map(score, candidates)), max(candidates, key=score)
""")
