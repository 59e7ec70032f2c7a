"""What each of several language models expects next."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib._checks import Ints
from lecture_lib.explore._typed_text import (
    reads_characters,
    shared_vocabulary,
    typed_tokens,
    unknown_words,
)
from lecture_lib.explore.engine import Explorer, Readout, controls, readouts
from lecture_lib.explore.engine.handles import Words
from lecture_lib.lm.vocabulary import Sentences
from lecture_lib.plots import palette

_START = "Give me thy"
_CONTEXTS = {
    "A stock phrase": "Ay, my good",
    "Never seen": "She waited seven or",
    "Grammar": "My gentle uncle hath lately",
    "A quotation": "Once more unto the",
}
_DEAD_ENDS = (lm.END, lm.UNKNOWN)
_LISTED = 8
_LONGEST_CONTEXT = 4


def compare_next_word(models: Mapping[str, lm.LanguageModel], *, training: Sentences) -> Explorer:
    """Type the start of a sentence, and see each model's likeliest next words.

    It also says how often the last one to four tokens occur together in ``training``.
    """
    vocabulary = shared_vocabulary(models)
    corpus, first = vocabulary.encode(training).ids, next(iter(models.values()))
    space = "" if reads_characters(first) else " "

    def update(context: str) -> Readout:
        words = typed_tokens(first, context)
        tops = {}
        for name, model in models.items():
            top = model.next_distribution(words).nlargest(3 * _LISTED)
            fit = [word for word in datasets.screened(top.index) if word]
            tops[name] = {word: top[word] for word in fit[:_LISTED]}
        full = max(max(top.values()) for top in tops.values())
        hand, charts = Words("next word", "Click a word to add it"), []
        for name, colour in zip(tops, cycle(palette.SYSTEMS)):
            named = {
                word if word in _DEAD_ENDS else hand.mark(word, context=context + space + word): p
                for word, p in tops[name].items()
            }
            charts.append(readouts.heading(name) + readouts.bars(named, full=full, colour=colour))
        likeliest = (word for top in tops.values() for word in list(top)[:3])
        offered = (word for word in likeliest if word not in _DEAD_ENDS)
        offers = {f"+ {word}": {"context": context + space + word} for word in offered}
        text = readouts.columns(*charts) + _times_seen(corpus, vocabulary, words)
        return Readout(text + unknown_words(first, words), offers, [hand])

    return Explorer.without_picture(
        update,
        controls={"context": controls.textbox("so far", _START, examples=list(_CONTEXTS.values()))},
        presets={label: {"context": context} for label, context in _CONTEXTS.items()},
        alt="Each model's likeliest next words after a typed context",
        lines=11,
    )


def _times_seen(corpus: Ints, vocabulary: lm.Vocabulary, words: list[str]) -> Markup:
    """How often each ending of the context occurs, from its last token to its last four."""
    history = vocabulary.encode_history(words)[-_LONGEST_CONTEXT:]
    starts, counts = np.flatnonzero(corpus == history[-1]), []
    for length in range(1, len(history) + 1):
        starts = starts[corpus[starts - length + 1] == history[-length]]
        ending = " ".join(vocabulary.decode(history[-length:]))
        counts.append(Markup("“{}” <b>{:,}</b>").format(ending, len(starts)))
    return readouts.paragraph("Times seen in training:", Markup(" · ").join(counts))


def example() -> Explorer:
    plays = datasets.shakespeare()
    counts = lm.NGramModel(5, smoothing=lm.KneserNey(), vocabulary=plays.vocabulary)
    counts.fit(plays.train)
    models = {"feed-forward": datasets.pretrained_lm("feedforward"), "Kneser-Ney 5-gram": counts}
    return compare_next_word(models, training=plays.train)
