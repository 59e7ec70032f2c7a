"""A trained parser at work on a typed sentence, move by move."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from lecture_lib import classify, datasets, text
from lecture_lib._checks import shortened
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.controls import Values
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing, arcs, outlines, shade
from lecture_lib.plots.drawings.sheet import Style
from lecture_lib.structure.arc_standard import MOVES
from lecture_lib.structure.greedy_parser import Decision, GreedyParser

_START = "The company sold its shares in the bank to investors."
_BEANS, _GARDEN_PATH = "She ate rice with beans.", "The old man the boats."
_EXAMPLES = (_BEANS, "She ate rice with chopsticks.", _GARDEN_PATH, "The glorp snarfed a blicket.")
_LAST, _RAIL = 2 * arcs.MOST_WORDS, 392


def growing_arcs(parser: GreedyParser, tagger: classify.Tagger) -> Explorer:
    """Type a sentence. ``tagger`` gives each word a tag, and ``parser`` builds the tree."""

    @lru_cache(maxsize=32)
    def parsed(sentence: str) -> tuple[list[str], list[str], list[Decision]]:
        words = text.treebank_tokens(sentence)[: arcs.MOST_WORDS]
        tags = tagger.predict([words])[0]
        return words, tags, parser.explain(words, tags) if words else []

    def draw(figure: Picture) -> Update:
        drawing, figure.folds = Drawing(figure, animated=True), list(arcs.FOLDS)

        def update(sentence: str, step: int) -> Readout:
            drawing.clear()
            drawing.title("The parser's tree, one move at a time")
            words, tags, decisions = parsed(sentence)
            if not words:
                return Readout(readouts.paragraph("Type a sentence."))
            step = min(step, len(decisions))
            state, P, move = decisions[step - 1]
            every = [d.state.arc(d.move) for d in decisions if d.move != "shift"]
            styles: dict[arcs.Arc, Style | None] = dict.fromkeys(every)
            styles |= dict.fromkeys(arcs.arcs_of(state.heads), arcs.MADE)
            chips = arcs.draw_words(drawing, words, 166, tags=tags)
            if move == "shift":
                drawing.band(Box.around(chips[state.buffer[0]], margin=4), strength=0.9)
            else:
                styles[state.arc(move)] = arcs.NEW
            arcs.draw_arcs(drawing, chips, styles, top=32)
            arcs.draw_stack_and_buffer(drawing, words, state, 258)
            drawing.text((504, 221), "the next move", bold=True, align="left")
            chances = dict(zip(MOVES, P, strict=True))
            rows = drawing.bars(Box(622, 272, 236, 78), chances, names=52, lit=move)
            for one, row in zip(MOVES, rows, strict=True):
                allowed = one in state.allowed()
                does = arcs.in_words(words, state, one) if allowed else "not allowed"
                ink = palette.HANDLE if allowed else FAINT
                drawing.text((750, row.y), does, colour=ink, align="left", room=206)
            places = _draw_moves(drawing, decisions, step)
            sets = [{"step": n + 1} for n in range(len(places))]
            hint = "Drag the dot along the moves"
            hand = Spots("move", hint, drawing.axes, places, sets, on="drag")
            said = readouts.heading(
                f"Move {step} of {len(decisions)}: {move}, {arcs.in_words(words, state, move)}.",
                f"Its probability is {P.max():.2f}."
                if len(state.allowed()) > 1
                else "No other is allowed.",
                *_notices(parser, sentence, words),
            )
            return Readout(said, handles=[hand])

        return update

    def moved(by: int) -> Callable[[Values], Values]:
        def press(now: Values) -> Values:
            last = max(len(parsed(now["sentence"])[2]), 1)
            return {"step": min(max(min(now["step"], last) + by, 1), last)}

        return press

    def least_sure(now: Values) -> Values:
        chances = [decision.probabilities.max() for decision in parsed(now["sentence"])[2]]
        return {"step": 1 + chances.index(min(chances)) if chances else 1}

    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", _START, examples=_EXAMPLES),
            "step": controls.player("move", _LAST, value=_LAST, first=1, interval=800),
        },
        presets={
            "First move": controls.only(step=1),
            "Next move": moved(1),
            "Back": moved(-1),
            "Least sure": least_sure,
            "With beans": controls.only(sentence=_BEANS, step=_LAST),
            "A garden path": controls.only(sentence=_GARDEN_PATH, step=_LAST),
        },
        alt="The arcs that a parser has made over a typed sentence, and its choice at each move",
        height=4.1,
        lines=1.5,
    )


def _draw_moves(
    drawing: Drawing, decisions: Sequence[Decision], step: int
) -> list[tuple[float, float]]:
    """A bar for each move's probability, over a rail with a knob. Returns the stops."""
    cells = Box(480, _RAIL, min(900, 44 * len(decisions)), 0).split(len(decisions))
    drawing.line(cells[0].centre, cells[-1].centre, colour=FAINT, width=2)
    drawing.text(
        (cells[0].x - 10, 326), "each move's probability", size=10, colour=FLOW, align="left"
    )
    for n, (cell, (_, P, move)) in enumerate(zip(cells, decisions, strict=True), 1):
        height = 28 * P.max()
        bar = outlines.rectangles([(cell.x, 365 - height / 2)], (20, height))
        drawing.shape(bar, Style(2, shade(1 if n <= step else 0.25, palette.MODEL)))
        drawing.text((cell.x, 375), move[0].upper(), size=10, bold=n == step)
    drawing.shape(
        outlines.circle(Box(cells[step - 1].x, _RAIL + 1, 16, 16)), Style(3, palette.HANDLE)
    )
    return [cell.centre for cell in cells]


def _notices(parser: GreedyParser, sentence: str, words: Sequence[str]) -> list[str]:
    notices = []
    if new := [w for w in dict.fromkeys(words) if text.clean(w, lower=True) not in parser.words_]:
        named = ", ".join(f"“{shortened(word, 20)}”" for word in new)
        notices.append(f"It knows only the tag of {named}.")
    if len(text.treebank_tokens(sentence)) > len(words):
        notices.append(f"Only the first {len(words)} tokens are parsed here.")
    return notices


def example() -> Explorer:
    train = datasets.dependency_treebank().train
    tagger = classify.Tagger().fit(train.tokens, train.tags)
    return growing_arcs(datasets.pretrained_parser(), tagger)
