"""The sentences that Hutto and Gilbert had rated for sentiment, from −4 to +4."""

import html
import io
import re
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd

from lecture_lib._checks import check_choice
from lecture_lib._storage import Record
from lecture_lib.datasets.download.cache import load
from lecture_lib.datasets.splits import Splits, lottery, split_for

_DOMAINS = {
    "movieReviewSnippets": "films",
    "amazonReviewSnippets": "products",
    "nytEditorialSnippets": "editorials",
    "tweets": "tweets",
}
_NEUTRAL_WITHIN = 0.5
_NESTED = "hutto_ICWSM_2014.tar.gz"


def sentiment(classes: int = 3) -> Splits:
    """Rated sentences, labelled ``"negative"``, ``"neutral"`` or ``"positive"``.

    The columns are ``text``; ``label``; ``rating``, the raters' mean, which is neutral when it is
    strictly between −0.5 and 0.5; ``domain``; and ``document``, shared by the sentences of one
    product review or editorial. Documents are split whole, about 80/10/10, and the rows come
    shuffled. ``classes=2`` is the same split without the neutral sentences.
    """
    check_choice(classes, "classes", (2, 3))
    table = labelled(load("sentiment"))
    return Splits.of(table[table["label"] != "neutral"] if classes == 2 else table)


def labelled(record: Record) -> pd.DataFrame:
    """The sentences, each with the label that its rating implies."""
    table = pd.DataFrame(record["sentences"])
    polar = [table["rating"] >= _NEUTRAL_WITHIN, table["rating"] <= -_NEUTRAL_WITHIN]
    table.insert(1, "label", np.select(polar, ["positive", "negative"], "neutral"))
    return table


def parse(archive: Path) -> Record:
    """Read the four domains, drop near-duplicates, and shuffle once and for all."""
    files = _files_in(_files_in(archive.read_bytes(), _NESTED)[_NESTED], ".txt")
    rows: dict[str, tuple[str, float, str, str, str]] = {}
    scores: dict[str, list[int]] = {}
    for stem, domain in _DOMAINS.items():
        raters = {row[0]: row[-1] for row in _rows(files[f"{stem}_anonDataRatings.txt"], 4)}
        for number, rating, raw in _rows(files[f"{stem}_GroundTruth.txt"], 3):
            text = html.unescape(raw).strip()
            document = f"{domain}-{number.partition('_')[0]}"
            # A text that comes twice could be learnt in training and met again in the test.
            key = re.sub(r"[\W_]+", "", text.lower())
            if key not in rows:
                rows[key] = (text, float(rating), domain, document, split_for(document))
                scores[key] = [int(score) for score in re.findall(r"-?\d+", raters.get(number, ""))]
    order = sorted(rows, key=lambda key: lottery(f"order {key}"))
    names = ("text", "rating", "domain", "document", "split")
    return {
        "sentences": {name: [rows[key][i] for key in order] for i, name in enumerate(names)},
        "rater_scores": np.array([score for key in order for score in scores[key]], dtype=np.int8),
        "raters": np.array([len(scores[key]) for key in order], dtype=np.int16),
    }


def _files_in(archive: bytes, ending: str) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        wanted = (member for member in tar if member.name.endswith(ending))
        return {Path(m.name).name: file.read() for m in wanted if (file := tar.extractfile(m))}


def _rows(content: bytes, width: int) -> list[list[str]]:
    lines = content.decode("utf-8-sig").split("\n")
    return [line.rstrip("\r").split("\t", width - 1) for line in lines if line.strip()]
