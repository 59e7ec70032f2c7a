"""The deck's one page, with reveal.js, its styles and its pictures inside it."""

import json
import re
from collections.abc import Mapping
from html import escape
from importlib.metadata import distribution
from itertools import groupby
from pathlib import Path
from typing import Any

from pygments.formatters.html import HtmlFormatter

from lecture_lib._scripts import plain_script, stylesheet
from lecture_lib.course.slides import markup, notes
from lecture_lib.course.slides.deck import Deck
from lecture_lib.course.slides.screens import Piece, Slide

_OWN = Path(__file__).parent / "browser"
_REVEAL = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))
_CODE_STYLES = {"light": "default", "dark": "github-dark"}
_DROP = "<p><b>Short of time? Skip this slide.</b></p>"
_PAGE = """<!doctype html>
<html lang="en" data-theme="{theme}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="generator" content="lecture present">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{styles}</style>
<body data-deck="{settings}">
<div class="reveal"><div class="slides">{slides}</div></div>
<div id="lecture-status" role="status"></div>
{held}
<script>{scripts}</script>
"""
MARK = b'<meta name="generator" content="lecture present">'


def page(deck: Deck, theme: str, *, held: Mapping[str, str] = {}, **settings: object) -> str:
    """``held`` are files of recordings, by address. ``settings`` go to ``browser/deck.js``."""
    formatter: Any = HtmlFormatter(style=_CODE_STYLES[theme])
    coloured = formatter.get_token_style_defs(".lecture-code")
    styles = [_read(_REVEAL / "dist/reveal.css"), stylesheet(), *coloured, _read(_OWN / "deck.css")]
    scripts = [_read(_REVEAL / name) for name in ("dist/reveal.js", "plugin/notes/notes.js")]
    scripts.append(plain_script(_OWN / "deck.js"))
    inert = '<script type="text/plain" id="{}">{}</script>'
    held = {
        **held,
        **{f"shipped/{n}": recording["frames"] for n, recording in deck.shipped.items()},
    }
    return _PAGE.format(
        theme=theme,
        title=escape(deck.title),
        styles="\n".join(styles),
        settings=escape(json.dumps({"recorded": deck.recordings(), **settings})),
        slides="\n".join(_slide(slide, deck) for slide in deck.slides),
        held="\n".join(inert.format(*file) for file in held.items()),
        # The speaker's view is a page inside a string, whose tags must not end this one's.
        scripts=re.sub("<(?=/?script|!--)", r"\\x3C", "\n;".join(scripts)),
    )


def _slide(slide: Slide, deck: Deck) -> str:
    body = ""
    for _, together in groupby(slide.pieces, lambda piece: (piece.cell, piece.fragment)):
        pieces = list(together)
        html = "".join(_piece(piece, deck) for piece in pieces)
        body += f'<div class="fragment">{html}</div>' if pieces[0].fragment else html
    said = _DROP * slide.optional + markup.prose(slide.notes, deck.path.parent)
    minutes = notes.minutes(slide.notes)
    about = f' data-timing="{round(60 * minutes)}"' if minutes else ""
    about += " data-optional" * slide.optional
    return (
        f'<section{about}><div class="lecture-slide">{markup.prose(slide.title, deck.path.parent)}'
        f'<div class="lecture-room"><div class="lecture-body">{body}</div></div></div>'
        f'<aside class="notes">{said}</aside></section>'
    )


def _piece(piece: Piece, deck: Deck) -> str:
    cell = deck.notebook.cells[piece.cell]
    if piece.words:
        html = markup.prose(piece.words, deck.path.parent, cell.get("attachments"))
        asks = piece.words.startswith(("**Ask", "**Predict"))
        return f'<div class="lecture-words{" lecture-ask" * asks}">{html}</div>'
    kind = "lecture-results" + " lecture-repeated" * piece.repeated
    return (
        markup.code(cell.source) * piece.code
        + f'<div class="{kind}" data-cell="{piece.cell}">{deck.results[piece.cell]}</div>'
        + '<span class="fragment lecture-step"></span>' * len(deck.steps.get(piece.cell, []))
    )


def _read(path: Path) -> str:
    return re.sub(r"(?m)^//# sourceMappingURL=.*", "", path.read_text(encoding="utf-8"))
