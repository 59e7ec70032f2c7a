"""A bag of words, and accuracy."""

import numpy as np

from lecture_lib.exercises.bank import METRICS, Cases, exercise, slips

_WORDS = ["bad", "film", "good", "not", "plot", "very"]


def _sentences(rng: np.random.Generator) -> Cases:
    yield ["good", "good"], ["bad", "good"]
    yield ["good", "zebra"], ["good", "bad"]
    yield [], ["bad", "good"]
    yield ["zebra", "plot", "knot"], ["not", "plot"]
    for size in range(3, 15):
        vocabulary = rng.permutation(_WORDS)[:5].tolist()
        yield rng.choice(_WORDS, size=size).tolist(), vocabulary


@exercise(_sentences)
def bag_of_words(tokens: list[str], vocabulary: list[str]) -> list[int]:
    """The answer is as long as the vocabulary, not as the sentence. Loop over the vocabulary.

    `tokens.count(word)` says how often one word occurs.
    """
    return [tokens.count(word) for word in vocabulary]


slips("""
    You record whether each word occurs. A word that comes twice counts 2.
        tokens.count(word) => int(word in tokens)
    You give a number per token. The vector has one per vocabulary word.
        word in vocabulary => word in tokens
        word in vocabulary => word in tokens if word in vocabulary
        word in vocabulary => word in dict.fromkeys(tokens)
        word in vocabulary => word in dict.fromkeys(tokens) if word in vocabulary
        return [vocabulary.count(token) for token in tokens]
    Those are the tokens' places in the vocabulary. Give a count for each vocabulary word.
        return [vocabulary.index(token) for token in tokens if token in vocabulary]
    You sort the vocabulary. Keep its order: that is what the columns mean.
        in vocabulary => in sorted(vocabulary)
    You leave out the zeros. Every text needs a vector of the same length.
        in vocabulary => in vocabulary if word in tokens
    A token outside the vocabulary breaks your function. Skip such tokens.
        return [[*map(vocabulary.index, tokens)].count(i) for i in range(len(vocabulary))]
        return [[{w: w for w in vocabulary}[t] for t in tokens].count(v) for v in vocabulary]
    A vocabulary word that is not in the text breaks your function. Its count is 0.
        tokens.count(word) => dict(Counter(tokens))[word]
    You stop at the first token outside the vocabulary. Skip it and go on: continue, not break.
        tokens.count => tokens[: [*(t in vocabulary for t in tokens), False].index(False)].count
    Tokens outside the vocabulary are counted in one of its columns. Skip them.
        tokens.count => [t if t in vocabulary else vocabulary[0] for t in tokens].count
        tokens.count => [t if t in vocabulary else vocabulary[-1] for t in tokens].count
    Tokens outside the vocabulary get columns of their own. Skip them.
        in vocabulary => in dict.fromkeys(vocabulary + tokens)
    You count inside words, so "knot" counts as "not". Count whole tokens.
        tokens.count => " ".join(tokens).count
    Those are shares of the text. Give the counts themselves.
        count(word) => count(word) / max(len(tokens), 1)
        count(word) => count(word) / len(tokens)
        count(word) => count(word) / max(sum(map(tokens.count, vocabulary)), 1)
    Every count is one too many. Start them at 0.
        count(word) => count(word) + 1
    A word's first occurrence is not counted. It counts 1.
        tokens.count(word) => max(tokens.count(word) - 1, 0)
    Your counts run on from word to word. Start again at 0 for each.
        return np.cumsum(bag_of_words(tokens, vocabulary))
""")


def _label_lists(rng: np.random.Generator) -> Cases:
    yield ["yes", "no", "no"], ["yes", "no", "yes"]
    yield ["no"], ["no"]
    yield ["yes", "no", "no", "yes"], ["yes", "no", "no", "yes"]
    for size in range(5, 17):
        y_true, y_pred = rng.choice(["negative", "neutral", "positive"], size=(2, size)).tolist()
        yield y_true, y_pred


@exercise(_label_lists, forbidden=METRICS)
def accuracy(y_true: list[str], y_pred: list[str]) -> float:
    """`zip(y_true, y_pred)` walks through the two lists in step.

    Count the pairs that are equal, and divide by how many pairs there are.
    """
    return sum(truth == guess for truth, guess in zip(y_true, y_pred, strict=True)) / len(y_true)


slips("""
    That is the number of right answers. Divide it by the number of items.
        / len(y_true) =>
    That is the error rate, the share that is wrong.
        == => !=
    `is` asks whether two labels are one object. Compare them with ==.
        == => is
    That is the number of wrong answers. Count the right ones, and divide by the number of items.
        == => != && / len(y_true) =>
    You give 1 if all are right, and otherwise 0. Either // rounds your share down, so use /, or ==
    compares two whole lists, so compare item by item.
        / len => // len
    == on two lists gives one answer for the whole list. Compare item by item.
        return (y_true == y_pred) / len(y_true)
    You ask whether a label is anywhere in the other list. Compare those at the same position.
        truth == guess => guess in y_true
        truth == guess => truth in y_pred
    You compare every label with every prediction. Compare those at the same position.
        return sum(map(y_true.count, y_pred)) / len(y_true)
        return sum(map(y_true.count, y_pred)) / len(y_true) ** 2
    A set forgets positions and repeats. Compare the lists item by item.
        return len(set(y_true) & set(y_pred)) / len(y_true)
        return len(set(y_true) & set(y_pred)) / len(set(y_true))
    The first item is skipped. Positions count from 0.
        y_true, y_pred, strict => y_true[1:], y_pred[1:], strict
    The last item is skipped. range(n) already stops at n − 1.
        y_true, y_pred, strict => y_true[:-1], y_pred[:-1], strict
    Your count never gets past 1. Add to it with += 1.
        sum( => any(
    Only the last item counts. Start your count before the loop, and add to it.
        y_true, y_pred, strict => y_true[-1:], y_pred[-1:], strict
    Your count is one too many. Start it at 0.
        return accuracy(y_true, y_pred) + 1 / len(y_true)
    You divide by one item too few. Divide by len(y_true).
        len(y_true) => (len(y_true) - 1)
    You divide by the wrong answers. Divide by all the items.
        len(y_true) => sum(map(str.__ne__, y_true, y_pred))
    The fraction is upside down. Divide the right answers by the items.
        return 1 / accuracy(y_true, y_pred)
""")
