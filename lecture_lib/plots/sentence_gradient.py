"""The gradient of one example's loss, which touches only that example's words."""

import numpy as np

from lecture_lib import classify, text
from lecture_lib._checks import check_choice
from lecture_lib.plots._one_sentence import features_of, signed
from lecture_lib.plots.canvas import Picture, canvas
from lecture_lib.plots.drawings import FAINT, GRADIENT, Box, Drawing
from lecture_lib.probability import sigmoid

_ABSENT = 4


def sentence_gradient(
    model: classify.LogisticRegression, bag: text.BagOfWords, sentence: str, *, y: int
) -> Picture:
    """x(P − y) for a two-class model, beside the heaviest words that the sentence lacks."""
    present, values, remark = features_of(model, bag, sentence)
    check_choice(y, "y", (0, 1))
    if len(model.classes_) != 2:
        raise ValueError(f"The model has {len(model.classes_)} classes. Train one on two.")
    w, x = model.weights_[0], np.zeros(len(bag.terms_))
    x[present] = values
    z = float(w @ x + model.bias_[0])
    error = float(sigmoid(z)) - y
    absent = [j for j in np.argsort(-np.abs(w), kind="stable") if not x[j]][:_ABSENT]
    shown = sorted([*present, *absent])
    tall = max(30 * len(shown), 220)
    alt = "A sentence's features and weights give an error, which flows back only to its own words"
    with canvas(alt, height=(tall + 105) / 100) as figure:
        drawing, middle = Drawing(figure), 66 + tall / 2
        drawing.title("The error flows back only to the words that are present")
        strips = []
        for place, symbol, vector, colour in [
            (170, "x", x, None),
            (240, "w", w, None),
            (790, "gradient x(P − y)", x * error, GRADIENT),
        ]:
            numbers = vector[shown]
            strip = drawing.strip(
                (place, middle),
                numbers,
                vertical=True,
                length=tall,
                thickness=62,
                full=2 * np.abs(numbers).max(),
                colour=colour,
                label=symbol,
            )
            for number, cell in zip(numbers, strip.split(len(shown), vertical=True), strict=True):
                plain = symbol == "x" or not number
                drawing.text(cell.centre, f"{number:z.2g}" if plain else signed(number))
            strips.append(strip)

        score = drawing.operation((410, middle - 70), f"z = {signed(z)}")
        chance = drawing.operation((580, middle - 70), f"P = σ(z) = {error + y:.2f}")
        miss = drawing.operation((580, middle), f"P − y = {signed(error)}", lit=True)
        truth = drawing.chip((580, middle + 70), f"y = {y}")
        bias = drawing.chip((410, middle), f"b = {signed(model.bias_[0])}")
        drawing.line(bias.north, score.south, colour=FAINT)
        drawing.arrow(score.east, chance.west)
        drawing.arrow(chance.south, miss.north)
        drawing.arrow(truth.north, miss.south)
        for j, row in zip(
            shown, Box(0, middle, 0, tall).split(len(shown), vertical=True), strict=True
        ):
            for place in (75, 890):
                drawing.chip((place, row.y), bag.terms_[j], faint=not x[j], room=115)
            if x[j]:
                drawing.line((strips[1].right, row.y), score.west, colour=FAINT)
                drawing.arrow(miss.east, (strips[2].left, row.y), colour=GRADIENT)
        others = f"The gradient is 0 for {len(x) - len(present):,} of the {len(x):,} weights."
        drawing.text((20, strips[0].bottom + 21), f"{others} {remark}", align="left", room=920)
    return figure
