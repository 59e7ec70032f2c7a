"""Who is in the class, and their passwords.

``private/students.json`` is ``{"version": 1, "students": {name: {the fields of Student}}}``. It
holds only hashes. ``private/passwords.csv`` is for handing new passwords out, and can then go.
"""

import csv
import hashlib
import hmac
import json
import re
import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock

from lecture_lib._storage import replacing
from lecture_lib.course.hub.class_list import login_name

_VERSION = 1
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another


@dataclass
class Student:
    """The Unix account's name is drawn at random, so no class list can choose an existing one."""

    account: str
    uid: int
    salt: str = ""
    hash: str = ""
    enrolled: bool = True


class Register:
    """It is read afresh each time, so a running hub follows a new password at once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file = folder / "private" / "students.json"
        self.passwords = folder / "private" / "passwords.csv"

    def home(self, name: str) -> Path:
        return self.folder / "homes" / name

    def students(self) -> dict[str, Student]:
        """All who were ever enrolled."""
        if not self.file.exists():
            return {}
        try:
            record = json.loads(self.file.read_bytes())
            if record["version"] == _VERSION:
                return {name: Student(**fields) for name, fields in record["students"].items()}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ValueError(f"{self.file} is damaged. Restore it from a backup.") from error
        raise ValueError(f"{self.file} was saved by a newer lecture_lib. Update lecture_lib.")

    def enrol(self, names: Sequence[str], new_uid: Callable[[Collection[int]], int]) -> list[str]:
        """Make these the class, and lock the others out. Returns the newcomers."""
        with self._changing() as students:
            newcomers = [name for name in names if name not in students]
            for name in newcomers:
                if self.home(name).exists():
                    raise ValueError(f"{self.home(name)} is not a known student's. Move it away.")
                uid = new_uid({student.uid for student in students.values()})
                students[name] = Student(f"lecture-{secrets.token_hex(4)}", uid)
            for name, student in students.items():
                student.enrolled = name in names
            if newcomers:
                self._hand_over({name: _new_password(students[name]) for name in newcomers})
        return newcomers

    def reset(self, typed: str) -> None:
        """Give one student a new password."""
        name = login_name(typed)
        with self._changing() as students:
            if name not in students or not students[name].enrolled:
                raise ValueError(f"Nobody in the class at {self.folder} logs in as {typed!r}.")
            self._hand_over({name: _new_password(students[name])})

    def admits(self, name: str, password: str) -> bool:
        """An unknown name takes as long to refuse as a wrong password."""
        student = self.students().get(name, Student("", 0, enrolled=False))
        return hmac.compare_digest(_hashed(password, student.salt), student.hash) and (
            student.enrolled
        )

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Student]]:
        with FileLock(self.file.with_suffix(".lock")):
            students = self.students()
            yield students
            record = {name: asdict(student) for name, student in students.items()}
            with replacing(self.file) as scratch:
                scratch.chmod(0o600)
                scratch.write_text(json.dumps({"version": _VERSION, "students": record}, indent=1))

    def _hand_over(self, new: dict[str, str]) -> None:
        """Those that are still waiting to be handed out stay in the file."""
        text = self.passwords.read_text("utf-8-sig", "replace") if self.passwords.exists() else ""
        waiting = [row for row in csv.reader(text.splitlines()[1:]) if row and row[0] not in new]
        self.passwords.touch(0o600)
        self.passwords.chmod(0o600)
        with (
            replacing(self.passwords) as scratch,
            scratch.open("w", encoding="utf-8-sig", newline="") as file,
        ):
            csv.writer(file).writerows([("name", "password"), *waiting, *new.items()])


def _new_password(student: Student) -> str:
    """About 79 bits, which is too many to guess however fast one may try."""
    password = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
    student.salt = secrets.token_hex(16)
    student.hash = _hashed(password, student.salt)
    return password


def _hashed(password: str, salt: str) -> str:
    letters = re.sub(r"\W", "", password.lower())
    return hashlib.scrypt(letters.encode(), salt=salt.encode(), n=2**14, r=8, p=1).hex()
