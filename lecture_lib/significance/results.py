"""What a test or an interval returns, and how it is shown."""

from dataclasses import dataclass, field
from html import escape
from typing import Literal, TypeAlias

from lecture_lib._checks import Floats

Alternative: TypeAlias = Literal["two-sided", "greater", "less"]

CLAIMS = {"two-sided": "two-sided", "greater": "one-sided, A > B", "less": "one-sided, A < B"}


@dataclass(frozen=True, kw_only=True, repr=False)
class _Result:
    method: str
    metric: str
    n: int
    interval: tuple[float, float]
    confidence: float
    notices: tuple[str, ...] = ()
    resampled: Floats | None = field(default=None, compare=False)

    def _rows(self) -> dict[str, str]:
        raise NotImplementedError

    def _title(self) -> str:
        return f"{self.method}: {self.metric} on {self.n:,} item{'s' * (self.n != 1)}"

    def _interval_row(self, sign: str = "") -> dict[str, str]:
        ends = " to ".join(_number(end, sign) for end in self.interval)
        return {f"{100 * self.confidence:g}% interval": ends}

    def __repr__(self) -> str:
        rows = [f"  {name:<14}{value}" for name, value in self._rows().items()]
        return "\n".join([self._title(), *rows, *(f"Note: {text}" for text in self.notices)])

    def _repr_html_(self) -> str:
        rows = self._rows()
        heads = "".join(f"<th>{escape(name)}</th>" for name in rows)
        cells = "".join(f"<td>{escape(value)}</td>" for value in rows.values())
        notes = "".join(f"<p><em>Note: {escape(text)}</em></p>" for text in self.notices)
        return (
            f"<div><b>{escape(self._title())}</b><table><thead><tr>{heads}</tr></thead>"
            f"<tbody><tr>{cells}</tr></tbody></table>{notes}</div>"
        )


@dataclass(frozen=True, kw_only=True, repr=False)
class Estimate(_Result):
    """One system's ``score`` on ``n`` items, with its ``interval`` (low, high).

    Attributes:
        notices: sentences on why the interval may mislead; usually none.
        resampled: the score on each resample, or None if the method draws none.
        runs: the score of each run, if there are several. ``score`` is their mean.
    """

    score: float
    runs: tuple[float, ...] = ()

    def _rows(self) -> dict[str, str]:
        return {"score": _mean_of(self.score, self.runs), **self._interval_row()}


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(_Result):
    """Two systems' scores, their ``difference`` (A − B), its ``interval`` and a ``p_value``.

    Attributes:
        n: the number of items; in an unpaired test, of both test sets together.
        alternative: the direction of the claim: "two-sided", "greater" (A > B) or "less".
        exact: whether the p-value was computed in full, with no sampling.
        n_differing: the items (or groups) that count differently for A and B; None if unpaired,
            or over several runs.
        notices: sentences on why the result may mislead; usually none.
        resampled: the difference on each bootstrap resample, or None if the method draws none.
        runs_a: the score of each of A's runs, if it has several. ``score_a`` is their mean.
        runs_b: the same for B.
    """

    score_a: float
    score_b: float
    difference: float
    p_value: float
    alternative: Alternative
    exact: bool = False
    n_differing: int | None = None
    runs_a: tuple[float, ...] = ()
    runs_b: tuple[float, ...] = ()

    def _rows(self) -> dict[str, str]:
        # Away from 0.05, a sampled p's third digit is only the noise of resampling.
        precise = self.p_value >= 0.01 and (self.exact or self.p_value < 0.1)
        p = f"{self.p_value:.{3 if precise else 2}g}"
        return {
            "A": _mean_of(self.score_a, self.runs_a),
            "B": _mean_of(self.score_b, self.runs_b),
            "A − B": _number(self.difference, "+"),
            **self._interval_row("+"),
            "p": f"{p} ({CLAIMS[self.alternative]}{', exact' * self.exact})",
        }


def _mean_of(score: float, runs: tuple[float, ...]) -> str:
    if not runs:
        return _number(score)
    ends = f"{_number(min(runs))} to {_number(max(runs))}"
    return f"{_number(score)} (mean of {len(runs)} runs, {ends})"


def _number(value: float, sign: str = "") -> str:
    """Few enough digits to read, but never a zero for something that is not zero."""
    size = abs(value)
    if size == 0:
        return "0"
    form = ".2g" if size < 0.0001 else ".4f" if size < 10 else ",.2f"
    return format(value, sign + form).replace("-", "−", value < 0)
