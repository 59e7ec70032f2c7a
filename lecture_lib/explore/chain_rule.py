"""The chain rule, with an n-gram model's window sliding along a sentence."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, lm
from lecture_lib._checks import Floats
from lecture_lib.explore._typed_text import every_order, typed_tokens, unknown_words
from lecture_lib.explore.engine import Explorer, Readout, Update, Values, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing, shade, width_of
from lecture_lib.plots.drawings.outlines import circle
from lecture_lib.plots.drawings.sheet import Style

_SENTENCES = ("To be, or not to be.", "My kingdom for a horse!", "I love my horse and my hat.")
_HALF, _MARGIN, _WIDEST, _NARROWEST = 480, 6, 130, 66
_WORDS, _FACTORS = 88, 158  # how far down the two rows are
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def chain_rule(
    model: lm.NGramModel, *, sentence: str = "I pray you, tell me what is the matter."
) -> Explorer:
    """Slide the window along a sentence, and see each factor of its probability."""
    models = every_order(model)

    @lru_cache(maxsize=64)
    def read(sentence: str, order: int) -> tuple[list[str], Floats]:
        words = typed_tokens(model, sentence)
        return [lm.START, *words, lm.END], models[order].token_log_probs([words])

    def draw(figure: Picture) -> Update:
        drawing = Drawing(figure, animated=True)
        figure.folds = [0.5]

        def update(sentence: str, order: int, place: int) -> Readout:
            tokens, log_probs = read(sentence, order)
            place = min(place, len(log_probs))
            window = range(max(place - order + 1, 0), place)
            slots = _slots(tokens, place)
            drawing.clear()
            drawing.title("One prediction after another")
            _draw_sentence(drawing, tokens, slots, window, place, np.exp(log_probs))
            targets = {i: slot for i, slot in slots.items() if i > 0}
            points = [slot.centre for slot in targets.values()]
            sets = [{"place": i} for i in targets]
            slide = Spots(
                "window", "Drag the dot along the sentence", drawing.axes, points, sets, on="drag"
            )
            hidden = f"{len(slots)} of {len(tokens)} tokens fit." * (len(slots) < len(tokens))
            notes = readouts.paragraph(unknown_words(model, tokens[1:-1]), hidden)
            said = _factor(models[order], tokens, window, place, log_probs)
            return Readout(said + notes, handles=[slide])

        return update

    def moved(now: Values, by: float) -> Values:
        last = len(typed_tokens(model, now["sentence"])) + 1
        return {"place": int(np.clip(min(now["place"], last) + by, 1, last))}

    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", sentence, examples=_SENTENCES),
            "order": controls.slider("order n", min(3, model.order), 1, model.order),
            "place": controls.held("token", 3),
        },
        presets={
            "Back": lambda now: moved(now, -1),
            "Next": lambda now: moved(now, 1),
            "To the end": lambda now: moved(now, np.inf),
        },
        alt="A sentence with a window over the tokens that the model looks at, and under each "
        "token the probability that it was given",
        height=1.9,
        lines=2,
    )


def _slots(tokens: Sequence[str], place: int) -> dict[int, Box]:
    """Room for as many tokens as fit, ``place`` among them, with none across the middle."""
    widths = [float(np.clip(width_of(token) + 24, _NARROWEST, _WIDEST)) for token in tokens]
    room, slots = _HALF - _MARGIN, dict[int, Box]()
    for first in range(max(place - 2 * room // _NARROWEST, 0), place + 1):
        slots, start = {}, first
        for left in (_MARGIN, _HALF):
            ends = np.cumsum(widths[start:])
            ends = ends[ends <= room]
            stretch = room / ends[-1] if start + len(ends) < len(tokens) else 1
            for i, end in enumerate(ends, start):
                width = stretch * widths[i]
                slots[i] = Box(left + stretch * end - width / 2, _WORDS, width, 44)
            start += len(ends)
        if place in slots:
            break
    return slots


def _draw_sentence(
    drawing: Drawing,
    tokens: Sequence[str],
    slots: dict[int, Box],
    window: range,
    place: int,
    probs: Floats,
) -> None:
    for i, slot in slots.items():
        word = tokens[i].replace(" ", "␣")
        drawing.chip(slot.centre, word, lit=i == place, faint=i > place, room=slot.width - 6)
        name = f"w{i}".translate(_SUBSCRIPTS)
        drawing.text((slot.x, _WORDS + 34), name, colour=FAINT if i > place else FLOW)
        if i == 0:
            drawing.text((slot.x, _FACTORS), "P =", size=12, bold=True)
        elif i <= place:
            p = float(probs[i - 1])
            colour = palette.MODEL if p else palette.NEGATIVE
            cell = drawing.cells(Box(slot.x, _FACTORS, 46, 28), [0.6 * (p or 1)], colour=colour)
            drawing.text(cell.centre, _short(p), size=10, bold=i == place)
            if i > 1 and i - 1 in slots:  # nudged, if it would lie on the fold
                gap = (slots[i - 1].x + slot.x) / 2
                drawing.text((gap + 5 * (abs(gap - _HALF) < 5), _FACTORS), "×", size=8)
        else:
            drawing.cells(Box(slot.x, _FACTORS, 46, 28), [np.nan])
    target, top = slots[place], _WORDS - 46
    start = target.x, top - 1
    if seen := [slots[i] for i in window if i in slots]:
        frame = drawing.band(Box.around(*seen), colour=shade(0.5, palette.MODEL))
        drawing.outline(frame, dashed=True)
        drawing.line(frame.north, start := (frame.x, top), colour=palette.HANDLE)
    drawing.arrow(start, (target.x, top), (target.x, _WORDS - 14), colour=palette.HANDLE)
    drawing.shape(circle(Box(target.x, top, 13, 13)), Style(9, palette.HANDLE))


def _short(p: float) -> str:
    if p == 0 or p >= 0.01:
        return f"{p:.2f}" if p else "0"
    return f"{p:.3f}" if p >= 0.001 else f"{p:.0e}".replace("e-0", "e-")


def _factor(
    model: lm.NGramModel, tokens: list[str], window: range, place: int, log_probs: Floats
) -> Markup:
    word, context = tokens[place], " ".join(tokens[i] for i in window)
    counts = model.next_counts(tokens[1:place])
    times = counts.get(word if word in model.vocabulary_ else lm.UNKNOWN, 0)
    if counts.empty:
        evidence = f"Training never had “{context}”, so a shorter context stands in."
    elif context:
        evidence = f"In training, it followed “{context}” in {times:,} of {counts.sum():,} cases."
    else:
        evidence = f"In training, it was {times:,} of all {counts.sum():,} tokens."
    given = f"P({word} | {context})" if context else f"P({word})"
    what = "The whole sentence" if place == len(log_probs) else "The product so far"
    return readouts.heading(f"{given} = {_power(log_probs[place - 1])}.", evidence) + (
        readouts.paragraph(f"{what}:", readouts.bold(_power(log_probs[:place].sum())))
    )


def _power(log_p: float) -> str:
    """From the logarithm, since a long sentence's probability is too small for a float."""
    if log_p > np.log(1e-4) or np.isinf(log_p):
        return f"{np.exp(log_p):.3g}"
    power, rest = divmod(log_p / np.log(10), 1)
    raised = f"{power:.0f}".translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{10**rest:.1f} × 10{raised}"


def example() -> Explorer:
    return chain_rule(lm.NGramModel(4).fit(datasets.shakespeare().train))
