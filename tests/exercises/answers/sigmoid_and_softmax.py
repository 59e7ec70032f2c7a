import math

import numpy as np
import scipy.special


def my_sigmoid(z):
    return 1 / (1 + np.exp(-z))
# -z => z | the minus sign is lost | minus sign is missing
# 1 + => 1 - | a minus for the plus | you subtract

def my_sigmoid(z):
    return scipy.special.expit(z)

def my_sigmoid(z):
    return [1 / (1 + math.exp(-v)) if v >= 0 else math.exp(v) / (1 + math.exp(v)) for v in z]

def my_sigmoid(z):  # inf / inf for a large score | overflows
    return np.exp(z) / (1 + np.exp(z))
