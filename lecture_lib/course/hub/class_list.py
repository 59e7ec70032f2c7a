"""Login names, from a class list as a spreadsheet, a course platform or an editor saves it."""

import re
import unicodedata
from pathlib import Path

from lecture_lib.files import _delimited, _workbook
from lecture_lib.files._contents import ZIP, decode, load
from lecture_lib.files._grid import Row
from lecture_lib.files._notices import Notify, listed

# The best first. Two headings in a row are two columns that make one name.
_HEADINGS = (
    r"username|login(name|id)?|sisloginid|netid|user",
    r"(student)?e?mail(address)?",
    r"(student|user)?id(number)?|student(number|no)",
    r"(first|given|fore)names? (last|family|sur)name",
    r"(full|student)?names?|students?",
)
_MOST_BYTES = 100


def login_name(typed: str) -> str:
    """One spelling for all the ways to type a name, which is safe in a path and an address.

    >>> login_name(" José  O'Neill "), login_name("../Root")
    ('jose.oneill', 'root')
    """
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", typed).casefold())
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in "@_-" else "." for c in bare)
    return unicodedata.normalize("NFC", re.sub(r"\.+", ".", kept).strip(".@_-"))


def read_class_list(path: Path, column: str | None, notify: Notify) -> list[str]:
    """Each student's login name. A row that gives none, or another row's, is an error."""
    contents = load(path)
    if contents.data.startswith(ZIP):
        _, rows = _workbook.read_rows(contents, None, notify)
    else:
        rows = _delimited.read_rows(decode(contents, None, notify), path.name, None, notify)
    columns, body = _columns(rows, column, path.name, notify)
    found: dict[str, Row] = {}
    for row in body:
        if row.filled[0].startswith("#") or row.filled[0] == "Points Possible":  # Canvas adds it
            notify(f"Skipped {row}.")
            continue
        cell = " ".join(row.cells[at] for at in columns if at < len(row.cells))
        address = re.search(r"<(\S+@\S+)>", cell)
        name = login_name(address[1] if address else cell)
        if not name or len(name.encode()) > _MOST_BYTES:
            raise ValueError(f"{path.name}, {row}, has no name that can be used to log in.")
        if name in found:
            raise ValueError(
                f"In {path.name}, {found[name]} and {row} would both log in as {name}. "
                "Delete or change one, or choose another column with --column."
            )
        found[name] = row
    if not found:
        raise ValueError(f"{path.name} lists no students.")
    return list(found)


def _columns(
    rows: list[Row], column: str | None, name: str, notify: Notify
) -> tuple[list[int], list[Row]]:
    """Which columns hold the names, and the rows under their heading."""
    for patterns in [re.escape(_plain(column))] if column else _HEADINGS:
        for at, row in enumerate(rows[:10]):
            if at and len(row.filled) == 1 and not (column or rows[0].filled[0].startswith("#")):
                continue  # in a plain list, "user" or "student" is somebody's name
            found = [
                next((n for n, cell in enumerate(row.cells) if re.fullmatch(p, _plain(cell))), -1)
                for p in patterns.split()
            ]
            if min(found, default=-1) >= 0:
                heading = listed([row.cells[n] for n in found])
                notify(f"Login names come from under {heading}, in row {row.number}.")
                return found, rows[at + 1 :]
    filled = {n for row in rows for n, cell in enumerate(row.cells) if cell}
    if column or len(filled) > 1:
        raise ValueError(
            f"{name} has no column headed {column or 'username, email, id or name'}. It begins "
            f"{listed(rows[0].filled if rows else [])}. Add that heading, or give --column."
        )
    notify(f"{name} has no heading that is known, so every row is taken as a student.")
    return list(filled), rows


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())
