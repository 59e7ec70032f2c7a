"""The entailment explorer: edit a premise and a hypothesis, and see what a model makes of them."""

from collections.abc import Iterable, Mapping

import pandas as pd
from markupsafe import Markup

from lecture_lib import classify, datasets, text
from lecture_lib.explore._score_sheet import score_sheet
from lecture_lib.explore.engine import Explorer, Values, controls, readouts
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named

_EXAMPLES = {
    "Less detail": ("The shy poodle is asleep by the gate.", "The dog is asleep."),
    "Opposites": ("The shy poodle is asleep by the gate.", "The dog is awake."),
    "New opposites": ("The small door is open.", "The door is shut."),
    "Who chased whom?": ("The small dog chased the cat.", "The cat chased the dog."),
    "Both negated": ("The dog is not asleep in the garden.", "The dog is not asleep."),
}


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
    labels = classify.Conjoined([], labels).labels

    def update(premise: str, hypothesis: str) -> str:
        if not (premise.strip() and hypothesis.strip()):
            return "Type both a premise and a hypothesis."
        found = text.pair_features(premise, hypothesis, swaps=True)
        features = {name: value for name, value in found.items() if value}
        rows = model.explain(classify.Conjoined(features, labels))
        names = [k if k == "bias" or "→" in k else f"{k} = {v:.2g}" for k, v in features.items()]
        sheet = rows["contribution"].to_numpy().reshape(len(labels), -1).T
        table = pd.DataFrame(sheet, index=names, columns=list(labels))
        unseen = table.index.str.contains("→") & ~table.any(axis=1)
        verdict = readouts.bold(table.sum().idxmax())
        heading = readouts.paragraph(_marked(hypothesis, premise), "⇒ the model says", verdict)
        note = f"Swaps with no weight: {', '.join(table.index[unseen])}" if unseen.any() else ""
        return heading + score_sheet(table[~unseen]) + readouts.paragraph(note)

    presets = {label: {"premise": p, "hypothesis": h} for label, (p, h) in examples.items()}
    premise, hypothesis = next(iter(examples.values()))
    return Explorer.without_picture(
        update,
        controls={
            "premise": controls.textbox("premise", premise),
            "hypothesis": controls.textbox("hypothesis", hypothesis),
        },
        presets={**presets, "Swap the two": _swapped},
        alt="What each feature of a premise and a hypothesis adds to each label's score",
        lines=16,
    )


def _swapped(now: Values) -> Values:
    return {"premise": now["hypothesis"], "hypothesis": now["premise"]}


def _marked(hypothesis: str, premise: str) -> Markup:
    """The hypothesis, with the words that the premise lacks highlighted."""
    known = text.content_stems(text.tokenize(premise))
    return Markup(" ").join(
        readouts.tinted(token, palette.MARK, bool(text.content_stems([token]) - known))
        for token in text.tokenize(hypothesis, lower=False)
    )


def example() -> Explorer:
    train, labels = datasets.generated_entailment().train, ["entails", "neutral", "contradicts"]
    pairs = zip(train.premise, train.hypothesis, strict=True)
    examples = [classify.Conjoined(text.pair_features(p, h, swaps=True), labels) for p, h in pairs]
    return entailment(classify.JointModel().fit(examples, train.label), labels)
