"""Splitting someone's texts so that copies stay together, and each class is in every part."""

import hashlib

import pandas as pd

from lecture_lib.text import tokenize


def ticket(text: str) -> str:
    """A hash of a text's words, which its copies share whatever their case and spacing.

    >>> ticket("No signal") == ticket("no  SIGNAL")
    True
    """
    return hashlib.sha256(" ".join(tokenize(text)).encode()).hexdigest()


def split_texts(data: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Train, validation and test: about 60, 20 and 20% of a table of ``text`` and ``label``.

    >>> data = pd.DataFrame({"text": [f"day {n}" for n in range(50)], "label": ["a", "b"] * 25})
    >>> [len(part) for part in split_texts(data)]
    [30, 10, 10]
    """
    tickets, part_of = data["text"].map(ticket), dict[str, str]()
    for _, own in tickets.drop_duplicates().sort_values().groupby(data["label"]):
        fifth = max(1, len(own) // 5) if len(own) >= 3 else 0  # one or two can only be learnt
        part_of.update(zip(own, ["test"] * fifth + ["validation"] * fifth, strict=False))
    parts = tickets.map(lambda drawn: part_of.get(drawn, "train"))
    train, validation, test = (data[parts == name] for name in ("train", "validation", "test"))
    check_enough(test)
    return train, validation, test


def check_enough(test: pd.DataFrame) -> None:
    if len(test) < 5 or test["label"].nunique() < 2:
        raise ValueError(
            "Too few different texts. Bring 50 or more, with 3 or more in two classes."
        )
