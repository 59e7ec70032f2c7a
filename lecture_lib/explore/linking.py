"""The linking explorer: edit the words round a mention, and watch its candidates change places."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping

import pandas as pd
from markupsafe import Markup

from lecture_lib import classify, datasets, text
from lecture_lib._checks import shortened
from lecture_lib.explore._score_flow import (
    BESIDE,
    FULL_TINT,
    ScoreFlow,
    colour_of,
    height_for,
    signed,
)
from lecture_lib.explore._struck_words import HINT, Struck, kept, strikable
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, handles, readouts
from lecture_lib.plots import Picture
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots.drawings import Box, Drawing
from lecture_lib.text.linking import template_of

_MOST_SHOWN = 5
_BIKE = "[Armstrong] got back on his bike and won the Tour."
_ARMY = "In the Revolution, [Washington] was commander of the Continental Army."
_ARMSTRONGS = {
    "The cyclist": "[Armstrong] rode all over France.",
    "The astronaut": "[Armstrong] stepped on to the Moon.",
    "The county": "They bought a farm in [Armstrong], Pennsylvania.",
    "No clue": "Everyone has heard of [Armstrong].",
    "Other words": "[Armstrong] pedalled up the mountain in the yellow jersey.",
}
_WORDNET = {
    "Washington, the general": "Before he was President, [Washington] was commander of the "
    "Continental Army in the American Revolution.",
    "The state": "Rain swept the Pacific coast of [Washington] from Seattle to Tacoma.",
    "A bank for money": "She went to the [bank] to deposit the money and cash a check.",
    "A river's bank": "We sat on the grassy [bank] beside the water.",
    "Armstrong again": "The band played jazz, with [Armstrong] on trumpet.",
}
_OTHERS = (
    "[Mercury] is the planet nearest to the Sun.",
    "Rice grows under the volcanoes of [Java].",
    "The ship sailed into the port of [Darwin].",
)


def linking(linker: classify.Linker, *, examples: Mapping[str, str] | None = None) -> Explorer:
    """Edit a sentence that has one name in square brackets, and see how its candidates score.

    ``examples`` maps a button's label to such a sentence. The default ones suit the toy knowledge
    base, or WordNet if the linker knows "bank".
    """
    is_wordnet = bool(linker.knowledge.candidates("bank"))
    first = None
    if examples is None:
        first, examples = (_ARMY, _WORDNET) if is_wordnet else (_BIKE, _ARMSTRONGS)
    check_named(examples, "examples", "label: sentence")

    def draw(figure: Picture) -> Update:
        picture = ScoreFlow(figure, labels=_MOST_SHOWN)

        def update(sentence: str, struck: Struck) -> Readout:
            picture.blank()
            try:
                mention = text.Mention.marked(kept(sentence, struck))
            except ValueError as advice:
                return Readout(str(advice))
            if not (entries := {e.id: e for e in linker.knowledge.candidates(mention.name)}):
                return Readout(f"No entry is called “{mention.name}”. Try another name.")
            parts: dict[tuple[str, str], float] = defaultdict(float)
            for row in linker.explain(mention).to_dict("records"):
                parts[row["candidate"], template_of(row["feature"])] += row["contribution"]
            columns = {key: [parts[key, name] for name in linker.templates] for key in entries}
            table = pd.DataFrame(columns, index=list(linker.templates))
            title = f"Which “{shortened(mention.name, 30)}”?"
            places = picture.flow(table, title, sources="kinds of feature")
            _draw_descriptions(picture.drawing, [(entries[key], at) for key, at in places.items()])
            clues = {key: _clues(entries[key], mention) for key in places}
            rows = [[key, *map(_tinted, columns[key]), ", ".join(clues[key])] for key in places]
            sums = readouts.table(["candidate", *linker.templates, "shared"], rows)
            words, stems = (
                handles.Words("word", HINT),
                text.content_stems(clues[next(iter(places))]),
            )
            shown = strikable(
                sentence,
                struck,
                words,
                "struck",
                lambda w: bool(text.content_stems(text.tokenize(w)) & stems),
            )
            whole = Markup('<div style="white-space:nowrap">{}</div>').format(sums)
            return Readout(readouts.paragraph(shown) + whole, handles=[words])

        return update

    first = first or next(iter(examples.values()))
    known = [s for s in _OTHERS if linker.knowledge.candidates(text.Mention.marked(s).name)]
    return Explorer(
        draw,
        controls={
            "sentence": controls.textbox("sentence", first, examples=known),
            "struck": controls.held("words struck out", ()),
        },
        presets={label: {"sentence": sentence} for label, sentence in examples.items()},
        alt="Each kind of feature flowing into the scores of a mention's candidates",
        height=height_for(6),
        lines=8 if is_wordnet else 6,
    )


def _draw_descriptions(drawing: Drawing, rows: list[tuple[text.Entry, Box]]) -> None:
    drawing.title("What the knowledge base says", left=BESIDE)
    for entry, place in rows:
        (definition,) = datasets.screened([entry.description.partition('; "')[0]])
        whole = f"{entry.id}: {definition or '(its description is not shown)'}"
        lines = textwrap.wrap(whole, 49, max_lines=2, placeholder="…")
        drawing.text((BESIDE, place.y), "\n".join(lines), size=9.5, align="left", room=372)


def _clues(entry: text.Entry, mention: text.Mention) -> list[str]:
    """The words that the sentence shares with the whole entry."""
    shared = mention.context & (entry.stems | entry.related_stems)
    return [
        token for token in dict.fromkeys(mention.tokens) if text.content_stems([token]) & shared
    ]


def _tinted(part: float) -> Markup:
    return readouts.tinted(signed(part) if part else "·", colour_of(part), abs(part) / FULL_TINT)


def example_toy() -> Explorer:
    knowledge, mentions = datasets.toy_knowledge_base(), datasets.toy_mentions()
    model = classify.JointModel(l2=0.02)
    linker = classify.Linker(knowledge, templates=["rank", "overlap"], model=model)
    return linking(linker.fit(mentions.mention, mentions.label))


def example_wordnet() -> Explorer:
    train = datasets.noun_senses().train[:5000]
    return linking(classify.Linker(datasets.wordnet_nouns()).fit(train.mention, train.label))
