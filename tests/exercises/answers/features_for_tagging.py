from collections import Counter

import numpy as np


def my_position_features(tokens, i):
    word = tokens[i].lower()
    before = tokens[i - 1].lower() if i > 0 else "<s>"
    after = tokens[i + 1].lower() if i < len(tokens) - 1 else "</s>"
    return ["word=" + word, "previous=" + before, "next=" + after, "suffix=" + word[-2:]]
# i > 0 => True | wraps round to the last token | At position 0, tokens[i - 1] is tokens[-1], the sentence's
# i > 0 => i > 1 | the second token has no previous | The second token gets <s> before it
# len(tokens) - 1 => len(tokens) | runs off the end | The last token has no tokens[i + 1]. Use </s> there
# .lower() => | no lower case | Lower-case the words, so that 'The' and 'the' share their
# 1].lower() => 1] | the neighbours keep their case | The neighbours keep their capitals
# word[-2:] => tokens[i][-2:] | the suffix keeps its case | The suffix keeps its capitals
# word[-2:] => word[:2] | the first two letters | That is the first two letters
# word[-2:] => word[:-2] | all but the suffix | Your suffix is the wrong part of the word
# word[-2:] => word[-2] + word[-1] | a word of one letter | A word of one letter is its own suffix
# "previous=" => "prev=" | another name | A feature's name is spelt differently
# </s> => <s> | the wrong end marker | The markers are wrong

def my_position_features(tokens, i):
    padded = ["<s>", *map(str.lower, tokens), "</s>"]
    before, word, after = padded[i : i + 3]
    return (f"word={word}", f"previous={before}", f"next={after}", f"suffix={word[-2:]}")
# padded[i : i + 3] => padded[i - 1], padded[i], padded[i + 1] | forgets the padding's shift | <s> moves every token one place on
# (f"word={word}", f"previous={before}", f"next={after}", f"suffix={word[-2:]}") => [word, before, after, word[-2:]] | no names | Each feature needs its name in front, as in "word=ice".

def my_position_features(tokens, i):
    at = {j: token.lower() for j, token in enumerate(tokens)}
    found = dict(word=at[i], previous=at.get(i - 1, "<s>"), next=at.get(i + 1, "</s>"), suffix=at[i][-2:])
    return ["=".join(item) for item in found.items()]
# ["=".join(item) for item in found.items()] => found | a dict | Your result is a dict, and should be a list of 4 items

def my_token_f1(gold, predicted):
    tp = fp = fn = 0
    for tags, guesses in zip(gold, predicted):
        for g, p in zip(tags, guesses):
            if g == p != "O":
                tp += 1
            elif g != p:
                fp += p != "O"
                fn += g != "O"
    return 2 * tp / (2 * tp + fp + fn) if tp else 0
# g == p != "O" => g == p | O is a hit | You count a right "O" as a hit
# g == p != "O" => g != "O" and p != "O" | any kind of name is a hit | A place tagged as a person is not a hit
# fn += g != "O" => fn += p == "O" | a wrong kind is only a false alarm | A name of the wrong kind is two errors, a false alarm and a
# fp += p != "O" => fp += g == "O" && fn += g != "O" => fn += p == "O" | a wrong kind is no error | A name of the wrong kind is two errors, a false alarm and a
# if tp else 0 => | no guard | With no hit you divide 0 by 0. Return 0 in that case
# "O" => "0" | zero for the letter O | You count a right "O" as a hit
# return 2 =>     return 2 | only the first sentence | inside the loop
# for g, p => tp = fp = fn = 0\n        for g, p | only the last sentence | Only the last sentence counts
# p != "O" => 1 && g == 1 => g == p != "O" && g != "O" => 1 | every error counts twice | Every error is counted as both a false alarm and a miss

def my_token_f1(gold, predicted):
    g, p = np.concatenate(gold), np.concatenate(predicted)
    hits = np.sum((g == p) & (g != "O"))
    if not hits:
        return 0.0
    return 2 / (np.sum(g != "O") / hits + np.sum(p != "O") / hits)

def my_token_f1(gold, predicted):
    names = lambda rows: {(i, j, t) for i, row in enumerate(rows) for j, t in enumerate(row) if t != "O"}
    g, p = names(gold), names(predicted)
    return 2 * len(g & p) / (len(g) + len(p) or 1)

def my_token_f1(gold, predicted):  # a mean over sentences | That is the mean of each sentence's F1
    scores = []
    for g, p in zip(gold, predicted):
        hits = sum(a == b != "O" for a, b in zip(g, p))
        scores.append(2 * hits / sum(t != "O" for t in g + p) if hits else 0)
    return np.mean(scores)

def my_token_f1(gold, predicted):  # elif undercounts gold | The elif is skipped
    hits = n_pred = n_gold = 0
    for gs, ps in zip(gold, predicted):
        for g, p in zip(gs, ps):
            if g == p and g != "O":
                hits += 1
            if p != "O":
                n_pred += 1
            elif g != "O":
                n_gold += 1
    if hits == 0:
        return 0
    return 2 * hits / (n_pred + n_gold)

def my_position_features(tokens, i):  # missing f prefix | an f before it
    word = tokens[i].lower()
    before = tokens[i - 1].lower() if i > 0 else "<s>"
    after = tokens[i + 1].lower() if i < len(tokens) - 1 else "</s>"
    return [f"word={word}", f"previous={before}", "next={after}", f"suffix={word[-2:]}"]
