"""A Markdown table in which every character shows as itself."""

import html
import re

_MARKUP = re.compile(
    r"(\[[−\d.]+, [−\d.]+\](?!\())"  # an interval, which is no link and stays easy to read
    r"|[\\`*_\[\]|~^$]"
)


def markdown_table(rows: list[list[str]], to_the_right: list[bool], caption: str) -> str:
    """A pipe table whose first row is the heading, with the caption under it."""
    head, *body = (f"| {' | '.join(map(_text, row))} |" for row in rows)
    rule = f"|{'|'.join('--:' if right else '---' for right in to_the_right)}|"
    return "\n".join([head, rule, *body, *(["", _text(caption)] if caption else [])]) + "\n"


def _text(text: str) -> str:
    escaped = _MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", text)
    return html.escape(escaped, quote=False).replace("\n", "<br>")
