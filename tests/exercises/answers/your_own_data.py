import re
import statistics
from collections import Counter

import numpy as np
import pandas as pd


def my_leaked_share(train, test):
    def key(t):
        return " ".join(t.lower().split())
    seen = {key(t) for t in train}
    return sum(key(t) in seen for t in test) / len(test)
# .lower() => | case kept | -
# " ".join(t.lower().split()) => t.lower() | spaces kept | -
# " ".join(t.lower().split()) => t.lower().strip() | inner spaces kept | -
# " ".join(t.lower().split()) => t.lower().strip().replace("  ", " ") | only double spaces | -
# " ".join(t.lower().split()) => t | exact matches | -
# " ".join => "".join | all spaces removed | -
# " ".join(t.lower().split()) => frozenset(t.lower().split()) | word order lost | -
# {key(t) for t in train} => set(train) | train not cleaned | -
# key(t) in seen => t in seen | test not cleaned | -
# in seen => not in seen | the share that is new | -
# {key(t) for t in train} => " ".join(map(key, train)) | substring | -
# sum(key(t) in seen for t in test) => len(seen & set(map(key, test))) | repeats once | -
# len(test) => len(train) | divided by train | -
#  / len(test) => | count | -
# return sum => return 100 * sum | percent | -


def my_leaked_share(train, test):
    a, b = ([re.sub(r"\s+", " ", t).strip().casefold() for t in part] for part in (train, test))
    return np.isin(b, a).mean()
# .strip() => | outer spaces kept | -
# b, a) => a, b) | share of train | -


def my_leaked_share(train, test):
    leaked = 0
    for t in test:
        for s in train:
            if s.upper().split() == t.upper().split():
                leaked += 1
                break
    return leaked / len(test)
# break => pass | each copy in train counted | -


def my_baseline_accuracy(train_labels, test_labels):
    label = Counter(train_labels).most_common(1)[0][0]
    return test_labels.count(label) / len(test_labels)
# Counter(train_labels) => Counter(test_labels) | learnt from test | -
# Counter(train_labels) => Counter(train_labels + test_labels) | learnt from both | -
# test_labels => train_labels | scored on train | -
# [0][0] => [0] | pair for label | -
# [0][0] => [0][1] | count for label | -
# most_common(1)[0] => most_common()[-1] | rarest | -
# Counter(train_labels).most_common(1)[0][0] => max(train_labels) | last in the alphabet | -
# Counter(train_labels).most_common(1)[0][0] => train_labels[0] | first label | -
# len(test_labels) => len(train_labels) | divided by train | -
#  / len(test_labels) => | count | -
# test_labels.count(label) / len(test_labels) => np.mean(test_labels == label) | list compared with == | -
# test_labels.count(label) / len(test_labels) => 1 / len(set(train_labels)) | chance | -


def my_baseline_accuracy(train_labels, test_labels):
    return np.mean(np.array(test_labels) == statistics.mode(train_labels))
# == => != | error rate | -


def my_baseline_accuracy(train_labels, test_labels):
    return pd.Series(test_labels).value_counts(normalize=True).get(pd.Series(train_labels).mode()[0], 0)
# .get(pd.Series(train_labels).mode()[0], 0) => [pd.Series(train_labels).mode()[0]] | label absent from test | -
