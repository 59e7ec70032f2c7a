"""The whole of a text classifier, at work on one sentence."""

import textwrap

from lecture_lib import classify, text
from lecture_lib.plots import palette
from lecture_lib.plots._one_sentence import features_of
from lecture_lib.plots.canvas import Picture, canvas
from lecture_lib.plots.drawings import Box, Drawing, shade

_STAGES = {"text": 75, "tokens": 235, "vector x": 395, "model": 630, "label y": 895}


def text_to_label(
    model: classify.LogisticRegression, bag: text.BagOfWords, sentence: str
) -> Picture:
    """Text, tokens, vector, model and label, with the model's own probabilities."""
    columns, values, remark = features_of(model, bag, sentence)
    tokens, p = text.tokenize(sentence), model.predict_proba(bag.transform([sentence]))[0]
    label, tall = str(model.classes_[p.argmax()]), max(31 * len(tokens), 28 * len(p), 220)
    alt = f"A sentence cut into tokens, counted into a vector, and labelled {label} by a model"
    with canvas(alt, height=(tall + 85) / 100) as figure:
        drawing, middle = Drawing(figure), 48 + tall / 2
        for stage, x in _STAGES.items():
            drawing.text((x, 18), stage, size=13, bold=True)
        words = drawing.text((75, middle), textwrap.fill(sentence, 13), room=120)
        drawing.arrow(drawing.outline(Box.around(words, margin=8), dashed=True).east, (180, middle))

        vector = drawing.cells(Box(395, middle, 26, tall), [[0]])
        drawing.text(
            (395, vector.bottom + 18), f"{len(bag.terms_):,} columns, {len(columns)} not 0"
        )
        heights = vector.top + tall * (columns + 0.5) / len(bag.terms_)
        for y, value in zip(heights, values, strict=True):
            drawing.cells(Box(395, y, 26, 5), [[value]], full=values.max(), colour=palette.MODEL)
        height_of = dict(zip(columns.tolist(), heights, strict=True))
        for token, row in zip(tokens, vector.split(len(tokens), vertical=True), strict=True):
            column = bag.vocabulary_.get(token)
            chip = drawing.chip((235, row.y), token, faint=column is None, room=105)
            if column in height_of:
                drawing.arrow(chip.east, (292, row.y), (vector.left, height_of[column]), width=1)
        drawing.text((520, vector.bottom + 18), remark, align="left", room=430)

        weights = drawing.matrix((505, middle), "weights", model.weights_.shape)
        chart = Box(700, middle, 215, 28 * len(p))
        drawing.bars(chart, dict(zip(map(str, model.classes_), p, strict=True)), lit=label)
        drawing.text((chart.x, chart.top - 16), "probabilities")
        answer = drawing.chip((895, middle), label, fill=shade(0.3, palette.MODEL), room=110)
        whole = Box.around(weights, chart, Box(chart.x, middle, 1, chart.height + 50), margin=10)
        drawing.outline(whole, dashed=True)
        drawing.arrow(vector.east, weights.west)
        drawing.arrow(weights.east, chart.west)
        drawing.arrow(whole.east, answer.west)
    return figure
