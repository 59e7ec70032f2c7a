"""Which phrases of a sentence a convolutional classifier's filters picked."""

import numpy as np
from markupsafe import Markup

from lecture_lib import classify, datasets, text
from lecture_lib._checks import brief, shortened
from lecture_lib.explore.engine import Explorer, Readout, controls, readouts
from lecture_lib.explore.engine.handles import Words
from lecture_lib.plots import palette

_SHOWN = 4
_EXAMPLES = (
    "The acting is wonderful, but the story is dull.",
    "It never fails to entertain.",
    "I expected a great film.",
)


def winning_windows(model: classify.SentenceCNN) -> Explorer:
    """Type a sentence, and see what each window adds to a two-class `SentenceCNN`'s log-odds.

    A click on a word leaves it out, and another puts it back.
    """
    if not isinstance(model, classify.SentenceCNN):
        raise TypeError(f"This explorer needs a classify.SentenceCNN, but got {brief(model)}.")
    if (n_classes := len(model.window_scores("").columns)) != 2:
        raise ValueError(f"This explorer shows two classes, not {n_classes}. Use window_scores.")
    (first, second), known = model.classes_, set(model.terms_)

    def update(sentence: str, without: str) -> Readout:
        tokens, words = text.tokenize(sentence), Words("word", "Click a word to leave it out")
        if not tokens:
            return Readout("Type a sentence.")
        marked = [
            words.mark(Markup("<del>{}</del>").format(token), without="")
            if token == without
            else words.mark(token, without=token)
            for token in tokens
        ]
        chances = {f"P({second})": sentence}
        if without in tokens:
            sentence = " ".join(token for token in tokens if token != without)
            chances[f"without “{shortened(without, 20)}”"] = sentence
        table = model.window_scores(sentence)
        votes = table[second] - table[first]
        by_phrase = votes.groupby(level=0).sum().round(2)
        full = max(float(np.abs(by_phrase).max()), 1.0)
        sides = []
        for label, sign, colour in ((first, -1, palette.NEGATIVE), (second, 1, palette.POSITIVE)):
            top = (sign * by_phrase).nlargest(_SHOWN)
            pulls = {str(phrase) or "(blank)": pull for phrase, pull in top.items() if pull > 0}
            chart = readouts.bars(pulls, full=full, colour=colour, digits=2)
            sides.append(readouts.paragraph(f"Top windows that say {label}") + (chart or "None."))
        unknown = [token for token in dict.fromkeys(tokens) if token not in known]
        P = model.predict_proba(chances.values())[:, 1]
        shown = (
            readouts.paragraph(*marked)
            + readouts.numbers({name: f"{p:.2f}" for name, p in zip(chances, P, strict=True)})
            + readouts.columns(*sides)
            + readouts.paragraph(f"Unknown words: {' '.join(unknown) or 'none'}")
        )
        return Readout(shown, handles=[words])

    examples = {
        "Good": "The film is good.",
        "Not good": "The film is not good.",
        "Not bad": "The film is not bad.",
        "A distant not": "I would not say that the film is good.",
    }
    return Explorer.without_picture(
        update,
        controls={
            "sentence": controls.textbox(
                "sentence", "A dull story, but the acting is wonderful.", examples=_EXAMPLES
            ),
            "without": controls.held("left out", ""),
        },
        presets={label: {"sentence": sentence} for label, sentence in examples.items()},
        alt="The windows of a sentence that count most for each class",
        lines=11,
    )


def example() -> Explorer:
    train = datasets.sentiment(classes=2).train.head(5000)
    return winning_windows(classify.SentenceCNN(epochs=2).fit(train["text"], train["label"]))
