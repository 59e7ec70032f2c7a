"""A generative and a discriminative model of the same texts, whose arrows run opposite ways."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import classify, datasets, text
from lecture_lib._checks import Floats, as_labels
from lecture_lib.explore._score_flow import colour_of, signed
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FLOW, Box, Drawing
from lecture_lib.probability import sigmoid, softmax

_ROWS, _MIDDLE = 5, 145
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_OTHERS = ("a dull boring film", "not bad at all", "the plot is thin but the acting is wonderful")


class _Row(NamedTuple):
    """A word, or all the words that have no row of their own."""

    name: str
    log_chance: float
    weight: float


def two_stories(texts: Iterable[str], y: ArrayLike) -> Explorer:
    """Train naive Bayes and logistic regression on two classes' counts, and draw both at work."""
    bag, labels = text.BagOfWords(), as_labels(y, "y")
    X = bag.fit_transform(texts)
    bayes = classify.NaiveBayes().fit(X, labels)
    if len(names := [*map(str, bayes.classes_)]) != 2:
        raise ValueError(f"y has {len(names)} classes. Pass the texts of two.")
    weights, biases = classify.LogisticRegression().fit(X, labels)._class_weights()

    def draw(figure: Picture) -> Update:
        figure.folds = [0.5]
        drawing = Drawing(figure, animated=True)

        def update(sentence: str, label: str) -> Readout:
            k, tokens = names.index(label), bag.terms(sentence)
            rows = [
                _Row(t, bayes.log_likelihood_[k, j], weights[k, j] - weights[1 - k, j])
                for t in tokens
                if (j := bag.vocabulary_.get(t)) is not None
            ]
            if len(rows) > _ROWS:
                _, logs, parts = zip(*rows[_ROWS - 1 :], strict=True)
                rows[_ROWS - 1 :] = [_Row(f"{len(logs)} more words", sum(logs), sum(parts))]
            joint = bayes.scores(bag.transform([sentence]))[0]
            drawing.clear()
            chips = _draw_generative(drawing, rows, names, k, bayes.log_prior_, joint)
            _draw_discriminative(drawing, rows, label, biases[k] - biases[1 - k])
            places, sets = [chip.centre for chip in chips], [{"label": name} for name in names]
            click = handles.Spots(
                "label", "Click a label", drawing.axes, places, sets, size=(110, 44)
            )
            both = (f"P(x, {name}) = {_chance(z)}" for name, z in zip(names, joint, strict=True))
            said = readouts.paragraph("Bayes' rule compares", " with ".join(both) + ".")
            if unknown := [t for t in dict.fromkeys(tokens) if t not in bag.vocabulary_]:
                said += readouts.paragraph("Unknown, so both models skip:", ", ".join(unknown))
            return Readout(said, handles=[click])

        return update

    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("text x", "a very good film", examples=_OTHERS),
            "label": controls.choice("label y", names, names[1]),
        },
        presets={
            "Rare words": controls.only(sentence="a superb lyrical documentary"),
            "Shuffled": controls.only(sentence="film good a very"),
        },
        alt="Arrows from a label to the words in naive Bayes, and from the words to the label in "
        "logistic regression",
        height=3.1,
        lines=1.5,
    )


def _draw_generative(
    drawing: Drawing, rows: list[_Row], names: list[str], k: int, prior: Floats, joint: Floats
) -> list[Box]:
    """Returns the places of the labels."""
    drawing.title("Generative: the label writes the text")
    chips = []
    for n, name in enumerate(names):
        chips.append(drawing.chip((64, _MIDDLE - 48 + 76 * n), name, lit=n == k, room=110))
        drawing.text((64, chips[-1].y + 25), f"P(y) = {math.exp(prior[n]):.2f}", size=10)
    drawing.text((342, 42), "P(t | y)", colour=FLOW, align="left")
    for row, y in zip(rows, _heights(rows), strict=True):
        drawing.arrow(chips[k].east, (198, y), drawing.chip((272, y), row.name).west)
        drawing.text((342, y), _chance(row.log_chance), align="left", room=130)
    drawing.text((8, 268), f"Multiply: P(x, y) = {_chance(joint[k])}", align="left")
    _conclude(drawing, 8, "Bayes' rule", softmax(joint)[k])
    return chips


def _draw_discriminative(drawing: Drawing, rows: list[_Row], label: str, bias: float) -> None:
    drawing.title("Discriminative: the text picks the label", left=492)
    drawing.text((656, 42), "weight", colour=FLOW)
    total, squash = drawing.operation((762, _MIDDLE), "+"), drawing.operation((812, _MIDDLE), "σ")
    for row, y in zip(rows, _heights(rows), strict=True):
        chip, width = drawing.chip((558, y), row.name), min(1 + abs(row.weight), 4)
        drawing.text((656, y - 11), signed(row.weight, 2), size=10, room=60)
        way = np.subtract(total.centre, (688, y))
        x_end, y_end = total.centre - 14 * way / np.linalg.norm(way)
        drawing.arrow(
            chip.east, (688, y), (x_end, y_end), colour=colour_of(row.weight), width=width
        )
    b = drawing.text((774, _MIDDLE + 62), f"b = {signed(bias, 2)}", size=10)
    drawing.arrow((total.x, b.top), total.south)
    drawing.arrow(total.east, squash.west)
    drawing.arrow(squash.east, drawing.chip((901, _MIDDLE), label, lit=True, room=110).west)
    z = bias + sum(row.weight for row in rows)
    drawing.text((492, 268), f"Add: z = {signed(z, 2)}. There is no P(x, y).", align="left")
    _conclude(drawing, 492, "Sigmoid", float(sigmoid(z)))


def _conclude(drawing: Drawing, left: float, step: str, p: float) -> None:
    said = drawing.text((left, 293), f"{step}: P(y | x) = {p:.2f}", bold=True, align="left")
    for share, colour, strength in ((1, FLOW, 0.15), (p, palette.MODEL, 1)):
        bar = Box(said.right + 12 + 75 * share, said.y, 150 * share, 10)
        drawing.band(bar, colour=colour, strength=strength)


def _heights(rows: list[_Row]) -> Floats:
    return _MIDDLE + 36 * (np.arange(len(rows)) - (len(rows) - 1) / 2)


def _chance(log: float) -> str:
    """A probability from its logarithm, even one too small for a float.

    >>> _chance(math.log(0.0314)), _chance(-1000)
    ('0.031', '5.1 × 10⁻⁴³⁵')
    """
    if log > math.log(1e-4):
        return f"{math.exp(log):.2g}"
    digits, _, power = f"{Decimal(log).exp():.1e}".partition("e")
    return f"{digits} × 10{power.translate(_RAISED)}"


def example() -> Explorer:
    train = datasets.sentiment(2).train
    return two_stories(train.text, train.label)
