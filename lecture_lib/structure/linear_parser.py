"""A parser that picks its next move by logistic regression, on features conjoined by hand."""

from collections.abc import Iterable

import numpy as np

from lecture_lib import nn
from lecture_lib._checks import Ints, as_list, brief, check_choice, check_count
from lecture_lib._formulas import formula
from lecture_lib._storage import Record
from lecture_lib.nn.layer import zeros
from lecture_lib.structure.arc_standard import MOVES
from lecture_lib.structure.greedy_parser import SLOTS, GreedyParser, slots

SINGLES = tuple(f"{slot}.{kind}" for slot in SLOTS for kind in ("word", "tag"))
# In the manner of Huang, Jiang and Liu (2009).
CONJOINED = (
    "s2.tag s1.tag",
    "s2.word s1.tag",
    "s2.tag s1.word",
    "s2.word s1.word",
    "s1.tag b1.tag",
    "s1.word b1.tag",
    "s1.tag b1.word",
    "s1.word s1.tag",
    "s2.word s2.tag",
    "s2.tag s1.tag b1.tag",
    "s2.tag s1.word b1.tag",
    "s2.tag s1.tag b1.word",
    "s3.tag s2.tag s1.tag",
    "s1.tag b1.tag b2.tag",
    "b1.tag b2.tag b3.tag",
    "s2.tag s2.left.tag s1.tag",
    "s2.tag s2.right.tag s1.tag",
    "s2.tag s1.tag s1.left.tag",
    "s2.tag s1.tag s1.right.tag",
    "s2.tag s2.right.tag s1.word",
    "s1.tag s1.right.tag b1.tag",
    "s1.tag s1.left.tag b1.tag",
)
_MOST_PARTS = 3


class LinearScores(nn.Layer):
    """z = Σ W_f + c over the features f that fire: one for each template. Then P = softmax(z)."""

    def forward(self, features: Ints) -> nn.Tensor:
        return self.W[features.T].sum(axis=0) + self.c

    def __init__(self, n_features: int) -> None:
        self.W = nn.Parameter(np.zeros((n_features, len(MOVES)), np.float32))
        self.c = zeros(len(MOVES))


@formula(slots, LinearScores)
class LinearParser(GreedyParser):
    """A weight for each word and tag in each slot, and for each conjunction that is listed.

    It sees what `NeuralParser` sees. The features of a template that occur only once in training,
    or never, share one weight.

    Args:
        conjoined: templates of two or three parts, such as ``"s2.tag s1.word"``.

    >>> parser = LinearParser(conjoined=["s2.tag s1.tag"])
    >>> parser = parser.fit([["owls", "hunt"]] * 2, [["N", "V"]] * 2, [[2, 0]] * 2)
    >>> parser.predict([["cats", "nap"]], [["N", "V"]])
    [[2, 0]]
    """

    _KIND = "linear parser"
    _LEARNING_RATE = 0.01

    def __init__(self, *, conjoined: Iterable[str] = CONJOINED, seed: int = 0) -> None:
        check_count(seed, "seed", least=0)
        self.conjoined, self.seed = as_templates(conjoined), seed

    def _network(self, rng: np.random.Generator) -> nn.Layer:
        return LinearScores(len(self._known) + len(SINGLES) + len(self.conjoined))

    def _codes(self, seen: Ints) -> Ints:
        """For each state and template, a number that no other feature has."""
        values = dict(zip(SINGLES, seen.reshape(len(seen), -1).T, strict=True))
        sizes = dict(zip(SINGLES, self._sizes() * len(SLOTS), strict=True))
        templates = [template.split() for template in (*SINGLES, *self.conjoined)]
        codes = [
            np.ravel_multi_index(
                (*(values[part] for part in parts), n),
                (*(sizes[part] for part in parts), len(templates)),
            )
            for n, parts in enumerate(templates)
        ]
        return np.array(codes)

    def _prepare(self, seen: Ints) -> None:
        codes, counts = np.unique(self._codes(seen), return_counts=True)
        self._known: Ints = codes[counts > 1]

    def _inputs(self, seen: Ints) -> Ints:
        codes = self._codes(seen)
        places = np.searchsorted(self._known, codes)
        rare = len(self._known) + np.arange(len(codes))[:, None]
        return np.where(np.append(self._known, -1)[places] == codes, places, rare).T.copy()

    def _record(self) -> Record:
        return super()._record() | {"features": self._known}

    def _restore(self, record: Record) -> None:
        self._known = record["features"]
        super()._restore(record)


def as_templates(conjoined: Iterable[str]) -> tuple[str, ...]:
    """Templates whose parts are all known, each listed once."""
    templates = as_list(conjoined, "conjoined", of='templates such as "s2.tag s1.word"')
    for template in templates:
        if not isinstance(template, str) or not 2 <= len(template.split()) <= _MOST_PARTS:
            raise ValueError(
                f'A template has two or three parts, as in "s2.tag s1.word", not {brief(template)}.'
            )
        for part in template.split():
            check_choice(part, "Each part of a template", SINGLES)
    return tuple(dict.fromkeys(templates))
