from collections import Counter

import numpy as np
import pandas as pd


def my_pair_features(premise, hypothesis):
    p, h = set(premise), set(hypothesis)
    return {"covered": len(p & h) / len(h), "one negated": int(("not" in p) != ("not" in h))}
# / len(h) => / len(p) | a share of the premise | ?
# / len(h) => / len(p | h) | a share of both | ?
# / len(h) => / len(hypothesis) | divides by tokens | ?
# / len(h) => | a count | ?
# != => or | either is negated | ?
# != => == | neither or both | ?
# ("not" in p) != ("not" in h) => "not" in p != "not" in h | a chained comparison | ?
# != => - | can be -1 | ?
# "one negated" => "one_negated" | another key | ?
# ("not" in p) != ("not" in h) => (premise + hypothesis).count("not") == 1 | counts the nots | ?

def my_pair_features(premise, hypothesis):
    words = list(Counter(hypothesis))
    negated = ["not" in premise, "not" in hypothesis]
    return {"one negated": sum(negated) == 1, "covered": sum(w in premise for w in words) / len(words)}
# list(Counter(hypothesis)) => hypothesis | repeats count | ?
# w in premise => w in " ".join(premise) | substrings count | ?

def my_pair_features(premise, hypothesis):
    covered = np.isin(np.unique(hypothesis), premise).mean()
    return pd.Series({"covered": covered, "one negated": float(("not" in premise) ^ ("not" in hypothesis))})

def my_best_candidate(weights, candidates):
    best, top = None, float("-inf")
    for name, features in candidates.items():
        score = sum(weights.get(f, 0) * v for f, v in features.items())
        if score > top:
            best, top = name, score
    return best
# score > top => score >= top | right
# float("-inf") => 0 | the search starts at 0 | ?
# float("-inf") => -1 | the search starts at -1 | ?
# weights.get(f, 0) => weights[f] | a feature with no weight | ?
# get(f, 0) => get(f, 1) | a missing weight is 1 | ?
# * v => | ignores the values | ?
# weights.get(f, 0) * => | ignores the weights | ?
# return best => return top | the score | ?
# best, top = name, score => best = name | the top score is never updated | ?
# name, score => features, score | the features | ?
# return best =>     return best | returns inside the loop | ?

def my_best_candidate(weights, candidates):
    return max(candidates, key=lambda c: sum(w * candidates[c].get(f, 0) for f, w in weights.items()))
# max( => min( | the lowest | ?
# .get(f, 0) => [f] | a weight with no feature | ?

def my_best_candidate(weights, candidates):
    scores = [np.dot([Counter(weights)[f] for f in c], list(c.values())) for c in candidates.values()]
    return list(candidates)[np.argmax(scores)]
# list(candidates)[np.argmax(scores)] => np.argmax(scores) | a position | ?
