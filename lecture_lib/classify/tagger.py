"""Tagging as classification: one decision for each position of each sentence."""

import copy
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Self

import numpy as np
import pandas as pd

from lecture_lib._checks import as_list, check_classes, check_same_length
from lecture_lib._formulas import formula
from lecture_lib._saving import Saveable
from lecture_lib._storage import Record
from lecture_lib.classify.conjoined import Conjoined
from lecture_lib.classify.joint_model import JointModel, loss, probabilities, scores
from lecture_lib.optim import Step
from lecture_lib.text.cleaning import clean
from lecture_lib.text.tagging_features import (
    TEMPLATES,
    USUAL,
    as_templates,
    fired,
    position_features,
)
from lecture_lib.text.tokens import as_tokens


def one_per_position(
    sentences: Iterable[Sequence[str]], templates: Sequence[str], tags: Sequence[str]
) -> list[Conjoined]:
    """An example x = (tokens, i) for each position: the features that fire there, with each tag."""
    return [
        Conjoined(fired(tokens, i, templates), tags)
        for tokens in ([*map(clean, sentence)] for sentence in sentences)
        for i in range(len(tokens))
    ]


@formula(one_per_position, scores, probabilities, loss)
class Tagger(Saveable):
    """A ``JointModel`` over ``text.position_features``, each conjoined with the tag.

    Args:
        templates: which features to use; see ``text.position_features``.
        model: a ``JointModel`` with settings of your own; ``fit`` trains a copy. The default uses
            Adagrad.

    >>> tagger = Tagger().fit([["dogs", "bark"], ["cats", "purr"]], [["N", "V"], ["N", "V"]])
    >>> tagger.predict([["owls", "hoot"]])
    [['N', 'V']]
    """

    _KIND = "tagger"

    classes_: tuple[str, ...]

    def __init__(
        self, *, templates: Iterable[str] = USUAL, model: JointModel | None = None
    ) -> None:
        self.templates = as_templates(templates, TEMPLATES)
        self.model = JointModel(optimizer="adagrad", epochs=3) if model is None else model

    def __repr__(self) -> str:
        return f"Tagger(templates={self.templates})"

    def fit(
        self,
        sentences: Iterable[Sequence[str]],
        tags: Iterable[Sequence[str]],
        *,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Learn from lists of tokens, each with a list of tags (strings) of the same length."""
        sentences = list(map(as_tokens, as_list(sentences, "sentences", of="token lists")))
        tags = list(map(as_tokens, as_list(tags, "tags", of="lists of tags")))
        check_same_length(sentences=sentences, tags=tags)
        for number, (tokens, row) in enumerate(zip(sentences, tags, strict=True)):
            check_same_length(**{f"sentence {number}": tokens, "its list of tags": row})
        gold = [tag for row in tags for tag in row]
        classes = tuple(sorted(set(gold)))
        check_classes(np.array(classes), len(gold))
        examples = one_per_position(sentences, self.templates, classes)
        self.model = copy.copy(self.model).fit(examples, gold, on_step=on_step)
        self.classes_ = classes
        return self

    def predict(self, sentences: Iterable[Sequence[str]]) -> list[list[str]]:
        """The best tag for each token of each sentence."""
        sentences = list(map(as_tokens, sentences))
        examples = one_per_position(sentences, self.templates, self._classes())
        tags = iter(self.model.predict(examples) if examples else [])
        return [list(islice(tags, len(tokens))) for tokens in sentences]

    def predict_proba(self, sentences: Iterable[Sequence[str]]) -> pd.DataFrame:
        """P(tag | sentence, position): a column per tag, and a row per token, end to end."""
        examples = one_per_position(map(as_tokens, sentences), self.templates, self._classes())
        rows = [list(row.values()) for row in self.model.predict_proba(examples)]
        return pd.DataFrame(np.array(rows), columns=list(self.classes_))

    def explain(self, tokens: Sequence[str], position: int) -> pd.DataFrame:
        """The weight of each feature that fires (rows) with each tag, best tag first.

        A column adds up to that tag's score.
        """
        names = position_features(tokens, position, templates=self.templates)
        example = Conjoined(names, self._classes())
        weights = {tag: list(map(self.model.weight, example[tag])) for tag in example}
        best_first = sorted(weights, key=lambda tag: -sum(weights[tag]))
        return pd.DataFrame({tag: weights[tag] for tag in best_first}, index=names)

    def _record(self) -> Record:
        return {"tags": self._classes(), "templates": self.templates} | self.model._record()

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        tagger = cls(templates=record["templates"], model=JointModel._from_record(record))
        tagger.classes_ = tuple(record["tags"])
        return tagger

    def _classes(self) -> tuple[str, ...]:
        if not hasattr(self, "classes_"):
            raise ValueError("This Tagger is not trained. Call fit(sentences, tags) first.")
        return self.classes_
