"""A bag of words and a classifier, kept together so that they cannot be mismatched."""

import copy
from collections.abc import Iterable
from typing import Any, Self

from numpy.typing import ArrayLike

from lecture_lib import classify
from lecture_lib._checks import Floats, Labels, as_texts, brief
from lecture_lib._saving import restored, state_of
from lecture_lib._storage import PathLike, read_record, rebuilding, write_record
from lecture_lib.classify._base import Classifier, validation_pair
from lecture_lib.text.bag_of_words import BagOfWords

__all__ = ["TextClassifier"]

_FORMAT = 1


class TextClassifier:
    """Texts in, labels out, and one file for both the vocabulary and the weights.

    The parts may be fitted already. ``fit`` trains copies of them, found at ``bag`` and ``model``.

    >>> from lecture_lib.classify import NaiveBayes
    >>> reader = TextClassifier(BagOfWords(), NaiveBayes()).fit(["so good", "so bad"], ["+", "-"])
    >>> reader.predict(["Bad!"]).tolist()
    ['-']
    """

    def __init__(self, bag: BagOfWords, model: Classifier) -> None:
        if not (isinstance(bag, BagOfWords) and isinstance(model, Classifier)):
            raise TypeError(
                f"Pass a BagOfWords() and then a classifier such as NaiveBayes(), "
                f"but got {brief(bag)} and {brief(model)}."
            )
        self.bag, self.model = bag, model

    def __repr__(self) -> str:
        return f"TextClassifier({self.bag}, {self.model})"

    @property
    def classes_(self) -> Labels:
        """The labels, in the order of the columns of ``predict_proba``."""
        return self.model.classes_

    def fit(self, texts: Iterable[str], y: ArrayLike, **options: Any) -> Self:
        """Learn the vocabulary, then the model.

        Options such as ``on_step`` go to the model's ``fit``. ``validation`` is ``(texts, y)``.
        """
        bag, model = copy.copy(self.bag), copy.deepcopy(self.model)
        X = bag.fit_transform(texts)
        if options.get("validation") is not None:
            held_out, labels = validation_pair(options["validation"], "texts")
            options["validation"] = (
                bag.transform(as_texts(held_out, "The validation texts")),
                labels,
            )
        model.fit(X, y, **options)
        self.bag, self.model = bag, model
        return self

    def predict(self, texts: Iterable[str]) -> Labels:
        """The best class for each text."""
        return self.model.predict(self.bag.transform(texts))

    def predict_proba(self, texts: Iterable[str]) -> Floats:
        """P(class | text)."""
        return self.model.predict_proba(self.bag.transform(texts))

    def save(self, path: PathLike) -> None:
        """Write both parts to one ``.npz`` file."""
        self.predict([""])  # refuses parts that are untrained or do not fit each other
        name = type(self.model).__name__
        if getattr(classify, name, None) is not type(self.model):
            raise TypeError(f"{name} is not from lecture_lib. Save the bag and the model apart.")
        record = {"model": name} | self.bag._record() | state_of(self.model)
        write_record(path, record, kind="TextClassifier", version=_FORMAT)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read what ``save`` wrote."""
        record = read_record(path, kind="TextClassifier", version=_FORMAT)
        with rebuilding(path):
            model = getattr(classify, record["model"], None)
        if not (isinstance(model, type) and issubclass(model, Classifier)):
            raise ValueError(
                f"{path} holds a model, {brief(record['model'])}, that this lecture_lib does "
                "not have. Update lecture_lib to open it."
            )
        return cls(BagOfWords._from_record(record, path), restored(model, record, path))
