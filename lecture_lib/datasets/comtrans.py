"""French and English: sentences from the European Parliament, with their words linked."""

from pathlib import Path

import pandas as pd

from lecture_lib._checks import check_count
from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.splits import Splits, split_for


def comtrans(*, max_length: int = 30) -> Splits:
    """The pairs with at most ``max_length`` tokens a side: ``french`` and ``english`` tokens.

    They are in lower case. ``links`` lists (French place, English place) for words that translate
    each other, as a program found them. A French sentence that recurs is kept once.
    """
    check_count(max_length, "max_length")
    rows = []
    for french, english, links, split in load("comtrans")["pairs"]:
        if max(french.count(" "), english.count(" ")) < max_length:
            places = (link.partition("-") for link in links.split())
            linked = [(int(j), int(i)) for i, _, j in places]
            rows.append((french.split(" "), english.split(" "), linked, split))
    return Splits.of(pd.DataFrame(rows, columns=["french", "english", "links", "split"]))


def parse(folder: Path) -> Record:
    """Read the file's three lines for each pair: English, French, and links in that order."""
    text = (folder / "comtrans" / "alignment-en-fr.txt").read_text(encoding="latin-1")
    lines = [line.strip(" ") for line in text.lower().removesuffix("\n").split("\n")]
    pairs: dict[str, list[str]] = {}
    for english, french, links in zip(lines[::3], lines[1::3], lines[2::3], strict=True):
        if french and english:
            split = split_for(french, validation=0.04, test=0.04)
            pairs.setdefault(french, [french, english, links, split])
    return {"pairs": list(pairs.values())}
