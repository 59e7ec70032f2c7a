"""A sheet of problems to print, and its key."""

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from markupsafe import Markup

from lecture_lib._checks import check_count
from lecture_lib._storage import PathLike, as_path, check_replaceable, replacing
from lecture_lib.practice.problems import Problem
from lecture_lib.practice.registry import KINDS, as_kind, problem
from lecture_lib.practice.writing import Passage, fixed

MOST_VERSIONS = 100

# Far from the seeds of the practice notebook. As a multiple of 3, it has every version ask for
# the same one of precision, recall and F1.
_STRIDE = 3000
_SEAL = b"<!-- lecture practice, version 1, "
_STYLE = Markup("""
@page { margin: 16mm; @bottom-center { content: counter(page); font: 9pt sans-serif; } }
body { font: 11pt/1.35 system-ui, sans-serif; color: #000; background: #fff;
  max-width: 180mm; margin: 0 auto; }
@media screen { body { padding: 1em; } article + article { margin-top: 5em; } }
article + article { break-before: page; }
header { display: flex; justify-content: space-between; align-items: baseline; }
h1 { font-size: 16pt; margin: 0; }
h2 { font-size: 11.5pt; margin: 0; display: flex; justify-content: space-between; }
small { font-size: 9pt; font-weight: normal; color: #444; }
section { break-inside: avoid; border-top: 1px solid #000; padding: 2mm 0 3mm; }
sub, sup { line-height: 0; }
.blank { display: inline-block; width: 40mm; border-bottom: 1px solid #000; }
.name { width: 90mm; }
.room { margin: 0; text-align: right; }
.solved { font-size: 9pt; line-height: 1.25; }
.asked, .slips { font-size: 8pt; color: #333; }
.slips div div { padding-left: 2em; text-indent: -2em; margin: 0 !important; }
""")
_PAGE = Markup(
    '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    "<title>{}</title><style>{}</style></head><body>\n{}\n</body></html>\n"
)
_VERSION = Markup("<article><header><h1>{}</h1><span>{}</span></header>\n{}\n{}</article>")
_SECTION = Markup("<section><h2><span>{}. {}</span><small>{}</small></h2>{}</section>\n")
_NAME = Markup(
    '<p>Name <span class="blank name"></span></p>'
    "<p>Show your working. You may use a calculator: round only at the end.</p>"
)
_ASKED = Markup('{}<p class="room" style="padding-top:{}mm">Answer <span class="blank"></span></p>')
_SOLVED = Markup(
    '<div class="solved"><div class="asked">{}</div>{}'
    '<div class="slips"><b>Common slips</b>{}</div></div>'
)
_LINE_MM = 8  # of handwriting


def write_sheet(
    path: PathLike, kinds: Sequence[str] | None = None, *, seed: int = 1, versions: int = 1
) -> tuple[Path, Path]:
    """Write a sheet as HTML, and its key beside it as ``NAME-key.html``. Returns both paths.

    Each version starts a new page, and no problem comes twice. A kind that is listed twice gets
    two problems. Only a sheet or key that was written here, and not edited since, is replaced.
    """
    listed = list(KINDS) if kinds is None else [kinds] if isinstance(kinds, str) else kinds
    names = [as_kind(kind) for kind in listed]
    if not names:
        raise ValueError("A sheet needs at least one kind of problem.")
    check_count(seed, "seed", least=0)
    check_count(versions, "versions", most=MOST_VERSIONS)
    sheet = as_path(path)
    if sheet.suffix.lower() not in (".html", ".htm"):
        raise ValueError(
            f"The sheet is a web page, so its name must end in .html, unlike {path}. "
            "For a PDF, print it from a browser."
        )
    key = sheet.with_stem(f"{sheet.stem}-key")
    for file in (sheet, key):
        check_replaceable(file, "an unedited practice sheet or key", _is_sealed)
    supply = {name: _different(name, seed) for name in names}
    drawn = [[(name, *next(supply[name])) for name in names] for _ in range(versions)]
    asked, solved = zip(*(_version(n, one) for n, one in enumerate(drawn, start=1)), strict=True)
    with replacing(sheet) as new_sheet, replacing(key) as new_key:
        new_sheet.write_bytes(_sealed_page("Practice by hand", asked))
        new_key.write_bytes(_sealed_page("Practice by hand: the key", solved))
    return sheet, key


def _different(kind: str, first: int) -> Iterator[tuple[int, Problem]]:
    seen: set[str] = set()
    for seed in itertools.count(first + _STRIDE, _STRIDE):
        if repr(drawn := problem(kind, seed)) not in seen:
            seen.add(repr(drawn))
            yield seed, drawn
        elif seed > first + 20 * _STRIDE * len(seen):
            raise ValueError(
                f"Only {len(seen)} problems of the kind {kind} were found. Ask for fewer."
            )


def _version(number: int, drawn: list[tuple[str, int, Problem]]) -> tuple[Markup, Markup]:
    """The sheet and the key. A code pairs them, since the seed would give the answers away."""
    code = hashlib.sha256(repr([one for _, _, one in drawn]).encode()).hexdigest()[:4].upper()
    label = f"Version {number} · {code}"
    asked, solved, answers = Markup(), Markup(), []
    for n, (name, seed, one) in enumerate(drawn, start=1):
        title, lesson = KINDS[name].title, f"lesson {KINDS[name].lesson}"
        room = _LINE_MM * len(repr(one.solution).splitlines())
        asked += _SECTION.format(n, title, lesson, _ASKED.format(one.question, room))
        slips = Passage([f"{fixed(x, one.places)}: {why}" for x, why in one.slips.values()])
        worked = _SOLVED.format(one.question, one.solution, slips)
        solved += _SECTION.format(n, title, f'{lesson} · problem("{name}", seed={seed})', worked)
        answer = Markup('<span style="white-space:nowrap">({}) <b>{}</b></span>')
        answers.append(answer.format(n, fixed(one.answer, one.places)))
    at_a_glance = Markup("<p>{}</p>").format(Markup(" &emsp;").join(answers))
    return (
        _VERSION.format("Practice by hand", label, _NAME, asked),
        _VERSION.format("Practice by hand: the key", label, at_a_glance, solved),
    )


def _sealed_page(title: str, versions: Sequence[Markup]) -> bytes:
    return _sealed(_PAGE.format(title, _STYLE, Markup("\n").join(versions)).encode())


def _sealed(page: bytes) -> bytes:
    return page + _SEAL + hashlib.sha256(page).hexdigest()[:16].encode() + b" -->\n"


def _is_sealed(path: Path) -> bool:
    content = path.read_bytes().replace(b"\r\n", b"\n")
    return content == _sealed(content.rpartition(_SEAL)[0])
