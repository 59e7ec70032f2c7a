"""How surprised an n-gram model is by each token of a sentence."""

import re
from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib.explore._typed_text import every_order, reads_characters, typed_tokens
from lecture_lib.explore.engine import Explorer, controls, readouts
from lecture_lib.plots import palette

_TALLEST_BITS = 20
_ENDINGS = {"One odd word": "sheep", "One new pair": "breakfast"}
# The empty block holds the baseline still while the bars change.
_CHART = Markup(
    '<div style="font-size:1.2em">'
    '<div style="display:inline-block;vertical-align:bottom;height:11.4em"></div>{}</div>'
)


def sentence_surprise(
    model: lm.NGramModel,
    *,
    sentence: str = "I pray you, tell me what is the matter.",
    endings: Mapping[str, str] = _ENDINGS,
) -> Explorer:
    """Type a sentence, and see how many bits of surprise each token costs, at any order.

    ``endings`` are buttons: each label, and the word that it puts in place of the last one.
    """
    models = every_order(model)
    given = typed_tokens(model, sentence)
    shuffled = [*np.random.default_rng(0).permutation(given[:-1]), *given[-1:]]
    gap = "" if reads_characters(model) else " "
    last = re.search(r"\w*(?=\W*$)", sentence)
    start, stop = last.span() if last else (0, 0)

    def update(sentence: str, order: int) -> Markup:
        tokens = typed_tokens(model, sentence)
        table = lm.surprise(models[order], tokens)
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

    return Explorer.without_picture(
        update,
        controls={
            "sentence": controls.textbox("sentence", sentence),
            "order": controls.slider("order", min(2, model.order), 1, model.order),
        },
        presets={
            "Shuffled": {"sentence": gap.join(shuffled), "order": 1},
            "Same words, in order": {"order": 1},
            **{
                label: {"sentence": sentence[:start] + word + sentence[stop:]}
                for label, word in endings.items()
            },
        },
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
        token if known else f"{token} ({lm.UNKNOWN})",
    )


def _number(value: float) -> str:
    return f"{value:,.1f}" if np.isfinite(value) else "∞"


def example() -> Explorer:
    return sentence_surprise(lm.NGramModel(4).fit(datasets.shakespeare().train))
