from collections import Counter

import numpy as np


def my_bag_of_words(tokens, vocabulary):
    return [tokens.count(word) for word in vocabulary]
# tokens.count(word) => int(word in tokens) | presence for counts | You record whether each word occurs
# in vocabulary => in sorted(vocabulary) | sorts the vocabulary | You sort the vocabulary
# in vocabulary => in vocabulary if word in tokens | leaves out the zeros | You leave out the zeros
# in vocabulary => in tokens if word in vocabulary | a count for each token | You give a number per token
# tokens.count(word) => " ".join(tokens).count(word) | counts substrings | You count inside words, so "knot" counts as "not". Count
# tokens.count(word) for word in vocabulary => vocabulary.count(word) for word in tokens | roles swapped | You give a number per token
# tokens.count(word) => tokens.count(word) / max(len(tokens), 1) | shares for counts | Those are shares of the text

def my_bag_of_words(tokens, vocabulary):
    counts = Counter(tokens)
    return np.array([counts[word] for word in vocabulary])
# np.array([counts[word] for word in vocabulary]) => {w: counts[w] for w in vocabulary} | a dict | Your result is a dict, and should be a list of 2 items
# Counter(tokens) => dict(Counter(tokens)) | KeyError for an absent word | A vocabulary word that is not in the text breaks your

def my_bag_of_words(tokens, vocabulary):
    row = [0] * len(vocabulary)
    for token in tokens:
        if token in vocabulary:
            row[vocabulary.index(token)] += 1
    return row
# if token in vocabulary => if True | unknown tokens raise | A token outside the vocabulary breaks your function
# return row =>     return row | returns inside the loop | inside the loop
# += 1 => += 1\n        else:\n            break | stops at an unknown token | You stop at the first token outside the vocabulary

def my_accuracy(y_true, y_pred):
    correct = 0
    for i in range(len(y_true)):
        if y_true[i] == y_pred[i]:
            correct += 1
    return correct / len(y_true)
# correct / => correct // | floor division | // rounds down to a whole number
# return correct => return 100 * correct | a percentage | That is a percentage, 100 times too large
# == => != | the error rate | That is the error rate, the share that is wrong
# range(len(y_true)) => range(1, len(y_true)) | skips the first | The first item is skipped
# range(len(y_true)) => range(len(y_true) - 1) | skips the last | The last item is skipped
# y_true[i] == y_pred[i] => y_pred[i] in y_true | membership for position | You ask whether a label is anywhere in the other list
# return correct =>     return correct | returns inside the loop | inside the loop
# correct / len(y_true) => round(correct / len(y_true), 2) | rounds | You round to 2 decimal places
# correct += 1 => correct = 1 | does not add up | Your count never gets past 1. Add to it with += 1

def my_accuracy(y_true, y_pred):
    return np.mean(np.array(y_true) == np.array(y_pred))
# np.array(y_true) == np.array(y_pred) => y_true == y_pred | compares whole lists | A list is compared as a whole
# np.mean => np.sum | a count | That is the number of right answers

def my_accuracy(y_true, y_pred):
    pairs = Counter(zip(y_true, y_pred))
    return sum(n for (a, b), n in pairs.items() if a == b) / pairs.total()

def my_accuracy(y_true, y_pred):  # loops over labels as indices | use them as positions
    right = 0
    for i in y_true:
        if y_true[i] == y_pred[i]:
            right += 1
    return right / len(y_true)
