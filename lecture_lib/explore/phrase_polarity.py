"""A tree network's verdict at every node of a phrase, beside that of a bag of words."""

from functools import lru_cache

from lecture_lib import classify, datasets, structure, text
from lecture_lib._checks import brief
from lecture_lib.explore._typed_tree import (
    FOLD,
    MOST_DRAWN,
    Typed,
    check_tree_network,
    draw_branches,
    laid_out,
    typed_tree,
)
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import FLOW, Box, Drawing, shade
from lecture_lib.structure.binary_trees import Tree

_SIDES = ("positive", "negative")
_START = "not (good and dull)"
_PRESETS = {
    "Move the brackets": "(not good) and dull",
    "Three times not": "not not not good",
    "Nested": "not ((not bad) and not (fun but slow))",
    "Outside the rules": "good not",
}


def phrase_polarity(model: structure.TreeNetwork, bag: classify.TextClassifier) -> Explorer:
    """Edit a phrase, or click a part to negate it, and see the prediction at every node.

    Both models have learnt the labels ``"positive"`` and ``"negative"``, as in
    ``datasets.generated_negation()``.
    """
    check_tree_network(model)
    for name, given in {"model": model, "bag": bag}.items():
        if not set(_SIDES) <= set(getattr(given, "classes_", ())):
            raise ValueError(f"{name} must be trained on the labels {_SIDES}: got {brief(given)}.")
    sides = [model.classes_.index(side) for side in _SIDES]

    @lru_cache(maxsize=64)
    def counted(phrase: str) -> dict[str, float]:
        P = dict(zip(bag.classes_, bag.predict_proba([phrase])[0], strict=True))
        return {side: P[side] for side in _SIDES}

    def draw(figure: Picture) -> Update:
        drawing, figure.folds = Drawing(figure, animated=True), [FOLD / 960]

        def update(phrase: str) -> Readout:
            drawing.clear()
            drawing.title("Every node has a verdict of its own")
            if not isinstance(typed := typed_tree(model, phrase), Typed):
                return Readout(typed)
            whole = dict(zip(model.classes_, typed.P[-1], strict=True))
            counts = counted(structure.write_brackets(typed.nodes[-1]))
            _draw_verdict(drawing, 130, "The tree network, at the root", whole, palette.MODEL)
            _draw_verdict(drawing, 262, "The bag of words", counts, palette.RIVAL)
            said = readouts.heading(
                f"The tree network says {max(whole, key=whole.__getitem__)}.",
                f"The bag of words says {max(counts, key=counts.__getitem__)}.",
            )
            if len(typed.words) > MOST_DRAWN:
                drawing.text((FOLD / 2, 190), f"Up to {MOST_DRAWN} words are drawn.", colour=FLOW)
                return Readout(said)
            boxes = _draw_tree(drawing, typed, sides)
            edits = _negations(typed)
            hand = Spots(
                "node",
                "Click a node to add or remove “not”",
                drawing.axes,
                [boxes[n].centre for n in edits],
                [{"phrase": edited} for edited in edits.values()],
                size=[boxes[n].size for n in edits],
            )
            return Readout(said, handles=[hand] if edits else [])

        return update

    return Explorer(
        draw,
        controls={"phrase": controls.textbox("phrase", _START, examples=[*_PRESETS.values()])},
        presets={label: {"phrase": phrase} for label, phrase in _PRESETS.items()},
        alt="A phrase as a tree, with the probability that each node is positive",
        height=3.7,
        lines=1.5,
    )


def _draw_verdict(drawing: Drawing, y: float, name: str, P: dict[str, float], colour: str) -> None:
    chart = Box(770, y, 320, 26 * len(P))
    drawing.text((chart.left, chart.top - 16), name, bold=True, align="left")
    drawing.bars(chart, dict(sorted(P.items(), reverse=True)), colour=colour)


def _draw_tree(drawing: Drawing, typed: Typed, sides: list[int]) -> list[Box]:
    places, room = laid_out(typed, top=72, bottom=346)
    size, boxes = 12 if room > 75 else 9, []
    for node, at, (up, down) in zip(typed.nodes, places, typed.P[:, sides], strict=True):
        shown = node if isinstance(node, str) else f"{up:.2f}"
        boxes.append(drawing.chip(at, shown, fill=shade(0.55 * (up - down)), room=room, size=size))
    draw_branches(drawing, typed, boxes, len(boxes))
    key = "A number is P(positive). Blue is positive, and orange negative."
    drawing.text((8, 38), key, size=10.5, colour=FLOW, align="left")
    return boxes


def _negations(typed: Typed) -> dict[int, str]:
    """For each node that can be negated, the whole phrase once that is done, or undone."""

    def rebuilt(n: int, changed: int, new: Tree) -> Tree:
        if n == changed or not (below := typed.children[n]):
            return new if n == changed else typed.nodes[n]
        return rebuilt(below[0], changed, new), rebuilt(below[1], changed, new)

    edits = {}
    for n, node in enumerate(typed.nodes):
        first = node if isinstance(node, str) else node[0]
        if first not in ("and", "but") and node not in ("not", "very"):
            new = node[1] if first == "not" else ("not", node)
            edits[n] = structure.write_brackets(rebuilt(len(typed.nodes) - 1, n, new))
    return edits | {
        below[0]: edits[n]
        for n, below in enumerate(typed.children)
        if below and typed.nodes[below[0]] == "not"
    }


def example() -> Explorer:
    phrases = datasets.generated_negation().train
    bag = classify.TextClassifier(text.BagOfWords(), classify.LogisticRegression())
    model = datasets.pretrained_tree_network("tree_negation")
    return phrase_polarity(model, bag.fit(phrases.text, phrases.label))
