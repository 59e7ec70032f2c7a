"""A bag of words and a classifier, kept together so that they cannot be mismatched."""

import copy
from collections.abc import Iterable
from typing import Any, Self

from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.utils.metaestimators import available_if

from lecture_lib import classify
from lecture_lib._checks import Floats, Labels, brief
from lecture_lib._storage import Record
from lecture_lib.classify._base import Classifier
from lecture_lib.classify._estimator import Estimator
from lecture_lib.classify._inputs import validation_pair
from lecture_lib.text.bag_of_words import BagOfWords
from lecture_lib.text.own_features import Item, as_items


class TextClassifier(ClassifierMixin, Estimator):  # type: ignore[misc]
    """Texts in, labels out, and one file for both the vocabulary and the weights.

    Args:
        bag: a ``BagOfWords``. As there, a text is a string, a token list or a dict of features.
        model: a classifier of matrices, from this library or from scikit-learn.

    The parts may be fitted already, and ``fit`` trains them in place. It predicts with them as they
    were then, so a part that is shared and fitted again elsewhere does not change its answers.

    >>> from lecture_lib.classify import NaiveBayes
    >>> reader = TextClassifier(BagOfWords(), NaiveBayes()).fit(["so good", "so bad"], ["+", "-"])
    >>> reader.predict(["Bad!"]).tolist()
    ['-']
    """

    _TAKES_TEXTS = True

    def __init__(self, bag: BagOfWords, model: Any) -> None:
        self.bag, self.model = bag, model
        # The parts, and copies of them as they were when they were trained together.
        self._trained: tuple[Any, ...] = ()
        if hasattr(bag, "vocabulary_") and hasattr(model, "classes_"):
            self._trained = bag, model, copy.copy(bag), copy.copy(model)

    @property
    def classes_(self) -> Labels:
        """The labels, in the order of the columns of ``predict_proba``."""
        classes: Labels = self._parts()[1].classes_
        return classes

    def fit(self, texts: Iterable[Item], y: ArrayLike, **options: Any) -> Self:
        """Learn the vocabulary, then the model. A fit that fails or is stopped changes nothing.

        Options such as ``on_step`` go to the model's ``fit``. ``validation`` is ``(texts, y)``.
        """
        self._check_options()
        bag, model = copy.copy(self.bag), copy.deepcopy(self.model)
        X = bag.fit_transform(texts)
        if options.get("validation") is not None:
            held_out, labels = validation_pair(options["validation"], "texts")
            held_out = bag.transform(as_items(held_out, "The validation texts"))
            options["validation"] = held_out, labels
        model.fit(X, y, **options)
        self.bag.__dict__, self.model.__dict__ = vars(bag).copy(), vars(model).copy()
        self._trained = self.bag, self.model, bag, model
        return self

    def predict(self, texts: Iterable[Item]) -> Labels:
        """The best class for each text."""
        return self._ask("predict", texts)

    @available_if(lambda self: hasattr(self.model, "predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, texts: Iterable[Item]) -> Floats:
        """P(class | text), if the model gives probabilities."""
        return self._ask("predict_proba", texts)

    @available_if(lambda self: hasattr(self.model, "decision_function"))  # type: ignore[untyped-decorator]
    def decision_function(self, texts: Iterable[Item]) -> Floats:
        """The scores of a scikit-learn model that has this method, such as ``LinearSVC``."""
        return self._ask("decision_function", texts)

    def _ask(self, method: str, texts: Iterable[Item]) -> Labels:
        self._check_options()
        self._check_trained()
        bag, model = self._parts()
        answers: Labels = getattr(model, method)(bag.transform(texts))
        return answers

    def _parts(self) -> tuple[BagOfWords, Any]:
        given = self.bag, self.model
        return self._trained[2:] if self._trained[:2] == given else given

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def _check_options(self) -> None:
        is_model = hasattr(self.model, "predict") and not isinstance(self.model, type)
        takes_texts = getattr(self.model, "_TAKES_TEXTS", False)
        if not isinstance(self.bag, BagOfWords) or not is_model or takes_texts:
            raise TypeError(
                f"Pass a BagOfWords() and then a classifier of matrices such as NaiveBayes(), "
                f"but got {brief(self.bag)} and {brief(self.model)}."
            )

    def _record(self) -> Record:
        self._check_options()
        self._check_trained()
        bag, model = self._parts()
        model.predict(bag._blank())  # refuses parts that do not fit each other
        kind = type(model)
        if getattr(classify, kind.__name__, None) is not kind:
            raise TypeError(
                f"save stores only lecture_lib's own models, and not {kind.__module__}."
                f"{kind.__name__}. Use pickle or joblib for this TextClassifier."
            )
        return {"model": kind.__name__, **bag._record(), **model._record()}

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        kind = getattr(classify, record["model"], None)
        if not (isinstance(kind, type) and issubclass(kind, Classifier)):
            raise ValueError(
                f"this lecture_lib does not have the model {brief(record['model'])}, "
                "though a newer one may"
            )
        return cls(BagOfWords._from_record(record), kind._from_record(record))
