"""Assignment 2: precision and recall, their curve, the paired bootstrap, and a referee."""

import functools
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

import lecture_lib as library
from lecture_lib._checks import Floats, Ints, brief
from lecture_lib.exercises.assignments import goal, mistake, step
from lecture_lib.exercises.bank import METRICS, Cases
from lecture_lib.exercises.exercise import Case, Function
from lecture_lib.exercises.step import WrongFormError

Points: TypeAlias = list[tuple[float, float, float]]

_READY_MADE = (*METRICS, "lecture_lib.significance", "scipy.stats")


def _decisions(rng: np.random.Generator) -> Cases:
    yield np.array([1, 1, 1, 0, 0, 0]), np.array([1, 0, 0, 0, 0, 0])
    yield np.array([0, 0]), np.array([0, 0])
    yield np.array([1, 1, 0]), np.array([1, 1, 1])
    for size in range(7, 21):
        yield rng.binomial(1, 0.3, size), rng.binomial(1, 0.6, size)


@step(_decisions, points=5, forbidden=_READY_MADE)
def outcome_counts(gold: Ints, flagged: Ints) -> tuple[int, ...]:
    """Each count is of the places where two things hold at once.

    `gold == 1` is an array of True and False. Join two such arrays with `&`, with brackets round
    each, and add up the result.
    """
    table = library.metrics.confusion_matrix(gold, flagged, labels=[1, 0])
    return tuple(table.to_numpy().T.ravel().tolist())


@mistake("FP and FN have changed places. A false positive is flagged, but its gold label is 0.")
def _(gold: Ints, flagged: Ints) -> Any:
    return outcome_counts(flagged, gold)


@mistake("That order is TN, FP, FN, TP. Return TP, FP, FN, TN.")
def _(gold: Ints, flagged: Ints) -> Any:
    return outcome_counts(1 - flagged, 1 - gold)


@mistake("You treat 0 as the class to be found. A positive is a 1.")
def _(gold: Ints, flagged: Ints) -> Any:
    return outcome_counts(1 - gold, 1 - flagged)


@mistake("Your TP counts every right answer. The rightly unflagged ones are TN alone.")
def _(gold: Ints, flagged: Ints) -> Any:
    tp, fp, fn, tn = outcome_counts(gold, flagged)
    return tp + tn, fp, fn, tn


def _counts(rng: np.random.Generator) -> Cases:
    yield 6, 2, 6, 1
    yield 6, 2, 6, 2
    yield 0, 0, 3, 1
    yield 0, 3, 0, 1
    yield 0, 2, 2, 2
    yield 0, 0, 0, 1
    for number in range(15):
        yield *rng.choice(np.arange(1, 30), 3, replace=False).tolist(), (0.5, 2, 3)[number % 3]


def _named_scores(tp: Any, fp: Any, fn: Any) -> Any:
    from lecture_lib.metrics.classification import scores_from_counts

    return scores_from_counts(np.asarray(tp), np.asarray(fp), np.asarray(fn))


def _f(tp: Any, fp: Any, fn: Any, beta: float) -> Any:
    """F-beta is the F1 of the same counts, with a miss weighing β² times a false alarm."""
    weight = 2 / (1 + beta**2)
    return _named_scores(tp, weight * fp, (2 - weight) * fn)["f1"]


@step(_counts, points=10, forbidden=_READY_MADE)
def precision_recall_f(tp: int, fp: int, fn: int, beta: float) -> tuple[float, float, float]:
    """Precision is a share of what was flagged, and recall a share of what was there to find.

    There are three divisions, and each can be 0 / 0. What one count is 0 in all of those cases?
    """
    scores = _named_scores(tp, fp, fn)
    return float(scores["precision"]), float(scores["recall"]), float(_f(tp, fp, fn, beta))


@mistake("Precision and recall have changed places. Precision is TP / (TP + FP).")
def _(tp: int, fp: int, fn: int, beta: float) -> Any:
    return precision_recall_f(tp, fn, fp, beta)


@mistake("That is F1 whatever beta is.")
def _(tp: int, fp: int, fn: int, beta: float) -> Any:
    return precision_recall_f(tp, fp, fn, 1)


@mistake("β is not squared in your F. In Python that is beta**2.")
def _(tp: int, fp: int, fn: int, beta: float) -> Any:
    return precision_recall_f(tp, fp, fn, beta**0.5)


@mistake("Your F favours precision as β grows. In the denominator, β² multiplies P, and not R.")
def _(tp: int, fp: int, fn: int, beta: float) -> Any:
    return precision_recall_f(tp, fp, fn, 1 / beta)


@mistake("You divide 0 by 0. With no true positive, all three scores are 0.")
def _(tp: int, fp: int, fn: int, beta: float) -> Any:
    if not tp:
        raise ZeroDivisionError("division by zero")
    return precision_recall_f(tp, fp, fn, beta)


def _scored(rng: np.random.Generator) -> Cases:
    yield np.array([1, 0, 1, 0]), np.array([0.9, 0.6, 0.6, 0.1])
    yield np.array([0, 1]), np.array([0.2, 0.7])
    yield np.array([1, 0, 1]), np.array([-1.5, 2.0, 0.5])
    for size in range(6, 20):
        gold = rng.permutation(np.arange(size) % 3 == 0).astype(int)
        yield gold, ((rng.integers(1, 7, size) + 2 * gold) / 10)


@step(_scored, points=15, forbidden=_READY_MADE)
def pr_points(gold: Ints, scores: Floats) -> Points:
    """Only a threshold that equals some score can change what is flagged. List those, each once,
    from the highest down.

    A threshold turns the scores into 0s and 1s. From there, steps 1 and 2 do the rest.
    """
    table = library.metrics.threshold_table(gold, scores).reset_index()
    return [(t, p, r) for t, p, r in table[["threshold", "precision", "recall"]].values.tolist()]


@mistake("Your points start from the lowest threshold. Start from the highest.")
def _(gold: Ints, scores: Floats) -> Points:
    return pr_points(gold, scores)[::-1]


@mistake("You flag the scores above the threshold. Flag those equal to it too.")
def _(gold: Ints, scores: Floats) -> Points:
    points = pr_points(gold, scores)
    before = [(0.0, 0.0, 0.0), *points]
    return [(t, p, r) for (t, _, _), (_, p, r) in zip(points, before, strict=False)]


@mistake("A score that comes twice gives its point twice. Use each distinct score once.")
def _(gold: Ints, scores: Floats) -> Points:
    return [point for point in pr_points(gold, scores) for score in scores if score == point[0]]


def _one_by_one(gold: Ints, scores: Floats) -> Points:
    order = np.argsort(-scores, kind="stable")
    points = pr_points(gold[order], -np.arange(len(gold), dtype=float))
    return [(t, p, r) for t, (_, p, r) in zip(scores[order], points, strict=True)]


@mistake("You add tied items one at a time. No threshold can part them, so they make one point.")
def _(gold: Ints, scores: Floats) -> Points:
    return _one_by_one(gold, scores)


@mistake("Each point is (threshold, precision, recall). Yours has recall before precision.")
def _(gold: Ints, scores: Floats) -> Points:
    return [(t, r, p) for t, p, r in pr_points(gold, scores)]


@step(_scored, points=10, forbidden=_READY_MADE)
def curve_area(gold: Ints, scores: Floats) -> float:
    """Walk along the points of step 3. Each adds a rectangle.

    A rectangle's height is this point's precision. For its width you must remember the recall of
    the point before, which starts at 0.
    """
    return library.metrics.average_precision(gold, scores)


def _sides(gold: Ints, scores: Floats) -> tuple[Floats, Floats]:
    _, precision, recall = np.transpose(pr_points(gold, scores))
    return precision, recall


@mistake("That is the plain mean of the precisions. Weight each by the recall that it gains.")
def _(gold: Ints, scores: Floats) -> Any:
    return _sides(gold, scores)[0].mean()


@mistake("The first rectangle is missing. It reaches from recall 0 to the first point.")
def _(gold: Ints, scores: Floats) -> Any:
    precision, recall = _sides(gold, scores)
    return curve_area(gold, scores) - precision[0] * recall[0]


@mistake("Each width is the whole recall. It should be the gain in recall since the point before.")
def _(gold: Ints, scores: Floats) -> Any:
    return np.dot(*_sides(gold, scores))


@mistake("You join the points by slopes. Use rectangles, each as high as its own point.")
def _(gold: Ints, scores: Floats) -> Any:
    return np.trapezoid(*_sides(gold, scores))


@mistake("You rank tied items one after another. They pass a threshold together, as one point.")
def _(gold: Ints, scores: Floats) -> Any:
    return np.mean([p for _, p, _ in _one_by_one(gold, scores)], where=_ranked(gold, scores) == 1)


def _ranked(gold: Ints, scores: Floats) -> Ints:
    return gold[np.argsort(-scores, kind="stable")]


def _f_by_threshold(gold: Ints, scores: Floats, beta: float) -> Any:
    table = library.metrics.threshold_table(gold, scores).reset_index()
    return table.assign(f=_f(table.tp, table.fp, table.fn, beta)).set_index("threshold").f


def _with_one_peak(rng: np.random.Generator) -> Cases:
    yield np.array([1, 0, 0, 1]), np.array([0.9, 0.7, 0.6, 0.4]), 0.5
    yield np.array([1, 0, 0, 1]), np.array([0.9, 0.7, 0.6, 0.4]), 2
    yield np.array([0, 1, 1]), np.array([-3.0, -1.0, -2.0]), 1
    for size in range(8, 28):
        gold = rng.permutation(np.arange(size) % 3 == 0).astype(int)
        case = gold, (rng.integers(1, 60, size) + 15 * gold) / 100, (0.5, 3)[size % 2]
        if np.ptp(_f_by_threshold(*case).nlargest(2)) > 1e-6:
            yield case


@step(_with_one_peak, points=10, forbidden=_READY_MADE)
def tuned_threshold(gold: Ints, scores: Floats, beta: float) -> float:
    """The thresholds worth trying are the distinct scores, as in step 3.

    Keep the best F so far together with the threshold that gave it, and return the threshold.
    """
    return float(_f_by_threshold(gold, scores, beta).idxmax())


@mistake("That is the best F. Return the threshold that gives it.")
def _(gold: Ints, scores: Floats, beta: float) -> Any:
    return _f_by_threshold(gold, scores, beta).max()


@mistake("That threshold is the best for F1. Use the beta that you are given.")
def _(gold: Ints, scores: Floats, beta: float) -> float:
    return tuned_threshold(gold, scores, 1)


@mistake("That threshold is the best for 1 / beta. Have precision and recall changed places?")
def _(gold: Ints, scores: Floats, beta: float) -> float:
    return tuned_threshold(gold, scores, 1 / beta)


@mistake("That is one score too low. Items that equal the threshold are flagged too: use >=.")
def _(gold: Ints, scores: Floats, beta: float) -> Any:
    return _f_by_threshold(gold, scores, beta).shift(fill_value=0).idxmax()


@mistake("That is the best threshold's place in the list. Return the threshold itself.")
def _(gold: Ints, scores: Floats, beta: float) -> Any:
    return _f_by_threshold(gold, scores, beta).argmax()


@mistake("That is always the lowest score. When an F beats the best so far, keep that F too.")
def _(gold: Ints, scores: Floats, beta: float) -> Any:
    return scores.min()


def _two_systems(rng: np.random.Generator) -> Cases:
    yield np.array([1, 1, 1, 0]), np.array([1, 1, 1, 0]), np.array([1, 0, 0, 1])
    yield np.array([0]), np.array([0]), np.array([1])
    for size in range(8, 22):
        yield tuple(rng.binomial(1, share, size) for share in (0.4, 0.7, 0.3))


@step(_two_systems, points=5, forbidden=_READY_MADE)
def paired_table(gold: Ints, a: Ints, b: Ints) -> Ints:
    """Start from `np.zeros((2, 2, 2), dtype=int)`.

    A sentence's three values are the three indices of its cell. Go through the sentences together
    with `zip`.
    """
    pairs = library.metrics.confusion_matrix(gold, 2 * np.asarray(a) + b, labels=range(4))
    return pairs.to_numpy(copy=True)[:2].reshape(2, 2, 2)


@mistake("A and B have changed places. The order of the axes is gold, A, B.")
def _(gold: Ints, a: Ints, b: Ints) -> Ints:
    return paired_table(gold, b, a)


@mistake("Gold is your last axis. The order of the axes is gold, A, B.")
def _(gold: Ints, a: Ints, b: Ints) -> Ints:
    return paired_table(a, b, gold)


@mistake("No cell gets past 1. table[gold, a, b] += 1 on whole arrays adds only once to a cell.")
def _(gold: Ints, a: Ints, b: Ints) -> Ints:
    return paired_table(gold, a, b).clip(max=1)


@mistake("You index by whether a system is right. Index by what it said, 0 or 1.")
def _(gold: Ints, a: Ints, b: Ints) -> Ints:
    return paired_table(gold, (a == gold) * 1, (b == gold) * 1)


def _tables(rng: np.random.Generator) -> Cases:
    yield (np.array([[[0, 1], [0, 0]], [[0, 0], [2, 1]]]),)
    yield (np.array([[[5, 0], [0, 0]], [[0, 0], [0, 0]]]),)
    yield (np.array([[[3, 1], [0, 0]], [[1, 2], [0, 0]]]),)
    for _ in range(14):
        yield (rng.integers(1, 20, (2, 2, 2)),)


def _scores_of(table: Ints, name: str = "f1") -> Any:
    """A's score and B's."""
    each = np.array([np.sum(table, axis=2), np.sum(table, axis=1)])
    return _named_scores(each[:, 1, 1], each[:, 0, 1], each[:, 1, 0])[name]


@step(_tables, points=10, forbidden=_READY_MADE)
def f1_gap(table: Ints) -> float:
    """A's true positives are the sentences with gold 1 and A 1, whatever B said: two cells.

    Summing the table over B's axis leaves A's own 2 × 2 table, and summing over A's leaves B's.
    Each holds the three counts that step 2 wants.
    """
    return float(np.subtract(*_scores_of(table)))


@mistake("That is B's F1 minus A's. Summing over axis 2 removes B, and so leaves A.")
def _(table: Ints) -> float:
    return -f1_gap(table)


@mistake("That is the size of the gap. Keep its sign: it is negative when B is ahead.")
def _(table: Ints) -> float:
    return abs(f1_gap(table))


@mistake("That is the gap in precision. F is the last of step 2's three results.")
def _(table: Ints) -> Any:
    return np.subtract(*_scores_of(table, "precision"))


@mistake("You count only the sentences where A and B differ. Those that both flag count for both.")
def _(table: Ints) -> float:
    return f1_gap(table * np.array([[0, 1], [1, 0]]))


@mistake("That is the F1 of class 0. The class to be found is 1.")
def _(table: Ints) -> float:
    return f1_gap(np.flip(table))


def _test_sets(rng: np.random.Generator) -> Cases:
    yield np.array([[[20, 3], [1, 6]], [[8, 1], [4, 17]]]), 1500, rng.spawn(1)[0]
    for size in (1, 2, 3):
        usual = size * np.array([[[40, 2], [1, 8]], [[8, 1], [5, 10]]])
        table = usual + rng.integers(2, size=(2, 2, 2))
        yield table.swapaxes(1, 2) if size == 2 else table, 1000 + 100 * size, rng.spawn(1)[0]


def _spread(function: Function, case: Case) -> dict[str, float]:
    gaps = np.array(list(function(*case)), dtype=float)
    return {"how many": len(gaps), "mean": gaps.mean(), "standard deviation": gaps.std()}


def _alike(actual: dict[str, float], expected: dict[str, float]) -> bool:
    """Each limit is five standard errors or more. Gaps that never vary are alike wherever."""
    (count, mean, spread), (wanted, centre, usual) = actual.values(), expected.values()
    is_near = abs(mean - centre) < 0.25 * usual and abs(spread - usual) < 0.17 * usual
    return count == wanted and (is_near or spread + usual < 1e-9)


def _items(table: Ints) -> Ints:
    """Rows of gold, A and B that have this table."""
    return np.repeat(np.indices((2, 2, 2)).reshape(3, 8), np.ravel(table), axis=1)


def _resampled(table: Ints, n: int, rng: np.random.Generator, metric: str = "f1") -> Floats:
    from lecture_lib.significance.counting import of_predictions

    gold, a, b = _items(table)
    sample = of_predictions(metric, None, None, gold=gold, a=a, b=b)
    return np.concatenate([sample.scores(copies) for copies in sample.draw(n, rng)]).T


@step(
    _test_sets,
    points=15,
    observe=_spread,
    agree=_alike,
    observed="the number of gaps, and their mean and spread, which may differ a little by chance",
    forbidden=_READY_MADE,
)
def bootstrap_gaps(table: Ints, n: int, rng: np.random.Generator) -> Floats:
    """One resample is one new table, with the same total as the old. Step 7 turns it into a gap.

    `rng.multinomial` wants a flat list of eight chances that add up to 1, and gives eight counts.
    `ravel` and `reshape` take you there and back.
    """
    gaps: Floats = np.subtract(*_resampled(table, n, rng))
    return gaps


@mistake("Your gaps are all the same. Draw a new table for each, from the rng that you are given.")
def _(table: Ints, n: int, rng: np.random.Generator) -> Any:
    return np.full(n, f1_gap(table))


@mistake("Your gaps vary too much, as if A and B each had a resample of its own. They share one.")
def _(table: Ints, n: int, rng: np.random.Generator) -> Any:
    return _resampled(table, n, rng)[0] - _resampled(table, n, rng)[1]


@mistake("Those gaps are B's F1 minus A's.")
def _(table: Ints, n: int, rng: np.random.Generator) -> Any:
    return -bootstrap_gaps(table, n, rng)


@mistake("Your gaps vary too little. A resample has as many sentences as the table, and not n.")
def _(table: Ints, n: int, rng: np.random.Generator) -> Any:
    return bootstrap_gaps(np.rint(table * n / table.sum()).astype(int), n, rng)


@mistake("Your gaps centre on 0. Leave them as they are, around the gap that was measured.")
def _(table: Ints, n: int, rng: np.random.Generator) -> Any:
    return bootstrap_gaps(table, n, rng) - f1_gap(table)


@mistake("You give every cell the same chance. A cell's chance is its count over the total.")
def _(table: Ints, n: int, rng: np.random.Generator) -> Any:
    return bootstrap_gaps(np.full_like(table, round(table.mean())), n, rng)


_SIZES = (150, 600, 2400)
_CHANGED = 150
_TRIALS = 120


@functools.cache
def _real_decisions(split: str) -> Ints:
    """Rows of the gold labels, a good system's decisions, and a poor one's."""
    data, bag = library.datasets.sentiment(), library.text.BagOfWords(min_count=2)
    held_out = getattr(data, split)
    X, y = bag.fit_transform(data.train["text"]), (data.train["label"] == "negative").to_numpy()
    models = (library.classify.NaiveBayes().fit(X[:size], y[:size]) for size in (None, 100))
    said = [model.predict(bag.transform(held_out["text"])) for model in models]
    return np.array([held_out["label"] == "negative", *said], dtype=int)


def _trials(split: str) -> Iterator[tuple[str, Ints, Ints, Ints]]:
    """The truth, and a test set on which two systems differ only in a few sentences."""
    rng, real = np.random.default_rng(len(split)), _real_decisions(split)
    for number in rng.permutation(_TRIALS):
        size, truth = _SIZES[number % 3], ("A", "neither", "B", "neither")[number % 4]
        gold, good, poor = real[:, rng.integers(real.shape[1], size=size)]
        worse = np.where(rng.permutation(size) < _CHANGED, poor, good)
        a_gets_it = rng.random(size) < {"A": 0, "neither": 0.5, "B": 1}[truth]
        yield truth, gold, np.where(a_gets_it, worse, good), np.where(a_gets_it, good, worse)


@goal(
    {0.6: 8, 0.8: 14, 0.9: 20},
    measure="share of right verdicts",
    too_good=np.inf,
    forbidden=_READY_MADE,
)
def referee(system: Function, split: str) -> float:
    """Make the table, resample it, and ask where 0 lies among the gaps.

    `np.percentile` gives the two ends of the middle 95% of the gaps. There are three places where
    0 can be, and a verdict for each.
    """
    right, rng = 0, np.random.default_rng(0)
    for truth, gold, a, b in _trials(split):
        verdict = system(gold, a, b, rng)
        said = verdict.strip().lower() if isinstance(verdict, str) else ""
        if said not in ("a", "b", "neither"):
            raise WrongFormError(f'Return "A", "B" or "neither", and not {brief(verdict)}.')
        right += said == truth.lower()
    return right / _TRIALS
