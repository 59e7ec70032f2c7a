"""A report as one HTML file, which needs no other file and no network."""

import base64
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from lecture_lib._checks import brief
from lecture_lib._storage import PathLike, as_path, replacing
from lecture_lib.files.spreadsheets import has_row_names
from lecture_lib.significance.results import Comparison, Estimate

_PAGE = Markup("""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 54rem; margin: 2rem auto; padding: 1rem }}
h2 {{ margin-top: 2rem; border-bottom: 1px solid #ccc }}
img {{ max-width: 100% }}
table {{ border-collapse: collapse; margin: 1rem 0; display: block; overflow-x: auto }}
th, td {{ padding: 0.2rem 0.7rem; border-bottom: 1px solid #e4e4e4; text-align: left }}
th, td, p {{ white-space: pre-wrap; overflow-wrap: break-word; unicode-bidi: plaintext }}
pre {{ white-space: pre-wrap }}
.number {{ text-align: right; font-variant-numeric: tabular-nums }}
</style>
</head>
<body>
<h1>{title}</h1>
{body}
</body>
</html>
""")


class Report:
    """A title, and under each heading a part or a list of parts.

    A part is a string, a DataFrame or Series, a figure from ``plots``, an explorer as it stands, or
    a result from ``significance``. All text is escaped, so it is shown and never run.

    >>> "<p>1 &lt; 2</p>" in Report("Results", {"Summary": "1 < 2"}).html()
    True
    """

    def __init__(self, title: str, sections: Mapping[str, Any]) -> None:
        self.title = title
        blocks = []
        for heading, parts in sections.items():
            blocks.append(_tag("h2", heading))
            blocks += map(as_html, parts if isinstance(parts, list | tuple) else [parts])
        self._page = _PAGE.format(title=_text(title), body=Markup("\n").join(blocks))

    def __repr__(self) -> str:
        return f"<Report: {self.title}>"

    def html(self) -> str:
        """The whole page."""
        return str(self._page)

    def save(self, path: PathLike) -> Path:
        """Write the page, and return where it went. No file is ever overwritten.

        If ``report.html`` is taken by something else, the page goes to ``report-2.html``.
        """
        wanted, data = as_path(path), self.html().encode("utf-8", "replace")
        if wanted.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"A report's name must end in .html, but got {wanted.name!r}.")
        target, numbers = wanted, count(2)
        while not _write_new(target, data):
            target = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
        return target


def _write_new(path: Path, data: bytes) -> bool:
    """Whether ``path`` now holds ``data``, having been free or identical before."""
    if path.exists() or path.is_symlink():
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    with replacing(path) as scratch:
        scratch.write_bytes(data)
    return True


def as_html(part: Any) -> Markup:
    """One part of a report."""
    if isinstance(part, str):
        return _tag("p", part)
    if isinstance(part, pd.DataFrame | pd.Series):
        return _table(pd.DataFrame(part)) if len(part) else _tag("p", "None.")
    if isinstance(part, Comparison | Estimate):
        return _tag("pre", repr(part))
    if hasattr(part, "png") and hasattr(part, "controls"):  # an explorer, which escapes its readout
        settings = (f"{box.description}: {box.value}" for box in part.controls.values())
        return _tag("p", ", ".join(settings)) + _picture(part) + Markup(part.text())
    if hasattr(part, "png"):
        return _picture(part)
    raise TypeError(
        "A report can hold strings, tables, figures from plots and results from significance, "
        f"but got {brief(part)}."
    )


def _picture(part: Any) -> Markup:
    picture = Markup('<img alt="{}" src="data:image/png;base64,{}">')
    png = part.png()
    return picture.format(_text(part.alt), base64.b64encode(png).decode()) if png else Markup()


def _table(table: pd.DataFrame) -> Markup:
    """Row names are shown unless they are mere row numbers."""
    # DataFrame.to_html turns a line break in a row's name into \n, and has no per-column alignment.
    names = [str(name) for name in (*table.index.names, table.columns.name) if name is not None]
    named = has_row_names(table)
    header = [_tag("th", " \\ ".join(names))] * named
    for name, column in table.items():
        header.append(_tag("th", name, number=pd.api.types.is_numeric_dtype(column)))
    whole = [all(map(_is_whole, column)) for _, column in table.items()]
    rows = [header]
    for name, *cells in table.itertuples(name=None):
        rows.append([_tag("th", name)] * named + list(map(_cell, cells, whole)))
    lines = (Markup("<tr>{}</tr>\n").format(Markup().join(row)) for row in rows)
    return Markup("<table>\n{}</table>").format(Markup().join(lines))


def _is_whole(value: object) -> bool:
    """Whether it can stand in a column of years or counts, which a gap turns into floats."""
    return not isinstance(value, float) or value.is_integer() or pd.isna(value)


def _cell(value: object, in_whole_column: bool) -> Markup:
    if not isinstance(value, float):
        return _tag("td", value, number=isinstance(value, int))
    is_whole = in_whole_column or (value.is_integer() and abs(value) >= 1000)
    form = ".0f" if is_whole else ".2g" if 0 < abs(value) < 0.01 else ",.3f"
    return _tag("td", "" if pd.isna(value) else format(value, form), number=True)


def _tag(name: str, content: object, *, number: bool = False) -> Markup:
    style = Markup(' class="number"' * number)
    return Markup("<{0}{1}>{2}</{0}>").format(name, style, _text(content))


def _text(content: object) -> str:
    """A plain string, which will be escaped even if it came as markup."""
    return "".join(str(content))
