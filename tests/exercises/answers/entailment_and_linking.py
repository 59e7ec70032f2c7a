import math
from collections import Counter

import numpy as np
import pandas as pd


def my_pair_features(premise, hypothesis):
    p, h = set(premise), set(hypothesis)
    return {"covered": len(p & h) / len(h), "one negated": int(("not" in p) != ("not" in h))}
# / len(h) => / len(p) | a share of the premise | That is the share of the premise that is covered
# / len(h) => / len(p | h) | a share of both | Dividing by all the words of both sentences gives a pair and
# / len(h) => / len(hypothesis) | divides by tokens | You divide by the hypothesis's tokens, repeats included
# / len(h) => | a count | "covered" is a count
# != => or | either is negated | When both sentences say "not" they agree, so "one negated"
# != => == | neither or both | "one negated" is 1 when the sentences agree
# ("not" in p) != ("not" in h) => "not" in p != "not" in h | a chained comparison | Your "one negated" is 1 when both say "not". For exactly
# != => - | can be -1 | "one negated" can be −1 or 2. It is 1 when exactly one
# "one negated" => "one_negated" | another key | The keys are wrong
# ("not" in p) != ("not" in h) => (premise + hypothesis).count("not") == 1 | counts the nots | You count how often "not" occurs

def my_pair_features(premise, hypothesis):
    words = list(Counter(hypothesis))
    negated = ["not" in premise, "not" in hypothesis]
    return {"one negated": sum(negated) == 1, "covered": sum(w in premise for w in words) / len(words)}
# list(Counter(hypothesis)) => hypothesis | repeats count | A repeated word is counted twice
# w in premise => w in " ".join(premise) | substrings count | You look for words inside other words, so "nothing" holds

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
# float("-inf") => 0 | the search starts at 0 | Every score can be negative, so the best so far must start
# float("-inf") => -1 | the search starts at -1 | Every score can be negative, so the best so far must start
# weights.get(f, 0) => weights[f] | a feature with no weight | A feature that training never saw has no entry
# get(f, 0) => get(f, 1) | a missing weight is 1 | A feature with no weight gets weight 1. Give it 0
# * v => | ignores the values | You add up the weights alone
# weights.get(f, 0) * => | ignores the weights | The weights have no say in your scores
# return best => return top | the score | That is the best score
# best, top = name, score => best = name | the top score is never updated | You always give the last candidate
# name, score => features, score | the features | Those are the best candidate's features
# return best =>     return best | returns inside the loop | inside the loop

def my_best_candidate(weights, candidates):
    return max(candidates, key=lambda c: sum(w * candidates[c].get(f, 0) for f, w in weights.items()))
# max( => min( | the lowest | That is the lowest-scoring candidate
# .get(f, 0) => [f] | a weight with no feature | A candidate may lack a feature that has a weight

def my_best_candidate(weights, candidates):
    scores = [np.dot([Counter(weights)[f] for f in c], list(c.values())) for c in candidates.values()]
    return list(candidates)[np.argmax(scores)]
# list(candidates)[np.argmax(scores)] => np.argmax(scores) | a position | That is the best candidate's position

def my_pair_features(premise, hypothesis):  # lists with & | Put premise in a set
    h = set(hypothesis)
    covered = len(h & premise) / len(h)
    negated = int(("not" in premise) != ("not" in hypothesis))
    return {"covered": covered, "one negated": negated}

def my_best_candidate(weights, candidates):  # iterates dict without items | Use .items()
    best, best_score = None, -math.inf
    for name, features in candidates.items():
        score = 0
        for f, v in features:
            score += weights.get(f, 0) * v
        if score > best_score:
            best, best_score = name, score
    return best
