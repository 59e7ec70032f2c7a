"""Train, validation and test parts that are the same on every machine."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True, eq=False)
class Splits:
    """Fit on ``train``, make every choice on ``validation``, and report once on ``test``."""

    train: pd.DataFrame
    validation: pd.DataFrame
    test: pd.DataFrame

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Splits":
        """Divide a table by its ``split`` column."""
        parts = (table[table["split"] == name] for name in ("train", "validation", "test"))
        return cls(*(part.drop(columns="split").reset_index(drop=True) for part in parts))

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name}: {len(part):,} rows" for name, part in vars(self).items())
        return f"Splits({sizes}; columns: {', '.join(self.train.columns)})"


def lottery(key: str) -> float:
    """A number from 0 to 1 that looks random but depends on ``key`` alone.

    Seeded generators may change between NumPy releases; a hash never does.
    """
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:6]) / 2**48


def split_for(key: str, *, validation: float = 0.1, test: float = 0.1) -> str:
    """The part that the item or group called ``key`` belongs to."""
    ticket = lottery(key)
    return "test" if ticket < test else "validation" if ticket < test + validation else "train"


def stratified(items: Sequence[tuple[str, str]], *, validation: float, test: float) -> list[str]:
    """The part of each (key, label) item, taking the same shares, rounded down, of every label.

    Items with the same key stay together, so a duplicate is never both learnt and tested.

    >>> sorted(stratified([(key, "x") for key in "abcd"], validation=0.25, test=0.5))
    ['test', 'test', 'train', 'validation']
    """
    keys_of: dict[str, set[str]] = defaultdict(set)
    for key, label in items:
        keys_of[label].add(key)
    held_out: dict[str, str] = {}
    for label in sorted(keys_of):
        keys = sorted(keys_of[label], key=lottery)
        parts = ["test"] * int(test * len(keys)) + ["validation"] * int(validation * len(keys))
        held_out.update(zip(keys, parts, strict=False))
    return [held_out.get(key, "train") for key, _ in items]
