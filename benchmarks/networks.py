"""Training the neural language models, beside the same models in PyTorch.

The twin starts from the same weights, and sees the same batches and rivals in the same order, so
the two must report the same loss at every step. Dropout is off, as its masks cannot be shared.
"""

import importlib
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks.races import Race, Races, agree, release
from lecture_lib import datasets, lm
from lecture_lib.lm.neural import NeuralLM
from lecture_lib.lm.sampled_softmax import rival_chances
from lecture_lib.lm.vocabulary import Sentences

_SENTENCES = 1500
_RATE, _DECAY = 0.004, 0.03
# Size, batch and rivals: the library's defaults, then those of the shipped checkpoints.
_SETTINGS = {"full": (64, 512, None), "sampled": (192, 1024, 1500)}


def feedforward() -> Races:
    return _races("Feed-forward", lm.FeedForwardLM)


def lstm() -> Races:
    return _races("LSTM", lm.RecurrentLM)


def transformer() -> Races:
    return _races("Transformer", lm.TransformerLM, within=0.03)  # rounding grows step by step


def _races(name: str, kind: Callable[..., NeuralLM], within: float = 2e-3) -> Races:
    importlib.import_module("torch._dynamo")  # or the first optimiser would, on the clock
    plays = datasets.shakespeare()
    sentences = plays.train[:_SENTENCES]
    tokens = sum(len(sentence) + 1 for sentence in sentences)
    for softmax, (size, batch_size, rivals) in _SETTINGS.items():
        setting = kind(size=size, vocabulary=plays.vocabulary), sentences, batch_size, rivals
        yield Race(
            f"{name} training, a token: size {size}, {softmax} softmax",
            release("torch"),
            partial(_train, *setting),
            partial(_train_twin, *setting),
            partial(agree, within=within),
            units=(tokens, tokens),
        )


def _train(model: NeuralLM, sentences: Sentences, size: int, rivals: int | None) -> list[float]:
    options: dict[str, Any] = {"learning_rate": _RATE, "weight_decay": _DECAY, "clip": 1.0}
    return model.fit(sentences, epochs=1, batch_size=size, rivals=rivals, **options).history_.losses


def _train_twin(model: Any, sentences: Sentences, size: int, rivals: int | None) -> list[float]:
    import torch
    from torch.nn.functional import cross_entropy, embedding, linear

    rng, vocabulary = np.random.default_rng(model.seed), model.vocabulary
    text = vocabulary.encode(sentences)
    counts = np.bincount(text.ids[text.predicted], minlength=len(vocabulary)) + 1
    model._build(vocabulary, rng)
    table = torch.nn.Parameter(torch.tensor(model.network_.E.value))
    bias = torch.nn.Parameter(torch.tensor(np.log(counts / counts.sum()), dtype=torch.float32))
    read, weights = _TWINS[type(model)](model)
    weights += [table, bias]
    optimizer = torch.optim.AdamW(weights, _RATE, weight_decay=_DECAY)
    chances = None if rivals is None else rival_chances(counts, rivals)

    def loss_of(h: Any, y: Any) -> Any:
        if chances is None:
            return cross_entropy(linear(h, table[:-1], bias), y)
        drawn = torch.from_numpy(np.flatnonzero(rng.random(len(chances)) < chances))
        shifted = bias - torch.from_numpy(chances).log()
        right, others = embedding(torch.cat([y, drawn]), table).split([len(y), len(drawn)])
        own = (h * right).sum(1) + shifted[y]
        rest = linear(h, others, shifted[drawn]).masked_fill_(y[:, None] == drawn, -torch.inf)
        return cross_entropy(torch.cat([own[:, None], rest], 1), torch.zeros_like(y))

    batches, losses = model._batches(text, size, rng), []
    for step, batch in enumerate(batches):
        ids, *real = map(torch.from_numpy, batch.inputs)
        h = read(embedding(ids, table))[*real]
        loss = loss_of(h, torch.from_numpy(text.ids[batch.positions]))
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.param_groups[0]["lr"] = _RATE * min(1, 2 * (1 - step / len(batches)))
        optimizer.step()
        losses.append(loss.item())
    return losses


def _window_twin(model: Any) -> tuple[Callable[[Any], Any], list[Any]]:
    import torch

    ours = model.network_
    layer = torch.nn.Linear(*ours.W.value.shape)
    layer.weight.data = torch.tensor(ours.W.value.T.copy())
    layer.bias.data = torch.tensor(ours.b.value)
    return lambda x: layer(x.flatten(1)).tanh(), list(layer.parameters())


def _lstm_twin(model: Any) -> tuple[Callable[[Any], Any], list[Any]]:
    import torch

    ours, cell = model.network_.cell, torch.nn.LSTM(model.size, model.size)
    order = np.arange(4 * model.size).reshape(4, -1)[[0, 1, 3, 2]].ravel()  # PyTorch has i, f, g, o
    *weights, second_bias = cell.parameters()
    for twin, own in zip(weights, [ours.W, ours.U, ours.b], strict=True):
        twin.data = torch.tensor(own.value.T[order])
    second_bias.requires_grad_(False).zero_()
    return lambda x: cell(x)[0], list(weights)


def _transformer_twin(model: Any) -> tuple[Callable[[Any], Any], list[Any]]:
    import torch
    from torch.nn.functional import layer_norm, linear, scaled_dot_product_attention

    ours = model.network_.transformer.parameters()
    w = {name: torch.nn.Parameter(torch.tensor(p.value)) for name, p in ours.items() if name != "E"}

    def dense(x: Any, name: str) -> Any:
        return linear(x, w[f"{name}.weights"].T, w[f"{name}.bias"])

    def norm(x: Any, name: str) -> Any:
        return layer_norm(x, x.shape[-1:], w[f"{name}.gain"], w[f"{name}.bias"])

    def read(embedded: Any) -> Any:
        x = embedded.transpose(0, 1) + w["P"][: len(embedded)]
        for block in (f"blocks.{number}" for number in range(model.layers)):
            y = norm(x, f"{block}.norm_1")
            parts = (dense(y, f"{block}.attention.{part}") for part in ("query", "key", "value"))
            Q, K, V = (part.unflatten(2, (model.heads, -1)).transpose(1, 2) for part in parts)
            y = scaled_dot_product_attention(Q, K, V, is_causal=True).transpose(1, 2).flatten(2)
            x = x + dense(y, f"{block}.attention.output")
            y = dense(norm(x, f"{block}.norm_2"), f"{block}.widen").relu()
            x = x + dense(y, f"{block}.narrow")
        return norm(x, "norm").transpose(0, 1)

    return read, list(w.values())


_TWINS: dict[type, Callable[[Any], Any]] = {
    lm.FeedForwardLM: _window_twin,
    lm.RecurrentLM: _lstm_twin,
    lm.TransformerLM: _transformer_twin,
}
