"""Two checks to make on any new data set: is the test leaked, and what does guessing score?"""

from collections import Counter

import numpy as np

from lecture_lib.exercises.bank import Cases, exercise, slips


def _splits(rng: np.random.Generator) -> Cases:
    yield ["no wifi"], ["no wifi", "no ink"]
    yield ["No WiFi"], ["no wifi"]
    yield ["no  wifi "], ["no wifi"]
    yield ["no wifi here"], ["no wifi"]
    yield ["no ink"], ["no   ink"]
    yield [" no ink"], ["no ink "]
    yield ["no ink"], ["noink", "help"]
    yield ["no ink"], ["ink no", "help"]
    yield ["no ink"], ["no ink left", "no ink!", "No ink"]
    yield ["help", "help"], ["help"]
    yield ["no ink", "help"], ["no ink", "no ink", "no wifi"]
    pool = ["help", "Help", "no ink", " no  ink", "NO INK", "no wifi", "no wifi here", "thanks"]
    for size in range(3, 12):
        yield rng.choice(pool, 3).tolist(), rng.choice(pool, size).tolist()


@exercise(_splits)
def leaked_share(train: list[str], test: list[str]) -> float:
    """`" ".join(text.lower().split())` gives one spelling to texts that differ only in case and
    spacing.

    Put the training texts, so spelt, in a set. Count the test texts that are in it, and divide by
    the number of test texts.
    """
    seen = {" ".join(text.lower().split()) for text in train}
    return sum(" ".join(text.lower().split()) in seen for text in test) / len(test)


slips("""
    You compare the texts as they are. Even out their case and spacing first.
        " ".join(text.lower().split()) => text
    Spacing is handled, but a capital letter still hides a copy. Lower-case the texts.
        .lower() =>
    Case is handled, but extra spaces still hide a copy. Split and rejoin.
        " ".join(text.lower().split()) => text.lower()
        .split() => .split(" ")
    Extra spaces between words still hide a copy. Split and rejoin.
        " ".join(text.lower().split()) => text.lower().strip()
        " ".join(text.lower().split()) => text.lower().strip().replace("  ", " ")
    Spaces around a text still hide a copy. Split and rejoin.
        text.lower().split() => f"^{text}$".lower().split()
    You remove all the spaces, so "noink" is taken for "no ink". Keep one between words.
        " ".join => "".join
    You lose the order of the words. Texts are the same only with their words in the same order.
        " ".join => frozenset
    You remove punctuation too. Only case and spacing may differ.
        text.lower() => text.lower().replace("!", "")
    Only the test texts are evened out. Do the same to the training texts.
        {" ".join(text.lower().split()) => {text
    Only the training texts are evened out. Do the same to the test texts.
        sum(" ".join(text.lower().split()) => sum(text
    You look for a test text inside the training texts. Compare whole texts.
        in seen => in " ".join(seen)
        in seen => in "|".join(seen)
    A text that is in the test set twice is scored twice, so count it twice.
        for text in test) => for text in {" ".join(t.lower().split()) for t in test})
        return leaked_share(train, {" ".join(text.lower().split()) for text in test})
    A test text is counted once for each copy in train. It has leaked once, however many there are.
        {" ".join(text.lower().split()) for text in train}
            => Counter(" ".join(text.lower().split()) for text in train)
            && sum(" ".join(text.lower().split()) in seen
            => sum(seen[" ".join(text.lower().split())]
    That is the share of the training texts. It is the test set that leaks.
        return leaked_share(test, train)
    You do not divide by the number of test texts. It is their share that is asked for.
        len(test) => len(train)
        len(test) => len(seen)
        len(test) => len(train + test)
    That is the number of leaked texts. Divide it by the number of test texts.
        / len(test) =>
    That is the share that has not leaked.
        in seen => not in seen
    You compare texts at the same position only. A copy may be anywhere in train.
        return sum(leaked_share([a], [b]) for a, b in zip(train, test)) / len(test)
""")


def _labels(rng: np.random.Generator) -> Cases:
    yield ["b", "a", "a"], ["a", "b", "b", "b"]
    yield ["x", "y", "y"], ["x"]
    yield ["ham", "spam", "spam", "egg"], ["spam", "ham", "egg"]
    for size in range(4, 14):
        winner = str(rng.choice(list("abc")))
        train = [*rng.choice(list("abc"), size).tolist(), *[winner] * (size + 1)]  # never a tie
        yield rng.permutation(train).tolist(), rng.choice(list("abc"), size).tolist()


@exercise(_labels)
def baseline_accuracy(train_labels: list[str], test_labels: list[str]) -> float:
    """After `from collections import Counter`, `Counter(labels).most_common(1)` gives
    `[(label, count)]`.

    A baseline is a model: it learns its one answer from the training labels, and is scored on the
    test labels.
    """
    ((commonest, _),) = Counter(train_labels).most_common(1)
    return sum(label == commonest for label in test_labels) / len(test_labels)


slips("""
    You chose the commonest test label. Even a baseline may not peek.
        Counter(train_labels) => Counter(test_labels)
    You count the test labels along with the training labels. Even a baseline may not peek.
        return baseline_accuracy(train_labels + test_labels, test_labels)
    That is its accuracy on the training labels. Score it on the test.
        test_labels => train_labels
    `max(labels)` is the last in the alphabet, not the commonest. So is the max of a Counter.
        == commonest => == max(train_labels)
    You take the first training label, or the first in the alphabet. Take the commonest.
        == commonest => == train_labels[0]
        == commonest => == min(train_labels)
    You take the last training label. Take the commonest.
        == commonest => == train_labels[-1]
    You take the rarest training label. Take the commonest.
        most_common(1) => most_common()[-1:]
        == commonest => == min(Counter(train_labels), key=train_labels.count)
    You always score 0, so no test label ever equals your guess. Print the guess: it should be one
    label, with no count or list around it. Compare it with each test label in turn.
        return 0
    You divide by the number of training labels. Divide by the number of test labels.
        len(test_labels) => len(train_labels)
    You divide its count in training by the size of the test. Count it among the test labels.
        in test_labels => in train_labels
    That is the number of right answers. Divide it by the number of test labels.
        / len(test_labels) =>
    That is the error rate, the share that is wrong.
        == => !=
    That is the score of a guess at random. The baseline always gives the commonest training label.
        return 1 / len(set(train_labels))
        return 1 / len(set(test_labels))
    That is the baseline's label. Return its accuracy on the test labels.
        return max(train_labels, key=train_labels.count)
    The commonest training label may not occur in the test. Its count there is then 0.
        sum(label == commonest for label in test_labels) => dict(Counter(test_labels))[commonest]
""")
