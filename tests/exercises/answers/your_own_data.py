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
# .lower() => | case kept | Spacing is handled, but a capital letter still hides a copy
# " ".join(t.lower().split()) => t.lower() | spaces kept | Case is handled, but extra spaces still hide a copy
# " ".join(t.lower().split()) => t.lower().strip() | inner spaces kept | Extra spaces between words still hide a copy
# " ".join(t.lower().split()) => t.lower().strip().replace("  ", " ") | only double spaces | Extra spaces between words still hide a copy
# " ".join(t.lower().split()) => t | exact matches | You compare the texts as they are
# " ".join => "".join | all spaces removed | You remove all the spaces, so "noink" is taken for "no ink".
# " ".join(t.lower().split()) => frozenset(t.lower().split()) | word order lost | You lose the order of the words
# {key(t) for t in train} => set(train) | train not cleaned | Only the test texts are evened out
# key(t) in seen => t in seen | test not cleaned | Only the training texts are evened out
# in seen => not in seen | the share that is new | That is the share that has not leaked
# {key(t) for t in train} => " ".join(map(key, train)) | substring | You look for a test text inside the training texts
# sum(key(t) in seen for t in test) => len(seen & set(map(key, test))) | repeats once | A text that is in the test set twice is scored twice, so
# len(test) => len(train) | divided by train | You do not divide by the number of test texts
#  / len(test) => | count | That is the number of leaked texts
# return sum => return 100 * sum | percent | That is a percentage, 100 times too large


def my_leaked_share(train, test):
    a, b = ([re.sub(r"\s+", " ", t).strip().casefold() for t in part] for part in (train, test))
    return np.isin(b, a).mean()
# .strip() => | outer spaces kept | Spaces around a text still hide a copy
# b, a) => a, b) | share of train | That is the share of the training texts


def my_leaked_share(train, test):
    leaked = 0
    for t in test:
        for s in train:
            if s.upper().split() == t.upper().split():
                leaked += 1
                break
    return leaked / len(test)
# break => pass | each copy in train counted | A test text is counted once for each copy in train


def my_baseline_accuracy(train_labels, test_labels):
    label = Counter(train_labels).most_common(1)[0][0]
    return test_labels.count(label) / len(test_labels)
# Counter(train_labels) => Counter(test_labels) | learnt from test | You chose the commonest test label
# Counter(train_labels) => Counter(train_labels + test_labels) | learnt from both | You count the test labels along with the training labels
# test_labels => train_labels | scored on train | That is its accuracy on the training labels
# [0][0] => [0] | pair for label | You always score 0, so no test label ever equals your guess
# [0][0] => [0][1] | count for label | You always score 0, so no test label ever equals your guess
# most_common(1)[0] => most_common()[-1] | rarest | You take the rarest training label
# Counter(train_labels).most_common(1)[0][0] => max(train_labels) | last in the alphabet | `max(labels)` is the last in the alphabet, not the commonest
# Counter(train_labels).most_common(1)[0][0] => train_labels[0] | first label | You take the first training label, or the first in the
# len(test_labels) => len(train_labels) | divided by train | You divide by the number of training labels
#  / len(test_labels) => | count | That is the number of right answers
# test_labels.count(label) / len(test_labels) => np.mean(test_labels == label) | list compared with == | A list is compared as a whole
# test_labels.count(label) / len(test_labels) => 1 / len(set(train_labels)) | chance | That is the score of a guess at random


def my_baseline_accuracy(train_labels, test_labels):
    return np.mean(np.array(test_labels) == statistics.mode(train_labels))
# == => != | error rate | That is the error rate, the share that is wrong


def my_baseline_accuracy(train_labels, test_labels):
    return pd.Series(test_labels).value_counts(normalize=True).get(pd.Series(train_labels).mode()[0], 0)
# .get(pd.Series(train_labels).mode()[0], 0) => [pd.Series(train_labels).mode()[0]] | label absent from test | The commonest training label may not occur in the test

def my_leaked_share(train, test):  # helper has no return | never returned
    def clean(t):
        " ".join(t.lower().split())
    seen = {clean(t) for t in train}
    return sum(clean(t) in seen for t in test) / len(test)
