"""The course's colours. Each has one meaning, and all are safe for colour-blind readers.

The hues are those of Okabe and Ito (2008).
"""

from typing import Any

from matplotlib.colors import LinearSegmentedColormap

__all__ = [
    "AMOUNT",
    "CLASSES",
    "FOURTH",
    "HANDLE",
    "MARK",
    "MODEL",
    "NEGATIVE",
    "NEUTRAL",
    "POSITIVE",
    "REFERENCE",
    "RIVAL",
    "SENTIMENT",
    "SIGNED",
    "SYSTEMS",
    "THIRD",
]

POSITIVE = "#0072B2"
"""The positive class, a relevant document, a weight above zero."""
NEGATIVE = "#D55E00"
"""The negative class, a weight below zero."""
NEUTRAL = "#999999"
"""The neutral class, and whatever is only background."""

MODEL = "#009E73"
"""The model under study; system A; its score on held-out data."""
RIVAL = "#CC79A7"
"""What it is compared with; system B; the score on training data."""
THIRD = "#E69F00"
FOURTH = "#56B4E9"

HANDLE = "#1A1A1A"
"""What the hand moves: the threshold, the current step, the chosen point."""
REFERENCE = "#666666"
"""Chance, a baseline or the true value. Always dashed."""
DASHED: dict[str, Any] = {"color": REFERENCE, "linestyle": "--", "linewidth": 1.3}
"""How a line for such a reference is drawn."""
MARK = "#F0E442"
"""A highlighter, for the part of a text or figure to look at."""

SYSTEMS = (MODEL, RIVAL, THIRD, FOURTH, HANDLE, NEUTRAL)
"""For several models or settings in one figure, in this order."""
CLASSES = (POSITIVE, NEGATIVE, NEUTRAL)
"""For up to three classes that have no colour of their own."""
SENTIMENT = {"negative": NEGATIVE, "neutral": NEUTRAL, "positive": POSITIVE}

SIGNED = LinearSegmentedColormap.from_list("signed", [NEGATIVE, "white", POSITIVE])
"""For numbers either side of zero."""
AMOUNT = LinearSegmentedColormap.from_list("amount", ["white", MODEL, "#003D2C"])
"""For counts and other amounts from zero up."""
