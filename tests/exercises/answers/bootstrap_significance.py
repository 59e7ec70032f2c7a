import numpy as np
import scipy.stats


def my_bootstrap_interval(values, confidence, rng):
    means = [rng.choice(values, len(values)).mean() for _ in range(2000)]
    tail = (1 - confidence) / 2
    return np.quantile(means, tail), np.quantile(means, 1 - tail)
# len(values)) => len(values), replace=False) | no replacement | the resamples are all alike
# (1 - confidence) / 2 => 1 - confidence | the tail is not halved | You cut 1 − confidence from each end
# (1 - confidence) / 2 => 0.025 | always 95% | Your confidence is fixed, as at 95%. Use the one that is
# np.quantile => np.percentile | shares given as percentages | np.percentile counts from 0 to 100
# quantile(means => quantile(values | quantiles of the values | That is the spread of the values
# len(values) => 2000 | resamples of 2,000 items | Your resamples are too large
# .mean() => .sum() | sums | You take each resample's sum
# (1 - confidence) / 2 => confidence / 2 | the confidence for the tails | You cut half the confidence from each end
# (1 - confidence) / 2 => (1 + confidence) / 2 | high first | The high end comes first
# rng.choice => np.random.default_rng(0).choice | the same resample every time | the resamples are all alike

def my_bootstrap_interval(values, confidence, rng):
    means = np.sort(values[rng.integers(len(values), size=(2000, len(values)))].mean(axis=1))
    cut = int(1000 * (1 - confidence))
    return [means[cut], means[-cut - 1]]
# axis=1 => axis=0 | the wrong axis | along the wrong axis
# np.sort => | not sorted | -

def my_bootstrap_interval(values, confidence, rng):
    counts = rng.multinomial(len(values), np.full(len(values), 1 / len(values)), size=2000)
    return np.percentile(counts @ values / len(values), [50 - 50 * confidence, 50 + 50 * confidence])

def my_bootstrap_interval(values, confidence, rng):  # a normal formula | That is mean ± so many standard errors, which is always
    return scipy.stats.norm.interval(confidence, values.mean(), values.std() / len(values) ** 0.5)

def my_paired_bootstrap(y_true, a, b, metric, rng):
    n, losses = len(y_true), 0
    for _ in range(2000):
        i = rng.integers(0, n, n)
        if metric(y_true[i], a[i]) <= metric(y_true[i], b[i]):
            losses += 1
    return (losses + 1) / 2001
# <= => < | a tie is a win | You count only resamples where A is behind
# <= => >= | the other side | That tests whether B is better
# <= => > | counts A's wins | That is how often A wins
# (losses + 1) / 2001 => losses / 2000 | no 1s | No number of resamples can show that p is 0. Return (count +
# / 2001 => / 2000 | can exceed 1 | You add 1 above the line but not below it, so p can exceed
# metric(y_true[i], b[i]) => metric(y_true[j := rng.integers(0, n, n)], b[j]) | not paired | A and B get different resamples, so the test is unpaired
# y_true[i] => y_true | the truth is not resampled | The labels and the predictions get different rows, so they
# rng.integers(0, n, n) => rng.permutation(n) | no replacement | All your resamples come out alike
# metric(y_true[i], a[i]) <= metric(y_true[i], b[i]) => metric(a[i], y_true[i]) <= metric(b[i], y_true[i]) | the metric's arguments are swapped | The metric's arguments are swapped
# / 2001 => / (n + 1) | divides by the items | You divide by the number of items

def my_paired_bootstrap(y_true, a, b, metric, rng):
    rows = rng.choice(len(a), size=(len(a), 2000)).T
    gaps = np.array([metric(y_true[r], a[r]) - metric(y_true[r], b[r]) for r in rows])
    return (np.sum(gaps <= 0) + 1) / (len(gaps) + 1)
# metric(y_true[r], a[r]) - metric(y_true[r], b[r]) => np.mean(y_true[r] == a[r]) - np.mean(y_true[r] == b[r]) | always accuracy | You always compare accuracies

def my_paired_bootstrap(y_true, a, b, metric, rng):
    table, wins = np.c_[y_true, a, b], 0
    for _ in range(2000):
        truth, first, second = rng.choice(table, len(table)).T
        wins += metric(truth, first) > metric(truth, second)
    return 1 - wins / 2001

def my_paired_bootstrap(y_true, a, b, metric, rng):  # resample drawn once outside loop | inside the loop
    n = len(y_true)
    losses = 0
    i = rng.integers(0, n, n)
    for _ in range(2000):
        if metric(y_true[i], a[i]) <= metric(y_true[i], b[i]):
            losses += 1
    return (losses + 1) / (2000 + 1)

def my_bootstrap_interval(values, confidence, rng):  # means reset in loop | only one mean is kept
    means = []
    for _ in range(2000):
        means = []
        sample = rng.choice(values, size=len(values), replace=True)
        means.append(sample.mean())
    tail = (1 - confidence) / 2
    return np.quantile(means, tail), np.quantile(means, 1 - tail)
