"""Wrong versions of a function, each written as a small edit of its source."""

import ast
import functools
import inspect
import math
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lecture_lib.exercises.exercise import Function
from lecture_lib.probability import sigmoid, softmax

_AT_HAND = {"Counter": Counter, "math": math, "sigmoid": sigmoid, "softmax": softmax}


@dataclass(frozen=True)
class Slip:
    """``right``, gone wrong. It is compiled when first called.

    ``edit`` is ``old => new``, or several of those joined by ``&&``. With no ``=>`` it is a whole
    new body, which may call the right function by its name.

    >>> Slip(textwrap.dedent, "return dedent(text).upper()")("  go")
    'GO'
    """

    right: Function
    edit: str

    def __call__(self, *case: Any) -> Any:
        return self.compiled(*case)

    def joined(self, other: "Slip") -> "Slip | None":
        """Both slips at once, if each is an edit of the same function."""
        if self.right is other.right and " =>" in self.edit and " =>" in other.edit:
            return Slip(self.right, f"{self.edit} && {other.edit}")
        return None

    @functools.cached_property
    def compiled(self) -> Function:
        name, body = "wrong", f"    {self.edit}"
        if " =>" in self.edit:
            name, body = self.right.__name__, _body(self.right)
            for edit in self.edit.split(" && "):
                old, new = edit.split(" =>")
                if old not in body:
                    raise ValueError(f"There is no {old!r} in {name} to edit.")
                body = body.replace(old, new.strip())
        parameters = ", ".join(inspect.signature(self.right).parameters)
        names: dict[str, Any] = _AT_HAND | self.right.__globals__
        exec(f"def {name}({parameters}):\n{body}", names)
        wrong: Function = names[name]
        return wrong


def read_slips(table: str, right: Function) -> Iterator[tuple[str, Slip]]:
    """Each diagnosis with each edit indented under it. A line indented further carries on."""
    lines = re.sub(r"\n {8}", " ", textwrap.dedent(table))
    for diagnosis, edits in re.findall(r"^((?:\S.*\n)+)((?: {4}.*\n)+)", lines, re.MULTILINE):
        for edit in edits.splitlines():
            yield " ".join(diagnosis.split()), Slip(right, edit.strip())


@functools.cache
def _body(function: Function) -> str:
    source = inspect.getsource(function)
    (definition,) = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    first = definition.body[bool(function.__doc__)]
    return "".join(source.splitlines(keepends=True)[first.lineno - 1 :])
