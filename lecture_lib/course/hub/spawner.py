"""Starting a student's server under that student's own account."""

import asyncio
import os
import pwd
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from jupyterhub.spawner import LocalProcessSpawner
from traitlets import Unicode

from lecture_lib.course.hub import accounts
from lecture_lib.course.hub.register import Register, Student


class AccountSpawner(LocalProcessSpawner):
    """JupyterHub's own spawner takes the login name for a Unix name. This one never does."""

    folder = Unicode(help="The hub's folder.").tag(config=True)
    _scratch = ""

    def _student(self) -> Student:
        return Register(Path(self.folder)).students()[self.user.name]

    def make_preexec_fn(self, name: str) -> Callable[[], None]:
        """A runaway cell gets a MemoryError, and the class goes on. Popen changes the user."""
        most = self.mem_limit or resource.RLIM_INFINITY
        return partial(resource.setrlimit, resource.RLIMIT_DATA, (most, most))

    def user_env(self, env: dict[str, str]) -> dict[str, str]:
        entry = pwd.getpwnam(self._student().account)
        return {
            "LECTURE_LIB_DATA": str(Path(self.folder, "data")),
            **env,
            **dict.fromkeys(("USER", "LOGNAME"), entry.pw_name),
            "HOME": entry.pw_dir,
            "SHELL": shutil.which("bash") or "/bin/sh",
            "TMPDIR": self._scratch,
        }

    async def start(self) -> Any:
        entry = pwd.getpwnam(self._student().account)
        await self._clear_up()
        self._scratch = tempfile.mkdtemp(prefix="lecture-", dir="/tmp")
        os.chown(self._scratch, entry.pw_uid, entry.pw_gid)
        # A student who inherited the hub's terminal could read what is typed in it.
        with Path(self.folder, "private", "logs", f"{self.user.name}.log").open("ab") as log:
            self.popen_kwargs = {
                **{"user": entry.pw_uid, "group": entry.pw_gid, "extra_groups": []},
                **{"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log},
                **{"cwd": entry.pw_dir, "umask": 0o077},
            }
            self.port = 0
            address = await super().start()
        # Nobody is sent to the port until it is this server that holds it.
        while await self.poll() is None:
            if _listener(self.port) == entry.pw_uid:
                return address
            await asyncio.sleep(0.25)
        raise RuntimeError("The server ended as it started. Your teacher has its log.")

    async def stop(self, now: bool = False) -> None:
        await super().stop(now)
        await self._clear_up()

    async def _clear_up(self) -> None:
        await asyncio.to_thread(accounts.end_processes, self._student())
        if self._scratch:
            await asyncio.to_thread(shutil.rmtree, self._scratch, ignore_errors=True)


def _listener(port: int) -> int | None:
    """The user who listens on a port. psutil would need a right that root lacks in a container."""
    for line in Path("/proc/net/tcp").read_text().splitlines()[1:]:
        _, local, _, state, _, _, _, uid, *_ = line.split()
        if state == "0A" and local.endswith(f":{port:04X}"):
            return int(uid)
    return None
