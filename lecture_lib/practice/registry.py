"""The kinds of problem, and drawing one."""

import importlib
import re
from typing import NamedTuple

from lecture_lib._checks import check_choice, check_count
from lecture_lib.practice.dice import Dice
from lecture_lib.practice.problems import Problem, is_telling


class Kind(NamedTuple):
    """Its problems are drawn by the module of its name in ``bank``."""

    title: str
    lesson: str
    lectures: str


KINDS = {
    "softmax": Kind("Softmax", "02", "AB"),
    "gradient_step": Kind("A gradient step", "04", "AB"),
    "precision_recall_f1": Kind("Precision, recall and F1", "05", "AB"),
    "auc": Kind("AUC", "05", "A"),
    "average_precision": Kind("Average precision", "06", "A"),
    "ndcg": Kind("NDCG", "06", "A"),
    "multiclass_update": Kind("A multiclass update", "08", "B"),
    "macro_f1": Kind("Macro F1", "08", "B"),
    "naive_bayes": Kind("Naive Bayes", "11", "B"),
    "bigram_probability": Kind("Bigram probability", "12", "A"),
    "perplexity": Kind("Perplexity", "12", "A"),
    "bleu": Kind("BLEU", "19", "A"),
    "viterbi": Kind("Viterbi", "24", ""),
}
_ALSO_CALLED = {"ap": "average_precision", "prf1": "precision_recall_f1"}


def kinds(lecture: str | None = None) -> list[str]:
    """The kinds of problem in the lessons' order: all, or those of lecture ``"A"`` or ``"B"``.

    >>> kinds("B")[-2:]
    ['macro_f1', 'naive_bayes']
    """
    if lecture is None:
        return list(KINDS)
    letter = str(lecture).strip().upper()
    check_choice(letter, "lecture", ["A", "B"])
    return [name for name, kind in KINDS.items() if letter in kind.lectures]


def problem(kind: str, seed: int = 1) -> Problem:
    """A problem of this kind. A seed gives the same one on every machine."""
    name = as_kind(kind)
    check_count(seed, "seed", least=0)
    draw = importlib.import_module(f"lecture_lib.practice.bank.{name}").draw
    dice = Dice(f"{name} {seed}")
    while True:
        drawn: Problem | None = draw(dice, int(seed))
        if drawn and is_telling(drawn):
            return drawn


def as_kind(kind: str) -> str:
    """A kind's name, from its name or its title in any case and spacing."""
    names = {_letters(text): n for n, k in KINDS.items() for text in (n, k.title)} | _ALSO_CALLED
    name = names.get(_letters(str(kind)), kind)
    check_choice(name, "kind", list(KINDS))
    return name


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
