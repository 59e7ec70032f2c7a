"""Tagging as classification: one decision for each position of each sentence."""

import copy
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, Literal, Self, TypeAlias, overload

import numpy as np
import pandas as pd

from lecture_lib._checks import Floats, brief, check_choice, check_classes
from lecture_lib._formulas import formula
from lecture_lib._saving import Saveable
from lecture_lib._storage import Record
from lecture_lib.classify._tag_sequences import after, show_previous_tags, trellises
from lecture_lib.classify._tagger_inputs import (
    Sentence,
    as_sentence,
    as_sentences,
    tagged_sentences,
)
from lecture_lib.classify.conjoined import Conjoined, as_values
from lecture_lib.classify.joint_model import JointModel, loss, probabilities, scores
from lecture_lib.optim import Step
from lecture_lib.structure.trellis import check_tag_count, marginals, viterbi_batch
from lecture_lib.text.cleaning import clean
from lecture_lib.text.own_templates import Template, by_name, own_features
from lecture_lib.text.tagging_features import (
    TEMPLATES,
    USUAL,
    as_templates,
    fired,
    position_features,
)

Sentences: TypeAlias = pd.DataFrame | Iterable[Any]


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

    A sentence is a list of words, a list of tuples that start with the word, or a DataFrame with a
    ``token`` column. In place of a list of sentences, pass one table that also numbers them in a
    ``sentence`` column, as ``files.read_conll`` does.

    Args:
        templates: which features to use: names from ``text.position_features``, and functions of
            (sentence, position) that return a name, a list of names, a dict of numbers or
            categories, True or False, or None. A function gets a list as it was given. From a
            table it gets the list of words, with each column at hand as ``sentence["pos"][i]``.
        model: a ``JointModel`` with settings of your own; ``fit`` trains a copy. The default uses
            Adagrad.
        decoding: ``"independent"`` chooses each tag alone. With ``"viterbi"`` the tag before is a
            feature too, and the likeliest whole sequence is chosen. That suits B-/I-/O tags.

    >>> tagger = Tagger().fit([["dogs", "bark"], ["cats", "purr"]], [["N", "V"], ["N", "V"]])
    >>> tagger.predict([["owls", "hoot"]])
    [['N', 'V']]
    """

    _KIND, _VERSION = "tagger", 2

    decoding = "independent"
    classes_: tuple[str, ...]
    _hidden: Sequence[Any] = ()  # the column that held the tags in training

    def __init__(
        self,
        *,
        templates: Iterable[str | Template] = USUAL,
        model: JointModel | None = None,
        decoding: Literal["independent", "viterbi"] = "independent",
    ) -> None:
        check_choice(decoding, "decoding", ("independent", "viterbi"))
        self.templates, self.decoding = _as_templates(templates), decoding
        self.model = JointModel(optimizer="adagrad", epochs=3) if model is None else model

    def __repr__(self) -> str:
        named, own = self._both_kinds()
        option = ", decoding='viterbi'" if self.decoding == "viterbi" else ""
        return f"Tagger(templates={(*named, *own)}{option})"

    def fit(
        self, sentences: Sentences, tags: Any, *, on_step: Callable[[Step], object] | None = None
    ) -> Self:
        """Learn from sentences, each with a list of tags (strings) of the same length.

        For a table, ``tags`` has one tag for each row, or is the name of the column that does.
        Templates are never shown that column.
        """
        checked, gold, hidden = tagged_sentences(sentences, tags)
        classes = tuple(sorted(set(gold)))
        check_classes(np.array(classes), len(gold))
        examples = self._examples(checked, classes)
        if self.decoding == "viterbi":
            check_tag_count(classes)
            show_previous_tags(examples, gold, (len(one.words) for one in checked))
        self.model = copy.copy(self.model).fit(examples, gold, on_step=on_step)
        self.classes_, self._hidden = classes, hidden
        return self

    @overload
    def predict(self, sentences: pd.DataFrame) -> list[str]: ...
    @overload
    def predict(self, sentences: Iterable[Any]) -> list[list[str]]: ...
    def predict(self, sentences: Sentences) -> list[str] | list[list[str]]:
        """The best tag for each token of each sentence. For one table, a tag for each row."""
        checked = as_sentences(sentences, self._hidden)
        tags = iter(self._best_tags(checked))
        if isinstance(sentences, pd.DataFrame):
            return list(tags)
        return [list(islice(tags, len(one.words))) for one in checked]

    def predict_proba(self, sentences: Sentences) -> pd.DataFrame:
        """P(tag | sentence, position): a column per tag, and a row per token, end to end."""
        checked = as_sentences(sentences, self._hidden)
        if self.decoding == "viterbi":
            emissions, A = self._trellises(checked)
            rows = [row.tolist() for E in emissions for row in marginals(E, A)]
        else:
            examples = self._examples(checked, self._classes())
            rows = [list(row.values()) for row in self.model.predict_proba(examples)]
        index = sentences.index if isinstance(sentences, pd.DataFrame) else None
        table = np.reshape(rows, (-1, len(self.classes_)))
        return pd.DataFrame(table, columns=list(self.classes_), index=index)

    def explain(self, tokens: Sequence[Any] | pd.DataFrame, position: int) -> pd.DataFrame:
        """The weight of each feature that fires (rows) with each tag, best tag first.

        A feature that has a value has its weight multiplied by it, so a column adds up to that
        tag's score. With ``"viterbi"``, the tag chosen for the word before is among the features,
        and the words that follow may overrule the best column.
        """
        (words, whole), (named, own) = as_sentence(tokens, self._hidden), self._both_kinds()
        values = as_values(position_features(words, position, templates=named))
        values |= own_features(whole, position, own)
        if self.decoding == "viterbi" and position:
            values[after(self._best_tags([Sentence(words, whole)])[position - 1])] = 1.0
        example = Conjoined(values, self._classes())
        weights = {y: [self.model.weight(f) * x for f, x in example[y].items()] for y in example}
        best_first = sorted(weights, key=lambda tag: -sum(weights[tag]))
        return pd.DataFrame({tag: weights[tag] for tag in best_first}, index=list(values))

    def _best_tags(self, sentences: list[Sentence]) -> list[str]:
        if self.decoding == "viterbi":
            found = viterbi_batch(*self._trellises(sentences))
            return [self.classes_[j] for path, _ in found for j in path]
        examples = self._examples(sentences, self._classes())
        return self.model.predict(examples) if examples else []

    def _trellises(self, sentences: list[Sentence]) -> tuple[list[Floats], Floats]:
        tags, lengths = self._classes(), [len(one.words) for one in sentences]
        return trellises(self.model, self._examples(sentences, tags), tags, lengths)

    def _examples(self, sentences: list[Sentence], tags: Sequence[str]) -> list[Conjoined]:
        named, own = self._both_kinds()
        examples = one_per_position((one.words for one in sentences), named, tags)
        if own:
            places = ((one.whole, i) for one in sentences for i in range(len(one.words)))
            for example, place in zip(examples, places, strict=True):
                more = own_features(*place, own)
                example.features = dict.fromkeys(example.features, 1.0) | more
        return examples

    def _both_kinds(self) -> tuple[list[str], dict[str, Template]]:
        """The library's templates, and the user's functions by name."""
        functions = (one for one in self.templates if not isinstance(one, str))
        named = [one for one in self.templates if isinstance(one, str)]
        return named, by_name(functions, taken=["bias", *named])

    def _record(self) -> Record:
        if own := self._both_kinds()[1]:
            raise TypeError(
                f"save cannot store the templates {list(own)}, since they are functions and a "
                "saved file holds no code. Use pickle, with functions that are not lambdas."
            )
        settings = {"templates": self.templates, "decoding": self.decoding}
        return {"tags": self._classes(), "settings": settings} | self.model._record()

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        is_version_1 = "templates" in record
        settings = {"templates": record["templates"]} if is_version_1 else record["settings"]
        tagger = cls(**settings, model=JointModel._from_record(record))
        tagger.classes_ = tuple(record["tags"])
        return tagger

    def _classes(self) -> tuple[str, ...]:
        if not hasattr(self, "classes_"):
            raise ValueError("This Tagger is not trained. Call fit(sentences, tags) first.")
        return self.classes_


def _as_templates(templates: Iterable[str | Template]) -> tuple[str | Template, ...]:
    if isinstance(templates, str) or callable(templates):
        raise TypeError(f"templates must be a list of names or functions, not {brief(templates)}.")
    chosen = tuple(dict.fromkeys(templates))
    as_templates((one for one in chosen if not callable(one)), TEMPLATES)
    return chosen
