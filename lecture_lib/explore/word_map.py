"""Some word vectors laid out on a map."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from lecture_lib import datasets, embeddings
from lecture_lib._checks import Floats, brief
from lecture_lib.embeddings.counting import with_fixed_signs
from lecture_lib.explore.engine import Explorer, Update, controls, readouts
from lecture_lib.plots import Picture, palette

_MAPPED, _LONGEST_LABEL = 16, 16
_GROUPS = "coffee tea milk wine dog horse cow rabbit car truck bus train piano violin guitar flute"


def word_map(vectors: embeddings.WordVectors) -> Explorer:
    """Type up to 16 words, and see them on the plane along which they differ most."""
    if not isinstance(vectors, embeddings.WordVectors):
        raise TypeError(f"vectors must be an embeddings.WordVectors, but got {brief(vectors)}.")

    def draw(figure: Picture) -> Update:
        axes = figure.subplots()
        axes.set(xlim=(-1.45, 1.45), ylim=(-1.2, 1.2), xticks=[], yticks=[])
        axes.set(xlabel="direction of most spread", ylabel="direction of next most")
        (links,) = axes.plot([], [], color=palette.NEUTRAL, linewidth=1.3, animated=True)
        (dots,) = axes.plot([], [], "o", color=palette.MODEL, animated=True)
        (ends,) = axes.plot([], [], "s", color=palette.RIVAL, markersize=7, animated=True)
        labels = [axes.text(0, 0, "", va="center", animated=True) for _ in range(_MAPPED)]

        def update(words: str, pairs: bool) -> Markup:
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
            names = [word[:_LONGEST_LABEL] for word in known]
            for label in labels:
                label.set_text("")
            for label, name, place in zip(labels, names, _places(points, names), strict=False):
                label.set(text=name, position=place)
            return _caption(typed, known, share)

        return update

    return Explorer(
        draw,
        controls={
            "words": controls.textbox("words", _GROUPS),
            "pairs": controls.checkbox("join in pairs"),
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
        alt="Typed words as points on a plane, where like words lie close together",
        height=3.8,
        lines=2,
    )


def _flatten(vectors: Floats) -> tuple[Floats, float]:
    """The first two principal components, each scaled to ±1, and their share of the variance."""
    points = np.zeros((len(vectors), 2))
    if len(vectors) == 0 or not np.ptp(vectors, axis=0).any():
        return points, 1.0
    u, s, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    kept = min(2, int(np.sum(s > 1e-6 * s[0])))
    columns = with_fixed_signs(u[:, :kept])
    points[:, :kept] = 2 * (columns - columns.min(axis=0)) / np.ptp(columns, axis=0) - 1
    return points, float(np.sum(s[:2] ** 2) / np.sum(s**2))


def _places(points: Floats, names: Sequence[str]) -> list[tuple[float, float]]:
    """Where each label starts: the nearest spot beside its point that covers nothing else."""
    letter, line, margin = 0.032, 0.13, 0.025  # in the units of the axes
    taken = [(x - margin / 2, x + margin / 2, y) for x, y in points]

    def clashes(spot: tuple[float, float, float]) -> int:
        left, right, y = spot
        return (abs(y) > 1.15) + sum(
            left < end and start < right and abs(y - level) < line for start, end, level in taken
        )

    for (x, y), name in zip(points, names, strict=True):
        width = letter * len(name)
        spots = [
            (left, left + width, y + rise * line / 2)
            for rise in sorted(range(-8, 9), key=abs)
            for left in (x + margin, x - margin - width)
        ]
        taken.append(min(spots, key=clashes))
    return [(left, y) for left, _, y in taken[len(points) :]]


def _caption(typed: list[str], known: list[str], share: float) -> Markup:
    said = "Type some words."
    if known:
        said = f"The map shows {share:.0%} of the variance among these words. Each axis is "
        said += "stretched to fit."
    if left_out := [word for word in dict.fromkeys(typed) if word not in known]:
        said += f" Unknown, unpaired or past the first {_MAPPED}: {brief(' '.join(left_out))}."
    return readouts.paragraph(said)


def example() -> Explorer:
    return word_map(embeddings.WordVectors.from_table(datasets.word2vec()))
