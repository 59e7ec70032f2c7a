"""Reading a linear model: which words decided this text, and which words matter most."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lecture_lib._checks import Floats, brief, check_count
from lecture_lib.classify._base import Classifier
from lecture_lib.text.bag_of_words import BagOfWords
from lecture_lib.text.cleaning import clean
from lecture_lib.text.own_features import Item


@dataclass(frozen=True, eq=False)
class Explanation:
    """Why one class outscores another on a text. Positive numbers favour ``label``.

    Attributes:
        bias: how far ``label`` leads ``against`` before any word is read.
        terms: each known ``term``, its feature ``value``, its ``weight`` (for ``label`` minus for
            ``against``) and their product, the ``contribution``; the largest in size first.
        words: each ``word`` in order, its ``contribution``, and whether it is ``known``. A term's
            contribution is shared equally among its occurrences, and among an n-gram's words.
            For a dict of features, each feature stands as a word.
    """

    label: object
    against: object
    bias: float
    terms: pd.DataFrame
    words: pd.DataFrame

    @property
    def margin(self) -> float:
        """The score of ``label`` minus that of ``against``: the bias plus every contribution."""
        return self.bias + float(self.terms["contribution"].sum())

    def __repr__(self) -> str:
        head = f"{self.label} against {self.against}: {self.margin:+.2f} (bias {self.bias:+.2f})"
        table = self.terms.head(10).to_string(index=False, float_format="{:.2f}".format)
        return f"{head}\n{table if len(self.terms) else 'No term is known.'}"


def explain(
    model: Classifier, bag: BagOfWords, text: Item, *, label: object = None, against: object = None
) -> Explanation:
    """Split the gap between two classes' scores into one part per word, exactly.

    By default ``label`` is the predicted class and ``against`` its closest rival.

    >>> from lecture_lib.classify import NaiveBayes
    >>> bag = BagOfWords()
    >>> model = NaiveBayes().fit(bag.fit_transform(["good film", "bad film"]), ["yes", "no"])
    >>> explain(model, bag, "A good film")
    yes against no: +0.69 (bias +0.00)
    term  value  weight  contribution
    good   1.00    0.69          0.69
    film   1.00    0.00          0.00
    """
    weights, biases = _class_weights(model, bag)
    if bag._kind == "strings" and not isinstance(text, str):
        raise TypeError(f"explain takes one string, but got {brief(text)}.")
    x = bag.transform([text])
    first, second = _contenders(model, model.scores(x)[0], label, against)
    gaps = weights[first, x.indices] - weights[second, x.indices]
    names, parts = [bag.terms_[column] for column in x.indices], x.data * gaps
    terms = pd.DataFrame({"term": names, "value": x.data, "weight": gaps, "contribution": parts})
    tokens = bag.terms(text) if isinstance(text, Mapping) else bag._tokens(text, bag.vocabulary_)
    spelt = [clean(name, lower=True) for name in names] if bag._kind == "strings" else names
    return Explanation(
        label=model.classes_.tolist()[first],
        against=model.classes_.tolist()[second],
        bias=float(biases[first] - biases[second]),
        terms=terms.iloc[np.argsort(-np.abs(parts), kind="stable")].reset_index(drop=True),
        words=_by_word(tokens, dict(zip(spelt, parts, strict=True)), bag.ngrams),
    )


def strongest_terms(model: Classifier, bag: BagOfWords, *, n: int = 10) -> pd.DataFrame:
    """For each ``label``, the ``n`` terms whose ``weight`` most exceeds the other classes' mean."""
    check_count(n, "n")
    weights, _ = _class_weights(model, bag)
    leads = weights - (weights.sum(axis=0) - weights) / (len(weights) - 1)
    rows = [
        (label, bag.terms_[column], lead[column])
        for label, lead in zip(model.classes_.tolist(), leads, strict=True)
        for column in np.argsort(-lead, kind="stable")[:n]
    ]
    return pd.DataFrame(rows, columns=["label", "term", "weight"])


def _by_word(tokens: list[str], contributions: dict[str, float], longest: int) -> pd.DataFrame:
    places: dict[str, list[int]] = {term: [] for term in contributions}
    for n in range(1, longest + 1):
        for start in range(len(tokens) - n + 1):
            if (term := " ".join(tokens[start : start + n])) in places:
                places[term] += range(start, start + n)
    shares, known = np.zeros(len(tokens)), np.zeros(len(tokens), dtype=bool)
    for term, positions in places.items():
        np.add.at(shares, positions, contributions[term] / max(len(positions), 1))
        known[positions] = True
    return pd.DataFrame({"word": tokens, "contribution": shares, "known": known})


def _contenders(
    model: Classifier, scores: Floats, label: object, against: object
) -> tuple[int, int]:
    named = [None if choice is None else model._position(choice) for choice in (label, against)]
    others = (int(place) for place in np.argsort(-scores, kind="stable") if place not in named)
    first, second = [next(others) if place is None else place for place in named]
    if first == second:
        raise ValueError(f"label and against are both {brief(label)}. Name two different classes.")
    return first, second


def _class_weights(model: Classifier, bag: BagOfWords) -> tuple[Floats, Floats]:
    if not hasattr(model, "_class_weights"):
        raise TypeError(
            f"A {type(model).__name__} has no weight per word. "
            "Pass a LogisticRegression, OneVsAll or NaiveBayes."
        )
    if not isinstance(bag, BagOfWords):
        raise TypeError(f"bag must be the model's fitted BagOfWords, but got {brief(bag)}.")
    model.scores(bag._blank())  # refuses an untrained model, and a bag of another size
    weights, biases = model._class_weights()
    return weights, biases
