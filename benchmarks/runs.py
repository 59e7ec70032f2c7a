"""Does `significance.compare` keep its promise when training is luck too? A simulation.

    python -m benchmarks.runs [--trials N] [WORDS IN A ROW'S NAME]

A run gets an item right if its skill beats the item's difficulty. Part of the difficulty is the
same for every run of both systems, part is each system's own, and part is each run's own. A run's
skill is its system's, plus the luck of its seed. Everything is normal, so the true gap is known.
"""

import argparse
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import ndtri

from lecture_lib import significance

ACCURACY, GAP = 0.8, 0.08
RUNS = [(5, 5), (3, 3), (2, 2), (5, 1), (2, 10)]


@dataclass(frozen=True)
class World:
    """Standard deviations of each kind of luck. A seed's 0.1 is about 2.5 points of accuracy."""

    seeds: tuple[float, float] = (0.05, 0.05)
    system: float = 0.3
    run: float = 0.4
    n: int = 500
    groups: int | None = None
    metric: str = "accuracy"

    def compare(self, runs: tuple[int, int], gap: float, rng: np.random.Generator) -> Any:
        """One experiment, in which A's true accuracy is ``gap`` above B's."""
        group_of = np.arange(self.n) % (self.groups or self.n)
        shared, truth = rng.normal(size=self.n), rng.integers(3, size=self.n)
        systems = []
        for k, seeds, accuracy in zip(runs, self.seeds, (ACCURACY + gap, ACCURACY), strict=True):
            seeds *= k > 1  # one run stands for a system that has no luck of training
            own = self.system * rng.normal(size=self.n)[group_of]
            luck = seeds * rng.normal(size=(k, 1)) + self.run * rng.normal(size=(k, self.n))
            skill = ndtri(accuracy) * np.sqrt(1 + self.system**2 + self.run**2 + seeds**2)
            systems.append(skill + luck - shared - own)
        groups = group_of if self.groups else None
        options = {"groups": groups, "n_resamples": 199, "seed": int(rng.integers(2**32))}
        if self.metric == "mean":
            return significance.compare_scores(*((lead > 0) * 0.5 for lead in systems), **options)
        a, b = (np.where(lead > 0, truth, (truth + 1) % 3) for lead in systems)
        return significance.compare(truth, a, b, metric=self.metric, **options)


USUAL = World()
WORLDS = {
    "Both kinds of luck": USUAL,
    "Seeds differ only in which items they get right": World(seeds=(0, 0), system=0),
    "The test set's luck dominates": World(seeds=(0.01, 0.01), system=0.8, run=0.1),
    "The seeds' luck dominates": World(seeds=(0.15, 0.15), system=0, run=0.1, n=2000),
    "Only A's seeds matter": World(seeds=(0.15, 0), system=0, run=0.1, n=2000),
    "50 items": replace(USUAL, n=50),
    "10 groups": replace(USUAL, groups=10),
    "Macro F1": replace(USUAL, metric="macro_f1"),
    "Mean score": replace(USUAL, metric="mean", n=200),
}


def significant(world: World, runs: tuple[int, int], gap: float, trials: int) -> float:
    """The share of experiments in which p is at most 0.05."""
    rng = np.random.default_rng([trials, *runs])
    return float(np.mean([world.compare(runs, gap, rng).p_value <= 0.05 for _ in range(trials)]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="")
    parser.add_argument("--trials", type=int, default=300)
    given = parser.parse_args()
    headings = ["World", *(f"{a} v {b}" for a, b in RUNS), "Gap found, 5 v 5"]
    print(f"| {' | '.join(headings)} |\n|---|" + "--:|" * (len(RUNS) + 1))
    for name, world in WORLDS.items():
        if given.words in name:
            shares = [significant(world, runs, 0, given.trials) for runs in RUNS]
            shares.append(significant(world, (5, 5), GAP, given.trials // 3))
            print(f"| {name} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)
