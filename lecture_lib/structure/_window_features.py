"""What the window network is told about each token, as numbers."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from lecture_lib._checks import Ints, as_list, brief, check_not_table, check_same_length
from lecture_lib.text.cleaning import clean
from lecture_lib.text.tagging_features import word_shape
from lecture_lib.text.tokens import as_tokens

Features: TypeAlias = list[tuple[str, ...]]  # of each token of one sentence

KINDS = ("word", "suffix", "shape", "pos")
# The table's first rows stand for an unknown feature of each kind, and the next for no token.
WORD, POS, EDGE, FIRST_FEATURE = 0, 3, 4, 5
LONGEST = 2_000


def features_of(sentences: Any, name: str = "sentences") -> list[Features]:
    """The features of each token, which is a word or a pair of a word and its part of speech."""
    found = []
    for number, sentence in enumerate(as_list(sentences, name, of="token lists")):
        check_not_table(sentence, f"Sentence {number}", of="tokens")
        tokens = as_list(sentence, f"Sentence {number}", of="tokens")
        if len(tokens) > LONGEST:
            raise ValueError(
                f"Sentence {number} has {len(tokens):,} tokens, and the limit is {LONGEST:,}. "
                "Split the text into sentences first."
            )
        found.append([_features(*_word_and_pos(token)) for token in tokens])
    return found


def tagged(sentences: Any, tags: Any, name: str) -> tuple[list[Features], list[list[str]]]:
    """The features and the tags of each sentence that has any tokens."""
    found = features_of(sentences, name)
    rows = [as_tokens(row, "A list of tags") for row in as_list(tags, "tags", of="lists of tags")]
    check_same_length(**{name: found}, tags=rows)
    for number, (features, row) in enumerate(zip(found, rows, strict=True)):
        check_same_length(**{f"sentence {number}": features}, **{"its list of tags": row})
    if not any(found):
        raise ValueError(f"{name} is empty. Pass at least one sentence with a token in it.")
    return [one for one in found if one], [row for row in rows if row]


def numbered(sentences: Sequence[Features], known: Mapping[str, int]) -> list[Ints]:
    """For each sentence, tokens × kinds: each feature's row in the table of embeddings."""
    rows = (
        [known.get(name, kind) for token in one for kind, name in enumerate(token)]
        for one in sentences
    )
    return [np.array(row, np.int64).reshape(-1, len(KINDS)) for row in rows]


def _word_and_pos(token: Any) -> tuple[str, str]:
    match token:
        case str():
            return token, ""
        case (str() as word, str() as pos):
            return word, pos
    raise TypeError(f"A token must be a word, or (word, part of speech), but got {brief(token)}.")


@lru_cache(maxsize=2**15)
def _features(word: str, pos: str) -> tuple[str, ...]:
    plain = re.sub(r"\d", "0", clean(word).lower())
    given = f"pos={pos}" if pos else ""
    return f"word={plain}", f"suffix={plain[-3:]}", f"shape={word_shape(word)}", given
