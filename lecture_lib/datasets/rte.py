"""The third Recognising Textual Entailment challenge (RTE-3)."""

from pathlib import Path
from xml.etree import ElementTree

import pandas as pd

from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.splits import Splits, split_for


def rte() -> Splits:
    """Pairs from news and the web, labelled ``"entails"`` or ``"does not entail"`` by people.

    The columns are ``premise``, ``hypothesis``, ``label`` and ``task``. The test part is the
    challenge's own 800 pairs. Its 800 development pairs are split about 75/25 into training and
    validation, keeping together those that share a premise.
    """
    columns = ["premise", "hypothesis", "label", "task", "split"]
    return Splits.of(pd.DataFrame(load("rte")["pairs"], columns=columns))


def parse(folder: Path) -> Record:
    """Read the development and test files."""
    pairs = []
    for part in ("dev", "test"):
        for pair in ElementTree.parse(folder / "rte" / f"rte3_{part}.xml").iter("pair"):
            premise, hypothesis = (" ".join(pair.findtext(side, "").split()) for side in "th")
            label = "entails" if pair.get("entailment") == "YES" else "does not entail"
            split = "test" if part == "test" else split_for(premise, validation=0.25, test=0)
            pairs.append([premise, hypothesis, label, pair.get("task"), split])
    return {"pairs": pairs}
