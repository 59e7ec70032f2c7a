import statistics

import numpy as np


def my_held_out_choice(scores):
    got = []
    for fold in range(scores.shape[1]):
        others = np.delete(scores, fold, axis=1)
        best = others.mean(axis=1).argmax()
        got.append(scores[best, fold])
    return np.mean(got)
# others.mean => scores.mean | chosen on all folds | That is the winner's own mean
# others.mean(axis=1) => scores[:, fold] | chosen on this fold | Each fold picks its own best score, which flatters most of
# others.mean => others.max | best single score | You choose the setting with the best single fold
# argmax => argmin | worst setting | You choose the worst setting
# scores[best, fold] => others[best].mean() | scored on the other folds | You report the winner's mean on the folds that chose it
# scores[best, fold] => scores[best].mean() | scored on all folds | You report the winner's mean on all the folds
# scores[best, fold] => scores[fold, best] | indices swapped | The row and the column are swapped
# np.mean(got) => got | not averaged | Those are the folds' scores
# np.mean(got) => sum(got) / len(scores) | divided by settings | You divide by the number of settings
# np.mean(got) => max(got) | best fold | You report one fold's score
# fold, axis=1 => fold, axis=0 | a setting deleted | You leave out a setting at a time
# mean(axis=1) => mean(axis=0) | mean over settings | You average over the settings
# scores.shape[1] => len(scores) | settings counted as folds | You loop over the settings
# np.delete(scores, fold, axis=1) => scores[:, np.arange(scores.shape[1]) != fold] | right


def my_held_out_choice(scores):
    chosen = (scores.sum(1, keepdims=True) - scores).argmax(0)
    return scores[chosen, np.arange(len(chosen))].mean()
# scores[chosen, np.arange(len(chosen))] => scores[chosen] | whole rows | You report the winner's mean on all the folds


def my_held_out_choice(scores):
    rows = scores.tolist()
    picks = [max(rows, key=lambda r: sum(r[:f] + r[f + 1 :]))[f] for f in range(len(rows[0]))]
    return statistics.mean(picks)
# r[:f] + r[f + 1 :] => r[f + 1 :] | later folds only | You choose on the earlier or the later folds only


def my_luck_of_a_gap(right_a, right_b, rng):
    ka, kb, n, gaps = len(right_a), len(right_b), right_a.shape[1], []
    for _ in range(2000):
        items = rng.integers(n, size=n)
        a = right_a[rng.integers(ka, size=ka)][:, items]
        b = right_b[rng.integers(kb, size=kb)][:, items]
        gaps.append(a.mean() - b.mean())
    return np.std(gaps)
# size=kb)][:, items] => size=kb)][:, rng.integers(n, size=n)] | items not shared | A and B get different items
# [:, items] => | runs only | That is the luck of the seeds alone
# [rng.integers(ka, size=ka)] => && [rng.integers(kb, size=kb)] => | items only | That is the luck of the items alone
# [rng.integers(kb, size=kb)] => | B's runs fixed | Only one method's runs are resampled
# , size=ka => , size=1 && , size=kb => , size=1 | one run each | You draw one run of each method
# np.std => np.var | variance | That is the variance of the gaps
# np.std => np.mean | mean gap | That is the mean of the gaps
# np.std(gaps) => np.std(gaps) / np.sqrt(2000) | standard error of the resamples | You divide by √2000
# np.std(gaps) => 100 * np.std(gaps) | points | Your accuracies are percentages
# a.mean() - b.mean() => abs(a.mean() - b.mean()) | absolute gap | You take the size of each gap
# a.mean() - b.mean() => (a - b).mean() | equal runs assumed | You take A and B to have as many runs
# rng.integers(kb, size=kb) => rng.integers(ka, size=ka) | A's count for B | You take A and B to have as many runs
# a.mean() - b.mean() => a.mean() | A alone | That is the spread of one method's accuracy


def my_luck_of_a_gap(right_a, right_b, rng):
    def weights(k):
        return rng.multinomial(k, np.ones(k) / k, size=2000) / k
    gap = weights(len(right_b)) @ right_b - weights(len(right_a)) @ right_a
    return (gap * weights(right_a.shape[1])).sum(axis=1).std(ddof=1)


def my_luck_of_a_gap(right_a, right_b, rng):
    gaps = []
    while len(gaps) < 2000:
        a, b = rng.choice(right_a, len(right_a)), rng.choice(right_b, len(right_b))
        by_item = a.mean(axis=0) - b.mean(axis=0)
        gaps.append(float(rng.choice(by_item, len(by_item)).mean()))
    return statistics.stdev(gaps)
# len(by_item)) => len(by_item), replace=False) | items without replacement | That is the luck of the seeds alone

def my_luck_of_a_gap(right_a, right_b, rng):  # paired fancy indexing | pairs the two off
    n = right_a.shape[1]
    gaps = []
    for _ in range(2000):
        items = rng.integers(0, n, n)
        ra = rng.integers(0, len(right_a), len(right_a))
        rb = rng.integers(0, len(right_b), len(right_b))
        gaps.append(right_a[ra, items].mean() - right_b[rb][:, items].mean())
    return np.std(gaps)
