"""Between a text box and a language model, whether its tokens are words or characters."""

import re
from collections.abc import Mapping

from lecture_lib import lm, text
from lecture_lib._checks import brief
from lecture_lib.lm.base import vocabulary_of
from lecture_lib.lm.restoration import written_tokens


def reads_characters(model: lm.LanguageModel) -> bool:
    """Only a model of characters has the space as a token."""
    return " " in vocabulary_of(model)


def typed_tokens(model: lm.LanguageModel, typed: str) -> list[str]:
    """The tokens of a sentence that may be unfinished."""
    if reads_characters(model):
        return list(typed)
    return text.tokenize(f"{typed} more")[:-1]  # o' and i' are tokens only when a word follows


def as_written(
    model: lm.LanguageModel, tokens: list[str], capitals: Mapping[str, str] | None
) -> list[str]:
    """One piece for each token, ready to be joined into text."""
    return tokens if reads_characters(model) else written_tokens(tokens, capitals)


def as_typed(
    model: lm.LanguageModel, typed: str, tokens: list[str], capitals: Mapping[str, str] | None
) -> list[str]:
    """`as_written`, for tokens that begin with those of ``typed``, which keep their spelling."""
    pieces, done = as_written(model, tokens, capitals), 0
    given = typed_tokens(model, typed)
    for place, token in enumerate(given[:-1]):
        spelling = re.escape(token).replace("'", "['’‘]")
        found = re.compile(rf"\s*{spelling}", re.IGNORECASE).match(typed, done)
        end = found.end() if found else done  # a respelt token waits for the last piece
        pieces[place], done = typed[done:end], end
    if given and not reads_characters(model):
        pieces[len(given) - 1] = typed[done:].rstrip()
    return pieces


def extended(model: lm.LanguageModel, typed: str, token: str) -> str:
    """What was typed, with one more token."""
    return typed + token if reads_characters(model) else f"{typed.rstrip()} {token}".lstrip()


def unknown_words(model: lm.LanguageModel, tokens: list[str]) -> str:
    """A sentence that names the tokens outside the model's vocabulary, if there are any."""
    new = [token for token in dict.fromkeys(tokens) if token not in vocabulary_of(model)]
    named = ", ".join(f"“{token}”" for token in new)
    return f"The model does not know {named}, and reads {lm.UNKNOWN} instead." if new else ""


def every_order(model: lm.NGramModel) -> dict[int, lm.NGramModel]:
    """The model, and those of each lower order with the same counts and kind of smoothing."""
    check_ngram_model(model)
    lower = {
        n: model.with_smoothing(model.smoothing_.up_to(n), order=n) for n in range(1, model.order)
    }
    return {**lower, model.order: model}


def check_ngram_model(model: lm.LanguageModel) -> None:
    """Refuse a model that has no counts to show."""
    vocabulary_of(model)
    if not isinstance(model, lm.NGramModel):
        raise TypeError(f"This explorer needs an lm.NGramModel, not a {type(model).__name__}.")


def order_name(order: int) -> str:
    """Unigram, bigram, trigram, 4-gram and so on."""
    return {1: "unigram", 2: "bigram", 3: "trigram"}.get(order, f"{order}-gram")


def shared_vocabulary(models: Mapping[str, lm.LanguageModel]) -> lm.Vocabulary:
    """The one vocabulary that models must have for their probabilities to be compared."""
    if not isinstance(models, Mapping) or len(models) < 2:
        raise TypeError(f"Pass two or more models by name, in a dict, not {brief(models)}.")
    vocabularies = set(map(vocabulary_of, models.values()))
    if len(vocabularies) > 1:
        raise ValueError("The models' vocabularies differ. Give each the same vocabulary=.")
    return vocabularies.pop()
