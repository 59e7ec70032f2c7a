"""One weight vector over features of the input and the label together, as in lessons 08 to 10."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from lecture_lib._checks import (
    Bools,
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
from lecture_lib._formulas import formula
from lecture_lib._saving import Saveable, options_of
from lecture_lib._storage import Record
from lecture_lib.classify._lbfgs import Progress, lbfgs
from lecture_lib.classify._scaling import Scaling, common_scale
from lecture_lib.classify._stochastic import Plan, over_candidates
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

_STEPS = 1000  # the most that L-BFGS may take


def scores(w: Floats, f: Design) -> Floats:
    """z = w · f(x, y). f has a row for each candidate y of each example x, end to end."""
    return f @ w


def probabilities(z: Floats, f: Design) -> tuple[Floats, Floats]:
    """P(y | x) = e^z / Σ e^z over that example's own candidates, and log P."""
    z = z - np.maximum.reduceat(z, f.starts).repeat(f.sizes)  # the same P, and no overflow
    P = np.exp(z)
    total = np.add.reduceat(P, f.starts)  # a sum for each example
    P /= total.repeat(f.sizes)
    return P, z - np.log(total).repeat(f.sizes)


def loss(log_P: Floats, is_right: Bools, w: Floats, l2: Floats | float) -> float:
    """The mean of −log P(y | x) for the right candidates, plus (λ / 2) Σ w²."""
    return float(-np.mean(log_P[is_right]) + np.sum(l2 * w**2) / 2)


def gradient(P: Floats, is_right: Bools, f: Design, w: Floats, l2: Floats | float) -> Floats:
    """The mean of Σ P(y′ | x) f(x, y′) − f(x, y): expected features less right ones. Plus λw."""
    error = (P - is_right) / len(f.sizes)
    return error @ f + l2 * w


@formula(scores, probabilities, loss, gradient)
class JointModel(Saveable):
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

    _KIND = "joint-feature model"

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
        f, index = encode(examples, compact=bool(labels))
        if not index:
            raise ValueError("No example has any features, so there is nothing to learn from.")
        l2 = 0.1 / len(gold) if self.l2 is None else self.l2
        penalty = np.array([[l2 * (name.partition(AND_LABEL)[0] != "bias")] for name in index])
        check_weights(len(index), f.width)
        scaling = _scaling(f, index.get("bias"))
        f = replace(f, rows=scaling.of(f.rows))
        if self.l2 is not None:  # a penalty that was asked for is for the features as they are
            penalty = penalty / scaling.scales[:, np.newaxis] ** 2
        losses = []
        with np.errstate(all="ignore"):  # an overflow is reported below, in words
            for epoch, progress in enumerate(self._passes(f, gold, penalty)):
                w, value, total = progress
                losses.append(value)
                if on_step is not None and epoch:
                    on_step(Step(epoch, total, value, epoch))
            final = _objective(w, f, gold, penalty)[0]
        # On features that say little, Adagrad's noise alone can leave it a little above its start.
        if not final <= 2 * losses[0]:
            raise DivergenceError(
                f"Training ended far worse than it began, with a loss of {final:.3g}. Lower the "
                "learning rate, or use optimizer='lbfgs'."
            )
        w, shift = scaling.undone(w, 0)
        if f.width > 1 and scaling.offsets.any():
            w[index["bias"]] += shift
        self._index, self._labels = index, [str(label) for label in labels]
        self.weights_, self.history_ = w.ravel(), _history(losses[1:])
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
        return [dict(zip(x, z.tolist(), strict=True)) for x, z in self._score(examples)]

    def predict_proba(self, examples: Iterable[Example]) -> list[dict[Any, float]]:
        """P(y | x) for each candidate of each example."""
        chances = self._score(examples, as_probabilities=True)
        return [dict(zip(x, P.tolist(), strict=True)) for x, P in chances]

    def predict(self, examples: Iterable[Example]) -> list[Any]:
        """The best-scoring candidate of each example; of equals, the one listed first."""
        return [list(x)[z.argmax()] for x, z in self._score(examples)]

    def explain(self, example: Example) -> pd.DataFrame:
        """A row per candidate and feature. A candidate's contributions add up to its score."""
        rows = [
            (candidate, name, value, self.weight(name))
            for candidate, features in as_examples([example])[0].items()
            for name, value in as_values(features).items()
        ]
        table = pd.DataFrame(rows, columns=["candidate", "feature", "value", "weight"])
        return table.assign(contribution=table["value"] * table["weight"])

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

    def _score(
        self, examples: Iterable[Example], *, as_probabilities: bool = False
    ) -> Iterator[tuple[Example, Floats]]:
        """Each example, with a number for each of its candidates."""
        examples, w = as_examples(examples), self._table()
        if self._labels and self._labels != [str(y) for y in shared_labels(examples)]:
            # Not laid out as in training, so look each weight up by its full name.
            f, names = encode(examples, compact=False)
            w = np.array([self.weight(name) for name in names])
        else:
            f, _ = encode(examples, compact=bool(self._labels), known=self._index)
        if not np.isfinite(z := scores(w, f)).all():
            raise ValueError("A score overflowed. Scale the features to about 1.")
        values = probabilities(z, f)[0] if as_probabilities else z
        return zip(examples, np.split(values, f.starts[1:]), strict=True)

    def _passes(self, f: Design, gold: Ints, l2: Floats) -> Iterator[Progress]:
        if self.optimizer == "adagrad":
            plan = Plan(self.epochs, self.learning_rate, self.seed)
            yield from over_candidates(_objective, f, gold, l2, plan)
        else:
            squares = f.rows.power(2).sum(axis=0).reshape(-1, 1) / len(gold)
            bend = np.tile(0.01 * squares + l2, f.width)  # 0.01 is a guess at the mean P(1 − P)
            objective = partial(_objective, f=f, gold=gold, l2=l2)
            yield from lbfgs(objective, bend, tolerance=1e-10, limit=_STEPS, advice="Raise l2.")


def _objective(w: Floats, f: Design, gold: Ints, l2: Floats | float) -> tuple[float, Floats]:
    (P, log_P), is_right = probabilities(scores(w, f), f), f.marks(gold)
    return loss(log_P, is_right, w, l2), gradient(P, is_right, f, w, l2)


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
