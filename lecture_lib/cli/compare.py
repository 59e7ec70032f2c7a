"""``lecture compare``."""

import json
import math
import re
import sys
import warnings
from typing import Any

import click

_JSON_KEYS = (
    *("n", "score_a", "score_b", "difference", "interval", "p_value"),
    *("metric", "method", "alternative", "confidence"),
)
_READING = ("sheet", "header_row", "separator", "decimal", "encoding")


@click.command("compare", short_help="Do two systems really differ?")
@click.argument("file")
@click.option("--gold", multiple=True, metavar="COL", help="The right answers, or a reference.")
@click.option("--a", required=True, multiple=True, metavar="COL", help="One system's output.")
@click.option("--b", required=True, multiple=True, metavar="COL", help="The other system's output.")
@click.option("--metric", default="accuracy", metavar="M", show_default=True, help="See above.")
@click.option("--positive", metavar="LABEL", help="The class that f1, roc_auc and so on are about.")
@click.option("--groups", metavar="COL", help="Resample whole documents or authors, not rows.")
@click.option(
    "--alternative",
    type=click.Choice(["two-sided", "greater", "less"]),
    default="two-sided",
    show_default=True,
    help="The claim, chosen before looking: greater is A > B.",
)
@click.option(
    "--test",
    type=click.Choice(["auto", "bootstrap", "permutation"]),
    default="auto",
    show_default=True,
    help="auto chooses a test that holds for the data, and names it.",
)
@click.option("--confidence", type=float, default=0.95, show_default=True, help="Of the interval.")
@click.option("--resamples", type=click.IntRange(1, 10_000_000), metavar="N", help="How many.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Of the resampling.")
@click.option("--exact-labels", is_flag=True, help="Count Pos as wrong where gold has pos.")
@click.option("--sheet", metavar="NAME", help="Of a workbook.")
@click.option("--header-row", type=int, metavar="N", help="The row of column names; 0 for none.")
@click.option("--separator", metavar="CHAR", help="Between cells, if it is misjudged.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, if unclear.")
@click.option("--encoding", metavar="NAME", help="Such as cp1250, if it is misjudged.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(file: str, as_json: bool, resamples: int | None, **options: Any) -> None:
    """Do two systems really differ? FILE has one row per test item: CSV, TSV, .xlsx or JSON,
    or - for standard input. Repeat --a or --b for each run of a system, as from several seeds,
    and the luck of training counts too.

    \b
    Metrics, by what the columns hold:
      labels   accuracy, precision, recall, f1, cohen_kappa; also macro_f1,
               micro_f1, weighted_f1, and likewise for precision and recall
      scores   roc_auc, average_precision, log_loss; against ratings,
               pearson, spearman, kendall
      texts    bleu, rouge1, rouge2, rougeL, rougeLsum, meteor, bertscore,
               moverscore; repeat --gold for several references
      results  mean, for a score on each row such as NDCG; no --gold
    """
    from lecture_lib.files._limits import FILE_BYTES
    from lecture_lib.files.comparisons import compare_columns, conclusion
    from lecture_lib.files.tables import read_table

    source = sys.stdin.buffer.read(FILE_BYTES + 1) if file == "-" else file
    reading = {name: options.pop(name) for name in _READING}
    if reading["separator"] == r"\t":
        reading["separator"] = "\t"
    if resamples is not None:
        options["n_resamples"] = resamples
    notices: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        try:
            table = read_table(source, on_notice=notices.append, **reading)
            result = compare_columns(table, on_notice=notices.append, **options)
        except ValueError as error:
            # The wrong sheet or a skipped header may be why a column is missing.
            cause = re.sub(r"significance\.compare\w*", "--test auto", str(error))
            raise ValueError(" Note: ".join([cause, *notices])) from error
    notices += dict.fromkeys(str(warning.message) for warning in caught)
    notices += result.notices
    for notice in notices:
        click.echo(f"Note: {notice}", err=True)
    a, b = (", ".join(options[system]) for system in "ab")
    sentence = conclusion(result, a=f"A ({a})", b=f"B ({b})")
    if as_json:
        fields = {key: getattr(result, key) for key in _JSON_KEYS}
        fields["interval"] = [end if math.isfinite(end) else None for end in result.interval]
        fields |= {key: runs for key in ("runs_a", "runs_b") if (runs := getattr(result, key))}
        click.echo(json.dumps(fields | {"conclusion": sentence}))
    else:
        click.echo(repr(result).partition("\nNote: ")[0].replace("−", "-") + "\n" + sentence)
