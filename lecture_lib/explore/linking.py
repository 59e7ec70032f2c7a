"""The linking explorer: edit the words round a mention, and watch its candidates change places."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping

from markupsafe import Markup

from lecture_lib import classify, datasets, text
from lecture_lib.explore._score_sheet import signed
from lecture_lib.explore.engine import Explorer, controls, readouts
from lecture_lib.plots import palette
from lecture_lib.plots._arguments import check_named
from lecture_lib.text.linking import template_of

_MOST_SHOWN = 5
_ARMSTRONGS = {
    "The cyclist": "[Armstrong] got back on his bike and won the Tour.",
    "The astronaut": "[Armstrong] stepped on to the Moon.",
    "The county": "They bought a farm in [Armstrong], Pennsylvania.",
    "No clue": "Everyone has heard of [Armstrong].",
    "Other words": "[Armstrong] pedalled up the mountain in the yellow jersey.",
}
_WORDNET = {
    "Washington, the general": "In the Revolution, [Washington] was commander of the "
    "Continental Army.",
    "The state": "Rain swept the Pacific coast of [Washington] from Seattle to Tacoma.",
    "A bank for money": "She went to the [bank] to deposit the money and cash a check.",
    "A river's bank": "We sat on the grassy [bank] beside the water.",
    "Armstrong again": "The band played jazz, with [Armstrong] on trumpet.",
}


def linking(linker: classify.Linker, *, examples: Mapping[str, str] | None = None) -> Explorer:
    """Edit a sentence that has one name in square brackets, and see how its candidates score.

    ``examples`` maps a button's label to such a sentence. The default ones suit the toy knowledge
    base, or WordNet if the linker knows "bank".
    """
    is_wordnet = bool(linker.knowledge.candidates("bank"))
    if examples is None:
        examples = _WORDNET if is_wordnet else _ARMSTRONGS
    check_named(examples, "examples", "label: sentence")

    def update(sentence: str) -> str:
        try:
            mention = text.Mention.marked(sentence)
        except ValueError as advice:
            return str(advice)
        if not (entries := linker.knowledge.candidates(mention.name)):
            return f"No entry is called “{mention.name}”. Try another name."
        (chances,) = linker.predict_proba([mention])
        parts: dict[tuple[str, str], float] = defaultdict(float)  # by candidate and template
        for row in linker.explain(mention).to_dict("records"):
            parts[row["candidate"], template_of(row["feature"])] += row["contribution"]
        best = sorted(entries, key=lambda entry: -chances[entry.id])[:_MOST_SHOWN]
        rows = [
            [
                _described(entry, mention),
                *(signed(parts[entry.id, name]) for name in linker.templates),
                readouts.tinted(f"{chances[entry.id]:.2f}", palette.MODEL, chances[entry.id]),
            ]
            for entry in best
        ]
        header = [f"candidates ({len(best)} of {len(entries)})", *linker.templates, "probability"]
        table = readouts.table(header, rows)
        # Long definitions must wrap, and the numbers beside them must not.
        return Markup('<div style="overflow-wrap:normal">{}</div>').format(table)

    return Explorer.without_picture(
        update,
        controls={"sentence": controls.textbox("sentence", next(iter(examples.values())))},
        presets={label: {"sentence": sentence} for label, sentence in examples.items()},
        alt="The candidates for a mention, with what each kind of feature adds to their scores",
        lines=19 if is_wordnet else 8,
    )


def _described(entry: text.Entry, mention: text.Mention) -> Markup:
    """The entry's definition, and the words that the sentence shares with the whole entry."""
    (definition,) = datasets.screened([entry.description.partition('; "')[0]])
    shared = mention.context & (entry.stems | entry.related_stems)
    words = dict.fromkeys(token for token in mention.tokens if text.content_stems([token]) & shared)
    clues = Markup(" ").join(readouts.tinted(word, palette.MARK) for word in words)
    short = textwrap.shorten(definition, 75, placeholder="…")
    return Markup("<b>{}</b> {}<br>{}").format(entry.id, clues, short)


def example_toy() -> Explorer:
    knowledge, mentions = datasets.toy_knowledge_base(), datasets.toy_mentions()
    model = classify.JointModel(l2=0.02)
    linker = classify.Linker(knowledge, templates=["rank", "overlap"], model=model)
    return linking(linker.fit(mentions.mention, mentions.label))


def example_wordnet() -> Explorer:
    train = datasets.noun_senses().train[:5000]
    return linking(classify.Linker(datasets.wordnet_nouns()).fit(train.mention, train.label))
