"""A page of the library reference for each subpackage."""

import importlib
import inspect
import re

_GENERATED = re.compile(r"set|set_\w+_request")


def reference_page(name: str) -> str:
    """In reStructuredText, for autodoc."""
    module = importlib.import_module(f"lecture_lib.{name}")
    parts = [f"{name}\n{'=' * len(name)}", f".. automodule:: {module.__name__}\n   :no-members:"]
    for public in sorted(module.__all__, key=str.lower):
        thing, path = getattr(module, public), f"{module.__name__}.{public}"
        if inspect.isclass(thing):
            parts.append(f".. autoclass:: {path}\n   {_class_options(thing)}")
        elif inspect.ismodule(thing):
            parts.append(f".. automodule:: {path}")
        elif callable(thing):
            parts.append(f".. autofunction:: {path}")
        else:
            parts.append(f".. py:data:: {public}\n   :value: {thing!r}")
    return "\n\n".join(parts) + "\n"


def _class_options(cls: type) -> str:
    """Show the methods inherited from the library's own classes, and nobody else's."""
    bases = [base for base in cls.__mro__ if base.__module__.startswith("lecture_lib")]
    # matplotlib writes set, and scikit-learn set_fit_request and its like, into each subclass.
    own = {name for base in bases for name in vars(base) if not _GENERATED.fullmatch(name)}
    return f":inherited-members:\n   :exclude-members: {', '.join(sorted({*dir(cls)} - own))}"
