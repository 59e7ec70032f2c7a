"""Byte-pair encoding at work on a typed text, one merge at a time."""

from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from lecture_lib import datasets
from lecture_lib._checks import brief
from lecture_lib.explore.engine import Explorer, Readout, Update, controls, readouts
from lecture_lib.explore.engine.handles import Spots
from lecture_lib.plots import palette
from lecture_lib.plots.canvas import Picture
from lecture_lib.plots.drawings import FAINT, FLOW, Box, Drawing, shade
from lecture_lib.plots.drawings.parts import INK
from lecture_lib.text.byte_pair_encoding import BytePairEncoding, Pair, merging, split_words

_TEXTS = {
    "Common words": "What is the matter with my lord?",
    "A name": "Macbeth and Banquo meet Malvolio",
    "New words": "She unfriended my smartphone",
    "Other scripts": "Zoë saw 猫 in a café",
}
_PANEL, _CELL, _FLOOR = 19, 24, 262  # bytes to a half of the picture, and pixels
_MOST_STEPS = 30


class _Piece(NamedTuple):
    """A byte, with rank −1, or what a merge makes. ``start`` counts cells from the left."""

    content: bytes
    start: int
    level: int = 0
    rank: int = -1
    pair: Pair = (b"", b"")


def merges(encoding: BytePairEncoding) -> Explorer:
    """Type a text, and make the merges that fit it, in the order in which they were learned."""
    if not isinstance(encoding, BytePairEncoding):
        raise TypeError(f"This explorer needs a text.BytePairEncoding, not {brief(encoding)}.")
    encoding.encode("")  # which refuses one that is not fitted
    pieces_of = lru_cache(maxsize=8)(lambda text: _pieces(encoding, text))

    def draw(figure: Picture) -> Update:
        drawing = Drawing(figure, animated=True)
        figure.folds = [0.5]

        def update(text: str, step: int) -> Readout:
            drawing.clear()
            pieces, whole = pieces_of(text)
            if not pieces:
                return Readout(readouts.paragraph("Type a few words."))
            ranks = [-1, *sorted({piece.rank for piece in pieces} - {-1})]
            step = len(ranks) - 1 if step == _MOST_STEPS else min(step, len(ranks) - 1)
            made = [piece for piece in pieces if piece.rank <= ranks[step]]
            tops = {cell: piece for piece in made for cell in _cells(piece)}  # the later is higher
            tokens = list(dict.fromkeys(tops[cell] for cell in sorted(tops)))
            n_bytes = len(tops)
            drawing.title(f"{n_bytes} bytes in {len(tokens)} pieces")
            boxes = _draw(drawing, pieces, tokens, ranks[step])
            sets = [{"step": min(ranks.index(piece.rank), _MOST_STEPS)} for piece in pieces]
            centres, sizes = [box.centre for box in boxes], [box.size for box in boxes]
            spots = Spots("piece", "Click a piece", drawing.axes, centres, sets, size=sizes)
            said = "No merge yet: every byte is a piece."
            if step:
                latest = next(piece for piece in pieces if piece.rank == ranks[step])
                said = f"Merge {latest.rank + 1:,} of {len(encoding.merges_):,} joins "
                said += f"“{_shown(latest.pair[0])}” and “{_shown(latest.pair[1])}”."
            said += " No other merge fits." * (step == len(ranks) - 1)
            said += " Only the start of the text is shown." * (not whole)
            tint = (readouts.tinted(_shown(token.content), palette.MODEL, 0.5) for token in tokens)
            return Readout(readouts.paragraph(said) + readouts.paragraph(*tint), handles=[spots])

        return update

    return Explorer(
        draw,
        controls={
            "text": controls.textbox(
                "text", "The king hath nothing to hide", examples=[*_TEXTS.values()]
            ),
            "step": controls.player("merges made", _MOST_STEPS, value=3, interval=600),
        },
        presets={
            "Bytes": controls.only(step=0),
            "Every merge": controls.only(step=_MOST_STEPS),
            **{name: {"text": text, "step": _MOST_STEPS} for name, text in _TEXTS.items()},
        },
        alt="The bytes of a text, and above them the pieces that each merge makes",
        height=2.85,
        lines=3,
    )


def _pieces(encoding: BytePairEncoding, text: str) -> tuple[list[_Piece], bool]:
    """Every piece that is ever made, each after its halves, and whether the whole text fits."""
    pieces, start = list[_Piece](), 0
    for word in split_words(text):
        short = word.encode(errors="replace")[:_PANEL].decode(errors="ignore")
        length = len(short.encode())
        if start < _PANEL < start + length:
            start = _PANEL  # no word lies across the fold
        if start + length > 2 * _PANEL:
            return pieces, False
        row: dict[int, _Piece] = {}
        for stage in merging(short, encoding.merges_):
            for left, right in pairwise(accumulate(map(len, stage), initial=start)):
                content = short.encode()[left - start : right - start]
                if left not in row:
                    row[left] = _Piece(content, left)
                elif row[left].content != content:
                    a, b = row[left], row[left + len(row[left].content)]
                    pair, level = (a.content, b.content), 1 + max(a.level, b.level)
                    row[left] = _Piece(content, left, level, encoding.merges_[pair], pair)
                else:
                    continue
                pieces.append(row[left])
        if len(short) < len(word):
            return pieces, False
        start += length
    return pieces, True


def _draw(drawing: Drawing, pieces: list[_Piece], tokens: list[_Piece], rank: int) -> list[Box]:
    rise = min(48, (_FLOOR - 48) / max(1, *(piece.level for piece in pieces)))
    placed: dict[tuple[int, bytes], Box] = {}
    for piece in pieces:
        width, to_come = _CELL * len(piece.content), piece.rank > rank
        left = 12 + _CELL * piece.start + 24 * (piece.start >= _PANEL)
        box = Box(left + width / 2, _FLOOR - rise * piece.level, width - 4, min(24, rise - 4))
        placed[piece.start, piece.content] = box
        if piece.level:
            for half in zip(
                (piece.start, piece.start + len(piece.pair[0])), piece.pair, strict=True
            ):
                below = placed[half]
                drawing.line(below.north, (below.x, box.bottom), colour=FAINT if to_come else FLOW)
        if piece in tokens:
            latest = piece.level and piece.rank == rank
            drawing.band(
                box, colour=palette.MARK if latest else shade(0.35, palette.MODEL), strength=1
            )
        drawing.outline(box, colour=FAINT if to_come else FLOW, dashed=to_come)
        if rise >= 18:
            name = _shown(piece.content)
            size = 11 if len(name) <= len(piece.content) else 8.5
            drawing.text(box.centre, name, size=size, colour=FAINT if to_come else INK, room=width)
    return list(placed.values())


def _cells(piece: _Piece) -> range:
    return range(piece.start, piece.start + len(piece.content))


def _shown(piece: bytes) -> str:
    """A space is a dot, and what cannot be seen is the number of each byte, in hexadecimal."""
    text = piece.decode(errors="replace")
    return text.replace(" ", "·") if text.isprintable() and "�" not in text else piece.hex(" ")


def example() -> Explorer:
    return merges(BytePairEncoding(500).fit(datasets.shakespeare().plays["Hamlet"].texts))
