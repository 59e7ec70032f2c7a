"""Neural networks in NumPy: layers with a forward and a backward pass, and one training loop."""

from lecture_lib.nn.convolution import Convolution, MaxOverTime
from lecture_lib.nn.functions import SoftmaxCrossEntropy
from lecture_lib.nn.layer import Layer, Parameter, Sequential, check_layer
from lecture_lib.nn.lstm import LSTM, RNN
from lecture_lib.nn.simple_layers import Dropout, Embedding, Flatten, Linear, ReLU, Tanh
from lecture_lib.nn.training import History, train

__all__ = [
    "LSTM",
    "RNN",
    "Convolution",
    "Dropout",
    "Embedding",
    "Flatten",
    "History",
    "Layer",
    "Linear",
    "MaxOverTime",
    "Parameter",
    "ReLU",
    "Sequential",
    "SoftmaxCrossEntropy",
    "Tanh",
    "check_layer",
    "train",
]
