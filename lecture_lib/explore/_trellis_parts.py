"""What the two trellis explorers share: a model's scores for a few tags, and a grid for them."""

from collections.abc import Sequence

from lecture_lib._checks import Floats, as_texts, brief, check_choice
from lecture_lib.plots.drawings import Box, Drawing
from lecture_lib.structure import WindowTagger

_LEFT, _RIGHT = 62, 570


def chosen_tags(model: WindowTagger, tags: Sequence[str], most: int) -> list[str]:
    """From two to ``most`` of a trained model's tags."""
    if not isinstance(model, WindowTagger):
        raise TypeError(f"This explorer needs a structure.WindowTagger, but got {brief(model)}.")
    known, chosen = model.transitions_.index.tolist(), list(dict.fromkeys(as_texts(tags, "tags")))
    for tag in chosen:
        check_choice(tag, "Each of tags", known)
    if not 2 <= len(chosen) <= most:
        raise ValueError(f"There is room for 2 to {most} tags, but got {len(chosen)}.")
    return chosen


def rounded_scores(
    model: WindowTagger, tokens: list[str], tags: list[str]
) -> tuple[Floats, Floats]:
    """E and A to one decimal place, so that every sum on show can be checked by hand."""
    E = model.emissions([tokens])[0][:, [model.classes_.index(tag) for tag in tags]]
    return E.round(1), model.transitions_.loc[tags, tags].to_numpy().round(1)


def tenths(value: float) -> str:
    """To one place, with a real minus sign, which zero never has.

    >>> tenths(-0.5), tenths(-0.01)
    ('−0.5', '0.0')
    """
    return f"{value:z.1f}".replace("-", "−")


def grid(
    drawing: Drawing, words: list[str], tags: list[str], *, columns: int, size: tuple[int, int]
) -> list[list[Box]]:
    """Write the words along the top and the tags down the side. Returns cells[position][tag]."""
    step = (_RIGHT - _LEFT) / columns
    rows = Box(0, (78 + drawing.height - 6) / 2, 0, drawing.height - 84)
    ys = [row.y for row in rows.split(len(tags), vertical=True)]
    for tag, y in zip(tags, ys, strict=True):
        drawing.text((_LEFT - 4, y), tag, align="right", room=_LEFT - 6, bold=True)
    xs = [_LEFT + (t + 0.5) * step for t in range(len(words))]
    for word, x in zip(words, xs, strict=True):
        drawing.chip((x, 56), word, room=step - 2, size=11 if step > 90 else 9.5)
    return [[Box(x, y, *size) for y in ys] for x in xs]
