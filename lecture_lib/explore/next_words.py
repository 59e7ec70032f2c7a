"""What a language model expects next, and how surprised it is by what comes."""

from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from lecture_lib.datasets.shakespeare import shakespeare
from lecture_lib.explore import readouts
from lecture_lib.explore._typed_text import every_order, order_name, typed_tokens
from lecture_lib.explore.controls import slider, textbox
from lecture_lib.explore.engine import Explorer
from lecture_lib.explore.registry import catalogued
from lecture_lib.lm.evaluation import surprise
from lecture_lib.lm.ngram import NGramModel
from lecture_lib.lm.vocabulary import START, UNKNOWN
from lecture_lib.plots import palette

__all__ = ["next_word_counts", "sentence_surprise"]

_LISTED = 8
_TALLEST_BITS = 20
# The empty block holds the baseline still while the bars change.
_CHART = Markup(
    '<div style="font-size:1.2em">'
    '<div style="display:inline-block;vertical-align:bottom;height:11.4em"></div>{}</div>'
)


def next_word_counts(model: NGramModel, *, context: str = "What is the") -> Explorer:
    """Type the start of a sentence, and see what followed it in training, at each order."""
    models = every_order(model)
    unigram = _followers(models.pop(1), [])  # the same whatever is typed

    def update(context: str) -> Markup:
        tokens = typed_tokens(model, context)
        others = (_followers(each, tokens) for each in models.values())
        return readouts.columns(unigram, *others)

    return Explorer.without_picture(
        update,
        controls={"context": textbox("so far", context)},
        presets={
            "A sentence's start": {"context": ""},
            "A set phrase": {"context": "I pray"},
            "No choice left": {"context": "My kingdom for"},
            "Never seen": {"context": "I love my horse and"},
        },
        alt="The commonest next words after a typed context, for each order of n-gram",
        lines=_LISTED + 5,
    )


def _followers(model: NGramModel, tokens: list[str]) -> Markup:
    counts = model.next_counts(tokens)
    used = [START, *tokens][max(0, len(tokens) + 2 - model.order) :]
    heading = [
        Markup("<b>{}</b>").format(order_name(model.order)),
        Markup("after {}").format(readouts.tinted(" ".join(used), palette.MARK))
        if used
        else "after anything",
    ]
    if counts.empty:
        return readouts.listing([*heading, "never seen: 0 / 0"])
    total = int(counts.sum())
    shares = {str(word): count / total for word, count in counts.head(_LISTED).items()}
    seen = f"{total:,} seen,", f"{len(counts):,} different"  # too wide for one line on a slide
    return readouts.listing([*heading, *seen]) + readouts.bars(shares, digits=2)


def sentence_surprise(
    model: NGramModel, *, sentence: str = "I pray you, tell me what is the matter."
) -> Explorer:
    """Type a sentence, and see how many bits of surprise each token costs, at any order."""
    models = every_order(model)

    def update(sentence: str, order: int) -> Markup:
        tokens = typed_tokens(model, sentence)
        table = surprise(models[order], tokens)
        bits = table["bits"].to_numpy()
        with np.errstate(over="ignore"):
            totals = {
                "bits in all": bits.sum(),
                f"bits per token, over {len(bits)}": bits.mean(),
                "perplexity": np.exp2(bits.mean()),
            }
        pillars = Markup().join(map(_pillar, table["token"], bits, table["known"]))
        summary = readouts.numbers({name: _number(value) for name, value in totals.items()})
        unseen = dict.fromkeys(map(" ".join, models[order].unseen_ngrams([tokens])))
        verdict = f"Never seen in training: {' · '.join(unseen)}" if unseen else ""
        return _CHART.format(pillars) + summary + readouts.listing([verdict])

    presets: Mapping[str, Mapping[str, object]] = {
        "Shuffled": {"sentence": "matter the you I what, is tell pray me.", "order": 1},
        "Same words, in order": {"order": 1},
        "One odd word": {"sentence": "I pray you, tell me what is the sheep."},
        "One new pair": {"sentence": "I pray you, tell me what is the breakfast."},
    }
    return Explorer.without_picture(
        update,
        controls={
            "sentence": textbox("sentence", sentence),
            "order": slider("order", min(2, model.order), 1, model.order),
        },
        presets=presets,
        alt="A bar for each token of a typed sentence, as tall as the model's surprise",
        lines=15,
    )


def _pillar(token: str, bits: float, known: bool) -> Markup:
    return Markup(
        '<div style="display:inline-block;vertical-align:bottom;text-align:center;'
        'min-width:2.4em;margin:0.2em 0.25em">{}<div style="height:{:.2f}em;width:2em;'
        'margin:auto;background-color:{}"></div><b>{}</b></div>'
    ).format(
        _number(bits),
        8 * min(bits / _TALLEST_BITS, 1),
        palette.MODEL if np.isfinite(bits) else palette.NEGATIVE,
        token if known else f"{token} ({UNKNOWN})",
    )


def _number(value: float) -> str:
    return f"{value:,.1f}" if np.isfinite(value) else "∞"


@catalogued("next_word_counts")
def _next_in_shakespeare() -> Explorer:
    return next_word_counts(NGramModel(4).fit(shakespeare().train))


@catalogued("sentence_surprise")
def _surprise_in_shakespeare() -> Explorer:
    return sentence_surprise(NGramModel(4).fit(shakespeare().train))
