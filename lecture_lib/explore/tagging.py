"""The tagging explorer: the features that fire at one position, and each tag's score."""

from collections.abc import Mapping
from functools import lru_cache

from markupsafe import Markup

from lecture_lib import classify, datasets, text
from lecture_lib._checks import shortened
from lecture_lib.explore._score_flow import ScoreFlow, chances_of, height_for
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._arguments import check_named

_FIRST = ("The new law usually blocks the sale.", 4)
_EXAMPLES = {
    "blocks, the noun": ("The children stacked the blocks on the table.", 4),
    "blocks, the verb": ("The new law usually blocks the sale of land.", 4),
    "Invented words": ("The snorfish wugs blicked glumpily in Zandar.", 3),
    "A garden path": ("The old man the boats.", 2),
}
_OTHERS = (
    "They plan to cut the offer after the report.",
    "Time flies like an arrow.",
    "On Monday, Ms. Baker told Reuters that prices rose 3.5 %.",
)
_VIEWS = ("all features", "all but the word", "only the word")


def tagging(
    tagger: classify.Tagger, *, examples: Mapping[str, tuple[str, int]] = _EXAMPLES
) -> Explorer:
    """Type a sentence and click a word, to see the sum behind its tag.

    ``examples`` maps a button's label to a sentence and a position, counted from 0. Hiding
    features leaves the other weights as they were trained.
    """
    check_named(examples, "examples", "label: (sentence, position)")

    @lru_cache(maxsize=32)
    def tagged(sentence: str) -> tuple[list[str], list[str]]:
        tokens = text.treebank_tokens(sentence)
        return tokens, tagger.predict([tokens])[0] if tokens else []

    def draw(figure: Picture) -> Update:
        picture = ScoreFlow(figure, labels=4)

        def update(sentence: str, position: int, use: str) -> Readout:
            tokens, tags = tagged(sentence)
            if not tokens:
                picture.blank()
                return Readout("Type a sentence.", unused=["use"])
            position = min(position, len(tokens) - 1)
            weights = tagger.explain(tokens, position)
            if use != "all features":
                is_word = weights.index.str.startswith("word=")
                weights = weights[(is_word == (use == "only the word")) | (weights.index == "bias")]
            best = str(chances_of(weights).index[0])
            title = f"“{shortened(tokens[position], 24)}”, at position {position}, is tagged {best}"
            picture.flow(weights, title, sources="features that fire")
            picture.sheet(weights)
            words = handles.Words("word", "Click a word of the sentence")
            tags = [*tags[:position], best, *tags[position + 1 :]]
            return Readout(_tagged(tokens, tags, position, words), handles=[words])

        return update

    sentence, position = _FIRST if examples is _EXAMPLES else next(iter(examples.values()))
    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", sentence, examples=_OTHERS),
            "position": controls.held("position", position),
            "use": controls.choice("use", _VIEWS),
        },
        presets={label: {"sentence": s, "position": i} for label, (s, i) in examples.items()},
        alt="The features that fire at one word, flowing into each tag's score",
        height=height_for(len(tagger.templates) + 3),
        lines=2.7,
    )


def _tagged(tokens: list[str], tags: list[str], position: int, words: handles.Words) -> Markup:
    stack = Markup(
        '<span style="display:inline-block;text-align:center;margin:0 0.15em 0.3em;max-width:100%">'
        '<span style="font-size:1.2em">{}</span><br><small>{}</small></span>'
    )
    marked = (
        words.mark(readouts.tinted(token, palette.MARK, i == position), position=i)
        for i, token in enumerate(tokens)
    )
    return readouts.paragraph(*map(stack.format, marked, tags))


def example() -> Explorer:
    train = datasets.parts_of_speech().train
    return tagging(classify.Tagger().fit(train.tokens, train.tags))
