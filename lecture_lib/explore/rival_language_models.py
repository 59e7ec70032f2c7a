"""Two language models side by side: what each expects next, and where each is surprised."""

from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from lecture_lib._checks import Ints, brief
from lecture_lib.datasets.pretrained_lm import pretrained_lm
from lecture_lib.datasets.screened import screened
from lecture_lib.datasets.shakespeare import shakespeare
from lecture_lib.explore import readouts
from lecture_lib.explore._typed_text import reads_characters, typed_tokens
from lecture_lib.explore.controls import choice, textbox
from lecture_lib.explore.engine import Explorer, Preset, Readout
from lecture_lib.explore.registry import catalogued
from lecture_lib.lm.base import LanguageModel, vocabulary_of
from lecture_lib.lm.evaluation import surprise
from lecture_lib.lm.ngram import NGramModel
from lecture_lib.lm.smoothing import KneserNey
from lecture_lib.lm.vocabulary import END, UNKNOWN, Sentences, Vocabulary
from lecture_lib.plots import palette

__all__ = ["compare_next_word", "compare_surprise"]

_CONTEXTS = {
    "A stock phrase": "Ay, my good",
    "Never seen": "She waited seven or",
    "Grammar": "My gentle uncle hath lately",
    "A quotation": "Once more unto the",
}
_SENTENCES = {
    "A long question": "Why should the king send all his horses to the sea?",
    "The same, stated": "Then shall the king send all his horses to the sea.",
    "She and her": "The queen came weeping from the field and took her leave.",
    "Nonsense": "Sea the to horses his all send king the should why?",
}
_COLOURS = (palette.MODEL, palette.RIVAL)
_LISTED = 8
_LONGEST_CONTEXT = 4
_MOST_TOKENS = 60
_FULL_TINT_BITS = 12
_FULL_GAP_BITS = 4


def compare_next_word(models: Mapping[str, LanguageModel], *, training: Sentences) -> Explorer:
    """Type the start of a sentence, and see each model's likeliest next words.

    It also says how often the last one to four tokens occur together in ``training``.
    """
    vocabulary = _shared_vocabulary(models)
    corpus, first = vocabulary.encode(training).ids, next(iter(models.values()))
    space = "" if reads_characters(first) else " "

    def update(context: str) -> Readout:
        words = typed_tokens(first, context)[-_MOST_TOKENS:]
        tops = {}
        for name, model in models.items():
            top = model.next_distribution(words).nlargest(3 * _LISTED)
            tops[name] = {w: top[w] for w in [*filter(None, screened(top.index))][:_LISTED]}
        full = max(max(top.values()) for top in tops.values())
        charts = (
            readouts.paragraph(Markup("<b>{}</b>").format(name))
            + readouts.bars(top, full=full, colour=palette.SYSTEMS[i % len(palette.SYSTEMS)])
            for i, (name, top) in enumerate(tops.items())
        )
        offered = (word for top in tops.values() for word in list(top)[:3])
        return Readout(
            readouts.columns(*charts) + _times_seen(corpus, vocabulary, words),
            {
                f"+ {w}": {"context": context + space + w}
                for w in offered
                if w not in (END, UNKNOWN)
            },
        )

    return Explorer.without_picture(
        update,
        controls={"context": textbox("so far", _CONTEXTS["A stock phrase"])},
        presets={label: {"context": context} for label, context in _CONTEXTS.items()},
        alt="Each model's likeliest next words after a typed context",
        lines=12,
    )


def compare_surprise(models: Mapping[str, LanguageModel]) -> Explorer:
    """Type a sentence, and see how much each word surprises two of the models."""
    _shared_vocabulary(models)
    names = list(models)

    def update(sentence: str, a: str, b: str) -> Markup:
        words = typed_tokens(models[a], sentence)
        of_a, of_b = (surprise(models[name], words[:_MOST_TOKENS]) for name in (a, b))
        tokens = of_a.token.where(of_a.known, UNKNOWN)
        rows = zip(tokens, of_a.bits, of_b.bits, strict=True)
        labels = Markup("<br>{}<br>{}<br>gap").format(*map(readouts.tinted, (a, b), _COLOURS))
        note = "Surprise in bits; each gap has the colour of the model that did better."
        if len(words) > _MOST_TOKENS:
            note += f" Only the first {_MOST_TOKENS} tokens are read."
        totals = {f"bits, {a}": f"{of_a.bits.sum():.1f}", f"bits, {b}": f"{of_b.bits.sum():.1f}"}
        strip = Markup().join([_stack(labels), *(_word_column(*row) for row in rows)])
        return strip + readouts.paragraph(note) + readouts.numbers(totals)

    return Explorer.without_picture(
        update,
        controls={
            "sentence": textbox("sentence", _SENTENCES["A long question"]),
            "a": choice("compare", names),
            "b": choice("with", names, names[1]),
        },
        presets={label: _typing(sentence) for label, sentence in _SENTENCES.items()},
        alt="The surprise of each word of a typed sentence under two models",
        lines=12,
    )


def _typing(sentence: str) -> Preset:
    """A preset that changes the sentence and keeps the choice of models."""
    return lambda _: {"sentence": sentence}


def _shared_vocabulary(models: Mapping[str, LanguageModel]) -> Vocabulary:
    if not isinstance(models, Mapping) or len(models) < 2:
        raise TypeError(f"Pass two or more models by name, in a dict, not {brief(models)}.")
    vocabularies = set(map(vocabulary_of, models.values()))
    if len(vocabularies) > 1:
        raise ValueError("The models' vocabularies differ. Give each the same vocabulary=.")
    return vocabularies.pop()


def _times_seen(corpus: Ints, vocabulary: Vocabulary, words: list[str]) -> Markup:
    """How often each ending of the context occurs, from its last token to its last four."""
    history = vocabulary.encode_history(words)[-_LONGEST_CONTEXT:]
    starts, counts = np.flatnonzero(corpus == history[-1]), []
    for length in range(1, len(history) + 1):
        starts = starts[corpus[starts - length + 1] == history[-length]]
        ending = " ".join(vocabulary.decode(history[-length:]))
        counts.append(Markup("“{}” <b>{:,}</b>").format(ending, len(starts)))
    return readouts.paragraph("Times seen in training:", Markup(" · ").join(counts))


def _word_column(token: str, bits_a: float, bits_b: float) -> Markup:
    gap = 0.0 if bits_a == bits_b else abs(bits_a - bits_b)  # both may be infinite
    winner = _COLOURS[bits_b < bits_a]
    cells = [
        Markup("<b>{}</b>").format(token),
        *(readouts.tinted(f"{b:.1f}", palette.MARK, b / _FULL_TINT_BITS) for b in (bits_a, bits_b)),
        readouts.tinted(f"{gap:.1f}", winner, gap / _FULL_GAP_BITS),
    ]
    return _stack(Markup("<br>").join(cells))


def _stack(lines: Markup) -> Markup:
    style = "display:inline-block;text-align:center;margin:0 0.5em 0.6em 0;line-height:1.6"
    return Markup('<div style="{}">{}</div>').format(style, lines)


@catalogued("compare_next_word")
def _network_and_counts() -> Explorer:
    plays = shakespeare()
    counts = NGramModel(5, smoothing=KneserNey(), vocabulary=plays.vocabulary).fit(plays.train)
    models = {"feed-forward": pretrained_lm("feedforward"), "Kneser-Ney 5-gram": counts}
    return compare_next_word(models, training=plays.train)


@catalogued("compare_surprise")
def _memory_and_window() -> Explorer:
    return compare_surprise(
        {"LSTM": pretrained_lm("lstm"), "feed-forward": pretrained_lm("feedforward")}
    )
