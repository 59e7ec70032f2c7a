"""What an explorer shows at one setting of its controls."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from lecture_lib._checks import check_choice
from lecture_lib.explore.engine import wire
from lecture_lib.explore.engine.controls import Controls, Values
from lecture_lib.explore.engine.handles import Handle
from lecture_lib.explore.engine.readouts import paragraph, tinted
from lecture_lib.plots import palette


@dataclass(frozen=True)
class Readout:
    """What an update returns when it has more to give than text.

    Attributes:
        text: to show under the picture.
        offers: buttons that depend on the state, as label → the values that it sets.
        handles: what can be dragged, clicked or hovered over.
        unused: the controls that make no difference at this setting, which are greyed out.
    """

    text: str
    offers: Mapping[str, Values] = field(default_factory=dict)
    handles: Sequence[Handle] = ()
    unused: Collection[str] = ()

    def check(self, controls: Controls) -> None:
        """Refuse names that would quietly do nothing."""
        if isinstance(self.handles, Handle):
            raise TypeError("handles must be a list, even of one.")
        names = [handle.name for handle in self.handles]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"Two handles are called {twice[0]!r}. Give each its own name.")
        for name in self.unused:
            check_choice(name, "An unused control", controls)


@dataclass(frozen=True)
class Frame:
    """The readout at ``values``, the moving artists as SVG, and where the handles then lie."""

    values: Values
    readout: Readout
    svg: str = ""
    handles: Sequence[Mapping[str, Any]] = ()
    seconds: float = 0.0
    error: Exception | None = None

    @classmethod
    def of_error(cls, values: Values, error: Exception) -> Self:
        """A sentence in place of the readout, and nothing that moves."""
        sentence = tinted(f"This cannot be shown: {str(error) or repr(error)}", palette.MARK)
        return cls(values, Readout(paragraph(sentence)), error=error)

    def described(self, controls: Controls) -> dict[str, Any]:
        """As JSON, for the view."""
        return {
            "values": wire.sent(controls, self.values),
            "svg": self.svg,
            "html": str(self.readout.text),
            "offers": list(self.readout.offers),
            "unused": list(self.readout.unused),
            "handles": list(self.handles),
        }
