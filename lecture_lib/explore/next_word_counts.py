"""What followed a context in training, at each order of n-gram."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib.explore._typed_text import (
    every_order,
    extended,
    order_name,
    typed_tokens,
    unknown_words,
)
from lecture_lib.explore.engine import Explorer, Readout, controls, readouts
from lecture_lib.explore.engine.handles import Words
from lecture_lib.plots import palette

_LISTED = 8
_PHRASES = {
    "A set phrase": "I pray",
    "No choice left": "My kingdom for",
    "Never seen": "I love my horse and",
}


def next_word_counts(
    model: lm.NGramModel, *, context: str = "What is the", phrases: Mapping[str, str] = _PHRASES
) -> Explorer:
    """Type the start of a sentence, and see what followed it in training, at each order.

    ``phrases`` are buttons: each label, and the context that it types.
    """
    models = every_order(model)

    def update(context: str) -> Readout:
        tokens, clicks = typed_tokens(model, context), Words("word", "Click a word to add it")

        def clickable(word: str) -> str:
            if word in (lm.END, lm.UNKNOWN):
                return word
            return clicks.mark(word, context=extended(model, context, word))

        lists = readouts.columns(*(_followers(each, tokens, clickable) for each in models.values()))
        return Readout(lists + readouts.paragraph(unknown_words(model, tokens)), handles=[clicks])

    return Explorer.without_picture(
        update,
        controls={"context": controls.textbox("so far", context, examples=[*phrases.values()])},
        presets={
            "A sentence's start": {"context": ""},
            **{label: {"context": phrase} for label, phrase in phrases.items()},
        },
        alt="The commonest next words after a typed context, for each order of n-gram",
        lines=_LISTED + 4,
    )


def _followers(model: lm.NGramModel, tokens: list[str], shown: Callable[[str], str]) -> Markup:
    counts = model.next_counts(tokens)
    used = [lm.START, *tokens][max(0, len(tokens) + 2 - model.order) :]
    after = "after " + (readouts.tinted(" ".join(used), palette.MARK) if used else "anything")
    heading = readouts.bold(order_name(model.order)), after
    if counts.empty:
        return readouts.listing([*heading, "never seen: 0 / 0"])
    total = int(counts.sum())
    shares = {shown(str(word)): count / total for word, count in counts.head(_LISTED).items()}
    seen = f"{total:,} seen,", f"{len(counts):,} different"  # too wide for one line on a slide
    return readouts.listing([*heading, *seen]) + readouts.bars(shares, digits=2)


def example() -> Explorer:
    return next_word_counts(lm.NGramModel(4).fit(datasets.shakespeare().train))
