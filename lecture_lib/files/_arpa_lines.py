"""Spelling out an ARPA file's lines, many thousands at once.

Formatting each line in Python takes four times as long as fitting the model. So every word, and
every group of digits, is spelt once and given a number. A line is then a row of such numbers.
"""

from collections.abc import Sequence

import numpy as np

from lecture_lib._checks import Floats, Ints

_GROUP = 10_000  # a number's eight decimals are two groups of four digits
_WHOLE = 325  # no float's log10 is this far from 0
# Where each kind of piece starts: digits, then whole parts from 0 up and from −0 down, then gaps.
_PLUS, _MINUS = _GROUP, _GROUP + _WHOLE
_TAB, _SPACE, _NEWLINE, _WORDS = range(_MINUS + _WHOLE, _MINUS + _WHOLE + 4)


class LineSpeller:
    """Writes lines about these tokens.

    >>> LineSpeller(["owls", "hunt"]).lines(np.array([-0.25]), np.array([[0, 1]]), np.array([1.5]))
    b'-0.25000000\\towls hunt\\t1.50000000\\n'
    """

    def __init__(self, tokens: Sequence[str]) -> None:
        digits = [f"{group:04}" for group in range(_GROUP)]
        wholes = [f"{sign}{whole}." for sign in ("", "-") for whole in range(_WHOLE)]
        pieces = [piece.encode() for piece in (*digits, *wholes, "\t", " ", "\n", *tokens)]
        self._bytes = np.frombuffer(b"".join(pieces), dtype=np.uint8)
        self._lengths = np.array([len(piece) for piece in pieces])
        self._ends = np.cumsum(self._lengths)

    def lines(self, log_probs: Floats, ngrams: Ints, log_backoffs: Floats | None) -> bytes:
        """A line for each row of ``ngrams``, which holds positions in ``tokens``."""
        columns = _number(log_probs)
        for position, words in enumerate(ngrams.T):
            columns += [_SPACE if position else _TAB, _WORDS + words]
        if log_backoffs is not None:
            columns += [_TAB, *_number(log_backoffs)]
        return self._joined(np.column_stack(np.broadcast_arrays(*columns, _NEWLINE)).ravel())

    def _joined(self, pieces: Ints) -> bytes:
        lengths = self._lengths[pieces]
        # All the bytes of one piece move the same distance, from its spelling to their place.
        sources = np.repeat(self._ends[pieces] - np.cumsum(lengths), lengths)
        sources += np.arange(len(sources))
        return self._bytes.take(sources).tobytes()


def _number(values: Floats) -> list[Ints | int]:
    """The three pieces of each value."""
    units = np.rint(values * _GROUP**2).astype(np.int64)
    whole, decimals = np.divmod(np.abs(units), _GROUP**2)
    return [whole + np.where(units < 0, _MINUS, _PLUS), *np.divmod(decimals, _GROUP)]
