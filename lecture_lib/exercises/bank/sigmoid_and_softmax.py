"""The sigmoid and the softmax, safe for scores of any size."""

import numpy as np

from lecture_lib._checks import Floats
from lecture_lib.exercises.bank import Cases, exercise, slips


def _scores(rng: np.random.Generator) -> Cases:
    for chosen in (
        [1, 2],
        [0, 0],
        [8, 5, 0],
        [-1, 0, 1],
        [900, 901, 899],
        [-900, -901],
        [-800, 800],
    ):
        yield (np.array(chosen, dtype=float),)
    for size in range(2, 9):
        yield (rng.normal(0, 3, size).round(1),)


@exercise(_scores)
def sigmoid(z: Floats) -> Floats:
    """`np.exp` works on a whole array at once. Mind the minus sign and the brackets.

    `1 / (1 + np.exp(-z))` gives the right values, though NumPy warns of overflow at z = −800. To
    avoid that, use the equal form e^z / (1 + e^z) where z is negative.
    """
    small = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    probabilities: Floats = np.where(z >= 0, 1 / (1 + small), small / (1 + small))
    return probabilities


slips("""
    The minus sign is missing, so your curve falls. It is e to the power −z.
        return sigmoid(-z)
    That is 1 + e^−z, the bottom of the fraction. Divide 1 by the whole of it, in brackets.
        return 1 + np.exp(-z)
    The bottom of the fraction is 1 plus e^−z, and you subtract.
        return 1 / (1 - np.exp(-z))
    The minus sign belongs in the power: np.exp(-z), not -np.exp(z).
        return 1 / (1 - np.exp(z))
    The 1 + is missing from the bottom of the fraction.
        return np.exp(z)
    The 1 + is inside the power. The bottom of the fraction is 1 + np.exp(-z).
        return 1 / np.exp(1 - z)
    e^z / (1 + e^z) overflows to inf / inf for a large z. Use 1 / (1 + e^−z) there.
        return np.exp(z) / (1 + np.exp(z))
    Your curve falls, and overflows far below 0. The top of the fraction is 1, not e^−z.
        return np.exp(-z) / (1 + np.exp(-z))
    The two forms are mixed. It is 1 / (1 + e^−z), or e^z / (1 + e^z).
        return np.exp(z) / (1 + np.exp(-z))
    A score below 0 is treated as its positive twin. It should get less than one half.
        z >= 0 => True
    math.exp raises an error on a large power. Use np.exp, which gives infinity.
        return [1 / (1 + math.exp(-score)) for score in z]
    The base of your power is not e. Use np.exp.
        return 1 / (1 + 2**-z)
        return 1 / (1 + 10**-z)
    Your e is rounded. Use np.exp.
        return 1 / (1 + 2.7**-z)
        return 1 / (1 + 2.71**-z)
        return 1 / (1 + 2.72**-z)
        return 1 / (1 + 2.718**-z)
    You multiply by e, where the formula raises e to a power: np.exp(-z).
        return 1 / (1 + np.e * -z)
    That is a softmax, in which the scores share one sum. Each score gets its own sigmoid.
        return softmax(z)
    You shift the scores, as a softmax may. A sigmoid changes when its score does.
        return sigmoid(z - z.max())
    That is tanh, which runs from −1 to 1. The sigmoid is 1 / (1 + e^−z).
        return np.tanh(z)
    You clip the scores too tightly, which changes their probabilities.
        return sigmoid(z.clip(-5, 5))
        return sigmoid(z.clip(-10, 10))
    Those are decisions, 0 or 1. Return the probabilities.
        return z > 0
        return z >= 0
""")


@exercise(_scores)
def softmax(scores: Floats) -> Floats:
    """Adding the same number to every score changes nothing. Which number makes all the powers of e
    safe?

    Subtract `np.max(scores)` first. The largest power is then e⁰ = 1, so nothing overflows and the
    sum is never 0.
    """
    powers = np.exp(scores - np.max(scores))
    probabilities: Floats = powers / powers.sum()
    return probabilities


slips("""
    The formula is right, but e^z overflows for large scores, and vanishes for very low ones.
    Subtract the max from them first.
        - np.max(scores) =>
    Far-apart scores still overflow. Subtract the max, not the min or the mean.
        np.max => np.min
        np.max => np.mean
    When every score is far below 0, all your powers are 0. Subtract the largest score itself, even
    when it is negative.
        np.max(scores) => max(0, *scores)
        np.max(scores) => np.abs(scores).max()
    No fixed shift suits all scores. Subtract the largest of them.
        np.max(scores) => 1000
    You divide by the largest score, which changes the gaps between scores. Subtract it.
        scores - np.max => scores / np.max
        scores - np.max(scores) => scores / np.abs(scores).max()
    Clipping makes different large scores equal. Subtract the largest, which keeps the gaps.
        scores - np.max(scores) => scores.clip(-500, 500)
    The highest score gets the lowest probability. The power is e^(score − max).
        scores - np.max(scores) => np.max(scores) - scores
        scores - np.max(scores) => np.min(scores) - scores
    The max is subtracted after np.exp. Subtract it from the scores, inside the brackets.
        scores - np.max(scores)) => scores) - np.max(scores)
        scores - np.max(scores)) => scores) - np.max(np.exp(scores))
    You divide the scores by their sum. Raise e to each score first.
        np.exp(scores - np.max(scores)) => scores
        np.exp =>
    You divide by the sum of the scores. Divide by the sum of their powers.
        powers.sum() => scores.sum()
        powers.sum() => (scores - scores.max()).sum()
    The sum is inside np.exp. Raise e to each score, and then add.
        powers.sum() => np.exp(np.sum(scores - scores.max()))
    These do not add up to 1. Divide the powers by their sum.
        / powers.sum() =>
    You divide by the mean of the powers, or by their number. Divide by their sum.
        powers.sum() => powers.mean()
        powers.sum() => len(powers)
    You shift the scores above the line but not below it. Shift both.
        powers.sum() => np.exp(scores).sum()
    You shift the scores below the line but not above it. Shift both.
        powers / => np.exp(scores) /
    You divide by the total so far. Finish the sum before you divide.
        powers.sum() => powers.cumsum()
    That is a sigmoid of each score alone. In a softmax the classes share one sum.
        return sigmoid(scores)
    You scale sigmoids to sum to 1. A softmax scales the powers e^score.
        np.exp(scores - np.max(scores)) => sigmoid(scores)
    Those are the logs of the probabilities. Take np.exp of them.
        return scores - np.logaddexp.reduce(scores)
    The base of your powers is 2. Use e, by np.exp.
        np.exp => np.exp2
    That is the winning class. Return every class's probability.
        return scores.argmax()
""")
