"""Sampling from a language model: whole sentences, one draw, and one word at a time by hand."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup, escape

from lecture_lib.datasets.screened import screened
from lecture_lib.datasets.shakespeare import Shakespeare, shakespeare
from lecture_lib.explore import readouts
from lecture_lib.explore._typed_text import (
    as_written,
    every_order,
    reads_characters,
    typed_tokens,
)
from lecture_lib.explore.controls import choice, slider, textbox
from lecture_lib.explore.engine import Explorer, Readout, Update
from lecture_lib.explore.registry import catalogued
from lecture_lib.lm.copying import CopiedSpan, CopyFinder
from lecture_lib.lm.generation import generate, sample, sampling_distribution, without_unknown
from lecture_lib.lm.ngram import NGramModel
from lecture_lib.lm.restoration import learn_capitals
from lecture_lib.lm.vocabulary import END, END_ID
from lecture_lib.plots import palette
from lecture_lib.plots.pictures import Picture

__all__ = ["generator", "pick_next_word", "sampling_rules"]

_SENTENCES, _TRIES = 3, 10
_MOST_WORDS, _COPIED_WORDS, _CHARACTERS_A_WORD = 50, 6, 4
_LAST_SEED = 200
_BARS, _OFFERED = 14, 8
_TOP_K = {"all": 0, "1": 1, "2": 2, "5": 5, "10": 10, "50": 50}


def generator(
    model: NGramModel,
    *,
    capitals: Mapping[str, str] | None = None,
    copies: CopyFinder | None = None,
    prompt: str = "",
    seed: int = 0,
) -> Explorer:
    """Sentences from a model of words or characters, at any order up to its own.

    ``capitals`` comes from `lm.learn_capitals`. With ``copies``, each run of six or more words
    taken from the training text is marked and its source named. A sample that
    `datasets.screened` would hide is drawn again.
    """
    models = every_order(model)
    scale = _CHARACTERS_A_WORD if reads_characters(model) else 1

    def sentence(order: int, start: list[str], first_seed: int, **rules: Any) -> Markup:
        most = _MOST_WORDS * scale
        for seed in range(first_seed, first_seed + _TRIES):
            tokens = generate(models[order], prompt=start, max_tokens=most, seed=seed, **rules)
            pieces = as_written(model, tokens, capitals)
            written = "".join(pieces[len(start) :])
            if screened([written]) == [written]:
                spans = copies.spans(tokens, min_length=_COPIED_WORDS * scale) if copies else []
                note = "" if tokens else "(ended at once)"
                note = " … (cut off)" if len(tokens) == len(start) + most else note
                return readouts.paragraph(_marked(pieces, spans) + _small(note))
        return readouts.paragraph(_small("(not fit for a classroom)"))

    def update(
        order: int, temperature: float, seed: int, top_p: float, top_k: int, prompt: str
    ) -> Markup:
        rules: dict[str, Any] = {"temperature": temperature, "top_k": top_k or None, "top_p": top_p}
        greedy = temperature == 0 or top_k == 1
        numbers = [seed * _SENTENCES + line for line in range(1 if greedy else _SENTENCES)]
        lines = [sentence(order, typed_tokens(model, prompt), n * _TRIES, **rules) for n in numbers]
        if greedy:
            lines.append(readouts.paragraph(_small("Every seed gives this same sentence.")))
        key = "Marked: copied word for word from the training text." if copies else ""
        large = Markup('<div style="font-size:1.2em;line-height:1.6">{}</div>')
        return large.format(Markup().join(lines)) + _small(key)

    return Explorer.without_picture(
        update,
        controls={
            "order": slider(
                "order", model.order if scale > 1 else min(3, model.order), 1, model.order
            ),
            "temperature": slider("temperature", 1.0, 0, 2, step=0.05),
            "seed": slider("seed", seed, 0, max(seed, _LAST_SEED)),
            "top_p": slider("top-p", 1.0, 0.05, 1, step=0.05),
            "top_k": choice("top-k", _TOP_K),
            "prompt": textbox("prompt", prompt, wide=False),
        },
        presets={
            "Write more": lambda now: {"seed": (now["seed"] + 1) % (_LAST_SEED + 1)},
            "No context": {"order": 1},
            "Most context": {"order": model.order},
            "Greedy": {"temperature": 0},
            "Hot": {"temperature": 2},
        },
        alt="Three sentences sampled from an n-gram model",
        lines=14,
    )


def _marked(pieces: list[str], spans: list[CopiedSpan]) -> Markup:
    parts, done = [], 0
    for span in spans:
        copied = "".join(pieces[span.start : span.end])
        before = "".join(pieces[done : span.start]) + " " * copied.startswith(" ")
        mark = readouts.tinted(copied.removeprefix(" "), palette.MARK)
        parts += [escape(before), mark, _small(f" [{span.source}]")]
        done = span.end
    return Markup().join([*parts, "".join(pieces[done:])])


def _small(note: str) -> Markup:
    return (
        Markup('<i style="font-size:0.8em;opacity:0.75">{}</i>').format(note) if note else Markup()
    )


def sampling_rules(distribution: "pd.Series[float]") -> Explorer:
    """Reshape one ``next_distribution`` with temperature, top-k and top-p."""
    ranked = distribution[distribution > 0].sort_values(ascending=False, kind="stable")
    probs = sampling_distribution(ranked.to_numpy())
    names = [*map(str, ranked.index[:_BARS]), f"{max(len(probs) - _BARS, 0):,} others"]

    def heights(values: Any) -> list[float]:
        return [*values[:_BARS], values[_BARS:].sum()]

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        places = range(len(names))
        axes.bar(places, heights(probs), 0.85, color=palette.NEUTRAL, alpha=0.5, label="the model")
        bars = axes.bar(places, heights(probs), 0.5, color=palette.MODEL, label="drawn from")
        axes.legend(loc="upper center", ncols=2)
        for bar in bars:
            bar.set_animated(True)
        axes.set_xticks(places, names, rotation=40, ha="right", rotation_mode="anchor")
        axes.set(
            ylim=(0, 1), xlim=(-0.7, len(names) - 0.3), xlabel="next word", ylabel="probability"
        )

        def update(temperature: float, top_k: int, top_p: float) -> Markup:
            new = sampling_distribution(
                probs, temperature=temperature, top_k=top_k or None, top_p=top_p
            )
            for bar, height in zip(bars, heights(new), strict=True):
                bar.set_height(height)
            return readouts.numbers(
                {
                    "words still possible": f"{np.count_nonzero(new):,}",
                    "chance of the likeliest": f"{new[0]:.2f}",
                    "chance of the others": f"{new[_BARS:].sum():.2f}",
                }
            )

        return update

    return Explorer(
        draw,
        controls={
            "temperature": slider("temperature", 1.0, 0, 3, step=0.05),
            "top_p": slider("top-p", 1.0, 0.05, 1, step=0.05),
            "top_k": choice("top-k", _TOP_K),
        },
        presets={
            "Greedy": {"temperature": 0},
            "Cool": {"temperature": 0.5},
            "Hot": {"temperature": 2},
            "Top-k 5": {"top_k": 5},
            "Top-p 0.5": {"top_p": 0.5},
        },
        alt="A model's next-word probabilities, and what is left of them after temperature, "
        "top-k and top-p",
        height=3.3,
    )


def pick_next_word(
    model: NGramModel, *, capitals: Mapping[str, str] | None = None, prompt: str = "my"
) -> Explorer:
    """Build a sentence by choosing each token from the model's likeliest, or roll the dice."""
    models, gap = every_order(model), "" if reads_characters(model) else " "
    words = model.vocabulary_.words

    def options(so_far: str, order: int) -> tuple[list[str], Any]:
        tokens = typed_tokens(model, so_far)
        return tokens, without_unknown(
            models[order].predict_ids(model.vocabulary_.encode_history(tokens))
        )

    def adding(tokens: list[str], number: int) -> dict[str, str]:
        return {"so_far": "" if number == END_ID else gap.join([*tokens, words[number]])}

    def update(so_far: str, order: int) -> Readout:
        tokens, probs = options(so_far, order)
        possible = np.flatnonzero(probs > 0)
        best = possible[np.argsort(-probs[possible], kind="stable")[:_OFFERED]].tolist()
        sentence = Markup('<span style="font-size:1.4em">{} ▁</span>').format(
            "".join(as_written(model, tokens, capitals))
        )
        count = "Only one token" if len(possible) == 1 else f"{len(possible):,} tokens"
        note = f"{count} can come next."
        if models[order].next_counts(tokens).empty:
            note += " This context was never seen, so a shorter one stands in."
        return Readout(
            readouts.paragraph(sentence)
            + readouts.paragraph(note)
            + readouts.bars({words[i]: probs[i] for i in best}),
            {
                f"{END} and begin again" if i == END_ID else f"+ {words[i]}": adding(tokens, i)
                for i in best
            },
        )

    def roll(now: Mapping[str, Any]) -> dict[str, str]:
        tokens, probs = options(**now)
        number = sample(probs, rng)
        return {} if number == END_ID and tokens else adding(tokens, number)

    rng = np.random.default_rng(0)
    return Explorer.without_picture(
        update,
        controls={
            "so_far": textbox("so far", prompt),
            "order": slider("order", min(3, model.order), 1, model.order),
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


def _capitals(data: Shakespeare) -> dict[str, str]:
    plays = (play for play in data.plays.values() if play.split == "train")
    return learn_capitals(text for play in plays for text in play.texts)


@catalogued("generator")
def _shakespeare_generator() -> Explorer:
    data = shakespeare()
    plays = {title: play.sentences for title, play in data.plays.items() if play.split == "train"}
    model = NGramModel(4).fit(data.train)
    return generator(model, capitals=_capitals(data), copies=CopyFinder(plays), seed=7)


@catalogued("sampling_rules")
def _by_my() -> Explorer:
    return sampling_rules(NGramModel(3).fit(shakespeare().train).next_distribution(["by", "my"]))


@catalogued("pick_next_word")
def _pick_in_shakespeare() -> Explorer:
    data = shakespeare()
    return pick_next_word(NGramModel(4).fit(data.train), capitals=_capitals(data))
