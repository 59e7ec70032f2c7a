"""Logging in with a name from the class list and one's own password."""

import asyncio
from pathlib import Path
from typing import Any

from jupyterhub.auth import Authenticator
from traitlets import Unicode

from lecture_lib.course.hub.class_list import login_name
from lecture_lib.course.hub.register import Register


class ClassLogin(Authenticator):
    """Nobody signs up, so nobody can claim a name before its owner does."""

    folder = Unicode(help="The hub's folder.").tag(config=True)

    def normalize_username(self, username: str) -> str:
        return login_name(username)

    async def authenticate(self, handler: Any, data: dict[str, str]) -> str | None:
        name, register = login_name(data.get("username", "")), Register(Path(self.folder))
        admitted = await asyncio.to_thread(register.admits, name, data.get("password", ""))
        return name if admitted else None
