"""A Unix account and a closed home for each student. This is what keeps them apart."""

import grp
import os
import pwd
import random
import shutil
import subprocess
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import psutil

from lecture_lib.course.hub.register import Student

_UIDS = range(40_000, 59_000)
_SEARCHED = f"{os.environ.get('PATH', os.defpath)}:/usr/sbin:/sbin"


def new_uid(taken: Collection[int]) -> int:
    """A number that no user or group has."""
    for uid in random.sample(_UIDS, len(_UIDS)):
        with suppress(KeyError):
            pwd.getpwuid(uid)
            continue
        with suppress(KeyError):
            grp.getgrgid(uid)
            continue
        if uid not in taken:
            return uid
    raise ValueError(f"Every user number from {_UIDS[0]} to {_UIDS[-1]} is taken.")


def provide(student: Student, home: Path) -> None:
    """Make whichever is missing. The account has no password, and no shell to log in to."""
    if not _exists(student, home):
        _run(
            "useradd",
            *("--uid", str(student.uid), "--user-group", "--comment", "lecture hub"),
            *("--home-dir", str(home), "--no-create-home", "--no-log-init"),
            *("--shell", "/bin/false", student.account),
        )
    home.mkdir(0o700, exist_ok=True)
    os.chown(home, student.uid, pwd.getpwnam(student.account).pw_gid)
    home.chmod(0o700)


def remove(student: Student, home: Path) -> None:
    """The home passes to root, so that whoever gets the number next does not get the work."""
    if home.exists():
        os.chown(home, 0, 0)
        home.chmod(0o700)
    if _exists(student, home):
        end_processes(student)
        _run("userdel", student.account)


def end_processes(student: Student) -> None:
    """Whatever they left running, a kernel whose server has died included."""
    ended = []
    for process in psutil.process_iter(["uids"]):
        if process.info["uids"] and process.info["uids"].real == student.uid:
            with suppress(psutil.NoSuchProcess):
                process.kill()
                ended.append(process)
    psutil.wait_procs(ended, timeout=1)


def _exists(student: Student, home: Path) -> bool:
    try:
        entry = pwd.getpwuid(student.uid)
    except KeyError:
        return False
    if (entry.pw_name, entry.pw_dir) != (student.account, str(home)):
        raise ValueError(
            f"The user number {student.uid} was {home.name}'s, and is now that of {entry.pw_name}, "
            f"whose home is {entry.pw_dir}. To move a class, first run `lecture hub remove` on it."
        )
    return True


def _run(program: str, *arguments: str) -> None:
    if (path := shutil.which(program, path=_SEARCHED)) is None:
        raise ValueError(f"Each student needs an account, and {program} is not installed.")
    result = subprocess.run([path, *arguments], capture_output=True, text=True)
    if result.returncode:
        raise ValueError(f"Could not change the system's accounts. {result.stderr}")
