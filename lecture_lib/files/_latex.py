"""A booktabs table in which every character prints as itself."""

import re
import unicodedata

_GREEK = {  # those that pdfLaTeX has, and then only as maths
    letter: unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
}
_SPELLINGS = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "&%$#_{}"},
        **{x: f"$\\{name.lower() if x.islower() else name.title()}$" for x, name in _GREEK.items()},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"{\ttfamily\char34}",  # \textquotedbl is missing from LaTeX's default fonts
        "−": "$-$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "≈": r"$\approx$",
    }
)
_LIGATURE = re.compile(r"([-',])(?=\1)")  # -- would print as a dash, and '' as a quotation mark


def latex_table(rows: list[list[str]], to_the_right: list[bool], caption: str) -> str:
    """A ``tabular`` whose first row is the heading. The caption is offered in a comment."""
    head, *body = (" & ".join(map(_cell, row)) + r" \\" for row in rows)
    lines = [
        r"% Needs \usepackage{booktabs}.",
        *([rf"% \caption{{{_text(' '.join(caption.split()))}}}"] if caption else []),
        rf"\begin{{tabular}}{{{''.join('r' if right else 'l' for right in to_the_right)}}}",
        *(r"\toprule", head, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"),
    ]
    return "\n".join(lines) + "\n"


def _cell(text: str) -> str:
    lines = [_text(line) for line in text.split("\n")]
    if len(lines) == 1:
        return lines[0]
    return r"\begin{tabular}[t]{@{}l@{}}" + r" \\ ".join(lines) + r"\end{tabular}"


def _text(line: str) -> str:
    text = _LIGATURE.sub(r"\1{}", line.strip().translate(_SPELLINGS))
    # The \\ or the rule before a row would take these as its own options.
    return "{}" + text if text.startswith(("[", "*")) else text
