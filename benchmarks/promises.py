"""Do `significance.compare` and `significance.interval` keep their promises? A simulation.

    python -m benchmarks.promises [--trials N] [WORDS IN A ROW'S NAME]

Each world makes test sets whose true score is known. The worst of many noisy figures would mostly
show the noise, so a row's worlds are screened on a few test sets, and the three that look worst on
each count are then measured on many fresh ones.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy import stats

from lecture_lib import metrics, significance

SIZES = (10, 20, 50, 200, 1000)
ACCURACIES = (0.5, 0.8, 0.95, 0.99)
GROUPS = (2, 3, 5, 10, 20, 50)


@dataclass(frozen=True)
class World:
    """``draw(rng)`` gives the arguments and options of one call, whose true answer is ``truth``."""

    name: str
    draw: Callable[[np.random.Generator], tuple[tuple[Any, ...], dict[str, Any]]]
    truth: float
    ours: Callable[..., Any]
    n_resamples: int = 999


one = partial(World, ours=significance.interval)
two = partial(World, ours=significance.compare)


def _groups(rng: np.random.Generator, n: int, count: int, even: bool) -> Any:
    shares = np.ones(count) if even else rng.lognormal(size=count)
    return np.repeat(np.arange(count), 1 + rng.multinomial(n - count, shares / shares.sum()))


def _right(rng: np.random.Generator, groups: Any, accuracy: float, alike: float) -> Any:
    """Each group has an accuracy of its own; ``alike`` is the correlation of two of its items."""
    weight = 1 / alike - 1
    own = rng.beta(accuracy * weight, (1 - accuracy) * weight, size=groups.max() + 1)
    return (rng.random(len(groups)) < own[groups]).astype(int)


def accuracy() -> Iterator[World]:
    for n, p in product(SIZES, ACCURACIES):

        def draw(rng, n=n, p=p):
            return (np.ones(n, int), (rng.random(n) < p).astype(int)), {}

        yield one(f"n={n}, accuracy {p}", draw, p)


def gap_in_accuracy() -> Iterator[World]:
    splits = [(0.01, 0.01), (0.02, 0), (0.05, 0.05), (0.1, 0.02), (0.25, 0.25), (0.4, 0.1)]
    for n, (wins, losses) in product(SIZES, splits):

        def draw(rng, n=n, wins=wins, losses=losses):
            kind = rng.choice(3, size=n, p=[wins, losses, 1 - wins - losses])
            return (np.ones(n, int), (kind != 1).astype(int), (kind != 0).astype(int)), {}

        yield two(f"n={n}, wins {wins}, losses {losses}", draw, wins - losses)


def _grouped(*rivals: float | None) -> Iterator[World]:
    for count, p, alike, (n, even), rival in product(
        GROUPS, (0.8, 0.95, 0.99), (0.02, 0.2, 0.99), [(200, True), (1000, False)], rivals
    ):
        systems = [p] if rival is None else [p, p - rival]

        def draw(rng, n=n, count=count, even=even, systems=systems, alike=alike):
            groups = _groups(rng, n, count, even)
            right = (_right(rng, groups, p, alike) for p in systems)
            return (np.ones(n, int), *right), {"groups": groups}

        name = f"n={n}, {count} groups, accuracies {systems}, correlation {alike}"
        yield one(name, draw, p) if rival is None else two(name, draw, rival)


def _labels(rng: np.random.Generator, n: int, shares: Any, *recalls: Any) -> tuple[Any, ...]:
    """The truth and each system's labels. A mistake is drawn as the classes are."""
    truth = rng.choice(len(shares), size=n, p=shares)
    return truth, *(
        np.where(rng.random(n) < recall[truth], truth, rng.choice(len(shares), size=n, p=shares))
        for recall in recalls
    )


def _true_f1(shares: Any, recall: Any) -> Any:
    joint = np.diag(shares * recall) + np.outer(shares * (1 - recall), shares)
    return 2 * np.diag(joint) / (joint.sum(axis=0) + joint.sum(axis=1))


def _f1(metric: Any, classes: list[Any], *, paired: bool, sizes: Any = SIZES) -> Iterator[World]:
    for n, shares, top, fade in product(sizes, classes, (0.6, 0.9, 0.99), (1, 0.5)):
        recall = top * np.linspace(1, fade, len(shares))  # rare classes may be the hard ones
        pick = np.mean if metric == "macro_f1" else lambda scores: scores[1]
        for systems in [(recall, recall), (recall, 0.8 * recall)] if paired else [(recall,)]:
            own, *others = (float(pick(_true_f1(shares, system))) for system in systems)

            def draw(rng, n=n, shares=shares, systems=systems):
                return _labels(rng, n, shares, *systems), {"metric": metric}

            name = f"n={n}, {len(shares)} classes, rarest {shares[-1]:.2f}, {top} × {fade}"
            yield (two if paired else one)(name, draw, own - sum(others))


def unlike_but_equal() -> Iterator[World]:
    """One system has the other's precision as its recall, so their F1 is equal."""
    for n, share, (high, low) in product(SIZES, (0.1, 0.3), [(0.9, 0.5), (0.99, 0.8)]):

        def draw(rng, n=n, share=share, high=high, low=low):
            truth = (rng.random(n) < share).astype(int)
            flagged = (
                rng.random(n) < np.where(truth, r, share * r * (1 / p - 1) / (1 - share))
                for p, r in [(high, low), (low, high)]
            )
            return (truth, *(flags.astype(int) for flags in flagged)), {"metric": "f1"}

        yield two(f"n={n}, positives {share}, {high} and {low}", draw, 0.0)


def scores(*, paired: bool) -> Iterator[World]:
    shapes = {"normal": stats.norm(), "skewed": stats.expon(), "U": stats.beta(0.5, 0.3)}
    for n, (name, shape) in product((5, *SIZES) if paired else SIZES, shapes.items()):

        def draw(rng, n=n, shape=shape):
            return tuple(shape.rvs((1 + paired, n), random_state=rng)), {}

        ours = significance.compare_scores if paired else significance.interval_scores
        yield World(f"n={n}, {name}", draw, 0.0 if paired else shape.mean(), ours)


def functions() -> Iterator[World]:
    for n, level in product((20, 100), (0.7, 0.97)):

        def ranked(rng, n=n, level=level):
            truth = np.arange(n) % 2
            shifted = rng.normal(size=n) + truth * np.sqrt(2) * stats.norm.ppf(level)
            return (truth, shifted), {"metric": metrics.roc_auc}

        def related(rng, n=n, level=level):
            x, noise = rng.normal(size=(2, n))
            return (x, level * x + np.sqrt(1 - level**2) * noise), {"metric": metrics.pearson}

        yield one(f"n={n}, AUC {level}", ranked, level, n_resamples=399)
        yield one(f"n={n}, r {level}", related, level, n_resamples=399)


_TWO = [np.array([0.5, 0.5]), np.array([0.9, 0.1])]
_ZIPF = [(ranks := 1 / np.arange(1, k + 1)) / ranks.sum() for k in (3, 20)]
ROWS: dict[str, Callable[[], Iterator[World]]] = {
    "Accuracy": accuracy,
    "Gap in accuracy": gap_in_accuracy,
    "Accuracy, in groups": partial(_grouped, None),
    "Gap in accuracy, in groups": partial(_grouped, 0.0, 0.05),
    "F1": partial(_f1, "f1", _TWO, paired=False),
    "Gap in F1": partial(_f1, "f1", _TWO, paired=True),
    "Gap in F1, precise against thorough": unlike_but_equal,
    "Macro F1": partial(_f1, "macro_f1", _ZIPF, paired=False),
    "Gap in macro F1": partial(_f1, "macro_f1", _ZIPF, paired=True),
    "Mean score": partial(scores, paired=False),
    "Gap in mean score": partial(scores, paired=True),
    "AUC and Pearson's r, as functions": functions,
}


def simulate(world: World, trials: int) -> dict[str, float]:
    """The shares of the test sets that are refused, and of the rest that miss or cry wolf.

    ``width`` is the median interval over the range that holds 95% of the scores themselves.
    """
    rng, results = np.random.default_rng([trials, *world.name.encode()]), []
    for seed in range(trials):
        arguments, options = world.draw(rng)
        with suppress(ValueError):
            results.append(
                world.ours(*arguments, **options, n_resamples=world.n_resamples, seed=seed)
            )
    found = {"refused": 1 - len(results) / trials}
    low, high = np.transpose([result.interval for result in results])
    found["missed"] = np.mean((world.truth < low) | (high < world.truth))
    paired = isinstance(results[0], significance.Comparison)
    scores = [result.difference if paired else result.score for result in results]
    if spread := np.ptp(np.quantile(scores, [0.025, 0.975])):
        found["width"] = np.median(high - low) / spread
    if paired and world.truth == 0:
        found["alarms"] = np.mean([result.p_value <= 0.05 for result in results])
    return found


def row(name: str, trials: int, *, verbose: bool) -> str:
    """One line of the table."""
    worlds = list(ROWS[name]())
    screened = [simulate(world, trials // 20) for world in worlds]
    suspects = {
        int(place)
        for count in ("missed", "alarms")
        for place in np.argsort([-found.get(count, -1) for found in screened])[:3]
        if count in screened[place]
    }
    measured = {place: simulate(worlds[place], trials) for place in sorted(suspects)}
    for place, found in measured.items() if verbose else ():
        print(f"  {worlds[place].name}:", {key: round(float(x), 3) for key, x in found.items()})
    alarms = [found["alarms"] for found in measured.values() if "alarms" in found]
    cells = [
        name,
        len(worlds),
        f"{max(alarms):.1%}" if alarms else "",
        f"{1 - max(found['missed'] for found in measured.values()):.1%}",
        f"{max(found['refused'] for found in screened):.0%}",
        f"{np.median([found['width'] for found in screened if 'width' in found]):.1f}",
    ]
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="")
    parser.add_argument("--trials", type=int, default=4000)
    parser.add_argument("--verbose", action="store_true", help="name the worst worlds")
    given = parser.parse_args()
    print("| What | Worlds | False alarms | Coverage | Refused | Width |\n|---|" + "--:|" * 5)
    for title in ROWS:
        if given.words in title:
            print(row(title, given.trials, verbose=given.verbose), flush=True)
