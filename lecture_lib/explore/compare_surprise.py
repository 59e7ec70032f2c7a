"""Where each of two language models is surprised."""

from collections.abc import Mapping

from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib.explore._typed_text import shared_vocabulary, typed_tokens, unknown_words
from lecture_lib.explore._unrolling import likeliest
from lecture_lib.explore.engine import Explorer, Readout, controls, readouts
from lecture_lib.explore.engine.handles import Words
from lecture_lib.plots import palette

_START = "Why should the king send all his horses to the sea?"
_SENTENCES = {
    "The same, stated": "Then shall the king send all his horses to the sea.",
    "A long question": "Why should the king of France and all his lords send horses to the sea?",
    "She and her": "The queen came weeping from the field and took her leave.",
    "Nonsense": "Sea the to horses his all send king the should why?",
}
_COLOURS = (palette.MODEL, palette.RIVAL)
_MOST_TOKENS = 60
_LISTED = 4
_FULL_TINT_BITS = 12
_FULL_GAP_BITS = 4


def compare_surprise(models: Mapping[str, lm.LanguageModel]) -> Explorer:
    """Type a sentence, and see how much each word surprises two of the models."""
    shared_vocabulary(models)
    names = list(models)

    def update(sentence: str, a: str, b: str, place: int) -> Readout:
        words = typed_tokens(models[a], sentence)
        of_a, of_b = (lm.surprise(models[name], words[:_MOST_TOKENS]) for name in (a, b))
        tokens = of_a.token.where(of_a.known, lm.UNKNOWN)
        place = min(place, len(tokens) - 1) if place >= 0 else max(len(tokens) - 2, 0)
        hand = Words("word", "Click a word for what each model expected")
        marked = [
            hand.mark(readouts.tinted(token, palette.NEUTRAL, n == place), place=n)
            for n, token in enumerate(tokens)
        ]
        rows = zip(marked, of_a.bits, of_b.bits, strict=True)
        labels = Markup("<br>{}<br>{}<br>gap").format(*map(readouts.tinted, (a, b), _COLOURS))
        note = "Surprise in bits; each gap has the colour of the model that did better."
        if len(words) > _MOST_TOKENS:
            note += f" Only the first {_MOST_TOKENS} tokens are read."
        totals = {f"bits, {a}": f"{of_a.bits.sum():.1f}", f"bits, {b}": f"{of_b.bits.sum():.1f}"}
        strip = Markup().join([_stack(labels), *(_word_column(*row) for row in rows)])
        note += " " + unknown_words(models[a], words[:_MOST_TOKENS])
        asked = f"In place of “{tokens.iloc[place]}”,"
        charts = (
            readouts.paragraph(asked, readouts.bold(name), "expects")
            + _expected(models[name], words[:place], colour)
            for name, colour in zip((a, b), _COLOURS, strict=True)
        )
        text = strip + readouts.paragraph(note) + readouts.numbers(totals)
        return Readout(text + readouts.columns(*charts), handles=[hand])

    return Explorer.without_picture(
        update,
        controls={
            "sentence": controls.textbox("sentence", _START, examples=list(_SENTENCES.values())),
            "a": controls.choice("compare", names),
            "b": controls.choice("with", names, names[1]),
            "place": controls.held("word", -1),  # until one is clicked, the last
        },
        presets={label: controls.only(sentence=s, place=-1) for label, s in _SENTENCES.items()},
        alt="The surprise of each word of a typed sentence under two models",
        lines=12,
    )


def _expected(model: lm.LanguageModel, context: list[str], colour: str) -> Markup:
    P = model.next_distribution(context).to_numpy()
    top = {word: P[n] for word, n in likeliest(model, P, _LISTED).items()}
    return readouts.bars(top, colour=colour)


def _word_column(token: str, bits_a: float, bits_b: float) -> Markup:
    gap = 0.0 if bits_a == bits_b else abs(bits_a - bits_b)  # both may be infinite
    winner = _COLOURS[bits_b < bits_a]
    cells = [
        readouts.bold(token),
        *(readouts.tinted(f"{b:.1f}", palette.MARK, b / _FULL_TINT_BITS) for b in (bits_a, bits_b)),
        readouts.tinted(f"{gap:.1f}", winner, gap / _FULL_GAP_BITS),
    ]
    return _stack(Markup("<br>").join(cells))


def _stack(lines: Markup) -> Markup:
    style = "display:inline-block;text-align:center;margin:0 0.5em 0.6em 0;line-height:1.6"
    return Markup('<div style="{}">{}</div>').format(style, lines)


def example() -> Explorer:
    lstm, window = datasets.pretrained_lm("lstm"), datasets.pretrained_lm("feedforward")
    return compare_surprise({"LSTM": lstm, "feed-forward": window})
