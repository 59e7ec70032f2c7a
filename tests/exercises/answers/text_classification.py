from collections import Counter

import numpy as np


def my_bag_of_words(tokens, vocabulary):
    return [tokens.count(word) for word in vocabulary]
# tokens.count(word) => int(word in tokens) | presence for counts | ?
# in vocabulary => in sorted(vocabulary) | sorts the vocabulary | ?
# in vocabulary => in vocabulary if word in tokens | leaves out the zeros | ?
# in vocabulary => in tokens if word in vocabulary | a count for each token | ?
# tokens.count(word) => " ".join(tokens).count(word) | counts substrings | ?
# tokens.count(word) for word in vocabulary => vocabulary.count(word) for word in tokens | roles swapped | ?
# tokens.count(word) => tokens.count(word) / max(len(tokens), 1) | shares for counts | ?

def my_bag_of_words(tokens, vocabulary):
    counts = Counter(tokens)
    return np.array([counts[word] for word in vocabulary])
# np.array([counts[word] for word in vocabulary]) => {w: counts[w] for w in vocabulary} | a dict | ?
# Counter(tokens) => dict(Counter(tokens)) | KeyError for an absent word | ?

def my_bag_of_words(tokens, vocabulary):
    row = [0] * len(vocabulary)
    for token in tokens:
        if token in vocabulary:
            row[vocabulary.index(token)] += 1
    return row
# if token in vocabulary => if True | unknown tokens raise | ?
# return row =>     return row | returns inside the loop | ?
# += 1 => += 1\n        else:\n            break | stops at an unknown token | ?

def my_accuracy(y_true, y_pred):
    correct = 0
    for i in range(len(y_true)):
        if y_true[i] == y_pred[i]:
            correct += 1
    return correct / len(y_true)
# correct / => correct // | floor division | ?
# return correct => return 100 * correct | a percentage | ?
# == => != | the error rate | ?
# range(len(y_true)) => range(1, len(y_true)) | skips the first | ?
# range(len(y_true)) => range(len(y_true) - 1) | skips the last | ?
# y_true[i] == y_pred[i] => y_pred[i] in y_true | membership for position | ?
# return correct =>     return correct | returns inside the loop | ?
# correct / len(y_true) => round(correct / len(y_true), 2) | rounds | ?
# correct += 1 => correct = 1 | does not add up | ?

def my_accuracy(y_true, y_pred):
    return np.mean(np.array(y_true) == np.array(y_pred))
# np.array(y_true) == np.array(y_pred) => y_true == y_pred | compares whole lists | ?
# np.mean => np.sum | a count | ?

def my_accuracy(y_true, y_pred):
    pairs = Counter(zip(y_true, y_pred))
    return sum(n for (a, b), n in pairs.items() if a == b) / pairs.total()
