"""A tagger's templates that are functions of (sentence, position), and what they are shown."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from lecture_lib._checks import brief
from lecture_lib.text.own_features import named_values

Template: TypeAlias = Callable[[Any, int], object]


def own_features(
    sentence: Sequence[Any], position: int, templates: Mapping[str, Template]
) -> dict[str, float]:
    """What each function returns, under its name, so that no two of them share a feature.

    >>> own_features(["Ice", "blocks"], 1, {"start": lambda s, i: s[i][:2]})
    {'start=bl': 1.0}
    """
    features: dict[str, object] = {}
    for name, template in templates.items():
        try:
            found = template(sentence, position)
        except Exception as error:
            error.add_note(
                f"In the template {name!r}, at position {position} of {brief(sentence)}."
            )
            raise
        if isinstance(found, Mapping):
            features |= {f"{name}: {key}": value for key, value in found.items()}
        elif isinstance(found, str | list | tuple | set | bool | np.bool_ | None):
            features[name] = found
        else:
            raise TypeError(
                f"The template {name!r} returned {brief(found)}. Return a name, a list of names, "
                "None, or a dict such as {'length': 3}."
            )
    return named_values(features)


def by_name(functions: Iterable[Template], taken: Iterable[str]) -> dict[str, Template]:
    """Each function under its own name, with a number if that is taken, as a second lambda's is.

    >>> list(by_name([max, lambda s, i: None, lambda s, i: None], taken=["max"]))
    ['max 2', 'lambda', 'lambda 2']
    """
    uses, named = Counter(taken), {}
    for function in functions:
        name = getattr(function, "__name__", type(function).__name__).strip("<>")
        uses[name] += 1
        named[name if uses[name] == 1 else f"{name} {uses[name]}"] = function
    return named


class Columns(list[str]):
    """A sentence from a table: a list of its words, which also has each column as a list.

    A template reads cells at every token, which from a DataFrame would outlast the training.

    >>> sentence = Columns(["Ice", "melts"], {"pos": ["N", "V"]})
    >>> sentence[1], sentence["pos"][1], sentence.pos[0]
    ('melts', 'V', 'N')
    """

    def __init__(self, words: Iterable[str], columns: dict[str, list[Any]]) -> None:
        super().__init__(words)
        self.columns = columns

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if key not in self.columns:
            raise KeyError(self._lacks(key))
        return self.columns[key]

    def __getattr__(self, name: str) -> list[Any]:
        if name not in vars(self).get("columns", ()):
            raise AttributeError(self._lacks(name))
        return self.columns[name]

    def _lacks(self, name: str) -> str:
        return (
            f"The sentence has no column {name!r}, only {list(vars(self).get('columns', ()))}: the "
            "tags are kept from templates. Read a word as sentence[i], and a column as "
            "sentence[name][i]."
        )
