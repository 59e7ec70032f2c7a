"""Assignment 1: features, logistic regression by SGD, cross-validation, and the whole system."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

import lecture_lib as library
from lecture_lib._checks import Floats, brief
from lecture_lib.exercises.assignments import goal, mistake, step
from lecture_lib.exercises.bank import Cases
from lecture_lib.exercises.exercise import Function, close
from lecture_lib.exercises.step import WrongFormError

Sparse: TypeAlias = dict[str, float]
Examples: TypeAlias = list[tuple[Sparse, int]]
System: TypeAlias = Callable[[list[str], list[int], list[str]], list[int]]

_READY_MADE = ("lecture_lib.classify", "lecture_lib.optim", "sklearn", "nltk")
_WORDS = ["good", "dull", "fun", "plot", "very", "bad", "a", "film"]
_BIAS = "<bias>"


def _sentences(rng: np.random.Generator) -> Cases:
    yield ["not", "bad"], 1
    yield ["not", "bad"], 2
    yield ["so", "so", "good"], 2
    yield ["wow"], 3
    yield [], 2
    for size in range(3, 15):
        yield rng.choice(_WORDS[:5], size).tolist(), 1 + size % 3


def _runs(tokens: list[str], lengths: range) -> list[str]:
    return [" ".join(run) for n in lengths for run in library.text.ngrams(tokens, n)]


@step(_sentences, points=10, forbidden=("lecture_lib.text", *_READY_MADE))
def ngram_features(tokens: list[str], n: int) -> Sparse:
    """Use two loops: one over the lengths from 1 to n, and one over the places where a run starts.

    A slice of the tokens is a run, and `" ".join` makes its name. Five tokens hold four runs of
    two, and three runs of three: what is the last place where a run can start?
    """
    return dict.fromkeys([_BIAS, *_runs(tokens, range(1, n + 1))], 1)


@mistake('The feature "<bias>" is missing. Every sentence has it, even an empty one.')
def _(tokens: list[str], n: int) -> Sparse:
    return dict.fromkeys(_runs(tokens, range(1, n + 1)), 1)


@mistake("You count the repeats. A feature is 1 however often it comes.")
def _(tokens: list[str], n: int) -> Any:
    return Counter([_BIAS, *_runs(tokens, range(1, n + 1))])


@mistake("Those are the runs of exactly n tokens. The shorter ones are features too.")
def _(tokens: list[str], n: int) -> Sparse:
    return dict.fromkeys([_BIAS, *_runs(tokens, range(n, n + 1))], 1)


@mistake("The runs of n tokens are missing. range(1, n) stops at n − 1.")
def _(tokens: list[str], n: int) -> Sparse:
    return ngram_features(tokens, n - 1)


@mistake("The runs that end on the last token are missing. Your loop stops one place early.")
def _(tokens: list[str], n: int) -> Sparse:
    return ngram_features(tokens[:-1], n)


@mistake("You stop at pairs. With n = 3, the runs of three tokens are features too.")
def _(tokens: list[str], n: int) -> Sparse:
    return ngram_features(tokens, min(n, 2))


def _features(rng: np.random.Generator) -> Sparse:
    return {word: int(rng.integers(1, 4)) for word in rng.choice(_WORDS, 3).tolist()}


def _weights(rng: np.random.Generator) -> Sparse:
    return {word: round(rng.normal(), 1) for word in rng.choice(_WORDS, 10).tolist()}


def _vectors(weights: Sparse, features: Sparse) -> tuple[Floats, Floats]:
    w = [weights.get(name, 0) for name in features]
    return np.array(w, dtype=float), np.array(list(features.values()), dtype=float)


def _ones(features: Sparse) -> Sparse:
    return dict.fromkeys(features, 1)


def _times(factor: float, values: Sparse) -> Sparse:
    return {name: factor * value for name, value in values.items()}


def _scored(rng: np.random.Generator) -> Cases:
    yield {"good": 2.0, "dull": -1.5}, {"good": 1, "dull": 2}
    yield {"good": 2.0}, {"good": 1, "new": 1}
    yield {}, {"fun": 1}
    yield {"bad": -400.0}, {"bad": 2}
    yield {"good": 400.0}, {"good": 2}
    for _ in range(14):
        yield _weights(rng), _features(rng)


def _near(actual: Any, expected: Any) -> bool:
    """A score may be clipped, so a tiny probability or loss need only be tiny."""
    return close(actual, expected) or close(actual + 1, expected + 1)


@step(_scored, points=10, agree=_near, forbidden=("lecture_lib.probability", *_READY_MADE))
def positive_probability(weights: Sparse, features: Sparse) -> float:
    """Loop over the sentence's few features, and not over all the weights. A dict's `get` method
    can give a default for a key that is not there.

    `math.exp(800)` overflows. Multiply the top and the bottom of 1 / (1 + exp(−z)) by exp(z), and
    you have a second form, which is safe just where the first is not.
    """
    return float(library.probability.sigmoid(np.dot(*_vectors(weights, features))))


@mistake("That is the score z. Its sigmoid is the probability.")
def _(weights: Sparse, features: Sparse) -> Any:
    return np.dot(*_vectors(weights, features))


@mistake("That is the probability of negative. The sigmoid is 1 / (1 + exp(−z)), with a minus.")
def _(weights: Sparse, features: Sparse) -> float:
    return 1 - positive_probability(weights, features)


@mistake("You add up the weights alone. Multiply each by its feature's value.")
def _(weights: Sparse, features: Sparse) -> float:
    return positive_probability(weights, _ones(features))


@mistake("A feature that has no weight yet must count as 0, and not raise a KeyError.")
def _(weights: Sparse, features: Sparse) -> float:
    return positive_probability({name: weights[name] for name in features}, features)


@mistake("exp overflows when the score is far from 0. Choose the sigmoid's form by z's sign.")
def _(weights: Sparse, features: Sparse) -> float:
    if np.dot(*_vectors(weights, features)) < -710:
        raise OverflowError("math range error")
    return positive_probability(weights, features)


@mistake("You clip the score too soon. Where z is far from 0, P must come very near to 0 or 1.")
def _(weights: Sparse, features: Sparse) -> Any:
    return library.probability.sigmoid(np.clip(np.dot(*_vectors(weights, features)), -10, 10))


def _examples(rng: np.random.Generator, size: int) -> Examples:
    return [(_features(rng), int(rng.integers(2))) for _ in range(size)]


def _labelled(rng: np.random.Generator) -> Cases:
    yield {"good": 2.0}, [({"good": 1}, 1), ({"good": 1}, 0)]
    yield {}, [({"fun": 1}, 1), ({"dull": 1}, 0)]
    yield {"bad": -900.0}, [({"bad": 1}, 1)]
    yield {"good": 900.0}, [({"good": 1}, 0), ({"good": 1}, 1)]
    for size in range(2, 14):
        yield _times(0.5, _weights(rng)), _examples(rng, 2 + size % 3)


def _given(weights: Sparse, examples: Examples) -> Floats:
    """The probability of each example's own label."""
    p = np.array([positive_probability(weights, features) for features, _ in examples])
    return np.where([label for _, label in examples], p, 1 - p)


@step(_labelled, points=10, agree=_near, forbidden=("lecture_lib.metrics", *_READY_MADE))
def mean_loss(weights: Sparse, examples: Examples) -> float:
    """Step 2 gives the probability of label 1. What is the probability of label 0?

    Raise the probability of the true label to at least 1e-12 before you take its logarithm.
    """
    given = _given(weights, examples).clip(1e-12)
    return library.metrics.log_loss([1] * len(given), given, labels=[0, 1])


@mistake("That is the sum of the losses. Divide it by the number of examples.")
def _(weights: Sparse, examples: Examples) -> float:
    return mean_loss(weights, examples) * len(examples)


@mistake("That is the mean log-likelihood. The loss is its negative.")
def _(weights: Sparse, examples: Examples) -> float:
    return -mean_loss(weights, examples)


@mistake("You use P(positive) for every example. Where the label is 0, use 1 − P.")
def _(weights: Sparse, examples: Examples) -> float:
    return mean_loss(weights, [(features, 1) for features, _ in examples])


@mistake("That is in bits. Use the natural logarithm.")
def _(weights: Sparse, examples: Examples) -> Any:
    return mean_loss(weights, examples) / np.log(2)


@mistake("A probability of 0 has no logarithm. Count anything under 1e-12 as 1e-12.")
def _(weights: Sparse, examples: Examples) -> float:
    return mean_loss(weights, examples) if _given(weights, examples).all() else np.inf


@mistake("A probability of 0 has no logarithm, so math.log raises. Count it as 1e-12.")
def _(weights: Sparse, examples: Examples) -> float:
    if not _given(weights, examples).all():
        raise ValueError("math domain error")
    return mean_loss(weights, examples)


@mistake("Your floor is 1e-15. Count anything under 1e-12 as 1e-12.")
def _(weights: Sparse, examples: Examples) -> Any:
    return -np.log(_given(weights, examples).clip(1e-15)).mean()


def _one_example(rng: np.random.Generator) -> Cases:
    yield {"plot": 0.3}, {"good": 1, "fun": 2}, 1, 0.5
    yield {"good": 1.0, "plot": 0.3}, {"good": 1, "dull": 1}, 0, 0.1
    for number in range(14):
        yield _weights(rng), _features(rng), number % 2, round(rng.uniform(0.1, 0.9), 1)


@step(_one_example, points=15, forbidden=_READY_MADE)
def sgd_update(weights: Sparse, features: Sparse, label: int, rate: float) -> Sparse:
    """The error P − y is one number for the whole sentence. Work it out once, before any loop.

    Build a new dict with an entry for each feature: its old weight, less its share of the error.
    """
    from lecture_lib.classify.logistic_regression import gradient

    w, x = _vectors(weights, features)
    p = np.array([positive_probability(weights, features)])
    slope = gradient(p, np.array([label]), x[None], 1)[0]
    return dict(zip(features, (w - rate * slope).tolist(), strict=True))


@mistake("That step goes uphill. Subtract η (P − y) x, or add η (y − P) x.")
def _(weights: Sparse, features: Sparse, label: int, rate: float) -> Sparse:
    return sgd_update(weights, features, label, -rate)


@mistake("The learning rate is missing from your step.")
def _(weights: Sparse, features: Sparse, label: int, rate: float) -> Sparse:
    return sgd_update(weights, features, label, 1)


@mistake("You return every weight. Return only those of this sentence's features.")
def _(weights: Sparse, features: Sparse, label: int, rate: float) -> Sparse:
    return weights | sgd_update(weights, features, label, rate)


@mistake("Those are the changes. Add each to the old weight, and return the new weights.")
def _(weights: Sparse, features: Sparse, label: int, rate: float) -> Sparse:
    new = sgd_update(weights, features, label, rate)
    return {name: new[name] - weights.get(name, 0) for name in new}


@mistake("Every weight moves by the same amount. Multiply the error by the feature's value.")
def _(weights: Sparse, features: Sparse, label: int, rate: float) -> Sparse:
    return {f: sgd_update(weights, features, label, rate / x)[f] for f, x in features.items()}


@mistake("P changes as your loop goes on. Work it out once, from the old weights.")
def _(weights: Sparse, features: Sparse, label: int, rate: float) -> Sparse:
    for name in features:
        weights = weights | {name: sgd_update(weights, features, label, rate)[name]}
    return {name: weights[name] for name in features}


@mistake("Your error uses the predicted label, 0 or 1. Use the probability P itself.")
def _(weights: Sparse, features: Sparse, label: int, rate: float) -> Sparse:
    p = positive_probability(weights, features)
    return sgd_update(weights, features, label, rate * ((p >= 0.5) - label) / (p - label))


def _training_sets(rng: np.random.Generator) -> Cases:
    yield [({"good": 1}, 1), ({"dull": 1}, 0)], 1, 1.0
    yield [({"good": 1}, 1), ({"dull": 1}, 0)], 2, 1.0
    for size in range(2, 12):
        yield _examples(rng, size), 2 + size % 3, round(rng.uniform(0.1, 0.5), 1)


def _fitted(passes: list[Examples], rates: list[float]) -> Sparse:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import SGDClassifier

    columns = DictVectorizer().fit([features for features, _ in passes[0]])
    model = SGDClassifier("log_loss", penalty=None, fit_intercept=False, shuffle=False)
    for examples, rate in zip(passes, rates, strict=True):
        X = columns.transform([features for features, _ in examples])
        X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)
        model.set_params(learning_rate="constant", eta0=rate)
        model.partial_fit(X, [label for _, label in examples], classes=[0, 1])
    return dict(zip(columns.feature_names_, model.coef_[0].tolist(), strict=True))


@step(_training_sets, points=15, forbidden=_READY_MADE)
def train_classifier(examples: Examples, epochs: int, rate: float) -> Sparse:
    """Start with an empty dict, outside both loops: one over epochs, and one over examples.

    Step 4 returns only the weights that moved. A dict's `update` method writes them into the
    rest, without copying those.
    """
    return _fitted([examples] * epochs, [rate / epoch for epoch in range(1, epochs + 1)])


@mistake("Your rate never falls. Epoch number e, counted from 1, uses rate / e.")
def _(examples: Examples, epochs: int, rate: float) -> Sparse:
    return _fitted([examples] * epochs, [rate] * epochs)


@mistake("You divide the rate that was already divided. Epoch 3 uses rate / 3, not rate / 6.")
def _(examples: Examples, epochs: int, rate: float) -> Sparse:
    return _fitted([examples] * epochs, list(rate / np.arange(1, epochs + 1).cumprod()))


@mistake("You halve the rate at each epoch. Epoch 3 uses rate / 3, not rate / 4.")
def _(examples: Examples, epochs: int, rate: float) -> Sparse:
    return _fitted([examples] * epochs, [rate / 2**epoch for epoch in range(epochs)])


@mistake("That is the first epoch alone. Is your return inside the loop?")
def _(examples: Examples, epochs: int, rate: float) -> Sparse:
    return train_classifier(examples, 1, rate)


@mistake("That is one epoch too few. range(1, epochs) stops at epochs − 1.")
def _(examples: Examples, epochs: int, rate: float) -> Sparse:
    return train_classifier(examples, epochs - 1, rate) if epochs > 1 else {}


@mistake("Each epoch starts again from zero. Make the weights once, before both loops.")
def _(examples: Examples, epochs: int, rate: float) -> Sparse:
    return train_classifier(examples, 1, rate / epochs)


@mistake("Each step throws the other weights away. Write what it returns into those you have.")
def _(examples: Examples, epochs: int, rate: float) -> Sparse:
    kept: Sparse = {}
    for place, (features, label) in enumerate(examples * epochs):
        kept = sgd_update(kept, features, label, rate / (1 + place // len(examples)))
    return kept


_NEGATORS = ("not", "no", "never")
_STOPS = tuple(".,;:!?")


def _negated(rng: np.random.Generator) -> Cases:
    yield (["not", "good"],)
    yield (["isn't", "very", "fun", ",", "sadly"],)
    yield (["no", "not", "bad"],)
    yield (["nothing", "new", "."],)
    yield ([],)
    yield (["no", "fun", "!?", "dull"],)
    for stop in _STOPS:
        yield (["never", "dull", stop, "fun"],)
    for size in range(4, 16):
        pool = [*_WORDS, *_NEGATORS, "don't", "can't", "note", ".", ",", "!"]
        yield (["didn't", *rng.choice(pool, size).tolist()][size % 2 :],)


def _negates(token: str) -> bool:
    return token in _NEGATORS or token.endswith("n't")


def _marked(
    tokens: list[str],
    negates: Callable[[str], bool] = _negates,
    stops: tuple[str, ...] = _STOPS,
    *,
    flip: bool = False,
) -> list[str]:
    from nltk.sentiment.util import mark_negation as in_scope

    kinds = ["not" if negates(token) else "." if token in stops else "word" for token in tokens]
    marks = zip(tokens, in_scope(kinds, double_neg_flip=flip, shallow=True), strict=True)
    return ["NOT_" * (mark == "word_NEG") + token for token, mark in marks]


@step(_negated, points=10, forbidden=_READY_MADE)
def mark_negation(tokens: list[str]) -> list[str]:
    """Walk through the tokens once, and remember one thing: whether you are inside a negation.

    A token is one of three kinds: a negator, a punctuation mark, or any other. Two of them set
    what you remember, and only the third can change its spelling.
    """
    return _marked(tokens)


@mistake("Your negation never ends. It stops at the next punctuation mark.")
def _(tokens: list[str]) -> list[str]:
    return _marked(tokens, stops=())


@mistake("Your negation runs past the punctuation. Any of . , ; : ! ? ends it.")
def _(tokens: list[str]) -> list[str]:
    marks = zip(tokens, _marked(tokens, stops=()), strict=True)
    return [token if token in _STOPS else marked for token, marked in marks]


@mistake("A token that ends in n't, such as isn't, is a negator too.")
def _(tokens: list[str]) -> list[str]:
    return _marked(tokens, _NEGATORS.__contains__)


@mistake("You mark only the next token. The negation goes on to the next punctuation mark.")
def _(tokens: list[str]) -> list[str]:
    return [_marked(tokens[max(i - 1, 0) : i + 1])[-1] for i in range(len(tokens))]


@mistake("A second negator ends your negation. It should leave it on.")
def _(tokens: list[str]) -> list[str]:
    return _marked(tokens, flip=True)


@mistake("The negator itself gets the prefix. Only the tokens after it should.")
def _(tokens: list[str]) -> list[str]:
    return ["NOT_" * _negates(token) + token for token in _marked(tokens)]


@mistake("A negator inside a negation gets the prefix. Negators never do.")
def _(tokens: list[str]) -> list[str]:
    return [
        _marked([*tokens[:i], "x"])[-1][:-1] * (t not in _STOPS) + t for i, t in enumerate(tokens)
    ]


@mistake("A semicolon and a colon are stops too.")
def _(tokens: list[str]) -> list[str]:
    return _marked(tokens, stops=tuple(".,!?"))


@mistake("`in` on a string finds any part of it, such as !?. Keep the six stops in a list or set.")
def _(tokens: list[str]) -> list[str]:
    return _marked(tokens, stops=(*_STOPS, "!?"))


@mistake("Words such as note and nothing are no negators. Compare the whole token.")
def _(tokens: list[str]) -> list[str]:
    return _marked(tokens, lambda token: _negates(token) or token.startswith("no"))


def _by_shared_words(train_texts: list[str], train_labels: list[int], texts: list[str]) -> Any:
    """A system that is perfect on what it has seen, and otherwise lets shared words vote."""
    seen = dict(zip(train_texts, train_labels, strict=True))
    votes = [
        sum((2 * y - 1) * len({*text.split()} & {*old.split()}) for old, y in seen.items())
        for text in texts
    ]
    return [int(seen.get(text, vote > 0)) for text, vote in zip(texts, votes, strict=True)]


def _corpora(rng: np.random.Generator) -> Cases:
    yield _by_shared_words, ["good", "good fun", "dull", "fun"], [1, 1, 0, 0], 2
    pairs = [f"{first} {second}" for first in _WORDS for second in _WORDS]
    for size in range(7, 21):
        texts = rng.choice(pairs, size, replace=False).tolist()
        yield _by_shared_words, texts, rng.integers(2, size=size).tolist(), 2 + size % 4


def _scores(system: System, texts: list[str], labels: list[int], splits: Any) -> list[float]:
    x, y = np.array(texts, dtype=object), np.array(labels)
    return [
        library.metrics.accuracy(y[out], system(list(x[fit]), y[fit].tolist(), list(x[out])))
        for fit, out in splits
    ]


def _folds(size: int, k: int) -> list[Any]:
    from sklearn.model_selection import PredefinedSplit

    return list(PredefinedSplit(np.arange(size) % k).split())


@step(_corpora, points=10, forbidden=("sklearn",))
def cross_validate(system: System, texts: list[str], labels: list[int], k: int) -> list[float]:
    """For each fold, sort the positions into two lists: those held out, and all the others.

    Call `system` once a fold, with three lists. Compare what it returns with the held-out labels,
    which it must never be given.
    """
    return _scores(system, texts, labels, _folds(len(texts), k))


@mistake("Your system is trained on the fold that it is tested on. Leave that fold out.")
def _(system: System, texts: list[str], labels: list[int], k: int) -> list[float]:
    everything = np.arange(len(texts))
    return _scores(system, texts, labels, [(everything, out) for _, out in _folds(len(texts), k)])


@mistake("You train on one fold and test on the rest. It is the other way round.")
def _(system: System, texts: list[str], labels: list[int], k: int) -> list[float]:
    return _scores(system, texts, labels, [pair[::-1] for pair in _folds(len(texts), k)])


@mistake("That is the mean. Return the list of k accuracies, so that their spread shows.")
def _(system: System, texts: list[str], labels: list[int], k: int) -> Any:
    return np.mean(cross_validate(system, texts, labels, k))


@mistake("Those are counts of right answers. Divide each by the size of its fold.")
def _(system: System, texts: list[str], labels: list[int], k: int) -> Any:
    sizes = [len(out) for _, out in _folds(len(texts), k)]
    return np.multiply(cross_validate(system, texts, labels, k), sizes)


@mistake("Each fold gets 1 or 0. == on two lists gives one answer for all: compare item by item.")
def _(system: System, texts: list[str], labels: list[int], k: int) -> Any:
    return np.floor(cross_validate(system, texts, labels, k))


@mistake("Your folds are blocks of neighbours. Deal the examples out: number i goes to fold i % k.")
def _(system: System, texts: list[str], labels: list[int], k: int) -> list[float]:
    from sklearn.model_selection import KFold

    return _scores(system, texts, labels, KFold(k).split(texts))


def _without_the_test_split() -> dict[str, Any]:
    reviews = library.datasets.sentiment(classes=2)
    return {"sentiment": replace(reviews, test=reviews.test[:0])}


@goal(
    {0.65: 8, 0.72: 14, 0.75: 20},
    measure="accuracy",
    too_good=0.9,
    corpora=_without_the_test_split,
    forbidden=_READY_MADE,
)
def sentiment_system(system: Function, split: str) -> float:
    """Put your steps in a row: tokens, features, training, then a probability for each new text.
    Training texts and new texts must go through the same features, so write one helper for both.

    If you fall short, look at the figure after step 5 for the rate, and at the table after
    step 7 for the features. Change one thing at a time.
    """
    reviews = library.datasets.sentiment(classes=2)
    train, held_out = reviews.train, getattr(reviews, split)
    labels = (train["label"] == "positive").astype(int).tolist()
    result = system(train["text"].tolist(), labels, held_out["text"].tolist())
    guesses = list(result) if np.iterable(result) else []
    if len(guesses) != len(held_out) or not all(np.ndim(g) == 0 and g in (0, 1) for g in guesses):
        raise WrongFormError(
            f"Return a 0 or a 1 for each of the {len(held_out):,} texts. "
            f"Yours gave {len(guesses):,} values: {brief(result)}."
        )
    return float(np.mean(np.equal(guesses, held_out["label"] == "positive")))
