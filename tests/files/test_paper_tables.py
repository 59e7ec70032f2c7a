import re
import string

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from lecture_lib import files, significance

AWKWARD = [
    *string.punctuation,
    *("a|b", "a\\|b", "end\\", "<b>x</b> &amp;", "[x](y)", "[0, 1](y)", "![x](y)", "<http://x>"),
    *("*a* _b_ `c` ~~d~~", "two\nlines", "Zoë 李", "- x", "# x", "$x$"),
]


def written(table, path, **options):
    files.write_table(table, path, **options)
    return path.read_text(encoding="utf-8")


def shown(markdown):
    """The cells as a CommonMark parser shows them, which must hold no markup but line breaks."""
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)
    page = BeautifulSoup(html.replace("<br>", "\n"), "html.parser")
    assert not page.select("td *, th *")
    return [[cell.text for cell in row.select("td, th")] for row in page.select("tr")]


def test_markdown_shows_any_text_as_itself(tmp_path, rng):
    pieces = [*string.punctuation, "a", "1", "[0, 1]"]
    texts = AWKWARD + ["".join(rng.choice(pieces, 6)) for _ in range(300)]
    table = pd.DataFrame({"<i>|*x*": texts, "n": 1})
    rows = shown(written(table, tmp_path / "t.md"))
    assert rows == [["<i>|*x*", "n"], *([text, "1"] for text in texts)]


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("50% & $5 #1 a_b {c}", r"50\% \& \$5 \#1 a\_b \{c\}"),
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("~^<|>", r"\textasciitilde{}\textasciicircum{}\textless{}\textbar{}\textgreater{}"),
        ("[CLS]", "{}[CLS]"),
        (" *ours", "{}*ours"),
        ("--fast", "-{}-fast"),
        ("α ≤ Λ", r"$\alpha$ $\leq$ $\Lambda$"),
        ("a\x00b\tc", "a b c"),
        ("a\r\n[b]", r"\begin{tabular}[t]{@{}l@{}}a \\ {}[b]\end{tabular}"),
    ],
)
def test_latex_escapes_cells_and_headings(tmp_path, text, latex):
    lines = written(pd.DataFrame({text: [text], "x": [-0.5]}), tmp_path / "t.tex").splitlines()
    assert lines[1:] == [
        r"\begin{tabular}{lr}",
        r"\toprule",
        latex + r" & x \\",
        r"\midrule",
        latex + r" & $-$0.500 \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


def test_numbers_are_rounded_by_column_and_never_to_zero(tmp_path):
    table = pd.DataFrame(
        {
            "f1": [0.81249, 0.5],
            "perplexity": [404.31, 137.66],
            "count": [3, None],
            "p": [2e-5, 0.04],
            "odd": [True, np.inf],
        },
        ["a", "b"],
    )
    assert shown(written(table, tmp_path / "t.md")) == [
        ["", "f1", "perplexity", "count", "p", "odd"],
        ["a", "0.812", "404.3", "3", "2e-05", "True"],
        ["b", "0.500", "137.7", "", "0.040", "inf"],
    ]
    assert shown(written(table, tmp_path / "u.md", digits=1))[1][1:3] == ["0.8", "404.3"]


def test_headings_and_row_names_of_several_levels_are_kept(tmp_path):
    table = pd.DataFrame({"set": "dev", "model": ["a", "a"], "f1": [0.25, 0.75]})
    summary = table.groupby(["set", "model"]).agg(["mean", "max"])
    assert shown(written(summary, tmp_path / "t.md")) == [
        ["set", "model", "f1 mean", "f1 max"],
        ["dev", "a", "0.500", "0.750"],
    ]


@pytest.fixture(scope="module")
def results():
    systems = {"old_%\n1": [1, 0] * 10, "new": [1] * 20}
    return significance.results_table([1] * 20, systems, baseline="old_%\n1", n_resamples=200)


def test_results_are_written_with_intervals_and_a_caption(tmp_path, results):
    markdown = written(results, tmp_path / "t.md")
    # All 20 right: the lower end is 0.025 ** (1 / 20). Ten wins and no loss: p is 2 / 2 ** 10.
    assert shown(markdown)[2] == ["new", "1.000 [0.832, 1.000]", "0.002"]
    assert "Scores on 20 test items" in markdown
    latex = written(results, tmp_path / "t.tex", digits=2)
    assert r"new & 1.00 [0.83, 1.00] & 0.002 \\" in latex
    assert re.search(r"^% \\caption\{.*against old\\_\\% 1\.\}$", latex, re.MULTILINE)


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_a_spreadsheet_gets_the_results_as_numbers(tmp_path, results, name):
    files.write_table(results, tmp_path / name)
    row = files.read_table(tmp_path / name).set_index("system").loc["new"]
    assert row.tolist() == pytest.approx([1, 1, 0.025 ** (1 / 20), 1, 2 / 2**10])


def test_a_paper_is_not_overwritten_and_only_tables_are_written(tmp_path, results):
    (path := tmp_path / "paper.tex").write_text("mine")
    with pytest.raises(FileExistsError):
        files.write_table(results, path)
    with pytest.raises(TypeError, match="DataFrame"):
        files.write_table({"f1": [1]}, path, overwrite=True)
    assert path.read_text() == "mine"
