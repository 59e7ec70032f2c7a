"""What a check tells the student."""

from dataclasses import dataclass
from html import escape


@dataclass(frozen=True)
class Feedback:
    """The verdict on one attempt. True when it passed.

    Attributes:
        message: all that the student reads.
        diagnosis: the mistake that was recognised, or ``""``.
        attempted: False while the function is still the empty one from the notebook.
    """

    exercise: str
    passed: bool
    message: str
    diagnosis: str = ""
    attempted: bool = True

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        colour = "#009E73" if self.passed else "#E69F00" if self.attempted else "#999999"
        headline, _, details = self.message.partition("\n")
        box = f"border-left:5px solid {colour};padding:0.3em 0.8em"
        listed = f'<pre style="margin:0.4em 0 0">{escape(details)}</pre>' if details else ""
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="{box}">'
            f"{escape(headline)}{listed}</div>"
        )
