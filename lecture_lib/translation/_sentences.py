"""Checking the sentences that a translator is given."""

from collections.abc import Container
from typing import Any

from lecture_lib._checks import brief, check_same_length
from lecture_lib.lm.vocabulary import as_sentences, as_tokens

MOST_TOKENS = 200


def as_token_lists(sentences: Any, name: str, *, empty: bool = False) -> list[list[str]]:
    """Sentences of at most ``MOST_TOKENS`` tokens, and of at least one unless ``empty``."""
    listed = as_sentences(sentences, name)
    checked = [as_tokens(tokens, f"Item {row} of {name}") for row, tokens in enumerate(listed)]
    for row, tokens in enumerate(checked):
        if not (tokens or empty):
            raise ValueError(f"Item {row} of {name} is empty. Leave it out.")
        if len(tokens) > MOST_TOKENS:
            raise ValueError(
                f"Item {row} of {name} has {len(tokens):,} tokens, and the limit is "
                f"{MOST_TOKENS}. Split it into sentences."
            )
    return checked


def as_pairs(sources: Any, targets: Any) -> tuple[list[list[str]], list[list[str]]]:
    """Sentences and their translations, as many of each. A translation may be empty."""
    sources = as_token_lists(sources, "sources")
    targets = as_token_lists(targets, "targets", empty=True)
    check_same_length(sources=sources, targets=targets)
    return sources, targets


def as_sources(sources: Any, known: Container[str]) -> list[list[str]]:
    """Sentences to translate, with at least one ``known`` word among them all."""
    checked = as_token_lists(sources, "sources")
    if not any(token in known for tokens in checked for token in tokens):
        raise ValueError(
            f"The model knows no word of {brief(checked)}. Use the language, the case and the "
            "kind of tokens that it was trained on."
        )
    return checked


def check_trained(model: object, attribute: str) -> None:
    """Refuse a model that has not been fitted."""
    if not hasattr(model, attribute):
        raise ValueError(f"This {type(model).__name__} is not trained. Call fit first.")
