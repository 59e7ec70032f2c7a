"""Linking a mention to one of the entries that go by its name."""

import copy
from collections.abc import Callable, Iterable
from typing import Self, cast

import pandas as pd

from lecture_lib._checks import as_list, brief
from lecture_lib._saving import Saveable
from lecture_lib._storage import PathLike, Record
from lecture_lib.classify.conjoined import Example
from lecture_lib.classify.joint_model import JointModel
from lecture_lib.optim import Step
from lecture_lib.text.linking import TEMPLATES, KnowledgeBase, Mention, features_of
from lecture_lib.text.tagging_features import as_templates


class Linker(Saveable):
    """A ``JointModel`` over ``text.candidate_features``.

    A mention is a ``text.Mention``, or a sentence with the name in square brackets.

    Args:
        templates: which features to use; see ``text.candidate_features``.
        model: a ``JointModel`` with settings of your own; ``fit`` trains a copy. The default suits
            thousands of mentions; for a few dozen, pass ``JointModel()``.

    >>> from lecture_lib.text import Entry
    >>> shore = Entry("shore", ("bank",), "place", "the land beside a river")
    >>> lender = Entry("lender", ("bank",), "group", "a firm that lends money")
    >>> linker = Linker(KnowledgeBase([shore, lender]), templates=["overlap"])
    >>> linker.fit(["a river [bank]"], ["shore"]).predict(["money in the [bank]"])
    ['lender']
    """

    _KIND = "linker"

    def __init__(
        self,
        knowledge: KnowledgeBase,
        *,
        templates: Iterable[str] = TEMPLATES,
        model: JointModel | None = None,
    ) -> None:
        self.knowledge = knowledge
        self.templates = as_templates(templates, TEMPLATES)
        self.model = model or JointModel(l2=1e-4, optimizer="adagrad", epochs=3, learning_rate=0.2)

    def __repr__(self) -> str:
        return f"Linker({self.knowledge}, templates={self.templates})"

    def fit(
        self,
        mentions: Iterable[Mention | str],
        y: Iterable[str],
        *,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Learn from mentions and the id of the right entry for each."""
        self.model = copy.copy(self.model).fit(self._examples(mentions), y, on_step=on_step)
        return self

    def predict(self, mentions: Iterable[Mention | str]) -> list[str]:
        """The id of the best entry for each mention."""
        return self.model.predict(self._examples(mentions))

    def predict_proba(self, mentions: Iterable[Mention | str]) -> list[dict[str, float]]:
        """For each mention, the probability of each of its candidates."""
        return self.model.predict_proba(self._examples(mentions))

    def explain(self, mention: Mention | str) -> pd.DataFrame:
        """What each feature adds to each candidate's score."""
        return self.model.explain(self._examples([mention])[0])

    @classmethod
    def load(cls, path: PathLike, knowledge: KnowledgeBase) -> Self:  # type: ignore[override]
        """Read what ``save`` wrote, which leaves out the knowledge base. That may have grown."""
        linker = super().load(path)
        linker.knowledge = knowledge
        return linker

    def _record(self) -> Record:
        return {"templates": self.templates} | self.model._record()

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        model = JointModel._from_record(record)
        return cls(cast(KnowledgeBase, None), templates=record["templates"], model=model)

    def _examples(self, mentions: Iterable[Mention | str]) -> list[Example]:
        if isinstance(mentions, str | Mention):
            raise TypeError(f"Expected a list of mentions, but got one: {brief(str(mentions))}.")
        examples: list[Example] = []
        for given in as_list(mentions, "mentions", of="mentions"):
            mention = given if isinstance(given, Mention) else Mention.marked(given)
            if not (candidates := self.knowledge.candidates(mention.name)):
                raise ValueError(f"No entry is called {brief(mention.name)}. Try another name.")
            examples.append(features_of(mention, candidates, self.templates))
        return examples
