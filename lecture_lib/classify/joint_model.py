"""One weight vector over features of the input and the label together: score = w · f(x, y)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from lecture_lib._checks import (
    Floats,
    Ints,
    as_list,
    brief,
    check_callback,
    check_choice,
    check_count,
    check_number,
    check_same_length,
    check_weights,
)
from lecture_lib._saving import options_of
from lecture_lib._storage import PathLike, Record, read_record, rebuilding, write_record
from lecture_lib.classify._joint_training import (
    full_batch,
    log_probabilities,
    loss_and_gradient,
    sparse_adagrad,
)
from lecture_lib.classify._scaling import Scaling, common_scale
from lecture_lib.classify.conjoined import (
    AND_LABEL,
    Design,
    Example,
    as_examples,
    as_values,
    encode,
    shared_labels,
)
from lecture_lib.optim import DivergenceError, Step

__all__ = ["JointModel"]

_KIND, _FORMAT = "joint-feature model", 1


class JointModel:
    """P(y | x) ∝ exp(w · f(x, y)), where each x may have candidates y of its own.

    An example is a dictionary from each candidate to its features: names with values, or a list
    of names, each worth 1. A candidate need never have been seen in training. For a fixed list of
    labels use ``Conjoined``, which makes this multiclass logistic regression. Features that were
    not seen in training weigh 0.

    Args:
        l2: the penalty (l2 / 2) ‖w‖² on the mean loss; by default 0.1 / examples. A feature named
            ``"bias"``, alone or conjoined with a label, is not penalised. By default a feature on
            another scale than the rest is penalised as if it were on theirs.
        optimizer: ``"lbfgs"`` finds the minimum; ``"adagrad"`` gets near it in a few passes, and
            suits hundreds of thousands of weights.
        epochs, learning_rate, seed: for Adagrad.

    Attributes:
        weights_: the one weight vector. ``weight(name)`` reads an entry.
        history_: a row per ``epoch``: the ``loss`` after that step of L-BFGS, or its mean during
            that pass of Adagrad.

    >>> seen = [{"river": {"overlap": 2}, "money": {"overlap": 0}}]
    >>> model = JointModel().fit(seen, ["river"])
    >>> model.predict([{"cyclist": {"overlap": 1}, "astronaut": {"overlap": 3}}])
    ['astronaut']
    """

    weights_: Floats
    history_: pd.DataFrame

    def __init__(
        self,
        *,
        l2: float | None = None,
        optimizer: Literal["lbfgs", "adagrad"] = "lbfgs",
        epochs: int = 4,
        learning_rate: float = 0.5,
        seed: int = 0,
    ) -> None:
        if l2 is not None:
            check_number(l2, "l2", least=0)
        check_choice(optimizer, "optimizer", ("lbfgs", "adagrad"))
        check_count(epochs, "epochs")
        check_number(learning_rate, "learning_rate", above=0)
        check_count(seed, "seed", least=0)
        self.l2, self.optimizer, self.epochs = l2, optimizer, epochs
        self.learning_rate, self.seed = learning_rate, seed

    def __repr__(self) -> str:
        return f"JointModel(l2={self.l2}, optimizer={self.optimizer!r})"

    def fit(
        self,
        examples: Iterable[Example],
        y: Iterable[Any],
        *,
        on_step: Callable[[Step], object] | None = None,
    ) -> Self:
        """Learn the weights from examples and the right candidate of each."""
        check_callback(on_step)
        examples = as_examples(examples)
        gold = _gold_positions(examples, y)
        labels = shared_labels(examples)
        design, index = encode(examples, compact=bool(labels))
        if not index:
            raise ValueError("No example has any features, so there is nothing to learn from.")
        l2 = 0.1 / len(gold) if self.l2 is None else self.l2
        penalty = np.array([[l2 * (name.partition(AND_LABEL)[0] != "bias")] for name in index])
        check_weights(len(index), design.width)
        scaling = _scaling(design, index.get("bias"))
        design = replace(design, rows=scaling.of(design.rows))
        if self.l2 is not None:  # a penalty that was asked for is for the features as they are
            penalty = penalty / scaling.scales[:, np.newaxis] ** 2
        weights = np.zeros((len(index), design.width))
        losses = []
        with np.errstate(all="ignore"):  # an overflow is reported below, in words
            for step in self._steps(weights, design, gold, penalty):
                losses.append(step.loss)
                if on_step is not None:
                    on_step(step)
            loss, _ = loss_and_gradient(weights, design, gold, penalty)
        # On features that say little, Adagrad's noise alone can leave it a little above its start.
        if not loss <= 2 * np.log(design.sizes).mean():
            raise DivergenceError(
                f"Training ended far worse than it began, with a loss of {loss:.3g}. Lower the "
                "learning rate, or use optimizer='lbfgs'."
            )
        weights, shift = scaling.undone(weights, 0)
        if design.width > 1 and scaling.offsets.any():
            weights[index["bias"]] += shift
        self._index, self._labels = index, [str(label) for label in labels]
        self.weights_, self.history_ = weights.ravel(), _history(losses)
        return self

    def weight(self, name: str) -> float:
        """The weight of one joint feature, such as ``"word=blocks & y=NNS"``; 0 if never seen."""
        table, column = self._table(), 0
        if self._labels:
            ends = (i for i, y in enumerate(self._labels) if name.endswith(AND_LABEL + y))
            if (column := next(ends, -1)) < 0:
                return 0.0
            name = name.removesuffix(AND_LABEL + self._labels[column])
        return float(table[self._index[name], column]) if name in self._index else 0.0

    def scores(self, examples: Iterable[Example]) -> list[dict[Any, float]]:
        """w · f(x, y) for each candidate of each example."""
        examples = as_examples(examples)
        return list(_by_candidate(examples, *self._score(examples)))

    def predict_proba(self, examples: Iterable[Example]) -> list[dict[Any, float]]:
        """P(y | x) for each candidate of each example."""
        examples = as_examples(examples)
        scores, design = self._score(examples)
        return list(_by_candidate(examples, np.exp(log_probabilities(scores, design)), design))

    def predict(self, examples: Iterable[Example]) -> list[Any]:
        """The best-scoring candidate of each example; of equals, the one listed first."""
        examples = as_examples(examples)
        scores, design = self._score(examples)
        parts = np.split(scores, design.starts[1:])
        return [list(x)[part.argmax()] for x, part in zip(examples, parts, strict=True)]

    def explain(self, example: Example) -> pd.DataFrame:
        """A row per candidate and feature. A candidate's contributions add up to its score."""
        rows = [
            (candidate, name, value, self.weight(name))
            for candidate, features in as_examples([example])[0].items()
            for name, value in as_values(features).items()
        ]
        table = pd.DataFrame(rows, columns=["candidate", "feature", "value", "weight"])
        return table.assign(contribution=table["value"] * table["weight"])

    def save(self, path: PathLike) -> None:
        """Write the weights with their features' names."""
        write_record(path, self._record(), kind=_KIND, version=_FORMAT)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read what ``save`` wrote."""
        record = read_record(path, kind=_KIND, version=_FORMAT)
        with rebuilding(path):
            return cls._from_record(record)

    def _record(self) -> Record:
        return {
            "weights": self._table(),
            "features": list(self._index),
            "labels": self._labels,
            "options": options_of(self),
            "history": self.history_.to_dict("records"),
        }

    @classmethod
    def _from_record(cls, record: Record) -> Self:
        model = cls(**record["options"])
        model._index = {name: row for row, name in enumerate(record["features"])}
        model._labels, model.weights_ = record["labels"], record["weights"].ravel()
        model.history_ = _history([row["loss"] for row in record["history"]])
        return model

    def _table(self) -> Floats:
        if not hasattr(self, "weights_"):
            raise ValueError("This JointModel is not trained. Call fit(examples, y) first.")
        return self.weights_.reshape(len(self._index), -1)

    def _score(self, examples: Sequence[Example]) -> tuple[Floats, Design]:
        weights = self._table()
        if self._labels and self._labels != [str(y) for y in shared_labels(examples)]:
            # Not laid out as in training, so look each weight up by its full name.
            design, names = encode(examples, compact=False)
            weights = np.array([self.weight(name) for name in names]).reshape(-1, 1)
        else:
            design, _ = encode(examples, compact=bool(self._labels), known=self._index)
        scores = design.scores(weights)
        if not np.isfinite(scores).all():
            raise ValueError("A score overflowed. Scale the features to about 1.")
        return scores, design

    def _steps(self, weights: Floats, design: Design, gold: Ints, l2: Floats) -> Iterator[Step]:
        if self.optimizer == "lbfgs":
            return full_batch(weights, design, gold, l2)
        return sparse_adagrad(
            weights, design, gold, l2, epochs=self.epochs, rate=self.learning_rate, seed=self.seed
        )


def _scaling(design: Design, bias: int | None) -> Scaling:
    """A shift that all of an example's candidates share changes nothing. Conjoined with labels it
    does, unless a bias that is always 1 can take it up."""
    found = common_scale(design.rows).near_one()
    offsets, scales = found.offsets.copy(), found.scales.copy()
    has_bias = bias is not None and (design.rows[:, np.array([bias])].toarray() == 1).all()
    if has_bias:
        offsets[bias], scales[bias] = 0, 1
    elif design.width > 1:
        scales, offsets = np.hypot(scales, offsets), 0 * offsets
    return replace(found, offsets=offsets, scales=scales)


def _history(losses: Sequence[float]) -> pd.DataFrame:
    return pd.DataFrame({"epoch": np.arange(1, len(losses) + 1), "loss": np.array(losses)})


def _gold_positions(examples: Sequence[Example], y: Iterable[Any]) -> Ints:
    labels = as_list(y, "y", of="labels, one label per example")
    check_same_length(examples=examples, y=labels)
    if all(len(example) == 1 for example in examples):
        raise ValueError("Every example has only one candidate. Training needs a choice to make.")
    positions = np.empty(len(labels), dtype=np.int64)
    for number, (example, label) in enumerate(zip(examples, labels, strict=True)):
        try:
            positions[number] = list(example).index(label)
        except ValueError:
            raise ValueError(
                f"The label of example {number}, {brief(label)}, is not among its candidates, "
                f"{brief(list(example))}. Add it to them, or leave the example out."
            ) from None
    return positions


def _by_candidate(
    examples: Sequence[Example], values: Floats, design: Design
) -> Iterator[dict[Any, float]]:
    for example, part in zip(examples, np.split(values, design.starts[1:]), strict=True):
        yield dict(zip(example, part.tolist(), strict=True))
