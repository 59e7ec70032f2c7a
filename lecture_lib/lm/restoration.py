"""From lower-case tokens back to something that reads as text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import regex

from lecture_lib._checks import as_texts
from lecture_lib.lm.vocabulary import UNKNOWN, as_tokens
from lecture_lib.text.cleaning import UNSPACED
from lecture_lib.text.tokens import tokenize

_SENTENCE_ENDS = frozenset(".?!")
_UNSPACED = rf"{UNSPACED}\p{{M}}*ำ?|[\u3001-\u303f\uff01-\uff20]"
_NO_SPACE_BEFORE = regex.compile(rf"[.,;:!?%/।॥،؟\p{{Pe}}\p{{Pf}}]+|-+|[–—]|{_UNSPACED}")
_NO_SPACE_AFTER = regex.compile(rf"[/¿¡#@\p{{Sc}}\p{{Ps}}\p{{Pi}}]|-+|[–—]|{_UNSPACED}")


def learn_capitals(texts: Iterable[str]) -> dict[str, str]:
    """The written form of each word that nearly always has a capital, even in mid-sentence.

    >>> learn_capitals(["Then I saw Rome. Then I wept."])
    {'i': 'I', 'rome': 'Rome'}
    """
    chunks: Counter[str] = Counter()
    for text in as_texts(texts, "texts"):
        for sentence in text.replace("?", ".").replace("!", ".").split(". "):
            chunks.update(sentence.split()[1:])
    forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for chunk, count in chunks.items():
        for form in tokenize(f"{chunk} more", lower=False)[:-1]:  # o' needs a word after it
            forms[form.lower()][form] += count
    # A high bar, because verse begins every line with a capital.
    return {
        word: max(seen, key=seen.__getitem__)
        for word, seen in forms.items()
        if seen[word] < 0.1 * seen.total()
    }


def restore_text(tokens: Iterable[str], *, capitals: Mapping[str, str] | None = None) -> str:
    """Join word tokens with ordinary spacing, a capital after each full stop, and ``capitals``.

    ``<unk>`` becomes an ellipsis. Tokens that are characters need only ``"".join(tokens)``.

    >>> restore_text(["'tis", "rome", ",", "sir", "!", "a", "-", "ha"], capitals={"rome": "Rome"})
    "'Tis Rome, sir! A-ha"
    """
    return "".join(written_tokens(tokens, capitals))


def written_tokens(tokens: Iterable[str], capitals: Mapping[str, str] | None) -> list[str]:
    """Each token as it is written, with the space before it if it has one."""
    written, space, new_sentence, quoting = [], "", True, False
    tokens = as_tokens(tokens, "tokens")
    opening = _opening_apostrophes(tokens)
    for position, token in enumerate(tokens):
        form = "…" if token == UNKNOWN else (capitals or {}).get(token, token)
        if any(map(str.isalnum, form)):
            form, new_sentence = _capitalised(form) if new_sentence else form, False
        new_sentence |= token in _SENTENCE_ENDS
        quoting ^= token == '"'
        closes, opens = token == '"' and not quoting, token == '"' and quoting
        if token == "'":
            closes, opens = position not in opening, position in opening
        written.append(form if closes or _NO_SPACE_BEFORE.fullmatch(token) else space + form)
        space = "" if opens or _NO_SPACE_AFTER.fullmatch(token) else " "
    return written


def _opening_apostrophes(tokens: list[str]) -> set[int]:
    """Where a lone ' opens a quotation. The others close one, or end a word such as dogs'."""
    places = [position for position, token in enumerate(tokens) if token == "'"]
    ends_word = [p > 0 and tokens[p - 1].endswith(("s", "x", "z", "in")) for p in places]
    opening, is_open = set(), False
    for number, position in enumerate(places):
        # After an s, it opens only if the next must close, having no such letter before it.
        next_closes = number + 1 < len(places) and not ends_word[number + 1]
        follows_word = position > 0 and tokens[position - 1][-1:].isalnum()
        may_open = number + 1 < len(places) or not follows_word
        is_open = not is_open and may_open and (next_closes or not ends_word[number])
        if is_open:
            opening.add(position)
    return opening


def _capitalised(word: str) -> str:
    first = 2 if word.startswith("'") else 1
    return word[: first - 1] + word[first - 1 : first].title() + word[first:]
