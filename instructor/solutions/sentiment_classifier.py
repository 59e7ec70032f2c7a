"""A reference solution to assignment 1."""

import math

from lecture_lib import text


def my_ngram_features(tokens, n):
    features = {"<bias>": 1}
    for length in range(1, n + 1):
        for start in range(len(tokens) - length + 1):
            features[" ".join(tokens[start : start + length])] = 1
    return features


def my_positive_probability(weights, features):
    z = 0
    for name, value in features.items():
        z += weights.get(name, 0) * value
    if z >= 0:
        return 1 / (1 + math.exp(-z))
    return math.exp(z) / (1 + math.exp(z))


def my_mean_loss(weights, examples):
    total = 0
    for features, label in examples:
        p = my_positive_probability(weights, features)
        total -= math.log(max(p if label == 1 else 1 - p, 1e-12))
    return total / len(examples)


def my_sgd_update(weights, features, label, rate):
    error = my_positive_probability(weights, features) - label
    return {name: weights.get(name, 0) - rate * error * x for name, x in features.items()}


def my_train_classifier(examples, epochs, rate):
    weights = {}
    for epoch in range(1, epochs + 1):
        for features, label in examples:
            weights.update(my_sgd_update(weights, features, label, rate / epoch))
    return weights


def my_mark_negation(tokens):
    marked, negated = [], False
    for token in tokens:
        if token in ("not", "no", "never") or token.endswith("n't"):
            negated = True
        elif token in (".", ",", ";", ":", "!", "?"):
            negated = False
        elif negated:
            token = "NOT_" + token
        marked.append(token)
    return marked


def my_cross_validate(system, texts, labels, k):
    accuracies = []
    for fold in range(k):
        rest = [i for i in range(len(texts)) if i % k != fold]
        guesses = system([texts[i] for i in rest], [labels[i] for i in rest], texts[fold::k])
        right = [guess == label for guess, label in zip(guesses, labels[fold::k], strict=True)]
        accuracies.append(sum(right) / len(right))
    return accuracies


def my_sentiment_system(train_texts, train_labels, texts):
    def features_of(sentence):
        return my_ngram_features(my_mark_negation(text.tokenize(sentence)), 2)

    examples = [(features_of(s), y) for s, y in zip(train_texts, train_labels, strict=True)]
    weights = my_train_classifier(examples, 3, 0.1)
    return [int(my_positive_probability(weights, features_of(s)) >= 0.5) for s in texts]
