"""Every row of the agreement table is backed by tests that exist."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
LINES = (DOCS / "agreement.md").read_text(encoding="utf-8").splitlines()
ROWS = [line.strip("| ").split(" | ") for line in LINES if line.startswith("| ")][1:]


def test_the_table_covers_every_reference_tool():
    assert {row[0] for row in ROWS} == {
        *("scikit-learn", "SciPy", "statsmodels", "sacreBLEU", "rouge-score"),
        *("NLTK", "KenLM", "pytrec_eval", "bert-score", "transformers"),
    }


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row[0]}: {row[1]}")
def test_every_cited_test_exists(row):
    for citation in row[-1].split("; "):
        file, names = re.fullmatch(r"\[.+\]\((.+)\): (.+)", citation).groups()
        source = (DOCS / file).read_text(encoding="utf-8")
        defined = re.findall(r"^def (test_\w+)\(", source, re.MULTILINE)
        assert {name.strip("`") for name in names.split(", ")} <= set(defined)
