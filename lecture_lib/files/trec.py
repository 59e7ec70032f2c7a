"""Relevance judgements and system rankings in TREC's formats."""

import math
from collections.abc import Iterator

from lecture_lib.files._contents import Source, decode, load, without_fence
from lecture_lib.files._notices import Notify, quoted, warn

_QRELS = {4: "query iteration document grade", 3: "query document grade"}
_HEADINGS = ("grade", "judgement", "judgment", "label", "rel", "relevance", "score")
_RUN = {6: "query Q0 document rank score tag"}


def read_qrels(
    path: Source, *, encoding: str | None = None, on_notice: Notify = warn
) -> dict[str, dict[str, int]]:
    r"""``{query: {document: grade}}`` from lines of ``query iteration document grade``.

    There may be a header and no iteration, as in BEIR. Some collections give spam a negative grade;
    it becomes 0, not relevant, with a notice.

    >>> read_qrels(b"q1 0 d1 2\nq1 0 d7 0\n")
    {'q1': {'d1': 2, 'd7': 0}}
    """
    found = _read(path, _QRELS, "grade", encoding, on_notice)
    if negative := sum(grade < 0 for grades in found.values() for grade in grades.values()):
        on_notice(f"Read negative grades ({negative:,} of them) as 0, not relevant.")
    return {
        query: {document: max(int(grade), 0) for document, grade in grades.items()}
        for query, grades in found.items()
    }


def read_run(
    path: Source, *, encoding: str | None = None, on_notice: Notify = warn
) -> dict[str, dict[str, float]]:
    r"""``{query: {document: score}}`` from lines of ``query Q0 document rank score tag``.

    As in trec_eval, the scores set the order, and the ranks and whatever follows the tag are
    ignored. A file holds one run: a second tag is refused.

    >>> read_run(b"q1 Q0 d7 1 12.5 bm25\n")
    {'q1': {'d7': 12.5}}
    """
    return _read(path, _RUN, "score", encoding, on_notice)


def _read(
    path: Source, layouts: dict[int, str], kind: str, encoding: str | None, notify: Notify
) -> dict[str, dict[str, float]]:
    contents = load(path)
    text = without_fence(decode(contents, encoding, notify))
    found: dict[str, dict[str, float]] = {}
    tag = None
    for position, (where, fields) in enumerate(_lines(text, contents.name, layouts)):
        value = _value(fields[kind])
        if position == 0 and value is None and fields[kind].casefold() in _HEADINGS:
            continue
        if value is None or (kind == "grade" and not value.is_integer()):
            wanted = "a whole number" if kind == "grade" else "a number"
            raise ValueError(f"{where}: the {kind} must be {wanted}, not {quoted(fields[kind])}.")
        if (tag := tag or fields.get("tag")) != fields.get("tag"):
            raise ValueError(
                f"{where}: the run {quoted(fields['tag'])} follows the run {quoted(tag)}. "
                "Put each run in a file of its own."
            )
        query, document = fields["query"], fields["document"]
        if found.setdefault(query, {}).setdefault(document, value) != value:
            raise ValueError(
                f"{where}: the document {quoted(document)} already has another {kind} for the "
                f"query {quoted(query)}. Keep one of the two lines."
            )
    if not found:
        raise ValueError(f"{contents.name} has no lines of {next(iter(layouts.values()))}.")
    return found


def _lines(text: str, name: str, layouts: dict[int, str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Where each line is, and its fields by name. The first line settles the layout."""
    for number, line in enumerate(text.split("\n"), start=1):
        values = line.split()[: 6 if layouts == _RUN else None]
        if not values or values[0].startswith("#"):
            continue
        if len(values) not in layouts:
            raise ValueError(
                f"{name}, line {number} ({quoted(line)}), should have these fields, with spaces "
                f"or tabs between them: {next(iter(layouts.values()))}."
            )
        layouts = {len(values): layouts[len(values)]}
        yield f"{name}, line {number}", dict(zip(layouts[len(values)].split(), values, strict=True))


def _value(field: str) -> float | None:
    # These formats have no thousands marks, so a comma can only be a decimal comma.
    try:
        value = float(field.replace(",", "."))
    except ValueError:
        return None
    return None if math.isnan(value) else value
