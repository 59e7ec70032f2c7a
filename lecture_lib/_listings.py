"""Strings that a notebook shows as Markdown or as highlighted code."""

import re


class Note(str):
    """Markdown."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return str(self)


class Code(Note):
    """Python source, which the notebook highlights in the reader's own theme."""

    def _repr_markdown_(self) -> str:
        fence = "`" + max(re.findall("`+", self + " ``"), key=len)
        return f"{fence}python\n{self.rstrip()}\n{fence}"
