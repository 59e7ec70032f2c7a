"""Some word vectors laid out on a map."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, embeddings
from lecture_lib._checks import Floats, brief, shortened
from lecture_lib.embeddings.counting import with_fixed_signs
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import Picture, palette
from lecture_lib.plots.drawings import Box, Drawing, width_of

_MAPPED, _LONGEST_LABEL, _NEIGHBOURS = 16, 16, 8
_ACROSS, _REACH = 525, 1.4  # the map's width in pixels, and half of it in its own units
_GROUPS = "coffee tea milk wine dog horse cow rabbit car truck bus train piano violin guitar flute"
_EXAMPLES = (
    "red green blue yellow two three four five Monday Tuesday Friday",
    "man woman king queen uncle aunt brother sister",
    "walk walked go went eat ate sing sang",
)


def word_map(vectors: embeddings.WordVectors) -> Explorer:
    """Type up to 16 words, and see them on the plane along which they differ most.

    A click on a word lists its neighbours among all the vectors.
    """
    if not isinstance(vectors, embeddings.WordVectors):
        raise TypeError(f"vectors must be an embeddings.WordVectors, but got {brief(vectors)}.")

    def draw(figure: Picture) -> Update:
        figure.folds = [0.59]
        axes = figure.add_axes((0.035, 0.08, _ACROSS / 960, 0.83))
        axes.set(xlim=(-_REACH, _REACH), ylim=(-1.2, 1.2), xticks=[], yticks=[])
        axes.set(xlabel="direction of most spread", ylabel="direction of next most")
        axes.set_title("These words, flattened")
        beside = Drawing(figure, left=572, animated=True)
        (links,) = axes.plot([], [], color=palette.NEUTRAL, linewidth=1.3, animated=True)
        (dots,) = axes.plot([], [], "o", color=palette.MODEL, animated=True)
        (ends,) = axes.plot([], [], "s", color=palette.RIVAL, markersize=7, animated=True)
        (ring,) = axes.plot(
            [], [], "o", color=palette.HANDLE, mfc="none", ms=12, mew=2, animated=True
        )
        labels = [axes.text(0, 0, "", va="center", size=11, animated=True) for _ in range(_MAPPED)]

        def update(words: str, pairs: bool, chosen: str) -> Readout:
            typed = words.replace(",", " ").split()
            known = [word for word in typed if word in vectors][:_MAPPED]
            if pairs:  # an unknown word takes its partner with it, so later pairs stay together
                twos = zip(typed[::2], typed[1::2], strict=False)
                whole = (two for two in twos if all(word in vectors for word in two))
                known = [word for two in whole for word in two][:_MAPPED]
            points, share = _flatten(np.array([vectors[word] for word in known]))
            dots.set_data(*points.T)
            joined = points.reshape(-1, 2, 2) if pairs else np.empty((0, 2, 2))
            ends.set_data(*joined[:, 1].T)
            gaps = np.full((len(joined), 1, 2), np.nan)
            links.set_data(*np.hstack([joined, gaps]).reshape(-1, 2).T)
            names = [shortened(word, _LONGEST_LABEL) for word in known]
            for label in labels:
                label.set_text("")
            places = _places(points, names)
            for label, name, (left, _, y) in zip(labels, names, places, strict=False):
                label.set(text=name, position=(left, y))
            chosen = chosen if chosen in known or not known else known[0]
            ring.set_data(*points[[word == chosen for word in known]].T)
            beside.clear()
            if known:
                _draw_neighbours(beside, vectors, chosen)
            spots = [*points, *(((left + right) / 2, y) for left, right, y in places)]
            sets = 2 * [{"chosen": word} for word in known]
            pick = Spots("word", "Click a word for its neighbours", axes, spots, sets)
            return Readout(_caption(typed, known, share), handles=[pick])

        return update

    return Explorer(
        draw,
        controls={
            "words": controls.textbox("words", _GROUPS, examples=_EXAMPLES),
            "pairs": controls.checkbox("join in pairs"),
            "chosen": controls.held("word chosen", ""),
        },
        presets={
            "Capitals": {
                "words": "France Paris Italy Rome Japan Tokyo Russia Moscow Egypt Cairo",
                "pairs": True,
            },
            "Comparatives": {
                "words": "big bigger small smaller fast faster slow slower cold colder",
                "pairs": True,
            },
            "Only three": {"words": "coffee horse violin"},
        },
        alt="Typed words as points on a plane, where like words lie close together, and one word's "
        "nearest neighbours",
        height=3.8,
        lines=2,
    )


def _flatten(vectors: Floats) -> tuple[Floats, float | None]:
    """The first two principal components, each scaled to ±1, and their share of the variance."""
    points = np.zeros((len(vectors), 2))
    if len(vectors) == 0 or not np.ptp(vectors, axis=0).any():
        return points, None
    u, s, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    kept = min(2, int(np.sum(s > 1e-6 * s[0])))
    columns = with_fixed_signs(u[:, :kept])
    points[:, :kept] = 2 * (columns - columns.min(axis=0)) / np.ptp(columns, axis=0) - 1
    return points, float(np.sum(s[:2] ** 2) / np.sum(s**2))


def _places(points: Floats, names: Sequence[str]) -> list[tuple[float, float, float]]:
    """Each label's left, right and height: the nearest spot that covers nothing else."""
    line, margin = 0.135, 0.055  # in the units of the axes
    taken = [(x - margin / 2, x + margin / 2, y) for x, y in points]

    def clashes(spot: tuple[float, float, float]) -> int:
        left, right, y = spot
        outside = abs(y) > 1.15 or max(-left, right) > _REACH
        return _MAPPED * outside + sum(
            left < end and start < right and abs(y - level) < line for start, end, level in taken
        )

    for (x, y), name in zip(points, names, strict=True):
        width = width_of(name) * 2 * _REACH / _ACROSS
        spots = [
            (left, left + width, y + rise * line / 2)
            for rise in sorted(range(-32, 33), key=abs)
            for left in (x + margin, x - margin - width)
        ]
        taken.append(min(spots, key=clashes))
    return taken[len(points) :]


def _caption(typed: list[str], known: list[str], share: float | None) -> Markup:
    said = "Type two or more different words."
    if share is not None:
        said = f"The map shows {share:.0%} of the variance among these words. Each axis is "
        said += "stretched to fit."
    if left_out := [word for word in dict.fromkeys(typed) if word not in known]:
        said += (
            f" Unknown, unpaired or past the first {_MAPPED}: {shortened(' '.join(left_out), 200)}."
        )
    return readouts.paragraph(said)


def _draw_neighbours(drawing: Drawing, vectors: embeddings.WordVectors, word: str) -> None:
    found = vectors.neighbours(word, k=5 * _NEIGHBOURS)
    fit = [other for other in datasets.screened(["", *found.index]) if other][:_NEIGHBOURS]
    drawing.title(f"Nearest to {vectors.spelling(word)}", left=590)
    drawing.text((590, 42), f"by cosine, among all {len(vectors):,} words", align="left")
    rows = Box(765, 62 + 16 * len(fit), 350, 32 * len(fit))
    drawing.bars(rows, {other: found[other] for other in fit}, names=150)


def example() -> Explorer:
    return word_map(embeddings.WordVectors.from_table(datasets.word2vec()))
