"""Writing with an n-gram model, one word at a time."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib.explore._sampling import training_capitals
from lecture_lib.explore._typed_text import as_written, every_order, reads_characters, typed_tokens
from lecture_lib.explore.engine import Explorer, Readout, controls, readouts
from lecture_lib.lm.generation import sample, without_unknown
from lecture_lib.lm.vocabulary import END_ID

_OFFERED = 8


def pick_next_word(
    model: lm.NGramModel, *, capitals: Mapping[str, str] | None = None, prompt: str = "my"
) -> Explorer:
    """Build a sentence by choosing each token from the model's likeliest, or roll the dice."""
    models, gap = every_order(model), "" if reads_characters(model) else " "
    words = model.vocabulary_.words

    def options(so_far: str, order: int) -> tuple[list[str], Any]:
        tokens = typed_tokens(model, so_far)
        history = model.vocabulary_.encode_history(tokens)
        return tokens, without_unknown(models[order].predict_ids(history))

    def adding(tokens: list[str], number: int) -> dict[str, str]:
        return {"so_far": "" if number == END_ID else gap.join([*tokens, words[number]])}

    def update(so_far: str, order: int) -> Readout:
        tokens, probs = options(so_far, order)
        possible = np.flatnonzero(probs > 0)
        best = possible[np.argsort(-probs[possible], kind="stable")[:_OFFERED]].tolist()
        written = "".join(as_written(model, tokens, capitals))
        sentence = Markup('<span style="font-size:1.4em">{} ▁</span>').format(written)
        count = "Only one token" if len(possible) == 1 else f"{len(possible):,} tokens"
        note = f"{count} can come next."
        if models[order].next_counts(tokens).empty:
            note += " This context was never seen, so a shorter one stands in."
        chart = readouts.bars({words[i]: probs[i] for i in best})
        labels = {i: f"{lm.END} and begin again" if i == END_ID else f"+ {words[i]}" for i in best}
        offers = {label: adding(tokens, i) for i, label in labels.items()}
        return Readout(readouts.paragraph(sentence) + readouts.paragraph(note) + chart, offers)

    def roll(now: Mapping[str, Any]) -> dict[str, str]:
        tokens, probs = options(**now)
        number = sample(probs, rng)
        return {} if number == END_ID and tokens else adding(tokens, number)

    rng = np.random.default_rng(0)
    return Explorer.without_picture(
        update,
        controls={
            "so_far": controls.textbox("so far", prompt),
            "order": controls.slider("order", min(3, model.order), 1, model.order),
        },
        presets={
            "Roll the dice": roll,
            "Take one back": lambda now: {
                "so_far": gap.join(typed_tokens(model, now["so_far"])[:-1])
            },
        },
        alt="A sentence in the making, with a button for each likely next word",
        lines=_OFFERED + 5,
    )


def example() -> Explorer:
    data = datasets.shakespeare()
    return pick_next_word(lm.NGramModel(4).fit(data.train), capitals=training_capitals(data))
