"""Features, scores and a softmax, drawn as the last layer of a network."""

import numpy as np

from lecture_lib import classify, text
from lecture_lib.plots import palette
from lecture_lib.plots._one_sentence import features_of, signed
from lecture_lib.plots.canvas import Picture, canvas
from lecture_lib.plots.drawings import Box, Drawing, shade
from lecture_lib.probability import softmax

_STAGES = {"features x": 130, "weights w": 325, "scores z = w·x + b": 520, "P(k | x)": 830}


def last_layer(model: classify.LogisticRegression, bag: text.BagOfWords, sentence: str) -> Picture:
    """A line for each weight that a sentence uses, in a model of three or more classes."""
    columns, values, remark = features_of(model, bag, sentence)
    if len(model.classes_) < 3:
        raise ValueError("A model of two classes has a single score. Train one on three or more.")
    names, x = [*(bag.terms_[j] for j in columns), "(bias)"], np.append(values, 1)
    weights = np.column_stack([model.weights_[:, columns], model.bias_])
    z, labels = weights @ x, [str(label) for label in model.classes_]
    tall = max(30 * len(x), 60 * len(z))
    alt = "A sentence's features, joined by weights to a score for each class, and then a softmax"
    with canvas(alt, height=(tall + 85) / 100) as figure:
        drawing, middle = Drawing(figure), 44 + tall / 2
        for stage, place in _STAGES.items():
            drawing.text((place, 18), stage, size=13, bold=True)
        strip = drawing.strip(
            (170, middle), x, vertical=True, length=tall, thickness=44, full=2 * x.max()
        )
        scores = drawing.strip(
            (520, middle),
            z,
            vertical=True,
            length=60 * len(z),
            thickness=84,
            full=2 * max(np.abs(z).max(), 1),
        )
        cells, outs = strip.split(len(x), vertical=True), scores.split(len(z), vertical=True)
        for name, value, cell, fan in zip(names, x, cells, weights.T, strict=True):
            drawing.chip((85, cell.y), name, room=115)
            drawing.text(cell.centre, f"{value:.2g}")
            for weight, out in zip(fan, outs, strict=True):
                share = abs(weight) / (np.abs(weights).max() or 1)
                colour = shade(np.sign(weight) * (0.3 + 0.7 * share))
                drawing.line(cell.east, out.west, colour=colour, width=0.5 + 4.5 * share)
        squash = drawing.operation((645, middle), "softmax")
        chart = Box(840, middle, 220, scores.height)
        chances = dict(zip(labels, softmax(z), strict=True))
        drawing.bars(chart, chances, colour=palette.MODEL)
        for label, score, out in zip(labels, z, outs, strict=True):
            drawing.text(out.centre, f"{label}\n{signed(score)}", room=80)
            drawing.line(out.east, squash.west)
            drawing.arrow(squash.east, (chart.left + 4, out.y))
        others = f"The other {len(bag.terms_) - len(columns):,} features are 0, and add nothing."
        drawing.text((20, strip.bottom + 22), f"{others} {remark}", align="left", room=920)
    return figure
