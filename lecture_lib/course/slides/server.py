"""Serving a deck on loopback, to whoever has its token.

The port, the token and the slide are kept in ``server.json``, so that an open tab carries on with
the next server as it did with the last.
"""

import asyncio
import json
import logging
import secrets
import signal
import socket
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from tornado import httpserver, netutil, web

from lecture_lib._storage import replacing
from lecture_lib.course.slides.deck import Deck
from lecture_lib.course.slides.page import page
from lecture_lib.course.slides.runner import Runner
from lecture_lib.course.slides.screens import kind_of

_HOST = "127.0.0.1"
_BREAK = 2 * 3600  # seconds, after which a deck opens at its first slide again
_NO_TOKEN = "Open the address that `lecture present` printed, with its token."


@dataclass
class _Memory:
    port: int = 0
    token: str = field(default_factory=lambda: secrets.token_hex(24))
    place: str = ""
    when: float = 0

    @classmethod
    def read(cls, file: Path) -> Self:
        with suppress(OSError, ValueError, TypeError):
            return cls(**json.loads(file.read_bytes()))
        return cls()

    def write(self, file: Path) -> None:
        with replacing(file) as scratch:
            scratch.write_text(json.dumps(asdict(self)), encoding="utf-8")

    @property
    def address(self) -> str:
        return f"http://{_HOST}:{self.port}/?token={self.token}"


class _Private(web.RequestHandler):
    def prepare(self) -> None:
        self.deck: Deck = self.settings["deck"]
        self.runner: Runner = self.settings["runner"]
        self.memory: _Memory = self.settings["memory"]
        cookie, token = f"lecture-{self.memory.port}", self.memory.token
        given = self.get_query_argument("token", None) or self.get_cookie(cookie) or ""
        # A browser sends the cookie from a page on any port of this machine.
        site = self.request.headers.get("Sec-Fetch-Site", "none")
        opens = self.request.headers.get("Sec-Fetch-Dest") == "document"
        foreign = site not in ("none", "same-origin") and not opens
        if foreign or not secrets.compare_digest(given.encode(), token.encode()):
            self.set_status(403)
            raise web.Finish(_NO_TOKEN)
        self.set_cookie(cookie, token, httponly=True, samesite="Lax", expires_days=30)
        self.set_header("Cache-Control", "no-store")

    def asked(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.request.body))
        except (ValueError, TypeError):
            raise web.HTTPError(400) from None


class _Page(_Private):
    def get(self) -> None:
        place = self.memory.place if time.time() - self.memory.when < _BREAK else ""
        self.write(page(self.deck, self.settings["theme"], place=place, edition=self.deck.edition))


class _Recording(_Private):
    def get(self, address: str) -> None:
        if not (file := self.deck.folder / address).is_file():
            raise web.HTTPError(404)
        self.set_header("Content-Type", "text/javascript")
        self.write(file.read_bytes())


class _News(_Private):
    async def post(self) -> None:
        """The page tells where it is, and hears what has changed since it last asked."""
        asked, runner, run = self.asked(), self.runner, self.settings["run"]
        await runner.look_at_kernel()
        if place := asked.get("place"):
            self.memory.place, self.memory.when = str(place), time.time()
            self.memory.write(self.deck.folder / "server.json")
        runner.wanted = asked.get("wanted") or runner.wanted
        is_ours = asked.get("run") in (run, "")  # another server's page may have missed anything
        numbers = runner.changed[asked.get("heard", 0) :] if is_ours else list(self.deck.keys)
        news = {"run": run, "heard": len(runner.changed), "edition": self.deck.edition}
        news |= {"ready": runner.ready, "live": runner.live, "recorded": self.deck.recordings()}
        failures, cells = runner.failures_that_matter().items(), self.deck.notebook.cells
        unseen = (why for n, why in failures if kind_of(cells[n]) in ("skip", "notes"))
        news["failure"] = next(unseen, "")
        self.write(news | {"results": {number: runner.results(number) for number in numbers}})


class _Frame(_Private):
    async def post(self, name: str) -> None:
        if not (answer := await self.runner.frame(name, self.asked())):
            raise web.HTTPError(503)
        self.write(answer)


class _Nothing(_Private):
    def prepare(self) -> None:
        super().prepare()
        raise web.HTTPError(404)


def present(
    deck: Deck, *, port: int | None, theme: str, browser: bool, say: Callable[[str], None]
) -> None:
    """Serve until interrupted. If this deck is being served already, open that."""
    file = deck.folder / "server.json"
    memory = _Memory.read(file)

    def invite(words: str) -> None:
        say(f"{words}\n    {memory.address}")
        if browser:  # some browsers keep the caller waiting until they are closed
            threading.Thread(target=webbrowser.open, args=[memory.address]).start()

    try:
        lock = FileLock(deck.folder / "server.lock").acquire(timeout=1)
    except Timeout:
        invite(f"{deck.path.name} is being presented already, at")
        return
    with lock:
        sockets = _listen(port, memory.port)
        memory.port = sockets[0].getsockname()[1]
        memory.write(file)
        invite(f"Presenting {deck.path.name}. Press S for the notes, and Ctrl+C here to stop.")
        asyncio.run(_serve(sockets, Runner(deck, say), deck=deck, memory=memory, theme=theme))


def _listen(port: int | None, usual: int) -> list[socket.socket]:
    try:
        return netutil.bind_sockets(usual if port is None else port, _HOST)
    except OSError as error:
        if port is not None:
            raise OSError(f"Port {port} cannot be used: {error.strerror}.") from error
        return netutil.bind_sockets(0, _HOST)


async def _serve(sockets: list[socket.socket], runner: Runner, **settings: Any) -> None:
    logging.getLogger("tornado.access").disabled = True  # it would print the token
    routes: list[Any] = [("/", _Page), ("/news", _News), (r"/frames/(\w+)", _Frame)]
    routes += [(r"/(recordings/\w+/\d+\.js)", _Recording), (".*", _Nothing)]
    application = web.Application(routes, runner=runner, run=secrets.token_hex(4), **settings)
    server = httpserver.HTTPServer(application, max_body_size=10**7)
    server.add_sockets(sockets)
    running, loop = asyncio.create_task(runner.run()), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(
                getattr(signal, name), lambda *_: loop.call_soon_threadsafe(running.cancel)
            )
    with suppress(asyncio.CancelledError):
        await running
    server.stop()
