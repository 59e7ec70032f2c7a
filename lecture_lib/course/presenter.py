"""Voilà, but with the pictures beside a notebook behind its token too."""

from typing import Any

import voila.app
from jupyter_server.base.handlers import JupyterHandler
from tornado.web import authenticated
from voila.static_file_handler import AllowListFileHandler


class _PrivateFiles(JupyterHandler, AllowListFileHandler):  # type: ignore[misc]
    @authenticated
    async def get(self, *arguments: Any, **named: Any) -> None:
        """HEAD requests come through here as well."""
        await AllowListFileHandler.get(self, *arguments, **named)


if __name__ == "__main__":
    voila.app.AllowListFileHandler = _PrivateFiles
    voila.app.main()
