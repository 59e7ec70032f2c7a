"""Markdown, code and outputs as HTML that needs no other file."""

import base64
import mimetypes
import re
from collections.abc import Iterable, Mapping
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pygments
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from lecture_lib._progress import WIDGET_VIEW
from lecture_lib.course.formulas import in_a_line, set_apart

_COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_SOURCE = re.compile(r"""(<img\b[^>]*?\ssrc=)(["'])(?!data:|https?:)(.*?)\2""", re.IGNORECASE)
_ONLY_IN_JUPYTER = "This widget needs JupyterLab. On a slide, use an explorer or interact."


def code(source: str) -> str:
    """Python, highlighted."""
    coloured = pygments.highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    columns = max(map(len, source.splitlines()), default=0) + 1
    return f'<pre class="lecture-code" style="--columns:{columns}">{coloured}</pre>'


def problem(words: str) -> str:
    """A line that says what went wrong."""
    return f'<p class="lecture-problem">{escape(_COLOURS.sub("", words)[:400])}</p>'


def _formula(tex: str, options: Mapping[str, Any]) -> str:
    try:
        return (set_apart if options["display_mode"] else in_a_line)(tex)
    except Exception:  # latex2mathml's errors share no class
        return f'<code class="lecture-problem">{escape(tex)}</code>'


MARKDOWN = MarkdownIt(
    "commonmark", {"highlight": lambda text, language, _: code(text) * (language == "python")}
).enable(["table", "strikethrough"])
MARKDOWN.use(dollarmath_plugin, renderer=_formula, double_inline=True, allow_digits=False)


def prose(source: str, folder: Path, attachments: Mapping[str, Any] | None = None) -> str:
    """Markdown, with its pictures read from ``folder`` or from its cell's attachments."""

    def embedded(match: re.Match[str]) -> str:
        name = unquote(unescape(match[3]))
        kind = mimetypes.guess_type(name)[0] or ""
        if attached := (attachments or {}).get(name.removeprefix("attachment:")):
            kind, content = next(iter(attached.items()))
        elif kind.startswith("image/") and (folder / name).is_file():
            content = base64.b64encode((folder / name).read_bytes()).decode()
        else:
            return f'{match[1]}"data:," title="There is no picture {escape(name)}"'
        return f'{match[1]}"data:{escape(kind)};base64,{escape(content)}"'

    return _SOURCE.sub(embedded, MARKDOWN.render(source))


def results(outputs: Iterable[Any], folder: Path) -> str:
    """All that a cell showed, but for its warnings."""
    return "".join(_result(output, folder) for output in outputs)


def _result(output: Mapping[str, Any], folder: Path) -> str:
    if output["output_type"] == "error":
        return problem(f"{output['ename']}: {output['evalue']}")
    if output["output_type"] == "stream":
        return _plain(output["text"]) if output["name"] == "stdout" else ""
    return shown(output["data"], output["metadata"], folder)


def shown(data: Mapping[str, Any], about: Mapping[str, Any], folder: Path) -> str:
    """The richest form of one output."""
    if "text/html" in data:
        return f'<div class="lecture-html">{data["text/html"]}</div>'
    if "text/markdown" in data or "text/latex" in data:
        return prose(data.get("text/markdown") or data["text/latex"], folder)
    for kind in ("image/png", "image/jpeg", "image/gif", "image/svg+xml"):
        if content := data.get(kind):
            content = base64.b64encode(content.encode()).decode() if "svg" in kind else content
            alt = escape(about.get(kind, {}).get("alt") or data.get("text/plain", ""))
            width = float(about.get(kind, {}).get("width", 800))
            source = f"data:{kind};base64,{escape(content.strip())}"
            return (
                f'<img class="lecture-figure" style="--width:{width}px" alt="{alt}" src="{source}">'
            )
    if WIDGET_VIEW in data:  # a progress bar has no words, and is not missed
        return problem(_ONLY_IN_JUPYTER) * ("text/plain" in data)
    return _plain(data.get("text/plain", ""))


def _plain(text: str) -> str:
    lines = (line.rpartition("\r")[2] for line in _COLOURS.sub("", text).rstrip().split("\n"))
    words = escape("\n".join(lines))
    return f'<pre class="lecture-printed">{words}</pre>' if words else ""
