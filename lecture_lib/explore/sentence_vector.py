"""A typed sentence, and the sparse vector that a classifier sees in its place."""

import re
from collections.abc import Iterable

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, text
from lecture_lib._checks import as_texts
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import Box, Drawing
from lecture_lib.text.bag_of_words import Weighting

_LISTED = 60
_FOLD = 0.58
_EXAMPLES = (
    "Good acting, bad plot, goodbye.",
    "The dog bit the man.",
    "The man bit the dog.",
    "Very, very, very good.",
    "A frabjous, splendiferous film!",
)


def sentence_vector(texts: Iterable[str]) -> Explorer:
    """Type a sentence and see its tokens and non-zero features, in the vocabulary of ``texts``."""
    corpus = as_texts(texts, "texts")
    fitted = {ngrams: text.BagOfWords(ngrams=ngrams).fit(corpus) for ngrams in (1, 2)}

    def draw(figure: Picture) -> Update:
        figure.set_layout_engine("constrained", rect=(0, 0, _FOLD, 1))
        figure.folds = [_FOLD]
        axes = figure.subplots()
        axes.set(xlim=(-0.01, 1.01), ylim=(0, 1.15), ylabel="value")
        axes.set_xticks([0, 0.5, 1], ["first", "columns, in dictionary order", "last"])
        axes.set_yticks([0, 1], ["0", "largest"])
        axes.set_title("A few spikes, and zeros everywhere else")
        (band,) = axes.plot([], [], color=palette.MARK, linewidth=9, alpha=0.7, animated=True)
        (stems,) = axes.plot([], [], color=palette.MODEL, linewidth=1.5, animated=True)
        (heads,) = axes.plot([], [], "o", color=palette.MODEL, animated=True)
        close_up = Drawing(figure, left=960 * _FOLD, animated=True)

        def update(sentence: str, ngrams: int, weighting: Weighting, term: str) -> Readout:
            bag = fitted[ngrams].set_params(weighting=weighting)
            x, tokens = bag.transform([sentence]), text.tokenize(sentence)
            places, heights = x.indices / len(bag.terms_), x.data / x.data.max(initial=1e-9)
            heads.set_data(places, heights)
            stems.set_data(np.repeat(places, 3), np.outer(heights, [0, 1, np.nan]).ravel())
            values = {bag.terms_[column]: v for column, v in zip(x.indices, x.data, strict=True)}
            if term not in values and term not in tokens:
                term = tokens[0] if tokens else ""
            band.set_data([bag.vocabulary_.get(term, np.nan) / len(bag.terms_)] * 2, [0, 1.15])
            _draw_close_up(close_up, term, values, bag)
            hint = "Point at a word or a spike"
            marks = handles.Words("word", hint, on="hover")
            sets = [{"term": name} for name in values]
            spikes = handles.Spots("spike", hint, axes, np.c_[places, heights], sets, on="hover")
            shown = _tokens(tokens, term, bag, marks) + _features(values, bag, marks)
            return Readout(shown, handles=[marks, spikes] if values else [marks])

        return update

    first = "The plot was not good, the acting was bad."
    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", first, examples=_EXAMPLES),
            "ngrams": controls.choice("terms", {"words": 1, "words and pairs": 2}),
            "weighting": controls.choice("weighting", ["count", "binary", "tfidf"]),
            "term": controls.held("term", "good"),
        },
        presets={
            "Swap good and bad": lambda now: {"sentence": _swapped(now["sentence"])},
            "Add pairs": controls.only(ngrams=2),
            "Weigh by rarity": controls.only(weighting="tfidf"),
            "Unknown words": controls.only(sentence=_EXAMPLES[-1], term="frabjous"),
        },
        alt="The few non-zero entries of a sentence's feature vector, as spikes along its columns",
        height=1.9,
        lines=3,
    )


def _swapped(sentence: str) -> str:
    """Whole words only, and each keeps the capitals of the one that it replaces."""

    def other(found: re.Match[str]) -> str:
        word = "bad" if found[0].lower() == "good" else "good"
        return (
            word.upper() if found[0].isupper() else word.title() if found[0][0].isupper() else word
        )

    return re.sub(r"\b(good|bad)\b", other, sentence, flags=re.IGNORECASE)


def _draw_close_up(
    drawing: Drawing, term: str, values: dict[str, float], bag: text.BagOfWords
) -> None:
    """The term's column, between its neighbours."""
    drawing.clear()
    drawing.title("Close up", left=585)
    if term not in bag.vocabulary_:
        drawing.text((585, 80), f"“{term}”" if term else "No words.", align="left", room=360)
        drawing.text((585, 104), "has no column, so it vanishes." * bool(term), align="left")
        return
    column = bag.vocabulary_[term]
    near = range(max(column - 2, 0), min(column + 3, len(bag.terms_)))
    names, form = [bag.terms_[j] for j in near], ".2f" if bag.weighting == "tfidf" else ".0f"
    numbers, full = [values.get(name, 0.0) for name in names], max(values.values(), default=1)
    strip = drawing.strip(
        (740, 108),
        numbers,
        vertical=True,
        length=27 * len(near),
        thickness=52,
        full=1.6 * full,
        colour=palette.MODEL,
    )
    cells = strip.split(len(near), vertical=True)
    for j, name, number, cell in zip(near, datasets.screened(names), numbers, cells, strict=True):
        drawing.text((706, cell.y), f"column {j:,}", size=10, align="right")
        drawing.text(cell.centre, format(number, form) if number else "0")
        shown = term if j == column else name or "…"
        drawing.text((776, cell.y), shown, align="left", room=175, bold=j == column)
        if j == column:
            drawing.band(Box(767, cell.y, 376, cell.height))


def _tokens(tokens: list[str], term: str, bag: text.BagOfWords, marks: handles.Words) -> Markup:
    unknown = Markup('<span style="text-decoration:line-through" title="unknown">{}</span>')
    shown = []
    for token in tokens[:_LISTED]:
        word = _short(token) if token in bag.vocabulary_ else unknown.format(_short(token))
        tint = (palette.MARK, 1) if token == term else (palette.NEUTRAL, 0.5)
        shown.append(marks.mark(readouts.tinted(word, *tint), term=token))
    return readouts.heading(f"Tokens ({len(tokens)}):", *shown, "…" * (len(tokens) > _LISTED))


def _features(values: dict[str, float], bag: text.BagOfWords, marks: handles.Words) -> Markup:
    largest = sorted(values.items(), key=lambda item: -round(item[1], 9))[:_LISTED]
    full, form = max(values.values(), default=1), ".2f" if bag.weighting == "tfidf" else ".0f"
    chip = Markup('<span style="white-space:nowrap">{} <b>{}</b></span>')
    chips = (
        marks.mark(
            readouts.tinted(
                chip.format(_short(term), format(value, form)), palette.MODEL, value / full
            ),
            term=term,
        )
        for term, value in largest
    )
    heading = f"Non-zero features ({len(values)} of {len(bag.terms_):,}):"
    return readouts.heading(heading, *chips, "…" * (len(values) > _LISTED))


def _short(term: str) -> str:
    return term if len(term) <= 24 else f"{term[:23]}…"


def example() -> Explorer:
    return sentence_vector(datasets.sentiment().train.text)
