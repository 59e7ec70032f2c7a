"""A reference solution to assignment 3."""

import math
import random
from itertools import groupby


def my_token_shape(token):
    kinds = (
        "X" if c.isupper() else "x" if c.islower() else "d" if c.isdigit() else c for c in token
    )
    return "".join(kind for kind, _ in groupby(kinds))


def my_name_features(tokens, i, last_tag):
    features = ["bias", f"last tag={last_tag}"]
    for name, j in [("previous", i - 1), ("this", i), ("next", i + 1)]:
        if 0 <= j < len(tokens):
            word, shape = tokens[j].lower(), my_token_shape(tokens[j])
        else:
            word = shape = "<s>" if j < 0 else "</s>"
        features += [f"{name} word={word}", f"{name} shape={shape}"]
    return features


def my_tagging_examples(sentences, tags, features_of, keep_every):
    examples, easy = [], 0
    for tokens, gold in zip(sentences, tags, strict=True):
        for i, token in enumerate(tokens):
            if gold[i] == "O" and not token[0].isupper():
                easy += 1
                if easy % keep_every:
                    continue
            examples.append((features_of(tokens, i, gold[i - 1] if i else "<s>"), gold[i]))
    return examples


def my_tag_probabilities(w, features, tagset):
    z = {y: sum(w.get((feature, y), 0.0) for feature in features) for y in tagset}
    top = max(z.values())
    powers = {y: math.exp(z[y] - top) for y in tagset}
    total = sum(powers.values())
    return {y: powers[y] / total for y in tagset}


def my_train_tagger(examples, tagset, epochs, rate):
    w = {}
    for _ in range(epochs):
        for features, gold in examples:
            P = my_tag_probabilities(w, features, tagset)
            for y in tagset:
                step = rate * (P[y] - (y == gold))
                for feature in features:
                    w[feature, y] = w.get((feature, y), 0.0) - step
    return w


def my_tag_sentence(w, tokens, features_of, tagset):
    tags = []
    for i in range(len(tokens)):
        P = my_tag_probabilities(w, features_of(tokens, i, tags[-1] if tags else "<s>"), tagset)
        tags.append(max(tagset, key=P.get))
    return tags


def my_whole_names(tags):
    names, start = [], 0
    for tag, run in groupby(tags):
        end = start + len(list(run))
        if tag != "O":
            names.append((tag, start, end))
        start = end
    return names


def my_names_macro_f1(gold, predicted, kinds):
    true, found = (
        {(name, s) for s, tags in enumerate(sentences) for name in my_whole_names(tags)}
        for sentences in (gold, predicted)
    )
    scores = []
    for kind in kinds:
        a, b = ({item for item in names if item[0][0] == kind} for names in (true, found))
        scores.append(2 * len(a & b) / (len(a) + len(b)) if a & b else 0.0)
    return sum(scores) / len(kinds)


def richer_features(tokens, i, last_tag):
    features = my_name_features(tokens, i, last_tag)
    features += [f"suffix={tokens[i][-3:].lower()}", f"pair={last_tag} {my_token_shape(tokens[i])}"]
    if tokens[i][0].isupper():
        end = i
        while end + 1 < len(tokens) and tokens[end + 1][0].isupper():
            end += 1
        features += [f"run end={tokens[end].lower()}", f"after run={tokens[end + 1 : end + 2]}"]
    return features


def my_name_tagger(train_sentences, train_tags, sentences):
    tagset = ["O", "PERSON", "ORGANIZATION", "LOCATION"]
    examples = my_tagging_examples(train_sentences, train_tags, richer_features, 5)
    random.Random(0).shuffle(examples)
    w = my_train_tagger(examples, tagset, 5, 0.1)
    return [my_tag_sentence(w, tokens, richer_features, tagset) for tokens in sentences]
