"""The one public port, which passes each request on to the hub or to a student's server.

JupyterHub's usual proxy needs Node.js. This one runs in the hub's process, so it needs no control
port either. It checks nothing: the hub and each server ask for a login themselves.
"""

import asyncio
import ssl
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

import aiohttp
from aiohttp import web
from jupyterhub.proxy import Proxy
from multidict import CIMultiDict, MultiMapping
from yarl import URL

# Headers that describe one connection, and not the message.
_OWN = {
    *("connection", "keep-alive", "transfer-encoding", "upgrade", "te", "trailer", "expect"),
    *(f"sec-websocket-{part}" for part in ("key", "version", "extensions", "protocol")),
}
_Socket = web.WebSocketResponse | aiohttp.ClientWebSocketResponse


class BuiltInProxy(Proxy):
    """Routes by the longest prefix of the path."""

    async def start(self) -> None:
        self._routes: dict[str, dict[str, Any]] = {}
        self._client = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),  # or one student's cookies would go with the next
            timeout=aiohttp.ClientTimeout(),
            auto_decompress=False,
            skip_auto_headers=("Accept-Encoding", "Content-Type"),
        )
        tls = None
        if self.ssl_cert:
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            tls.load_cert_chain(self.ssl_cert, self.ssl_key or None)
        self._runner = web.ServerRunner(web.Server(self._pass_on), shutdown_timeout=1)
        await self._runner.setup()
        public = urlsplit(self.public_url)
        await web.TCPSite(self._runner, public.hostname, public.port, ssl_context=tls).start()

    async def stop(self) -> None:
        await self._client.close()
        await self._runner.cleanup()

    async def add_route(self, routespec: str, target: str, data: dict[str, Any]) -> None:
        self._routes[routespec] = {"routespec": routespec, "target": target, "data": data}

    async def delete_route(self, routespec: str) -> None:
        self._routes.pop(routespec, None)

    async def get_all_routes(self) -> dict[str, dict[str, Any]]:
        return dict(self._routes)

    async def _pass_on(self, request: web.BaseRequest) -> web.StreamResponse:
        fits = [spec for spec in self._routes if f"{request.path}/".startswith(unquote(spec))]
        if not fits or not request.raw_path.startswith("/"):
            return web.Response(status=404, text="Nothing is served here.")
        target = self._routes[max(fits, key=len)]["target"]
        url = URL(target.rstrip("/") + request.raw_path, encoded=True)
        headers = _end_to_end(request.headers)
        headers.setdefault("X-Forwarded-Proto", request.scheme)
        headers["X-Forwarded-For"] = request.remote or ""
        try:
            if request.headers.get("Upgrade", "").lower() == "websocket":
                return await self._socket(request, url, headers)
            return await self._page(request, url, headers)
        except aiohttp.WSServerHandshakeError as refusal:
            return web.Response(status=refusal.status)
        except (aiohttp.ClientError, ConnectionError):
            return web.Response(status=503, text="The server is not answering. Reload in a moment.")

    async def _page(
        self, request: web.BaseRequest, url: URL, headers: CIMultiDict[str]
    ) -> web.StreamResponse:
        body = request.content if request.body_exists else None
        async with self._client.request(
            request.method, url, headers=headers, data=body, allow_redirects=False
        ) as answer:
            response = web.StreamResponse(status=answer.status, headers=_end_to_end(answer.headers))
            await response.prepare(request)
            async for chunk in answer.content.iter_any():
                await response.write(chunk)
            return response

    async def _socket(
        self, request: web.BaseRequest, url: URL, headers: CIMultiDict[str]
    ) -> web.StreamResponse:
        offered = request.headers.get("Sec-WebSocket-Protocol", "").replace(",", " ").split()
        async with self._client.ws_connect(
            url, headers=headers, protocols=offered, max_msg_size=0
        ) as server:
            chosen = [server.protocol] if server.protocol else []
            browser = web.WebSocketResponse(
                protocols=chosen, max_msg_size=2**28, heartbeat=60, compress=False
            )
            await browser.prepare(request)
            await asyncio.gather(_relay(browser, server), _relay(server, browser))
            return browser


async def _relay(source: _Socket, sink: _Socket) -> None:
    with suppress(ConnectionError):
        async for message in source:
            if message.type is aiohttp.WSMsgType.TEXT:
                await sink.send_str(message.data)
            elif message.type is aiohttp.WSMsgType.BINARY:
                await sink.send_bytes(message.data)
    await sink.close()


def _end_to_end(headers: MultiMapping[str]) -> CIMultiDict[str]:
    return CIMultiDict((key, value) for key, value in headers.items() if key.lower() not in _OWN)
