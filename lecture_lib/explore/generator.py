"""Whole sentences sampled from an n-gram model."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup, escape

from lecture_lib import datasets, lm
from lecture_lib.explore._sampling import TOP_K, idle_rules, training_capitals
from lecture_lib.explore._typed_text import (
    as_typed,
    every_order,
    reads_characters,
    typed_tokens,
    unknown_words,
)
from lecture_lib.explore.engine import Explorer, Readout, controls, readouts
from lecture_lib.plots import palette

_SENTENCES, _TRIES = 3, 10
_MOST_WORDS, _COPIED_WORDS, _CHARACTERS_A_WORD = 50, 6, 4
_LAST_SEED = 200
_ENDED = " (The model ends the sentence here.)"
_PROMPTS = ("My lord,", "I love", "What is the", "To be, or not")


def generator(
    model: lm.NGramModel,
    *,
    capitals: Mapping[str, str] | None = None,
    copies: lm.CopyFinder | None = None,
    prompt: str = "",
    seed: int = 0,
) -> Explorer:
    """Sentences from a model of words or characters, at any order up to its own.

    ``capitals`` comes from `lm.learn_capitals`. With ``copies``, each run of six or more words
    taken from the training text is marked and its source named. A sample that
    is empty, or that `datasets.screened` would hide, is drawn again.
    """
    models = every_order(model)
    scale = _CHARACTERS_A_WORD if reads_characters(model) else 1
    first_order = model.order if scale > 1 else min(3, model.order)

    def sentence(order: int, prompt: str, first_seed: int, **rules: Any) -> Markup:
        start, most = typed_tokens(model, prompt), _MOST_WORDS * scale
        note = "(not fit for a classroom)"
        for seed in range(first_seed, first_seed + _TRIES):
            tokens = lm.generate(models[order], prompt=start, max_tokens=most, seed=seed, **rules)
            pieces = as_typed(model, prompt, tokens, capitals)
            written = "".join(pieces[len(start) :])
            if not tokens:
                note = _ENDED
            elif datasets.screened([written]) == [written]:
                spans = copies.spans(tokens, min_length=_COPIED_WORDS * scale) if copies else []
                note = {0: _ENDED, most: " … (cut off)"}.get(len(tokens) - len(start), "")
                return readouts.paragraph(_marked(pieces, spans) + _small(note))
        return readouts.paragraph(_small(note))

    def update(
        order: int, temperature: float, seed: int, top_p: float, top_k: int, prompt: str
    ) -> Readout:
        rules: dict[str, Any] = {"temperature": temperature, "top_k": top_k or None, "top_p": top_p}
        unused = idle_rules(temperature, top_k)
        numbers = [seed * _SENTENCES + line for line in range(1 if unused else _SENTENCES)]
        lines = [sentence(order, prompt, n * _TRIES, **rules) for n in numbers]
        if any(_ENDED in line for line in lines):
            lines = list(dict.fromkeys(lines))
        notes = [
            unknown_words(model, typed_tokens(model, prompt)),
            "Every seed gives this same sentence." if unused else "",
            "Marked: copied word for word from the training text." if copies else "",
        ]
        large = Markup('<div style="font-size:1.2em;line-height:1.6">{}</div>')
        shown = large.format(Markup().join(lines)) + _small(" ".join(filter(None, notes)))
        return Readout(shown, unused=[*unused, "seed"] if unused else [])

    return Explorer.without_picture(
        update,
        controls={
            "order": controls.slider("order", first_order, 1, model.order),
            "temperature": controls.slider("temperature", 1.0, 0, 2, step=0.05),
            "seed": controls.slider("seed", seed, 0, max(seed, _LAST_SEED)),
            "top_p": controls.slider("top-p", 1.0, 0.05, 1, step=0.05),
            "top_k": controls.choice("top-k", TOP_K),
            "prompt": controls.textbox("prompt", prompt, wide=False, examples=_PROMPTS),
        },
        presets={
            "Write more": lambda now: {"seed": (now["seed"] + 1) % (_LAST_SEED + 1)},
            "No context": controls.only(order=1),
            "Most context": controls.only(order=model.order),
            "Greedy": controls.only(temperature=0),
            "Hot": controls.only(temperature=2),
        },
        alt="Three sentences sampled from an n-gram model",
        lines=8,
    )


def _marked(pieces: list[str], spans: list[lm.CopiedSpan]) -> Markup:
    parts, done = [], 0
    for span in spans:
        copied = "".join(pieces[span.start : span.end])
        before = "".join(pieces[done : span.start]) + " " * copied.startswith(" ")
        mark = readouts.tinted(copied.removeprefix(" "), palette.MARK)
        parts += [escape(before), mark, _small(f" [{span.source}]")]
        done = span.end
    return Markup().join([*parts, "".join(pieces[done:])])


def _small(note: str) -> Markup:
    small = Markup('<i style="font-size:0.8em;opacity:0.75">{}</i>')
    return small.format(note) if note else Markup()


def example() -> Explorer:
    data = datasets.shakespeare()
    plays = {title: play.sentences for title, play in data.plays.items() if play.split == "train"}
    model = lm.NGramModel(4).fit(data.train)
    return generator(model, capitals=training_capitals(data), copies=lm.CopyFinder(plays), seed=7)
