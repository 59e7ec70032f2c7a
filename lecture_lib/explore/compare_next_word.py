"""What each of several language models expects next."""

from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from lecture_lib._checks import Ints
from lecture_lib.datasets.pretrained_lm import pretrained_lm
from lecture_lib.datasets.screened import screened
from lecture_lib.datasets.shakespeare import shakespeare
from lecture_lib.explore._typed_text import reads_characters, shared_vocabulary, typed_tokens
from lecture_lib.explore.catalogue import catalogued
from lecture_lib.explore.engine import Explorer, Readout, readouts
from lecture_lib.explore.engine.controls import textbox
from lecture_lib.lm.base import LanguageModel
from lecture_lib.lm.kneser_ney import KneserNey
from lecture_lib.lm.ngram import NGramModel
from lecture_lib.lm.vocabulary import END, UNKNOWN, Sentences, Vocabulary
from lecture_lib.plots import palette

__all__ = ["compare_next_word"]


_CONTEXTS = {
    "A stock phrase": "Ay, my good",
    "Never seen": "She waited seven or",
    "Grammar": "My gentle uncle hath lately",
    "A quotation": "Once more unto the",
}
_LISTED = 8
_LONGEST_CONTEXT = 4
_MOST_TOKENS = 60


def compare_next_word(models: Mapping[str, LanguageModel], *, training: Sentences) -> Explorer:
    """Type the start of a sentence, and see each model's likeliest next words.

    It also says how often the last one to four tokens occur together in ``training``.
    """
    vocabulary = shared_vocabulary(models)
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


def _times_seen(corpus: Ints, vocabulary: Vocabulary, words: list[str]) -> Markup:
    """How often each ending of the context occurs, from its last token to its last four."""
    history = vocabulary.encode_history(words)[-_LONGEST_CONTEXT:]
    starts, counts = np.flatnonzero(corpus == history[-1]), []
    for length in range(1, len(history) + 1):
        starts = starts[corpus[starts - length + 1] == history[-length]]
        ending = " ".join(vocabulary.decode(history[-length:]))
        counts.append(Markup("“{}” <b>{:,}</b>").format(ending, len(starts)))
    return readouts.paragraph("Times seen in training:", Markup(" · ").join(counts))


@catalogued("compare_next_word")
def _network_and_counts() -> Explorer:
    plays = shakespeare()
    counts = NGramModel(5, smoothing=KneserNey(), vocabulary=plays.vocabulary).fit(plays.train)
    models = {"feed-forward": pretrained_lm("feedforward"), "Kneser-Ney 5-gram": counts}
    return compare_next_word(models, training=plays.train)
