"""One composition function, used at each node of a tree in turn."""

from collections.abc import Sequence

import numpy as np

from lecture_lib import datasets, structure
from lecture_lib._checks import as_texts, shortened
from lecture_lib.explore._typed_tree import (
    FOLD,
    MOST_DRAWN,
    Typed,
    check_tree_network,
    draw_branches,
    laid_out,
    typed_tree,
    unknown,
)
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture
from lecture_lib.plots.drawings import FLOW, Box, Drawing

_CELLS = 16
_MIDDLE = (FOLD + 960) / 2
_LAST_STEP = MOST_DRAWN - 1


def composition(model: structure.TreeNetwork, phrases: Sequence[str]) -> Explorer:
    """Step up a tree, and see each pair's vector and label made from its children's vectors.

    ``phrases`` are written with brackets. The first is shown, and a button goes through the rest.
    """
    check_tree_network(model)
    phrases = as_texts(phrases, "phrases")
    sizes = (len(structure.leaves(structure.read_brackets(phrase))) for phrase in phrases)
    roots = [min(max(words - 1, 1), _LAST_STEP) for words in sizes]  # each one's last step

    def another(now: controls.Values) -> controls.Values:
        here = phrases.index(now["phrase"]) if now["phrase"] in phrases else 0
        there = (here + 1) % len(phrases)
        return {"phrase": phrases[there], "step": roots[there]}

    def draw(figure: Picture) -> Update:
        drawing, figure.folds = Drawing(figure, animated=True), [FOLD / 960]

        def update(phrase: str, step: int) -> Readout:
            drawing.clear()
            drawing.title("One function, used again at every node")
            if not isinstance(typed := typed_tree(model, phrase), Typed):
                return Readout(typed, unused=["step"])
            if not 2 <= len(typed.words) <= MOST_DRAWN:
                return Readout(f"Type from 2 to {MOST_DRAWN} words.", unused=["step"])
            pairs = [n for n, below in enumerate(typed.children) if below]
            now = pairs[min(step, len(pairs)) - 1]
            labels = [model.classes_[best] for best in typed.P.argmax(axis=1)]
            boxes = _draw_tree(drawing, typed, labels, now)
            _draw_step(drawing, model, typed, now)
            hand = Spots(
                "node",
                "Click a node to see it made",
                drawing.axes,
                [boxes[n].centre for n in pairs],
                [{"step": n + 1} for n in range(len(pairs))],
            )
            left, right = (shortened(_words(typed, n), 60) for n in typed.children[now])
            new = unknown(model, typed.words)
            said = readouts.heading(
                f"Step {pairs.index(now) + 1} of {len(pairs)}.",
                f"“{left}” and “{right}” make {labels[now]}, with P = {typed.P[now].max():.2f}.",
                f"It reads {new} as an unknown word." if new else "",
            )
            return Readout(said, handles=[hand])

        return update

    return Explorer(
        draw,
        controls={
            "phrase": controls.textbox("phrase", phrases[0], examples=phrases[1:]),
            "step": controls.player("step", _LAST_STEP, value=roots[0], first=1, interval=1100),
        },
        presets={
            "First step": controls.only(step=1),
            "Next step": lambda now: {"step": min(now["step"] + 1, _LAST_STEP)},
            **({"Another phrase": another} if len(phrases) > 1 else {}),
        },
        alt="A tree with a label at each node, beside the network that makes one node's vector",
        height=4.0,
        lines=1.5,
    )


def _words(typed: Typed, n: int) -> str:
    return " ".join(structure.leaves(typed.nodes[n]))


def _draw_tree(drawing: Drawing, typed: Typed, labels: list[str], now: int) -> list[Box]:
    """Each node's label, as far as ``now``, and the words under theirs."""
    places, room = laid_out(typed, top=54, bottom=340)
    size, boxes = 11 if room > 75 else 9, []
    for n, (node, at) in enumerate(zip(typed.nodes, places, strict=True)):
        waits = n > now and not isinstance(node, str)
        label = "?" if waits else labels[n]
        boxes.append(drawing.chip(at, label, lit=n == now, faint=waits, room=room, size=size))
        if isinstance(node, str):
            drawing.text((at[0], 374), node, size=size + 1, bold=True, room=room - 2)
    for child in typed.children[now]:
        drawing.band(Box.around(boxes[child], margin=4))
    draw_branches(drawing, typed, boxes, now)
    return boxes


def _draw_step(drawing: Drawing, model: structure.TreeNetwork, typed: Typed, now: int) -> None:
    """From the bottom: two vectors, W and tanh, the new vector, U and softmax, and the labels."""
    W = drawing.matrix((_MIDDLE, 276), "W", model.network.W.shape)
    for side, name, child in zip((-1, 1), ("left", "right"), typed.children[now], strict=True):
        h = drawing.strip((_MIDDLE + 88 * side, 340), typed.h[child, :_CELLS], length=160)
        drawing.text((h.x + 48 * side, h.top - 12), f"h {name}")
        drawing.text((h.x, 364), _words(typed, child), bold=True, room=168)
        drawing.arrow(h.north, (W.x + 14 * side, W.bottom))
    squash = drawing.operation((_MIDDLE, 224), "tanh")
    made = drawing.strip((_MIDDLE, 184), typed.h[now, :_CELLS], length=160)
    drawing.band(Box.around(made, margin=5))
    drawing.text((made.left - 18, made.y), "h")
    U = drawing.matrix((_MIDDLE, 132), "U", model.network.U.shape)
    share = drawing.operation((_MIDDLE + 112, 132), "softmax")
    for start, end in [(W, squash), (squash, made), (made, U)]:
        drawing.arrow(start.north, end.south)
    drawing.arrow(U.east, share.west)
    drawing.arrow(share.north, (share.x, 92))
    best = np.argsort(-typed.P[now], kind="stable")[:3]
    drawing.bars(Box(_MIDDLE, 54, 330, 72), {model.classes_[k]: typed.P[now, k] for k in best})
    if model.size > _CELLS:
        note = f"A strip shows the first {_CELLS} of {model.size} numbers."
        drawing.text((_MIDDLE, 388), note, size=9.5, colour=FLOW)


def example() -> Explorer:
    phrases = ["not (not (very good))", "(not bad) but slow", "not (fun and silly)", "very dull"]
    return composition(datasets.pretrained_tree_network("tree_negation"), phrases)


def example_categories() -> Explorer:
    phrases = [
        "(the firm) (sold ((its stake) (in (the bank))))",
        "(the plan) failed",
        "they (plan (to (buy it)))",
        "(the firm) (sold its) (stake in) (the bank)",
    ]
    return composition(datasets.pretrained_tree_network("tree_categories"), phrases)
