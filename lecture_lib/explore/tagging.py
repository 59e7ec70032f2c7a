"""The tagging explorer: the features that fire at one position, and each tag's score."""

from collections.abc import Mapping

from markupsafe import Markup

from lecture_lib import classify, datasets, text
from lecture_lib.explore._score_sheet import score_sheet
from lecture_lib.explore.engine import Explorer, controls, readouts
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named

_MOST_TOKENS = 25
_EXAMPLES = {
    "blocks, the noun": ("The children stacked the blocks on the table.", 4),
    "blocks, the verb": ("The new law usually blocks the sale of land.", 4),
    "Invented words": ("The snorfish wugs blicked glumpily in Zandar.", 3),
    "A garden path": ("The old man the boats.", 2),
}
_VIEWS = ("all features", "all but the word", "only the word")


def tagging(
    tagger: classify.Tagger, *, examples: Mapping[str, tuple[str, int]] = _EXAMPLES
) -> Explorer:
    """Type a sentence and pick a position, to see the sum behind its tag.

    ``examples`` maps a button's label to a sentence and a position, counted from 0. Hiding
    features leaves the other weights as they were trained.
    """
    check_named(examples, "examples", "label: (sentence, position)")

    def update(sentence: str, position: int, use: str) -> str:
        tokens = text.treebank_tokens(sentence)[:_MOST_TOKENS]
        if not tokens:
            return "Type a sentence."
        position = min(position, len(tokens) - 1)
        weights = tagger.explain(tokens, position)
        if use != "all features":
            is_word = weights.index.str.startswith("word=")
            weights = weights[(is_word == (use == "only the word")) | (weights.index == "bias")]
        (tags,) = tagger.predict([tokens])
        tags[position] = str(weights.sum().idxmax())
        return _tagged(tokens, tags, position) + score_sheet(weights)

    sentence, position = next(iter(examples.values()))
    return Explorer.without_picture(
        update,
        controls={
            "sentence": controls.textbox("sentence", sentence),
            "position": controls.slider("position", position, 0, _MOST_TOKENS - 1),
            "use": controls.choice("use", _VIEWS),
        },
        presets={label: {"sentence": s, "position": i} for label, (s, i) in examples.items()},
        alt="A tagged sentence, and the weight that each feature of one position gives each tag",
        lines=10.5 + 1.4 * len(tagger.templates),
    )


def _tagged(tokens: list[str], tags: list[str], position: int) -> Markup:
    stack = Markup(
        '<span style="display:inline-block;text-align:center;margin:0 0.15em 0.3em">'
        '<span style="font-size:1.2em">{}</span><br><small>{}</small></span>'
    )
    marked = (readouts.tinted(token, palette.MARK, i == position) for i, token in enumerate(tokens))
    return readouts.paragraph(*map(stack.format, marked, tags))


def example() -> Explorer:
    train = datasets.parts_of_speech().train
    return tagging(classify.Tagger().fit(train.tokens, train.tags))
