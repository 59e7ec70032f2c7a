"""A paper's table of results: systems by metrics, with intervals and corrected p-values."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from lecture_lib._checks import brief, check_choice, check_count
from lecture_lib.significance.compare import compare
from lecture_lib.significance.holm import holm
from lecture_lib.significance.interval import interval
from lecture_lib.significance.results import Comparison, Estimate
from lecture_lib.significance.samples import Metric


@dataclass(frozen=True, repr=False)
class ResultsTable:
    """What `results_table` returns. ``files.write_table`` saves it.

    Attributes:
        estimates: each score with its interval, as in ``estimates["CNN", "accuracy"]``.
        comparisons: each system (A) against the baseline (B), by the same keys, uncorrected.
        p_values: those comparisons' p-values, after Holm's correction for all of them.
    """

    estimates: dict[tuple[Any, str], Estimate]
    comparisons: dict[tuple[Any, str], Comparison]
    p_values: dict[tuple[Any, str], float]
    baseline: Any

    def to_frame(self) -> pd.DataFrame:
        """The numbers, a row a system: "runs", then "f1", "f1 low", "f1 high", "f1 p" and so on."""
        rows: dict[Any, dict[str, float]] = {}
        for (system, metric), estimate in self.estimates.items():
            row = rows.setdefault(system, {"runs": len(estimate.runs) or 1})
            row[metric] = estimate.score
            row[f"{metric} low"], row[f"{metric} high"] = estimate.interval
            if self.p_values:
                row[f"{metric} p"] = self.p_values.get((system, metric), math.nan)
        return _frame(rows)

    def to_text(self, *, digits: int = 3) -> pd.DataFrame:
        """The table as it is shown, with cells such as "0.812 [0.790, 0.833]"."""
        check_count(digits, "digits", least=0, most=17)
        several = any(estimate.runs for estimate in self.estimates.values())
        rows: dict[Any, dict[str, Any]] = {}
        for (system, metric), estimate in self.estimates.items():
            row = rows.setdefault(system, {"runs": len(estimate.runs) or 1} if several else {})
            score, low, high = (f"{x:z.{digits}f}" for x in (estimate.score, *estimate.interval))
            row[metric] = f"{score} [{low}, {high}]".replace("-", "−")
            if self.p_values:
                p = self.p_values.get((system, metric))
                row[f"{metric} p"] = "" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"
        return _frame(rows)

    @property
    def caption(self) -> str:
        """What the numbers are, in words for a paper."""
        first, m = next(iter(self.estimates.values())), len(self.p_values)
        several = any(estimate.runs for estimate in self.estimates.values())
        words = (
            f"{'Mean scores over runs' if several else 'Scores'} on {first.n:,} test items, with "
            f"{100 * first.confidence:g}% intervals for the luck of the test set"
            f"{' and of training' * several}."
        )
        corrected = f", with Holm's correction for {m} comparisons" * (m > 1)
        return words + f" Each p is two-sided, against {self.baseline}{corrected}." * (m > 0)

    @property
    def notices(self) -> tuple[str, ...]:
        """Sentences on why a row may mislead; usually none."""
        results = [*self.estimates.items(), *self.comparisons.items()]
        notes = (f"{system}: {text}" for (system, _), found in results for text in found.notices)
        return tuple(dict.fromkeys(notes))

    def _notes(self) -> list[str]:
        return [self.caption, *(f"Note on {text}" for text in self.notices)]

    def __repr__(self) -> str:
        return "\n".join([self.to_text().reset_index().to_string(index=False), *self._notes()])

    def _repr_html_(self) -> str:
        table = self.to_text().reset_index().to_html(index=False, border=0)
        notes = "".join(f"<p><em>{escape(text)}</em></p>" for text in self._notes())
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}{notes}</div>'


def results_table(
    y_true: Any,
    systems: Mapping[Any, Any],
    *,
    metrics: Metric | Sequence[Metric] | Mapping[str, Metric] = "accuracy",
    baseline: Any = None,
    n_resamples: int | None = None,
    confidence: float = 0.95,
    positive: object = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
) -> ResultsTable:
    """Every system's `interval` on every metric, and `compare` with a baseline.

    The p-values are corrected together by `holm`, so if you accept those that are at most 0.05,
    the chance of any false alarm in the whole table is at most 5%. Intervals are not corrected.

    Args:
        systems: for each name, one run's predictions or a list of runs.
        metrics: names in ``METRICS`` or functions. A dict of them also gives the headings.
        baseline: the name of the system that the others are tested against, if any.
        n_resamples: by default 10,000, or 1,000 for a metric that is a function.
        positive: the class that "precision", "recall" and "f1" are about.

    >>> systems = {"old": [1, 0] * 20, "new": [1] * 36 + [0] * 4}
    >>> results_table([1] * 40, systems, baseline="old").to_text(digits=2).loc["new"].tolist()
    ['0.90 [0.76, 0.97]', '<0.001']
    """
    y_true = list(y_true) if isinstance(y_true, Iterator) else y_true
    systems, metrics = _as_systems(systems, baseline), _as_headed(metrics)
    estimates, comparisons = {}, {}
    for heading, metric in metrics.items():
        usual = 1_000 if callable(metric) else 10_000
        options: dict[str, Any] = {
            "metric": metric,
            "n_resamples": usual if n_resamples is None else n_resamples,
            # Beside a named metric, positive= is not meant for the functions.
            "positive": None if callable(metric) and _any_named(metrics) else positive,
            "confidence": confidence,
            "groups": groups,
            "seed": seed,
        }
        for name, runs in systems.items():
            try:
                estimates[name, heading] = interval(y_true, runs, **options)
            except (TypeError, ValueError) as error:
                kind = TypeError if isinstance(error, TypeError) else ValueError
                raise kind(f"For the {heading} of {name!r}: {error}") from error
        for name, runs in systems.items():
            if baseline is not None and name != baseline:
                result = compare(y_true, runs, systems[baseline], **options)
                # The estimates already say how each system's runs were read.
                read = estimates[name, heading].notices + estimates[baseline, heading].notices
                comparisons[name, heading] = replace(result, notices=result.notices[len(read) :])
    corrected = holm([c.p_value for c in comparisons.values()]).tolist() if comparisons else []
    p_values = dict(zip(comparisons, corrected, strict=True))
    return ResultsTable(estimates, comparisons, p_values, baseline)


def _frame(rows: dict[Any, dict[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame(list(rows.values()), pd.Index(rows, name="system", tupleize_cols=False))


def _any_named(metrics: dict[str, Metric]) -> bool:
    return not all(map(callable, metrics.values()))


def _as_systems(systems: Any, baseline: Any) -> dict[Any, Any]:
    if not isinstance(systems, Mapping | pd.DataFrame):
        raise TypeError(
            f"systems must be a dict from names to predictions, but got {brief(systems)}."
        )
    named = {name: list(x) if isinstance(x, Iterator) else x for name, x in systems.items()}
    if not named:
        raise ValueError("systems is empty. Pass at least one system.")
    if baseline is not None:
        if pd.api.types.is_list_like(baseline) and not isinstance(baseline, tuple):
            raise TypeError(f"baseline must be a system's name, but got {brief(baseline)}.")
        check_choice(baseline, "baseline", named)
    return named


def _as_headed(metrics: Any) -> dict[str, Metric]:
    """Each metric under its heading, which for a function is its name."""
    if isinstance(metrics, Mapping):
        pairs = [(str(heading), metric) for heading, metric in metrics.items()]
    else:
        listed = [metrics] if isinstance(metrics, str) or callable(metrics) else metrics
        pairs = [(getattr(getattr(m, "func", m), "__name__", str(m)), m) for m in listed]
    if not pairs:
        raise ValueError("metrics is empty. Name at least one metric.")
    headings = [heading for heading, _ in pairs]
    if len({"system", "runs", *headings}) < len(headings) + 2:
        raise ValueError(
            f'The metrics {brief(headings)} need headings that differ, from "system" and "runs" '
            'too. Pass a dict, as in metrics={"F1 of spam": ..., "F1 of ham": ...}.'
        )
    return dict(pairs)
