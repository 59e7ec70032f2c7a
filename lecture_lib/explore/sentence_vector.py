"""A typed sentence, and the sparse vector that a classifier sees in its place."""

from collections.abc import Iterable

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, text
from lecture_lib._checks import as_texts
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.text.bag_of_words import Weighting

_LISTED = 16
_MOST_TOKENS = 60


def sentence_vector(texts: Iterable[str]) -> Explorer:
    """Type a sentence and see its tokens and non-zero features, in the vocabulary of ``texts``."""
    corpus = as_texts(texts, "texts")
    fitted = {ngrams: text.BagOfWords(ngrams=ngrams).fit(corpus) for ngrams in (1, 2)}

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        axes.set(xlim=(-0.01, 1.01), ylim=(0, 1.15), ylabel="value")
        axes.set_xticks([0, 0.5, 1], ["first", "the vector's columns, in dictionary order", "last"])
        axes.set_yticks([0, 1], ["0", "largest"])
        axes.set_title("A few spikes, and zeros everywhere else")
        (stems,) = axes.plot([], [], color=palette.MODEL, linewidth=1.5, animated=True)
        (heads,) = axes.plot([], [], "o", color=palette.MODEL, animated=True)

        def update(sentence: str, ngrams: int, weighting: Weighting) -> Markup:
            bag = fitted[ngrams].set_params(weighting=weighting)
            x = bag.transform([sentence])
            places, heights = x.indices / len(bag.terms_), x.data / x.data.max(initial=1e-9)
            heads.set_data(places, heights)
            stems.set_data(np.repeat(places, 3), np.outer(heights, [0, 1, np.nan]).ravel())
            values = {bag.terms_[column]: v for column, v in zip(x.indices, x.data, strict=True)}
            return _tokens(sentence, bag) + _features(values, bag)

        return update

    first = "The plot was not good, the acting was bad."
    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", first),
            "ngrams": controls.choice("terms", {"words": 1, "words and pairs": 2}),
            "weighting": controls.choice("weighting", ["count", "binary", "tfidf"]),
        },
        presets={
            "Swap good and bad": lambda now: {"sentence": _swapped(now["sentence"])},
            "Add pairs": {"ngrams": 2},
            "Weigh by rarity": {"weighting": "tfidf"},
            "Unknown words": {"sentence": "A frabjous, splendiferous film!"},
        },
        alt="The few non-zero entries of a sentence's feature vector, as spikes along its columns",
        height=1.7,
        lines=8,
    )


def _swapped(sentence: str) -> str:
    return "bad".join(part.replace("bad", "good") for part in sentence.split("good"))


def _tokens(sentence: str, bag: text.BagOfWords) -> Markup:
    tokens = text.tokenize(sentence)
    unknown = Markup('<span style="text-decoration:line-through" title="unknown">{}</span>')
    shown = (
        readouts.tinted(token, palette.NEUTRAL, 0.5)
        if token in bag.vocabulary_
        else unknown.format(token)
        for token in tokens[:_MOST_TOKENS]
    )
    more = "…" * (len(tokens) > _MOST_TOKENS)
    return readouts.heading(f"Tokens ({len(tokens)}):", *shown, more)


def _features(values: dict[str, float], bag: text.BagOfWords) -> Markup:
    largest = sorted(values.items(), key=lambda item: -round(item[1], 9))[:_LISTED]
    heading = f"Non-zero features: {len(values)} of {len(bag.terms_):,}"
    note = f"(the largest {_LISTED})" * (len(values) > _LISTED)
    full, digits = max(values.values(), default=1), 2 if bag.weighting == "tfidf" else 0
    charts = (
        readouts.bars(dict(largest[first : first + 4]), full=full, digits=digits)
        for first in range(0, _LISTED, 4)
    )
    return readouts.heading(heading, note) + readouts.columns(*charts)


def example() -> Explorer:
    return sentence_vector(datasets.sentiment().train.text)
