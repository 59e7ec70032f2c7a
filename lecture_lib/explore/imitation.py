"""The imitation explorer: what an n-gram model of any text invents, and what it only copies."""

from collections.abc import Iterable, Sequence
from functools import cache

from markupsafe import Markup

from lecture_lib import files, lm, text
from lecture_lib.explore.engine import Explorer, controls, readouts
from lecture_lib.lm.restoration import written_tokens
from lecture_lib.lm.vocabulary import as_sentences
from lecture_lib.plots import palette

_SHOWN, _LONGEST, _COPY = 6, 30, 6


def imitation(sentences: Iterable[Sequence[str]]) -> Explorer:
    """Sample from unsmoothed n-gram models of ``sentences``, and highlight what is copied."""
    source = as_sentences(sentences)
    finder = lm.CopyFinder({"the text": source})
    model_of = cache(lambda order: lm.NGramModel(order).fit(source))

    def update(order: int, temperature: float, seed: int) -> Markup:
        model, lines, copied, total = model_of(order), Markup(), 0, 0
        for sample in range(_SHOWN * seed, _SHOWN * (seed + 1)):
            tokens = lm.generate(
                model, temperature=temperature, max_tokens=_LONGEST + 1, seed=sample
            )
            tokens, is_cut = tokens[:_LONGEST], len(tokens) > _LONGEST
            words = [Markup.escape(word) for word in written_tokens(tokens, None)]
            for span in reversed(finder.spans(tokens, min_length=_COPY)):
                run = Markup().join(words[span.start : span.end])
                words[span.start : span.end] = [readouts.tinted(run, palette.MARK)]
                copied += len(span)
            total += len(tokens)
            cut = [Markup("<i>… (cut at {} tokens)</i>").format(_LONGEST)] * is_cut
            lines += readouts.paragraph(Markup().join(words) or "(no words)", *cut)
        summary = Markup("<b>{:.0%} copied</b> in runs of {} tokens or more (highlighted)")
        return readouts.paragraph(summary.format(copied / max(total, 1), _COPY)) + lines

    return Explorer.without_picture(
        update,
        controls={
            "order": controls.slider("order n", 3, 1, 5),
            "temperature": controls.slider("temperature", 1.0, 0.2, 2.0, step=0.1),
            "seed": controls.slider("seed", 0, 0, 99),
        },
        presets={
            "Word salad": controls.only(order=1),
            "One word of memory": controls.only(order=2),
            "Parrot": controls.only(order=5),
            "Six more": lambda now: {"seed": (now["seed"] + 1) % 100},
        },
        alt="Sentences sampled from an n-gram model, with the parts copied from its text marked",
        lines=9,
    )


def example() -> Explorer:
    forecasts = files.read_text(files.example_path("forecasts.txt"))
    return imitation([text.tokenize(line) for line in forecasts.splitlines()])
