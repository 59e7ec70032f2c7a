"""Training LeNet, beside a twin in PyTorch with the same first weights and the same batches."""

import importlib
from functools import partial

import numpy as np

from benchmarks.races import Race, Races, agree, release
from lecture_lib import classify, datasets
from lecture_lib.classify.lenet import ImageNetwork
from lecture_lib.datasets.digits import Images
from lecture_lib.optim import minibatches


def lenet() -> Races:
    importlib.import_module("torch._dynamo")  # or the first optimiser would, on the clock
    model, digits = classify.LeNet(epochs=1), datasets.digits().train
    sides = (partial(side, model, digits) for side in (_train, _train_twin))
    check, units = partial(agree, within=0.01), (len(digits), len(digits))
    yield Race("LeNet training, an image", release("torch"), *sides, check, units=units)


def _train(model: classify.LeNet, digits: Images) -> float:
    return float(model.fit(digits.pixels, digits.label).history_.loss[0])


def _train_twin(model: classify.LeNet, digits: Images) -> float:
    import torch
    from torch import nn

    rng = np.random.default_rng(model.seed)
    first = ImageNetwork(28, 10, "relu", 0, rng).parameters().values()
    network = nn.Sequential(
        *(nn.Conv2d(1, 6, 5), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(6, 16, 5), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten()),
        *(nn.Linear(256, 120), nn.ReLU(), nn.Linear(120, 84), nn.ReLU(), nn.Linear(84, 10)),
    )
    for twin, own in zip(network.parameters(), first, strict=True):
        twin.data = torch.tensor(own.value.T.copy() if own.value.ndim == 2 else own.value)
    x = torch.tensor(digits.pixels, dtype=torch.float32).reshape(-1, 1, 28, 28)
    y, optimizer = torch.tensor(digits.label).long(), torch.optim.Adam(network.parameters())
    minibatches(len(y), model.batch_size, seed=rng)  # fit draws one epoch to count its steps
    batches, losses = minibatches(len(y), model.batch_size, seed=rng), []
    for step, rows in enumerate(batches):
        loss = nn.functional.cross_entropy(network(x[rows]), y[rows])
        optimizer.zero_grad()
        loss.backward()
        share = min(1, 2 * (1 - step / len(batches)))
        optimizer.param_groups[0]["lr"] = model.learning_rate * share
        optimizer.step()
        losses.append(loss.item())
    return float(np.mean(losses))
