"""The experiments that the key quotes. Give lessons' numbers to run only those.

python instructor/experiments.py 07 14
"""

import sys

import numpy as np
from scipy import sparse

from lecture_lib import classify, datasets, embeddings, lm, significance, structure, text
from lecture_lib.probability import logistic_loss, sigmoid


def lesson_02():
    train, bag = datasets.sentiment().train, text.BagOfWords(min_count=2)
    model = classify.LogisticRegression().fit(bag.fit_transform(train.text), train.label)
    print(
        model.classes_, "in training", train.label.value_counts(normalize=True).sort_index().values
    )
    print("no known word", model.predict_proba(bag.transform(["tämä elokuva oli kamala"])))


def lesson_03():
    sentences = datasets.warm_and_cold()
    x, y = (sentences.warm - sentences.cold).to_numpy(), sentences.positive.to_numpy()
    print("formula", np.mean((sigmoid(2 * x) - y) * x))
    for h in (1e-5, 1e-13, 1e-16):
        up, down = (logistic_loss(y, w * x).mean() for w in (2 + h, 2 - h))
        print(h, (up - down) / (2 * h))


def lesson_04():
    train, bag = datasets.sentiment(classes=2).train, text.BagOfWords(min_count=2)
    X, column = bag.fit_transform(train.text), bag.vocabulary_["dreadful"]
    for name, features in [("once", X), ("twice", sparse.hstack([X, X[:, [column]]]).tocsr())]:
        w = classify.LogisticRegression(l2=0.0002).fit(features, train.label).weights_.ravel()
        print("dreadful", name, w[column], *w[X.shape[1] :])


def lesson_07():
    data, bag = datasets.sentiment(), text.BagOfWords(min_count=2)
    X, y = bag.fit_transform(data.train.text), data.train.label
    X_test, truth = bag.transform(data.test.text), data.test.label
    guesses = [
        classify.LogisticRegression().fit(X[:n], y[:n]).predict(X_test)
        for n in (len(y), len(y) // 2)
    ]
    print(*(significance.bootstrap_interval(truth, one) for one in guesses), sep="\n")
    print(significance.paired_bootstrap(truth, *guesses))


def lesson_14():
    data = datasets.shakespeare()
    plays = {p.title: p.sentences for p in data.documents.values() if p.split == "train"}
    copies = lm.CopyFinder(plays)
    for smoothing in (lm.MLE(), lm.KneserNey()):
        model = lm.NGramModel(4, smoothing=smoothing).fit(data.train)
        samples = [lm.generate(model, seed=seed) for seed in range(300)]
        copied = sum(len(span) for sample in samples for span in copies.spans(sample))
        print(smoothing, "copies", copied / sum(map(len, samples)))
        print(*[lm.restore_text(s) for s in samples if 10 <= len(s) <= 18][:3], sep="\n")


def lesson_16():
    sentences = datasets.brown()
    systems = {
        f"window {n}": embeddings.ppmi_svd(
            embeddings.cooccurrence(sentences, window=n, min_count=10), size=50
        )
        for n in (1, 10)
    }
    for name in ("simlex999", "wordsim353"):
        pairs = datasets.word_similarity(name).query("split == 'validation'")
        print(name, embeddings.score_similarity(systems, pairs).round(2), sep="\n")


def lesson_26():
    phrases = datasets.generated_negation()
    train, test = phrases.train, phrases.test
    roots_alone = [[None] * (len(labels) - 1) + [labels[-1]] for labels in train.labels]
    for seed in range(4):
        model = structure.TreeNetwork(size=16, seed=seed).fit(train.tree, roots_alone)
        found = model.predict(test.tree)
        inner = [
            true == guess
            for labels, guesses in zip(test.labels, found, strict=True)
            for true, guess in zip(labels[:-1], guesses[:-1], strict=True)
            if true != "neutral"
        ]
        roots = np.mean([labels[-1] for labels in found] == test.label)
        print(
            f"seed {seed}: roots {roots:.2f}, inner nodes that are not neutral {np.mean(inner):.2f}"
        )


def lesson_28():
    def echoes(n, seed):
        rng, letters = np.random.default_rng(seed), list("abcdefghijklmnop")
        halves = [rng.choice(letters, size).tolist() for size in rng.integers(3, 9, n)]
        return [[*half, "|", *half] for half in halves]

    lines, unseen = echoes(5000, seed=0), echoes(300, seed=2)
    repeated = [len(line) // 2 < t < len(line) for line in unseen for t in range(len(line) + 1)]
    for layers in (1, 2):
        for seed in range(3):
            model = lm.TransformerLM(size=32, layers=layers, window=18, seed=seed)
            log_p = model.fit(lines, epochs=4).token_log_probs(unseen)
            print(f"{layers} blocks, seed {seed}: {-log_p[repeated].mean() / np.log(2):.2f} bits")


if __name__ == "__main__":
    for name, experiment in list(globals().items()):
        if name.startswith("lesson_") and (name[-2:] in sys.argv or len(sys.argv) == 1):
            print(f"\n{name}")
            experiment()
