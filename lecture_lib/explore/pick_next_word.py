"""Writing with an n-gram model, one word at a time."""

from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib.explore._sampling import likeliest_first, training_capitals
from lecture_lib.explore._typed_text import (
    as_typed,
    as_written,
    every_order,
    extended,
    typed_tokens,
    unknown_words,
)
from lecture_lib.explore.engine import Explorer, Readout, Values, controls, readouts
from lecture_lib.explore.engine.handles import Words
from lecture_lib.lm.generation import sample

_OFFERED = 8
_STARTS = ("I pray", "What is the", "To be, or", "")


def pick_next_word(
    model: lm.NGramModel, *, capitals: Mapping[str, str] | None = None, prompt: str = "my"
) -> Explorer:
    """Build a sentence by choosing each token from the model's likeliest, or roll the dice."""
    models = every_order(model)

    def adding(so_far: str, word: str) -> dict[str, str]:
        return {"so_far": "" if word == lm.END else extended(model, so_far, word)}

    def update(so_far: str, order: int, ended: str, **_: int) -> Readout:
        tokens = typed_tokens(model, so_far)
        words, probs = likeliest_first(models[order], tokens)
        best = dict(zip(words[:_OFFERED], probs[:_OFFERED].tolist(), strict=True))
        written = "".join(as_written(model, tokens, capitals))
        sentence = Markup('<span style="font-size:1.4em">{} ▁</span>').format(written)
        count = "Only one token" if len(words) == 1 else f"{len(words):,} tokens"
        note = f"{count} can come next."
        if models[order].next_counts(tokens).empty:
            note += " This context was never seen, so a shorter one stands in."
        if ended and ended == so_far:
            note += f" The dice drew {lm.END}, which ends the sentence."
        clicks = Words("word", "Click the next word")
        bars: dict[str, float] = {
            clicks.mark(word, **adding(so_far, word)): p for word, p in best.items()
        }
        labels = {w: f"{lm.END} and begin again" if w == lm.END else f"+ {w}" for w in best}
        offers = {label: adding(so_far, word) for word, label in labels.items()}
        said = readouts.paragraph(sentence) + readouts.paragraph(note, unknown_words(model, tokens))
        return Readout(readouts.columns(said, readouts.bars(bars)), offers, handles=[clicks])

    def roll(now: Values) -> Values:
        tokens = typed_tokens(model, now["so_far"])
        words, probs = likeliest_first(models[now["order"]], tokens)
        word = words[sample(probs, np.random.default_rng(now["rolls"]))]
        added = {} if word == lm.END and tokens else adding(now["so_far"], word)
        return {**added, "rolls": now["rolls"] + 1, "ended": now["so_far"] * (word == lm.END)}

    def take_back(now: Values) -> Values:
        pieces = as_typed(model, now["so_far"], typed_tokens(model, now["so_far"]), None)
        return {"so_far": "".join(pieces[:-1])}

    return Explorer.without_picture(
        update,
        controls={
            "so_far": controls.textbox("so far", prompt, examples=_STARTS),
            "order": controls.slider("order", min(3, model.order), 1, model.order),
            "rolls": controls.held("the dice", 0),
            "ended": controls.held("the end", ""),
        },
        presets={"Roll the dice": roll, "Take one back": take_back},
        alt="A sentence in the making, with a button for each likely next word",
        lines=_OFFERED,
    )


def example() -> Explorer:
    data = datasets.shakespeare()
    return pick_next_word(lm.NGramModel(4).fit(data.train), capitals=training_capitals(data))
