"""Assignment 3: conjoined features, multiclass training, greedy tagging, and F1 over names."""

import re
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

import lecture_lib as library
from lecture_lib._checks import Floats, brief
from lecture_lib.exercises.assignments import goal, mistake, step
from lecture_lib.exercises.bank import Cases
from lecture_lib.exercises.exercise import Case, Function, call, close
from lecture_lib.exercises.step import WrongFormError

Words: TypeAlias = list[str]
Rows: TypeAlias = list[Words]
Weights: TypeAlias = dict[tuple[str, str], float]
Examples: TypeAlias = list[tuple[Words, str]]
FeaturesOf: TypeAlias = Callable[[Words, int, str], Words]

_READY_MADE = (
    *(f"lecture_lib.{name}" for name in ("classify", "structure", "text", "metrics", "optim")),
    *("sklearn", "nltk"),
)
_KINDS = ["PERSON", "ORGANIZATION", "LOCATION"]
_TAGS = ["O", "PER", "LOC"]
_TOKENS = ["Ann", "Lee", "Rome", "met", "in", "the", "U.S.", "1998", ",", "IBM"]


def _odd_tokens(rng: np.random.Generator) -> Cases:
    for token in ["Paris", "McCain", "IBM", "3.50", "U.S.", "--", "a", "F-16s", "Zoë", "Émile"]:
        yield (token,)
    for size in range(3, 13):
        yield ("".join(rng.choice(list("ABxXdeo12.-"), size)),)


@step(_odd_tokens, points=5, forbidden=_READY_MADE)
def token_shape(token: str) -> str:
    """A string has the methods `isupper`, `islower` and `isdigit`. Take one character at a time.

    Add a character's symbol to the shape only if the shape does not end in that symbol already.
    """
    return library.text.word_shape(token)


@mistake("You write a symbol for every character. A run of the same symbol is written once.")
def _(token: str) -> str:
    return "".join(map(token_shape, token))


@mistake("You drop a symbol that came anywhere before. Drop it only if it came just before.")
def _(token: str) -> str:
    return "".join(dict.fromkeys(token_shape(token)))


@mistake("The punctuation is lost. Any other character stands for itself.")
def _(token: str) -> str:
    return token_shape("".join(filter(str.isalnum, token)))


@mistake("Your digits stay as they are. A digit becomes d.")
def _(token: str) -> str:
    return re.sub(r"\D+", lambda run: token_shape(run[0]), token)


@mistake("Your digits end up as x. Is the d that you wrote then taken for a small letter?")
def _(token: str) -> str:
    return token_shape(re.sub(r"\d", "d", token))


@mistake("Runs of punctuation are written once too: the shape of -- is -.")
def _(token: str) -> str:
    return re.sub(r"\w+", lambda run: token_shape(run[0]), token)


@mistake("Digits and punctuation equal their own upper(), so you write X. Ask isupper() instead.")
def _(token: str) -> str:
    return token_shape("".join(c if c.isalpha() else "X" for c in token))


@mistake("É and ë are letters too. Use isupper and islower, and not the ranges A-Z and a-z.")
def _(token: str) -> str:
    return re.sub(r"[ -~]+", lambda run: token_shape(run[0]), token)


def _sentence(rng: np.random.Generator, size: int) -> Words:
    return [str(token) for token in rng.choice(_TOKENS, size)]


def _positions(rng: np.random.Generator) -> Cases:
    yield ["Ann"], 0, "<s>"
    yield ["Ann", "Lee"], 0, "<s>"
    yield ["Ann", "Lee"], 1, "PER"
    yield ["in", "Rome", "in", "1998"], 2, "LOC"
    for size in range(3, 8):
        for i in (0, int(rng.integers(1, size - 1)), size - 1):
            yield _sentence(rng, size), i, str(rng.choice(_TAGS)) if i else "<s>"


def _in_order(function: Function, case: Case) -> Any:
    features = call(function, case)
    return sorted(features, key=str) if isinstance(features, list | tuple | Set) else features


def _named(tokens: Words, places: Sequence[int], last_tag: str, cased: bool = False) -> Words:
    from lecture_lib.text.tagging_features import _at, _shape_at

    views = {"word": _at if cased else lambda t, j: _at(t, j).lower(), "shape": _shape_at}
    sides = zip(("previous", "this", "next"), places, strict=True)
    seen = [f"{side} {name}={view(tokens, j)}" for side, j in sides for name, view in views.items()]
    return ["bias", f"last tag={last_tag}", *seen]


@step(
    _positions, points=10, observe=_in_order, observed="the features, sorted", forbidden=_READY_MADE
)
def name_features(tokens: Words, i: int, last_tag: str) -> Words:
    """The three places are i − 1, i and i + 1. Settle a word and a shape for each, then name them.

    `tokens[-1]` raises no error: it is the last token. So test for the sentence's ends yourself.
    Take a token's shape before you put it in lower case.
    """
    return _named(tokens, (i - 1, i, i + 1), last_tag)


@mistake("At i = 0 you look at tokens[-1], which is the last token. Before the first comes <s>.")
def _(tokens: Words, i: int, last_tag: str) -> Words:
    return _named(tokens, ((i - 1) % len(tokens), i, i + 1), last_tag)


@mistake("Your words keep their capitals. Put them in lower case: the shape records the capitals.")
def _(tokens: Words, i: int, last_tag: str) -> Words:
    return _named(tokens, (i - 1, i, i + 1), last_tag, cased=True)


@mistake("You take the shape after lowering the token, so the capitals are lost. Take it first.")
def _(tokens: Words, i: int, last_tag: str) -> Words:
    return name_features([token.lower() for token in tokens], i, last_tag)


@mistake("You take the shape of <s> and </s>. Past the sentence's ends, the marker is the shape.")
def _(tokens: Words, i: int, last_tag: str) -> Words:
    return name_features(["<s>", *tokens, "</s>"], i + 1, last_tag)


@mistake('The feature "bias" is missing. It fires at every position.')
def _(tokens: Words, i: int, last_tag: str) -> Words:
    return name_features(tokens, i, last_tag)[1:]


@mistake("The last tag keeps its capitals. Only the words go into lower case.")
def _(tokens: Words, i: int, last_tag: str) -> Words:
    return name_features(tokens, i, last_tag.lower())


def word_and_last_tag(tokens: Words, i: int, last_tag: str) -> Words:
    """The small ``features_of`` that the cases pass."""
    return [tokens[i], f"after {last_tag}"]


def _tagged_texts(rng: np.random.Generator) -> Cases:
    yield [["Ann", "met"], ["Lee"]], [["PER", "O"], ["PER"]], word_and_last_tag, 1
    yield [["a", "b", "c"], ["d", "E"]], [["O"] * 3, ["O"] * 2], word_and_last_tag, 2
    yield [["de", "Wit"]], [["PER", "PER"]], word_and_last_tag, 3
    yield [["TV", ","]], [["O", "O"]], word_and_last_tag, 3
    for number in range(12):
        sentences = [_sentence(rng, size) for size in rng.integers(3, 8, size=3)]
        tags = [rng.choice(_TAGS, len(s), p=[0.7, 0.2, 0.1]).tolist() for s in sentences]
        yield sentences, tags, word_and_last_tag, 2 + number % 3


def _is_easy(token: str, tag: str) -> bool:
    return tag == "O" and not token[0].isupper()


def _thinned(
    sentences: Rows,
    tags: Rows,
    features_of: FeaturesOf,
    keep_every: int,
    *,
    is_easy: Callable[[str, str], bool] = _is_easy,
    first: int = 1,
    history: Rows | None = None,
) -> Examples:
    places = [(s, i) for s, tokens in enumerate(sentences) for i in range(len(tokens))]
    easy = np.array([is_easy(sentences[s][i], tags[s][i]) for s, i in places], dtype=bool)
    kept = np.flatnonzero(~easy | ((easy.cumsum() - 1 + first) % keep_every == 0))
    last = history or [["<s>", *row] for row in tags]
    return [
        (features_of(sentences[s], i, last[s][i]), tags[s][i]) for s, i in (places[k] for k in kept)
    ]


@step(_tagged_texts, points=10, forbidden=_READY_MADE)
def tagging_examples(
    sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int
) -> Examples:
    """First make an example of every token, as for `keep_every=1`. Then add the skipping.

    Keep one counter of easy tokens, made before both loops. Add 1, and then ask whether it is a
    multiple of `keep_every`. The last tag comes from `tags`, whether or not that token was kept.
    """
    return _thinned(sentences, tags, features_of, keep_every)


@mistake("You keep every token. Of the easy ones, keep only one in keep_every.")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    return _thinned(sentences, tags, features_of, 1)


@mistake("You keep the first easy token. Count from 1: with keep_every=3, keep the 3rd, 6th, ….")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    return _thinned(sentences, tags, features_of, keep_every, first=0)


@mistake("Your count of easy tokens starts again in each sentence. It runs through them all.")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    pairs = zip(sentences, tags, strict=True)
    return [one for s, t in pairs for one in _thinned([s], [t], features_of, keep_every)]


@mistake("You skip capitalised tokens that are tagged O. Those are the hard ones: keep them all.")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    return _thinned(sentences, tags, features_of, keep_every, is_easy=lambda _, tag: tag == "O")


@mistake("Digits and punctuation are easy too. 'Not a capital' is wider than islower().")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    def is_easy(token: str, tag: str) -> bool:
        return tag == "O" and token[0].islower()

    return _thinned(sentences, tags, features_of, keep_every, is_easy=is_easy)


@mistake("istitle() is false for a token such as IBM. Look only at the first character.")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    def is_easy(token: str, tag: str) -> bool:
        return tag == "O" and not token.istitle()

    return _thinned(sentences, tags, features_of, keep_every, is_easy=is_easy)


@mistake("You pass the token's own tag as last_tag, which gives the answer away. Look one back.")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    return _thinned(sentences, tags, features_of, keep_every, history=tags)


@mistake("At i = 0 you look at index -1, the sentence's final tag. There last_tag is <s>.")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    history = [[row[-1], *row] for row in tags]
    return _thinned(sentences, tags, features_of, keep_every, history=history)


@mistake("A sentence starts with the tag that ended the one before. Each starts afresh, at <s>.")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    history = [[old[-1], *row] for old, row in zip([["<s>"], *tags], tags, strict=False)]
    return _thinned(sentences, tags, features_of, keep_every, history=history)


@mistake("Your first token has O as its last_tag. At the start of a sentence, it is <s>.")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    history = [["O", *row] for row in tags]
    return _thinned(sentences, tags, features_of, keep_every, history=history)


@mistake("You skip tokens of a name, such as the de of de Wit. Only an O can be easy.")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    return _thinned(sentences, tags, features_of, keep_every, is_easy=lambda t, _: _is_easy(t, "O"))


@mistake("token.isupper() asks whether all its letters are capitals. Look at token[0] alone.")
def _(sentences: Rows, tags: Rows, features_of: FeaturesOf, keep_every: int) -> Examples:
    def is_easy(token: str, tag: str) -> bool:
        return tag == "O" and not token.isupper()

    return _thinned(sentences, tags, features_of, keep_every, is_easy=is_easy)


def _weights(rng: np.random.Generator, features: Words, size: int) -> Weights:
    """Halves add up exactly, so a tie is a tie in whatever order they are added."""
    pairs = zip(rng.choice(features, size).tolist(), rng.choice(_TAGS, size).tolist(), strict=True)
    return {pair: int(rng.integers(-4, 5)) / 2 for pair in pairs}


def _scored(rng: np.random.Generator) -> Cases:
    yield {("Xx", "PER"): 2.0, ("in", "LOC"): 1.0, ("a", "O"): 3.0}, ["Xx", "in"], _TAGS
    yield {}, ["new"], ["O", "PER"]
    yield {("Xx", "PER"): 900.0, ("Xx", "O"): 899.0}, ["Xx"], ["O", "PER"]
    yield {("Xx", "PER"): -900.0, ("Xx", "O"): -899.0}, ["Xx"], ["O", "PER"]
    for _ in range(12):
        yield _weights(rng, list("abcd"), 9), rng.permutation(list("abcde"))[:3].tolist(), _TAGS


def _z(w: Weights, features: Words, tagset: Words) -> Floats:
    table: Floats = np.array([[w.get((f, y), 0.0) for f in features] for y in tagset])
    return table @ np.ones(len(features))


def _by_tag(tagset: Words, values: Floats) -> dict[str, float]:
    return dict(zip(tagset, values.tolist(), strict=True))


@step(_scored, points=10, forbidden=("lecture_lib.probability", "scipy.special", *_READY_MADE))
def tag_probabilities(w: Weights, features: Words, tagset: Words) -> dict[str, float]:
    """Make a dict of scores first. A tag's score looks up one weight for each feature, by the key
    `(feature, tag)`. Never loop over all of `w`, which will be large.

    Taking the same number from every score leaves the softmax as it was. Take away the largest,
    and no power can be more than 1.
    """
    return _by_tag(tagset, library.probability.softmax(_z(w, features, tagset)))


@mistake("Those are the scores. Put them through the softmax.")
def _(w: Weights, features: Words, tagset: Words) -> Any:
    return _by_tag(tagset, _z(w, features, tagset))


@mistake("That is a sigmoid for each tag, and they do not add up to 1. Use one softmax over all.")
def _(w: Weights, features: Words, tagset: Words) -> Any:
    return _by_tag(tagset, library.probability.sigmoid(_z(w, features, tagset)))


@mistake("exp overflows, or every power is 0. Take the largest score from each score first.")
def _(w: Weights, features: Words, tagset: Words) -> Any:
    powers = np.exp(_z(w, features, tagset))
    return _by_tag(tagset, powers / powers.sum())


@mistake("A pair that has no weight yet must count as 0, and not raise a KeyError.")
def _(w: Weights, features: Words, tagset: Words) -> Any:
    return tag_probabilities({(f, y): w[f, y] for f in features for y in tagset}, features, tagset)


@mistake("Each tag's score includes those before it. Start the sum at 0 for each tag.")
def _(w: Weights, features: Words, tagset: Words) -> Any:
    return _by_tag(tagset, library.probability.softmax(_z(w, features, tagset).cumsum()))


@mistake("The numbers are right, but they need their names. Return a dict from tag to probability.")
def _(w: Weights, features: Words, tagset: Words) -> Any:
    return list(tag_probabilities(w, features, tagset).values())


@mistake("You find no weight at all, so every tag is as likely. The key is (feature, tag).")
def _(w: Weights, features: Words, tagset: Words) -> Any:
    return tag_probabilities({}, features, tagset)


@mistake("Those are the powers of e. Divide each by the sum of them all.")
def _(w: Weights, features: Words, tagset: Words) -> Any:
    z = _z(w, features, tagset)
    return _by_tag(tagset, np.exp(z - z.max()))


def _training_sets(rng: np.random.Generator) -> Cases:
    yield [(["Xx"], "PER")], ["O", "PER"], 1, 1.0
    yield [(["Xx", "in"], "LOC")], _TAGS, 2, 0.3
    for size in range(2, 12):
        rows = [rng.permutation(list("abcd"))[:2].tolist() for _ in range(size)]
        examples = list(zip(rows, rng.choice(_TAGS, size).tolist(), strict=True))
        yield examples, _TAGS, 1 + size % 3, round(rng.uniform(0.1, 0.9), 1)


def _same_weights(actual: Any, expected: Any) -> bool:
    """A weight of 0 may be left out."""
    zeros = dict.fromkeys([*actual, *expected], 0.0)
    return close(zeros | actual, zeros | expected)


def _descended(
    examples: Examples,
    tagset: Words,
    rate: float,
    error: Callable[[Floats, Floats], Floats] = np.subtract,
    *,
    singly: bool = False,
) -> Weights:
    names = dict.fromkeys(f for features, _ in examples for f in features)
    row_of, one_hot = {f: row for row, f in enumerate(names)}, np.eye(len(tagset))
    table = np.zeros((len(names), len(tagset)))
    for features, gold in examples:
        rows = [row_of[f] for f in features]
        for column in range(len(tagset)) if singly else [slice(None)]:
            P = library.probability.softmax(table[rows].sum(axis=0))
            slope = error(P, one_hot[tagset.index(gold)])
            np.subtract.at(table[:, column], rows, rate * slope[column])
    return {(f, y): v for f in names for y, v in _by_tag(tagset, table[row_of[f]]).items()}


@step(_training_sets, points=15, agree=_same_weights, forbidden=_READY_MADE)
def train_tagger(examples: Examples, tagset: Words, epochs: int, rate: float) -> Weights:
    """There are four loops, one inside another: epochs, examples, tags, features. Work out the
    probabilities once for each example, before the two inner loops.

    `tag == gold` counts as 1 or 0 in arithmetic. The right tag's weights should rise, and every
    other tag's should fall.
    """
    return _descended(examples * epochs, tagset, rate)


@mistake("Your steps go uphill. The right tag's weights must rise, and the others' must fall.")
def _(examples: Examples, tagset: Words, epochs: int, rate: float) -> Weights:
    return train_tagger(examples, tagset, epochs, -rate)


@mistake("Only the right tag's weights move. Each wrong tag's must fall too, by η P(y | x).")
def _(examples: Examples, tagset: Words, epochs: int, rate: float) -> Weights:
    return _descended(examples * epochs, tagset, rate, lambda P, y: (P - y) * y)


@mistake("The right tag's weights rise by all of η. They rise by η (1 − P): less, when it is sure.")
def _(examples: Examples, tagset: Words, epochs: int, rate: float) -> Weights:
    return _descended(examples * epochs, tagset, rate, lambda P, y: P * (1 - y) - y)


@mistake("P changes between one tag and the next. Work it out once an example, before any update.")
def _(examples: Examples, tagset: Words, epochs: int, rate: float) -> Weights:
    return _descended(examples * epochs, tagset, rate, singly=True)


@mistake("The learning rate is missing from your step.")
def _(examples: Examples, tagset: Words, epochs: int, rate: float) -> Weights:
    return train_tagger(examples, tagset, epochs, 1)


@mistake("That is one epoch's work. Is your return, or your empty dict, inside the loop?")
def _(examples: Examples, tagset: Words, epochs: int, rate: float) -> Weights:
    return train_tagger(examples, tagset, 1, rate)


@mistake("Your rate falls from epoch to epoch. Here it stays the same throughout.")
def _(examples: Examples, tagset: Words, epochs: int, rate: float) -> Weights:
    by = iter(np.arange(1, epochs + 1).repeat(len(examples)))
    return _descended(examples * epochs, tagset, rate, lambda P, y: (P - y) / next(by))


def _to_tag(rng: np.random.Generator) -> Cases:
    chain = {("Ann", "PER"): 2.0, ("after PER", "PER"): 1.0, ("met", "O"): 3.0}
    yield chain, ["Ann", "Lee", "met"], word_and_last_tag, _TAGS
    yield {("after <s>", "LOC"): 1.0}, ["Rome", "fell"], word_and_last_tag, _TAGS
    yield {}, ["Ann"], word_and_last_tag, ["O", "LOC", "PER"]
    yield {}, [], word_and_last_tag, _TAGS
    features = [*"ab", *(f"after {tag}" for tag in ["<s>", *_TAGS])]
    for size in range(16):
        tokens = rng.choice(list("abc"), 3 + size % 4).tolist()
        yield _weights(rng, features, 14), tokens, word_and_last_tag, _TAGS


def _followed(w: Weights, tokens: Words, features_of: FeaturesOf, tagset: Words, tag: str) -> Words:
    return [
        tag := tagset[_z(w, features_of(tokens, i, tag), tagset).argmax()]
        for i in range(len(tokens))
    ]


@step(_to_tag, points=10, forbidden=_READY_MADE)
def tag_sentence(w: Weights, tokens: Words, features_of: FeaturesOf, tagset: Words) -> Words:
    """Keep one variable for the last tag. It starts as `"<s>"`, and each choice replaces it.

    `max(things, key=…)` gives the thing with the largest key, and of equals the first.
    """
    return _followed(w, tokens, features_of, tagset, "<s>")


@mistake("Your last_tag stays <s>. After each token, it becomes the tag that you have just chosen.")
def _(w: Weights, tokens: Words, features_of: FeaturesOf, tagset: Words) -> Words:
    return tag_sentence(w, tokens, lambda t, i, _: features_of(t, i, "<s>"), tagset)


@mistake("Your first token has O as its last_tag. In training it had <s>, so it must here too.")
def _(w: Weights, tokens: Words, features_of: FeaturesOf, tagset: Words) -> Words:
    return _followed(w, tokens, features_of, tagset, "O")


@mistake("A tie goes to the later tag. It should go to the one that comes first in tagset.")
def _(w: Weights, tokens: Words, features_of: FeaturesOf, tagset: Words) -> Words:
    return tag_sentence(w, tokens, features_of, tagset[::-1])


@mistake("Your ties are settled by the alphabet. They go to the tag that comes first in tagset.")
def _(w: Weights, tokens: Words, features_of: FeaturesOf, tagset: Words) -> Words:
    return tag_sentence(w, tokens, features_of, sorted(tagset, reverse=True))


@mistake("max(P) is the last key in the alphabet. Choose the tag by its value.")
def _(w: Weights, tokens: Words, features_of: FeaturesOf, tagset: Words) -> Words:
    return [max(tagset)] * len(tokens)


@mistake("Your list starts with <s>. Return one tag for each token, and no more.")
def _(w: Weights, tokens: Words, features_of: FeaturesOf, tagset: Words) -> Words:
    return ["<s>", *tag_sentence(w, tokens, features_of, tagset)]


def _runs(rng: np.random.Generator, size: int) -> Words:
    return [str(tag) for tag in np.repeat(rng.choice(_TAGS, size), rng.integers(1, 3, size))]


def _tag_lists(rng: np.random.Generator) -> Cases:
    yield (["PER", "PER", "O", "LOC"],)
    yield (["PER", "LOC", "O"],)
    yield (["PER", "O", "PER", "O"],)
    yield (["O", "O"],)
    yield (["LOC"],)
    yield ([],)
    for size in range(14):
        yield (_runs(rng, 3 + size % 4),)


def _marked(tags: Sequence[str], mark: str = "I-") -> Words:
    return [tag if tag == "O" else mark + tag for tag in tags]


@step(_tag_lists, points=10, forbidden=_READY_MADE)
def whole_names(tags: Words) -> list[tuple[str, int, int]]:
    """A name starts where a tag is not `"O"` and differs from the one before it.

    A name can end in three ways: at an `"O"`, at a tag of another kind, and at the end of the
    sentence. An extra `"O"` on the end of a copy of the list turns the third into the first.
    """
    return library.metrics.spans(_marked(tags))


@mistake("A name at the very end of the sentence is lost. No tag comes after it to close it.")
def _(tags: Words) -> Any:
    return [name for name in whole_names(tags) if name[2] < len(tags)]


@mistake("Your end is the name's last position. It should be one past that, as in a slice.")
def _(tags: Words) -> Any:
    return [(kind, start, end - 1) for kind, start, end in whole_names(tags)]


@mistake("Each token is a name of its own. Neighbours with the same tag make one name.")
def _(tags: Words) -> Any:
    return library.metrics.spans(_marked(tags, "B-"))


@mistake("Two names of different kinds are joined when they touch. A change of tag ends a name.")
def _(tags: Words) -> Any:
    runs = whole_names([tag if tag == "O" else "name" for tag in tags])
    return [(tags[start], start, end) for _, start, end in runs]


@mistake("Runs of O are in your list. They are not names.")
def _(tags: Words) -> Any:
    return library.metrics.spans([f"I-{tag}" for tag in tags])


def _taggings(rng: np.random.Generator) -> Cases:
    kinds = _TAGS[1:]
    yield [["PER", "PER", "O", "LOC"]], [["PER", "O", "O", "LOC"]], kinds
    yield [["PER", "O"], ["O", "O"]], [["O", "O"], ["PER", "O"]], ["PER"]
    yield [["PER"], ["PER"]], [["PER"], ["O"]], ["PER"]
    yield [["PER", "O"]], [["PER", "O"]], kinds
    yield [["PER", "LOC"]], [["PER", "O"]], kinds
    for size in range(14):
        gold = [_runs(rng, 3) for _ in range(3 + size % 4)]
        guess = [[t if rng.random() < 0.75 else str(rng.choice(_TAGS)) for t in r] for r in gold]
        yield gold, guess, kinds


def _report(gold: Rows, predicted: Rows, kinds: Words, mark: str = "I-") -> Any:
    both = ([_marked(row, mark) for row in rows] for rows in (gold, predicted))
    return library.metrics.span_report(*both).reindex(kinds, fill_value=0)


@step(_taggings, points=10, forbidden=_READY_MADE)
def names_macro_f1(gold: Rows, predicted: Rows, kinds: Words) -> float:
    """Keep three counts for each kind: true names, predicted names, and names that are both. Add to
    them sentence by sentence, and divide only at the end.

    Step 7's tuples can go in a set, and `&` gives what two sets share. Compare one sentence at a
    time: the same tuple in another sentence is another name.
    """
    return float(_report(gold, predicted, kinds)["f1"].mean())


@mistake("You count tokens. A name counts once, and only if its kind and both its ends are right.")
def _(gold: Rows, predicted: Rows, kinds: Words) -> Any:
    return _report(gold, predicted, kinds, "B-")["f1"].mean()


@mistake("That is micro F1, with all the kinds pooled. Work out an F1 for each, then the mean.")
def _(gold: Rows, predicted: Rows, kinds: Words) -> Any:
    return library.metrics.span_f1([*map(_marked, gold)], [*map(_marked, predicted)])


@mistake("That is the F1 of the mean precision and recall. Take the mean of the kinds' own F1s.")
def _(gold: Rows, predicted: Rows, kinds: Words) -> Any:
    p, r = _report(gold, predicted, kinds)[["precision", "recall"]].mean()
    return 2 * p * r / (p + r) if p else 0


@mistake("You score each sentence, then take the mean. Add up the counts over all sentences first.")
def _(gold: Rows, predicted: Rows, kinds: Words) -> Any:
    return np.mean([names_macro_f1([a], [b], kinds) for a, b in zip(gold, predicted, strict=True)])


@mistake("Names from different sentences are mixed up. The same span elsewhere is another name.")
def _(gold: Rows, predicted: Rows, kinds: Words) -> Any:
    a, b = ({name for row in rows for name in whole_names(row)} for rows in (gold, predicted))
    right, true, found = (
        np.array([sum(n[0] == k for n in s) for k in kinds]) for s in (a & b, a, b)
    )
    return np.mean(2 * right / np.maximum(true + found, 1))


@mistake("You join the sentences, so a name can run on into the next. Take them one at a time.")
def _(gold: Rows, predicted: Rows, kinds: Words) -> Any:
    a, b = ([[tag for row in rows for tag in row]] for rows in (gold, predicted))
    return names_macro_f1(a, b, kinds)


@mistake("A kind with no names at all divides 0 by 0. Its F1 counts as 0.")
def _(gold: Rows, predicted: Rows, kinds: Words) -> Any:
    met = {tag for row in gold + predicted for tag in row}
    return names_macro_f1(gold, predicted, kinds) if met >= set(kinds) else np.nan


@mistake("You divide by 3. Take the mean over the list kinds, however long it is.")
def _(gold: Rows, predicted: Rows, kinds: Words) -> Any:
    return names_macro_f1(gold, predicted, kinds) * len(kinds) / 3


def _without_the_test_split() -> dict[str, Any]:
    news = library.datasets.named_entities()
    return {"named_entities": replace(news, test=news.test[:0])}


@goal(
    {0.25: 8, 0.40: 14, 0.50: 20},
    measure="macro F1",
    too_good=0.9,
    corpora=_without_the_test_split,
    forbidden=_READY_MADE,
)
def name_tagger(system: Function, split: str) -> float:
    """Put your steps in a row: examples, a shuffle, training, and tagging each sentence. Then write
    a second `features_of`, which calls step 2 and adds to its list. Use it in both places.

    Look at the mistakes above question 2. The first word of a name is tagged before its last is
    seen, so try a feature for the last word in the run of capitalised tokens, and the word after.
    """
    news = library.datasets.named_entities()
    train, held_out = news.train, getattr(news, split)
    sentences = held_out["tokens"].tolist()
    given = (train["tokens"], train["tags"], sentences)
    result = system(*([list(row) for row in rows] for rows in given))
    rows = list(result) if np.iterable(result) else []
    if len(rows) != len(sentences):
        raise WrongFormError(
            f"Return a list of tags for each of the {len(sentences):,} sentences. "
            f"Yours gave {len(rows):,} items: {brief(result)}."
        )
    for tokens, row in zip(sentences, rows, strict=True):
        tags = [str(tag) for tag in row] if np.iterable(row) else []
        if len(tags) != len(tokens) or not {"O", *_KINDS}.issuperset(tags):
            raise WrongFormError(
                f"Each token needs one of the tags O, {', '.join(_KINDS)}. For a sentence of "
                f"{len(tokens)} tokens, yours gave {len(tags)} tags: {brief(row)}."
            )
    return names_macro_f1(held_out["tags"].tolist(), rows, _KINDS)
