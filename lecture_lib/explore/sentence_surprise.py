"""How surprised an n-gram model is by each token of a sentence."""

import re
from collections.abc import Mapping
from functools import partial

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib.explore._sampling import likeliest_first
from lecture_lib.explore._typed_text import every_order, reads_characters, typed_tokens
from lecture_lib.explore.engine import Explorer, Readout, Values, controls, readouts
from lecture_lib.explore.engine.handles import Words
from lecture_lib.plots import palette

_TALLEST_BITS = 20
_SENTENCES = ("To be, or not to be.", "My kingdom for a horse!", "The king is a computer.")
_ENDINGS = {"One odd word": "sheep", "One new pair": "breakfast"}
# The empty block holds the baseline still while the bars change.
_CHART = Markup(
    '<div style="font-size:1.2em">'
    '<div style="display:inline-block;vertical-align:bottom;height:10.4em"></div>{}</div>'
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
    first_order = min(2, model.order)
    gap = "" if reads_characters(model) else " "

    def update(sentence: str, order: int, place: int, **_: object) -> Readout:
        tokens = typed_tokens(model, sentence)
        table = lm.surprise(models[order], tokens)
        bits = table["bits"].to_numpy()
        with np.errstate(over="ignore"):
            totals = {
                "bits in all": bits.sum(),
                f"bits per token, over {len(bits)}": bits.mean(),
                "perplexity": np.exp2(bits.mean()),
            }
        place = place if 0 <= place < len(bits) else int(bits.argmax())
        hover, pillars = Words("token", "Point at a word", on="hover"), Markup()
        for i, (token, known) in enumerate(zip(table["token"], table["known"], strict=True)):
            name = token if known else f"{token} ({lm.UNKNOWN})"
            label = hover.mark(readouts.tinted(name, palette.MARK, i == place), place=i)
            pillars += _pillar(label, bits[i])
        words, probs = likeliest_first(models[order], tokens[:place])
        expected = readouts.paragraph(
            f"The model gave “{table['token'][place]}” {table['probability'][place]:.2g}.",
            "Its favourites there:",
            ", ".join(f"“{w}” {p:.2g}" for w, p in zip(words[:3], probs, strict=False)) + ".",
        )
        summary = readouts.numbers({name: _number(value) for name, value in totals.items()})
        unseen = dict.fromkeys(map(" ".join, models[order].unseen_ngrams([tokens])))
        verdict = f"Never seen in training: {' · '.join(unseen)}" if unseen else ""
        shown = _CHART.format(pillars) + summary + readouts.paragraph(verdict) + expected
        return Readout(shown, handles=[hover])

    def in_order(now: Values) -> Values:
        shuffled, before = now["shuffle"]
        sentence = before if now["sentence"] == shuffled else now["sentence"]
        return {"sentence": sentence, "order": 1, "place": -1, "shuffle": ("", "")}

    def shuffle(now: Values) -> Values:
        before = in_order(now)["sentence"]
        given = typed_tokens(model, before)
        shuffled = gap.join([*np.random.default_rng(0).permutation(given[:-1]), *given[-1:]])
        return {**in_order(now), "sentence": shuffled, "shuffle": (shuffled, before)}

    def ending(word: str, now: Values) -> Values:
        before = in_order(now)["sentence"]
        last = re.search(r"\w*(?=\W*$)", before)
        start, stop = last.span() if last else (0, 0)
        changed = before[:start] + word + before[stop:]
        return {**in_order(now), "sentence": changed, "order": max(now["order"], first_order)}

    return Explorer.without_picture(
        update,
        controls={
            "sentence": controls.textbox("sentence", sentence, examples=_SENTENCES),
            "order": controls.slider("order", first_order, 1, model.order),
            "place": controls.held("token", -1),
            "shuffle": controls.held("shuffle", ("", "")),
        },
        presets={
            "Shuffled": shuffle,
            "Same words, in order": in_order,
            **{label: partial(ending, word) for label, word in endings.items()},
        },
        alt="A bar for each token of a typed sentence, as tall as the model's surprise",
        lines=13,
    )


def _pillar(label: Markup, bits: float) -> Markup:
    return Markup(
        '<div style="display:inline-block;vertical-align:bottom;text-align:center;'
        'min-width:2.4em;margin:0.2em 0.25em">{}<div style="height:{:.2f}em;width:2em;'
        'margin:auto;background-color:{}"></div><b>{}</b></div>'
    ).format(
        _number(bits),
        7 * min(bits / _TALLEST_BITS, 1),
        palette.MODEL if np.isfinite(bits) else palette.NEGATIVE,
        label,
    )


def _number(value: float) -> str:
    return f"{value:,.1f}" if np.isfinite(value) else "∞"


def example() -> Explorer:
    return sentence_surprise(lm.NGramModel(4).fit(datasets.shakespeare().train))
