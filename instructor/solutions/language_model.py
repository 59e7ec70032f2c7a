"""A reference solution to assignment 4."""

import numpy as np


def my_training_windows(sentences, width, V):
    contexts, targets = [], []
    for sentence in sentences:
        padded = [V] * width + list(sentence) + [0]
        for i in range(width, len(padded)):
            contexts.append(padded[i - width : i])
            targets.append(padded[i])
    return np.array(contexts), np.array(targets)


def my_follower_counts(contexts, targets, V):
    counts = {}
    for context, target in zip(contexts.tolist(), targets.tolist(), strict=True):
        for start in range(len(context) + 1):
            ending = tuple(context[start:])
            if ending not in counts:
                counts[ending] = np.zeros(V)
            counts[ending][target] += 1
    return counts


def my_interpolated_next(counts, context, lambdas):
    P = lambdas[0] * (counts[()] + 1) / (counts[()] + 1).sum()
    used = lambdas[0]
    for length in range(1, len(lambdas)):
        ending = tuple(context[-length:])
        if ending in counts:
            P += lambdas[length] * counts[ending] / counts[ending].sum()
            used += lambdas[length]
    return P / used


def my_fair_perplexity(P, targets):
    p = P[np.arange(len(targets)), targets] / P.sum(axis=1)
    return np.inf if (p == 0).any() else np.exp(-np.log(p).mean())


def my_network_forward(contexts, weights):
    E, W, b, c = weights
    x = E[contexts].reshape(len(contexts), -1)
    h = np.tanh(x @ W + b)
    z = h @ E[:-1].T + c
    powers = np.exp(z - z.max(axis=1, keepdims=True))
    return x, h, powers / powers.sum(axis=1, keepdims=True)


def my_network_gradients(contexts, targets, weights):
    E, W, _, _ = weights
    N = len(targets)
    x, h, P = my_network_forward(contexts, weights)
    dz = P / N
    dz[np.arange(N), targets] -= 1 / N
    da = (dz @ E[:-1]) * (1 - h**2)
    dE = np.zeros_like(E)
    dE[:-1] = dz.T @ h
    np.add.at(dE, contexts, (da @ W.T).reshape(*contexts.shape, -1))
    return dE, x.T @ da, da.sum(axis=0), dz.sum(axis=0)


def my_network_epoch(contexts, targets, weights, rate, batch_size):
    for start in range(0, len(targets), batch_size):
        batch = slice(start, start + batch_size)
        gradients = my_network_gradients(contexts[batch], targets[batch], weights)
        weights = [w - rate * g for w, g in zip(weights, gradients, strict=True)]
    return weights


def my_continuations(predict, context, n, temperature, max_tokens, rng):
    drawn = []
    for _ in range(n):
        tokens = list(context)
        for _ in range(max_tokens):
            p = predict(np.array([tokens[-len(context) :]]))[0] ** (1 / temperature)
            token = int(rng.choice(len(p), p=p / p.sum()))
            if token == 0:
                break
            tokens.append(token)
        drawn.append(tokens[len(context) :])
    return drawn


def my_language_model(sentences, V):
    contexts, targets = my_training_windows(sentences, 5, V)
    counts = my_follower_counts(contexts, targets, V)

    rng, D = np.random.default_rng(0), 48
    weights = [rng.normal(0, 0.1, (V + 1, D)), rng.normal(0, 0.07, (5 * D, D))]
    weights += [np.zeros(D), np.zeros(V)]
    for rate in (0.5, 0.5, 0.1):
        order = rng.permutation(len(targets))
        weights = my_network_epoch(contexts[order], targets[order], weights, rate, 64)

    def predict(contexts):
        lambdas = [1, 3, 9, 27, 27, 27]
        counted = [my_interpolated_next(counts, row, lambdas) for row in contexts.tolist()]
        return 0.85 * np.array(counted) + 0.15 * my_network_forward(contexts[:, -5:], weights)[2]

    return predict
