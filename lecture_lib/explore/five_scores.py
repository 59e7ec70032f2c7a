"""Edit a candidate, and see five generation metrics with the matches behind each."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from lecture_lib import datasets, metrics
from lecture_lib._checks import Floats, as_texts, check_choice
from lecture_lib.explore._token_grid import MOST_LABELS, TokenGrid
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.metrics._bleu_tokens import bleu_tokens
from lecture_lib.metrics._fewest_chunks import fewest_chunks
from lecture_lib.metrics.meteor_score import Synonyms
from lecture_lib.metrics.rouge_score import common_subsequence, rouge_tokens
from lecture_lib.metrics.token_vectors import Encoder
from lecture_lib.plots import Picture, palette
from lecture_lib.plots._arguments import check_named

_NAMES = ("BLEU", "ROUGE-L", "METEOR", "BERTScore", "MoverScore")
_MOST_CHARACTERS = 500
_STAGE_SHADES = {"exact": 0.7, "stem": 0.4, "synonym": 0.2}


class _View(NamedTuple):
    """One metric's score, and what to draw and say about it."""

    score: float
    rows: Sequence[str]
    columns: Sequence[str]
    shades: Floats
    words: str


def five_scores(
    reference: str,
    candidates: Mapping[str, str],
    *,
    encoder: Encoder,
    synonyms: Synonyms | None = None,
    view: str = "BLEU",
) -> Explorer:
    """Type a candidate, and watch BLEU, ROUGE-L, METEOR, BERTScore and MoverScore follow.

    ``candidates`` maps a button's label to its text; the first is shown at the start. ``view``
    names the metric whose matches are drawn.
    """
    check_choice(view, "view", _NAMES)
    check_named(candidates, "candidates", "label: text")
    first = as_texts(candidates.values(), "candidates")[0]

    def draw(figure: Picture) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.7])
        bars = left.barh(_NAMES, [0] * len(_NAMES), animated=True)
        values = [left.text(0, row, "", va="center", animated=True) for row in range(len(_NAMES))]
        left.set(xlim=(0, 1.25), ylim=(4.6, -0.6), xticks=[0, 0.5, 1], xlabel="score")
        left.tick_params(axis="y", length=0, labelsize=12)
        grid = TokenGrid(right, rows="candidate", columns="reference")

        def update(reference: str, view: str, candidate: str) -> str:
            views = _views(candidate, reference, encoder, synonyms)
            for bar, value, name, found in zip(bars, values, _NAMES, views, strict=True):
                bar.set_width(found.score)
                bar.set_color(palette.MODEL if name == view else palette.NEUTRAL)
                value.set(text=f"{found.score:.2f}", x=max(found.score, 0) + 0.03)
                value.set_visible(bool(found.rows or found.columns))
            shown = views[_NAMES.index(view)]
            grid.show(shown.rows, shown.columns, shown.shades, best=view == "BERTScore")
            crowded = max(len(shown.rows), len(shown.columns)) > MOST_LABELS
            return readouts.paragraph(shown.words, "Too many tokens to name." * crowded)

        return update

    reference_box = controls.textbox("reference", reference)
    reference_box.layout.width = "72%"
    return Explorer(
        draw,
        controls={
            "reference": reference_box,
            "view": controls.choice("draw", _NAMES, view),
            "candidate": controls.textbox("candidate", first),
        },
        presets={
            label: controls.only(reference=reference, candidate=text)
            for label, text in candidates.items()
        },
        alt="Five scores as bars, and a grid of the candidate's tokens against the reference's "
        "that shows the chosen metric's matches",
        height=3.7,
    )


def _views(said: str, wanted: str, encoder: Encoder, synonyms: Synonyms | None) -> list[_View]:
    if max(len(said), len(wanted)) > _MOST_CHARACTERS:
        words = f"Not scored: keep each text within {_MOST_CHARACTERS} characters here."
        return [_View(0.0, [], [], np.zeros((0, 0)), words)] * len(_NAMES)
    return [
        _bleu(said, wanted),
        _rouge(said, wanted),
        _meteor(said, wanted, synonyms),
        _bertscore(said, wanted, encoder),
        _moverscore(said, wanted, encoder),
    ]


def _bleu(said: str, wanted: str) -> _View:
    result = metrics.sentence_bleu(said, references=wanted)
    rows, columns = bleu_tokens(said), bleu_tokens(wanted)
    equal = np.array(rows, dtype=object)[:, None] == np.array(columns, dtype=object)
    pairs, _ = fewest_chunks(equal.astype(np.int64))
    counts = enumerate(zip(result.matches, result.totals, strict=True), start=1)
    words = (
        "Matching "
        + ", ".join(f"{n}-grams {matches}/{total}" for n, (matches, total) in counts)
        + f"; brevity penalty {result.brevity_penalty:.2f}. A dark cell is a matched token, and a "
        "diagonal run is a matched n-gram. Pale cells are equal tokens that earn nothing more."
    )
    shades = np.maximum(_marked(rows, columns, pairs), 0.12 * equal)
    return _View(result.score, rows, columns, shades, words)


def _rouge(said: str, wanted: str) -> _View:
    result = metrics.rouge(said, reference=wanted)["rougeL"]
    rows, columns = rouge_tokens(said), rouge_tokens(wanted)
    words = (
        f"The longest common subsequence is “{' '.join(result.matches)}”: precision "
        f"{result.precision:.2f}, recall {result.recall:.2f}. Its cells may leave gaps, but always "
        "run down and to the right."
    )
    shades = _marked(rows, columns, common_subsequence(rows, columns))
    return _View(result.f1, rows, columns, shades, words)


def _meteor(said: str, wanted: str, synonyms: Synonyms | None) -> _View:
    result = metrics.meteor(said, reference=wanted, synonyms=synonyms)
    rows, columns = result.hypothesis_tokens, result.reference_tokens
    shades, loose = np.zeros((len(rows), len(columns))), []
    for i, j, stage in result.alignment:
        shades[i, j] = _STAGE_SHADES[stage]
        if stage != "exact":
            loose.append(f"{rows[i]} ≈ {columns[j]} ({stage})")
    words = (
        f"Matches: {len(result.alignment)}. Chunks (diagonal runs): {result.chunks}"
        f"{'' if result.optimal else ', though fewer may be possible'}. Precision "
        f"{result.precision:.2f}, recall {result.recall:.2f}. Paler cells are inexact matches: "
        f"{', '.join(loose) or 'none'}."
    )
    return _View(result.score, rows, columns, shades, words)


def _bertscore(said: str, wanted: str, encoder: Encoder) -> _View:
    result = metrics.bertscore(said, reference=wanted, encoder=encoder)
    words = (
        f"Darker is more similar, from cosine 0 to 1. Precision ({result.precision:.2f}) averages "
        f"the best of each row, dotted; recall ({result.recall:.2f}), the best of each column. "
        "A token may also match the start or end marker, which are not drawn."
    )
    return _from_table(result.f1, result.similarity, words)


def _moverscore(said: str, wanted: str, encoder: Encoder) -> _View:
    result = metrics.moverscore(said, reference=wanted, encoder=encoder)
    words = (
        "Darker is more weight moved. Every row sends the same total and every column receives "
        f"the same total, so tokens cannot all pick one favourite. Work: {result.distance:.2f}."
    )
    return _from_table(result.score, result.plan * 0.8 * max(result.plan.shape), words)


def _marked(
    rows: Sequence[str], columns: Sequence[str], pairs: Iterable[tuple[int, int]]
) -> Floats:
    shades = np.zeros((len(rows), len(columns)))
    for pair in pairs:
        shades[pair] = _STAGE_SHADES["exact"]
    return shades


def _from_table(score: float, table: pd.DataFrame, words: str) -> _View:
    return _View(score, list(table.index), list(table.columns), table.to_numpy(float), words)


def example() -> Explorer:
    candidates = {
        "Paraphrase": "Storms shut the ancient crossing late on Monday.",
        "Opposite": "The storm never closed the old bridge on Monday night.",
        "Roles swapped": "The old bridge closed the storm on Monday night.",
        "Word salad": "night old The on bridge closed Monday the storm.",
        "Cut short": "The storm closed the",
        "Stuck": "the the the the the the the the the the",
        "Unrelated": "Our cat prefers tinned fish to biscuits.",
    }
    reference = "The storm closed the old bridge on Monday night."
    return five_scores(
        reference, candidates, encoder=datasets.encoder(), synonyms=datasets.wordnet_synonyms()
    )
