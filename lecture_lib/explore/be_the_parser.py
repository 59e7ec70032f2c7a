"""Build a sentence's tree by hand, with a stack and three moves."""

from collections.abc import Callable
from functools import lru_cache, reduce

from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.controls import Values
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FAINT, Box, Drawing, arcs
from lecture_lib.structure.arc_standard import MOVES, ParserState

_TREES = {
    "Owls hunt small mice": (2, 0, 4, 2),
    "She ate rice with chopsticks": (2, 0, 2, 2, 4),
    "She ate rice with beans": (2, 0, 2, 3, 4),
    "The old man the boats": (2, 3, 0, 5, 3),
}
_SLOT_OF = {"shift": "b1", "left": "s2", "right": "s1"}  # the word that each move takes away


def be_the_parser() -> Explorer:
    """Make each move yourself, and see how many of the true arcs are still within reach."""

    def draw(figure: Picture) -> Update:
        drawing, figure.folds = Drawing(figure, animated=True), list(arcs.FOLDS)

        def update(sentence: str, show_tree: bool, played: tuple[str, ...]) -> Readout:
            drawing.clear()
            words, truth, moves = sentence.split(), _TREES[sentence], _moves(sentence, played)
            state, true_arcs = _state(sentence, moves), arcs.arcs_of(truth)
            drawing.title("Build the tree, one move at a time")
            styles = dict.fromkeys(true_arcs, arcs.WANTED if show_tree else None)
            made = arcs.arcs_of(state.heads)
            styles |= {arc: arcs.MADE if arc in true_arcs else arcs.WRONG for arc in made}
            arcs.draw_arcs(drawing, arcs.draw_words(drawing, words, 170), styles, top=36)
            chips = arcs.draw_stack_and_buffer(drawing, words, state, 262)
            spots = []
            for move, row in zip(
                MOVES, Box(725, 260, 420, 111).split(3, vertical=True), strict=True
            ):
                button, allowed = Box(*row.centre, row.width, 30), move in state.allowed()
                ink = palette.HANDLE if allowed else FAINT
                does = arcs.in_words(words, state, move) if allowed else "not allowed"
                drawing.outline(button, colour=ink)
                drawing.text((row.left + 14, row.y), move, bold=True, colour=ink, align="left")
                drawing.text((row.left + 90, row.y), does, colour=ink, align="left")
                if allowed:
                    sets = {"played": (sentence, *moves, move)}
                    spots += [(button, sets), (chips[_SLOT_OF[move]], sets)]
            hand = Spots(
                "move",
                "Click a move, or the word that it takes away",
                drawing.axes,
                [box.centre for box, _ in spots],
                [sets for _, sets in spots],
                size=[box.size for box, _ in spots],
            )
            return Readout(_verdict(sentence, moves), handles=[hand] if spots else [])

        return update

    return Explorer(
        draw,
        controls={
            "sentence": controls.choice("sentence", list(_TREES)),
            "show_tree": controls.checkbox("show the true tree", True),
            "played": controls.held("the sentence, and the moves made on it", ()),
        },
        presets={
            "Shift": _playing(lambda *_: "shift"),
            "Left": _playing(lambda *_: "left"),
            "Right": _playing(lambda *_: "right"),
            "Best move": _playing(_best_move),
            "Undo": _undone,
            "Too eager": controls.only(
                sentence="She ate rice with beans",
                played=("She ate rice with beans", "shift", "shift", "left", "shift", "right"),
            ),
        },
        alt="A sentence, a parser's stack and buffer, and the arcs that your moves have made",
        height=3.25,
        lines=2.5,
    )


def _moves(sentence: str, played: tuple[str, ...]) -> tuple[str, ...]:
    """Moves that were made on another sentence do not count."""
    return tuple(played[1:]) if played and played[0] == sentence else ()


def _state(sentence: str, moves: tuple[str, ...]) -> ParserState:
    return reduce(ParserState.after, moves, ParserState.start(len(_TREES[sentence])))


@lru_cache(maxsize=2**14)
def _within_reach(state: ParserState, truth: tuple[int, ...]) -> int:
    """The most words that can end with the right head, found by trying every way on."""
    right = sum(head == true for head, true in zip(state.heads, truth, strict=True))
    return max((_within_reach(state.after(m), truth) for m in state.allowed()), default=right)


def _best_move(state: ParserState, truth: tuple[int, ...]) -> str:
    """Of moves that are equally good it takes an arc, as the oracle does."""
    moves = state.allowed()[::-1]
    return max(moves, key=lambda move: _within_reach(state.after(move), truth), default="")


def _playing(choose: Callable[[ParserState, tuple[int, ...]], str]) -> Callable[[Values], Values]:
    def press(now: Values) -> Values:
        sentence, moves = now["sentence"], _moves(now["sentence"], now["played"])
        state = _state(sentence, moves)
        move = choose(state, _TREES[sentence])
        return {"played": (sentence, *moves, move)} if move in state.allowed() else {}

    return press


def _undone(now: Values) -> Values:
    moves = _moves(now["sentence"], now["played"])[:-1]
    return {"played": (now["sentence"], *moves) if moves else ()}


def _verdict(sentence: str, moves: tuple[str, ...]) -> str:
    truth, state = _TREES[sentence], _state(sentence, moves)
    reach = [_within_reach(_state(sentence, moves[:n]), truth) for n in range(len(moves) + 1)]
    score = f"{reach[-1]} of {len(truth)} heads"
    head = f"{score} can still be right." if state.allowed() else f"Finished, with {score} right."
    costly = [
        f"Move {n} ({move}) cost {reach[n - 1] - reach[n]}."
        for n, move in enumerate(moves, 1)
        if reach[n] < reach[n - 1]
    ]
    so_far = f"{len(moves)} of {2 * len(truth)} moves made" + (": " if moves else ".")
    return readouts.heading(head, *costly) + readouts.paragraph(so_far + ", ".join(moves))
