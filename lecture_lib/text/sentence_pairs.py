"""Features that compare a hypothesis with its premise."""

from collections.abc import Set

from lecture_lib.text.content_words import content_stems, stem
from lecture_lib.text.tokens import ngrams, tokenize

_NEGATIONS = frozenset(["not", "no", "never", "nobody", "nothing", "none", "neither", "cannot"])
_MOST_SWAPPED = 4


def pair_features(premise: str, hypothesis: str, *, swaps: bool = False) -> dict[str, float]:
    """How much of the hypothesis the premise covers, what it adds, and whether one is negated.

    Words are compared as ``content_stems``. A share of no words at all is 0. A name is any
    capitalised content word, so a hypothesis's first word may count as one.

    Args:
        swaps: also name each replacement, as in ``"poodle → dog"``, when neither side has more
            than four words of its own. These need to have been seen in training to be of use.

    >>> pair_features("The old dog barks.", "The dog barks.")["new words"]
    0.0
    >>> pair_features("The dog barks.", "The old dog barks.")["new words"]
    1.0
    """
    p_tokens, h_tokens = tokenize(premise, lower=False), tokenize(hypothesis, lower=False)
    p, h = content_stems(p_tokens), content_stems(h_tokens)
    new, dropped = h - p, p - h
    features = {
        "bias": 1.0,
        "words covered": _share(h, p),
        "bigrams covered": _share(_bigrams(h_tokens), _bigrams(p_tokens)),
        "new words": float(len(new)),
        "new name": float(any(t[0].isupper() and stem(t) in new for t in h_tokens)),
        "new number": float(any(word[0].isdigit() for word in new)),
        "one side negated": float(_negated(p_tokens) != _negated(h_tokens)),
    }
    if swaps and max(len(new), len(dropped)) <= _MOST_SWAPPED:
        features |= {f"{old} → {word}": 1.0 for old in sorted(dropped) for word in sorted(new)}
    return features


def _share(part: Set[object], whole: Set[object]) -> float:
    return len(part & whole) / len(part) if part else 0.0


def _bigrams(tokens: list[str]) -> set[tuple[str, ...]]:
    return set(ngrams([stem(token) for token in tokens if token[0].isalnum()], 2))


def _negated(tokens: list[str]) -> bool:
    return any(t in _NEGATIONS or t.endswith("n't") for t in map(str.lower, tokens))
