"""The entailment explorer: edit a premise and a hypothesis, and see what a model makes of them."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from lecture_lib import classify, datasets, text
from lecture_lib.explore._score_flow import ScoreFlow, chances_of, height_for
from lecture_lib.explore._struck_words import HINT, Struck, kept, strikable
from lecture_lib.explore.engine import (
    Explorer,
    Readout,
    Update,
    Values,
    controls,
    handles,
    readouts,
)
from lecture_lib.plots import Picture
from lecture_lib.plots._arguments import check_named

_FIRST = ("The shy poodle is silent by the gate.", "The dog is silent.")
_EXAMPLES = {
    "Less detail": ("The shy poodle is asleep by the gate.", "The dog is asleep."),
    "Opposites": ("The shy poodle is asleep by the gate.", "The dog is awake."),
    "New opposites": ("The small door is open.", "The door is shut."),
    "Who chased whom?": ("The small dog chased the cat.", "The cat chased the dog."),
    "Both negated": ("The dog is not asleep in the garden.", "The dog is not asleep."),
}
_PREMISES = ("The dog is asleep.", "The dog is not asleep.", "The cat is asleep by the gate.")
_HYPOTHESES = ("The poodle is asleep.", "The dog is asleep in Paris.", "Nobody is asleep.")


def entailment(
    model: classify.JointModel,
    labels: Iterable[str],
    *,
    examples: Mapping[str, tuple[str, str]] = _EXAMPLES,
) -> Explorer:
    """Edit a pair, for a model trained on ``Conjoined(text.pair_features(…), labels)``.

    ``examples`` maps a button's label to a premise and a hypothesis.
    """
    check_named(examples, "examples", "label: (premise, hypothesis)")
    names = classify.Conjoined([], labels).labels

    def draw(figure: Picture) -> Update:
        picture = ScoreFlow(figure, labels=3)

        def update(
            premise: str, hypothesis: str, cut_premise: Struck, cut_hypothesis: Struck
        ) -> Readout:
            p, h = kept(premise, cut_premise), kept(hypothesis, cut_hypothesis)
            words, known = handles.Words("word", HINT), _stems(p)
            first = strikable(premise, cut_premise, words, "cut_premise", lambda _: False)
            second = strikable(
                hypothesis,
                cut_hypothesis,
                words,
                "cut_hypothesis",
                lambda w: bool(_stems(w) - known),
            )
            if not (p and h):
                picture.blank()
                advice = readouts.paragraph("Both the premise and the hypothesis need a word.")
                return Readout(readouts.paragraph(first, second) + advice, handles=[words])
            table = _contributions(model, names, p, h)
            unseen = table.index.str.contains("→") & ~table.any(axis=1)
            verdict = chances_of(table).index[0]
            picture.flow(table[~unseen], f"The model says: {verdict}", sources="features that fire")
            picture.sheet(table[~unseen])
            note = f"Swaps with no weight: {', '.join(table.index[unseen])}" if unseen.any() else ""
            pair = readouts.paragraph(first, readouts.bold(f"⟨{verdict}⟩"), second)
            return Readout(pair + readouts.paragraph(note), handles=[words])

        return update

    presets = {label: {"premise": p, "hypothesis": h} for label, (p, h) in examples.items()}
    premise, hypothesis = _FIRST if examples is _EXAMPLES else next(iter(examples.values()))
    return Explorer(
        draw,
        controls={
            "premise": controls.textbox("premise", premise, examples=_PREMISES),
            "hypothesis": controls.textbox("hypothesis", hypothesis, examples=_HYPOTHESES),
            "cut_premise": controls.held("struck from the premise", ()),
            "cut_hypothesis": controls.held("struck from the hypothesis", ()),
        },
        presets={**presets, "Swap the two": _swapped},
        alt="The features of a premise and a hypothesis, flowing into each label's score",
        height=height_for(7),
        lines=2.8,
    )


def _contributions(
    model: classify.JointModel, labels: Sequence[str], premise: str, hypothesis: str
) -> pd.DataFrame:
    found = text.pair_features(premise, hypothesis, swaps=True)
    features = {name: value for name, value in found.items() if value}
    rows = model.explain(classify.Conjoined(features, labels))
    names = [k if v == 1 else f"{k} × {round(v, 2):g}" for k, v in features.items()]
    sheet = rows["contribution"].to_numpy().reshape(len(labels), -1).T
    return pd.DataFrame(sheet, index=names, columns=list(labels))


def _swapped(now: Values) -> Values:
    sides = [("premise", "hypothesis"), ("cut_premise", "cut_hypothesis")]
    return {a: now[b] for pair in sides for a, b in (pair, pair[::-1])}


def _stems(words: str) -> set[str]:
    return text.content_stems(text.tokenize(words))


def example() -> Explorer:
    train, labels = datasets.generated_entailment().train, ["entails", "neutral", "contradicts"]
    pairs = zip(train.premise, train.hypothesis, strict=True)
    examples = [classify.Conjoined(text.pair_features(p, h, swaps=True), labels) for p, h in pairs]
    return entailment(classify.JointModel().fit(examples, train.label), labels)
