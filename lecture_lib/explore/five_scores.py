"""Edit a candidate, and see five generation metrics with the matches behind each."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from lecture_lib import datasets, metrics
from lecture_lib._checks import Floats, as_texts, check_choice
from lecture_lib.explore._alignment import MOST_LABELS, Alignment, Word, draw_alignment
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Gesture, Spots
from lecture_lib.metrics._fewest_chunks import fewest_chunks
from lecture_lib.metrics.bleu_score import sentence_tokens
from lecture_lib.metrics.meteor_score import Synonyms
from lecture_lib.metrics.rouge_score import common_subsequence, rouge_tokens
from lecture_lib.metrics.token_vectors import Encoder
from lecture_lib.plots import Picture
from lecture_lib.plots._arguments import check_named
from lecture_lib.plots.drawings import Box, Drawing

_NAMES = ("BLEU", "ROUGE-L", "METEOR", "BERTScore", "MoverScore")
_MOST_CHARACTERS = 500


class _View(NamedTuple):
    """One metric's score, and what to draw and say about it."""

    score: float
    alignment: Alignment
    words: str


def five_scores(
    reference: str,
    candidates: Mapping[str, str],
    *,
    encoder: Encoder,
    synonyms: Synonyms | None = None,
    view: str = "BLEU",
    candidate: str | None = None,
) -> Explorer:
    """Type a candidate, and watch BLEU, ROUGE-L, METEOR, BERTScore and MoverScore follow.

    ``candidates`` maps a button's label to its text. The first is shown at the start, unless
    ``candidate`` gives another text. ``view`` names the metric whose matches are drawn.
    """
    check_choice(view, "view", _NAMES)
    check_named(candidates, "candidates", "label: text")
    texts = as_texts(candidates.values(), "candidates")

    @lru_cache(maxsize=64)
    def views_of(said: str, wanted: str) -> dict[str, _View]:
        found = (
            _bleu(said, wanted),
            _rouge(said, wanted),
            _meteor(said, wanted, synonyms),
            _bertscore(said, wanted, encoder),
            _moverscore(said, wanted, encoder),
        )
        return dict(zip(_NAMES, found, strict=True))

    def draw(figure: Picture) -> Update:
        drawing = Drawing(figure, animated=True)
        figure.folds = [0.4]

        def update(reference: str, view: str, candidate: str, word: Word) -> Readout:
            drawing.clear()
            if max(len(candidate), len(reference)) > _MOST_CHARACTERS:
                return Readout(f"Not scored: keep each text within {_MOST_CHARACTERS} characters.")
            if not (candidate.strip() and reference.strip()):
                return Readout("Not scored: type both a reference and a candidate.")
            views = views_of(candidate, reference)
            drawing.title("Five scores, each at most 1")
            scores = {name: found.score for name, found in views.items()}
            rows = drawing.bars(Box(190, 160, 360, 220), scores, names=120, lit=view)
            _, alignment, words = views[view]
            boxes = draw_alignment(drawing, alignment, word)
            if not alignment.links.size:
                words = f"{view} finds no token in one of the texts, and calls that 0."
            crowded = "Too many tokens to name." * (max(alignment.links.shape) > MOST_LABELS)
            bars = dict(zip(_NAMES, rows, strict=True))
            handles = [
                _spots(drawing, "word", "Point at a word", boxes, "hover"),
                _spots(drawing, "view", "Click a score", bars, "click"),
            ]
            said = readouts.paragraph(words, crowded) + readouts.heading(alignment.about(word))
            return Readout(said, handles=handles)

        return update

    first = texts[0] if candidate is None else candidate
    return Explorer(
        draw,
        controls={
            "reference": controls.textbox("reference", reference, examples=texts[:3]),
            "view": controls.choice("draw", _NAMES, view),
            "candidate": controls.textbox("candidate", first, examples=[*texts, reference]),
            "word": controls.held("word", ()),
        },
        presets={
            label: controls.only(candidate=text, word=()) for label, text in candidates.items()
        },
        alt="Five scores as bars, and lines from the candidate's tokens to the reference's that "
        "show the chosen metric's matches",
        height=3.45,
    )


def _spots(drawing: Drawing, name: str, hint: str, boxes: Mapping[Any, Box], on: Gesture) -> Spots:
    points, sizes = [box.centre for box in boxes.values()], [box.size for box in boxes.values()]
    sets = [{name: value} for value in boxes]
    return Spots(name, hint, drawing.axes, points, sets, on=on, size=np.reshape(sizes, (-1, 2)))


def _bleu(said: str, wanted: str) -> _View:
    result = metrics.sentence_bleu(said, references=wanted)
    rows, columns = sentence_tokens([said, wanted], None)
    equal = np.array(rows, dtype=object)[:, None] == np.array(columns, dtype=object)
    pairs, _ = fewest_chunks(equal.astype(np.int64))
    counts = [(m, total) for m, total in zip(result.matches, result.totals, strict=True) if total]
    smoothed = result.score > 0 and any(matches == 0 for matches, _ in counts)
    words = (
        "Matching "
        + ", ".join(f"{n}-grams {matches}/{total}" for n, (matches, total) in enumerate(counts, 1))
        + f"; brevity penalty {result.brevity_penalty:.2f}."
        + " Longer n-grams do not fit, and are left out." * (len(counts) < len(result.totals))
        + " Smoothing puts a small fraction in place of each 0, or BLEU would be 0." * smoothed
        + " Lines that run side by side are a matched n-gram."
    )
    return _View(result.score, Alignment(rows, columns, _linked(rows, columns, pairs)), words)


def _rouge(said: str, wanted: str) -> _View:
    result = metrics.rouge(said, reference=wanted)["rougeL"]
    rows, columns = rouge_tokens(said), rouge_tokens(wanted)
    words = (
        f"The longest common subsequence is “{' '.join(result.matches)}”: precision "
        f"{result.precision:.2f}, recall {result.recall:.2f}. Its lines may leave gaps, but never "
        "cross."
    )
    links = _linked(rows, columns, common_subsequence(rows, columns))
    return _View(result.f1, Alignment(rows, columns, links), words)


def _meteor(said: str, wanted: str, synonyms: Synonyms | None) -> _View:
    result = metrics.meteor(said, reference=wanted, synonyms=synonyms)
    rows, columns = result.hypothesis_tokens, result.reference_tokens
    links, loose = np.zeros((len(rows), len(columns))), []
    for i, j, stage in result.alignment:
        links[i, j] = 1 if stage == "exact" else 0.4
        if stage != "exact":
            loose.append(f"{rows[i]} ≈ {columns[j]} ({stage})")
    words = (
        f"Matches: {len(result.alignment)}. Chunks (unbroken runs): {result.chunks}"
        f"{'' if result.optimal else ', though fewer may be possible'}. Precision "
        f"{result.precision:.2f}, recall {result.recall:.2f}. Thin lines are inexact matches: "
        f"{', '.join(loose) or 'none'}."
    )
    return _View(result.score, Alignment(rows, columns, links), words)


def _bertscore(said: str, wanted: str, encoder: Encoder) -> _View:
    result = metrics.bertscore(said, reference=wanted, encoder=encoder)
    words = (
        f"Each of the candidate's tokens has a line to its closest, and precision "
        f"({result.precision:.2f}) averages those cosines. Recall ({result.recall:.2f}) does the "
        "same from the reference's side. A token may also match the start or end marker, which are "
        "not drawn."
    )
    table = result.similarity
    cosines = table.to_numpy(float)
    links = cosines * (cosines == cosines.max(axis=1, keepdims=True, initial=0))
    found = Alignment(list(table.index), list(table.columns), links, cosines, "cosine")
    return _View(result.f1, found, words)


def _moverscore(said: str, wanted: str, encoder: Encoder) -> _View:
    result = metrics.moverscore(said, reference=wanted, encoder=encoder)
    words = (
        "A thicker line moves more weight. Every token on a side sends, or receives, the same "
        f"total, so they cannot all pick one favourite. Work: {result.distance:.2f}."
    )
    table = result.plan
    plan = table.to_numpy(float)
    links = plan * max(plan.shape)
    found = Alignment(list(table.index), list(table.columns), links, plan, "weight moved")
    return _View(result.score, found, words)


def _linked(
    rows: Sequence[str], columns: Sequence[str], pairs: Iterable[tuple[int, int]]
) -> Floats:
    links = np.zeros((len(rows), len(columns)))
    for pair in pairs:
        links[pair] = 1
    return links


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
        reference,
        candidates,
        encoder=datasets.encoder(),
        synonyms=datasets.wordnet_synonyms(),
        candidate="On Monday night the storm closed the bridge.",
    )
