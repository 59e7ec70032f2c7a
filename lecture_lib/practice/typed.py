"""Reading a number as a person types it."""

import math
import re

from lecture_lib._checks import shortened

_DECIMAL = r"[-+]?\s*(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?\s*(%?)[.…]*")
_LEAD_IN = re.compile(r"^.*[=≈]|^~")  # as in "F1 = 2/3 ≈ 0.667"
_SIGNS = str.maketrans("−–—‐‑－÷⁄／．。٫，％", "------///...,%")
_LONGEST = 60


def read_number(typed: str) -> float:
    """A decimal with a point or a comma, a fraction or a percentage.

    >>> [read_number(typed) for typed in ["0.25", "0,25", " 1 / 4", "25%", "−3"]]
    [0.25, 0.25, 0.25, 0.25, -3.0]
    """
    text = _LEAD_IN.sub("", typed.strip()).strip().translate(_SIGNS)
    quoted = f"“{shortened(typed.strip(), 30)}”"
    if len(text) > _LONGEST or not (found := _NUMBER.fullmatch(text)):
        raise ValueError(
            f"{quoted} is not one number. Type a decimal (0.25 or 0,25), a fraction (1/4) "
            "or a percentage (25%)."
        )
    top, bottom = (
        float("".join(part.replace(",", ".").split())) for part in (found[1], found[2] or "1")
    )
    if bottom == 0:
        raise ValueError(f"{quoted} divides by zero.")
    if not math.isfinite(number := top / bottom / (100 if found[3] else 1)):
        raise ValueError(f"{quoted} is too large a number.")
    return number
