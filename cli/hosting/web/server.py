"""The web server of a hosted table: one page behind the code, and a socket for each guest.

The page is not encrypted, so it answers only this computer, its network and a VPN.
"""

import asyncio
import json
import re
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from hashlib import sha256
from importlib.resources import files
from ipaddress import ip_address

from aiohttp import WSMessage, WSMsgType, web

from bj.cli.hosting import limits
from bj.cli.hosting.addresses import is_nearby
from bj.cli.hosting.connection import Connected, Disconnected, Report, Typed, Typing
from bj.cli.hosting.guests import Origin
from bj.cli.hosting.web.page import PageConnection, empty_page

_SECONDS_TO_CLOSE = 1  # for the last lines to reach everyone
_HEARTBEAT = 10  # seconds
_LONGEST_MESSAGE = 4096  # bytes
_A_YEAR = 365 * 86_400
_FILES = {"page.css": "text/css", "page.js": "text/javascript"}
_HOST = re.compile(r"[\w.:\[\]-]+", re.ASCII)
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "bj",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src ws://{}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class WebServer(web.Server):
    """The server on a port that is open already. `ledger` names the cookie."""

    def __init__(self, port: socket.socket, code: str, report: Report, ledger: str) -> None:
        super().__init__(self._answer, access_log=None)
        self._port, self._code, self._report = port, code, report
        self._cookie = f"bj_{_hashed(ledger)[:12]}"
        self._open = limits.OpenSockets()
        self._by_handler: dict[web.RequestHandler, limits.OpenSocket] = {}

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        listener = await asyncio.get_running_loop().create_server(self, sock=self._port)
        try:
            yield
        finally:
            listener.close()
            await self._open.close(_SECONDS_TO_CLOSE)

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._by_handler[handler] = limits.OpenSocket(transport.abort)
        peer = transport.get_extra_info("peername")
        if peer and is_nearby(ip_address(peer[0])):
            self._open.let_in(self._by_handler[handler])
        else:
            transport.abort()

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._open.forget(self._by_handler.pop(handler))

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        code, _, part = request.path.removeprefix("/").partition("/")
        has_the_code = secrets.compare_digest(_hashed(code.lower()), _hashed(self._code))
        is_known = part in ("", "socket", *_FILES) and request.method == "GET"
        if not (has_the_code and is_known and _HOST.fullmatch(request.host)):
            text = "This link is wrong or old: ask the host for tonight's.\n"
            return web.Response(status=404, text=text, headers=_HEADERS)
        if part == "socket":
            return await self._talk(request)
        if part:
            text = (files(__package__) / "templates" / part).read_text("utf-8")
            return web.Response(text=text, content_type=_FILES[part], headers=_HEADERS)
        headers = _HEADERS | {"Content-Security-Policy": _POLICY.format(request.host)}
        page = web.Response(text=empty_page(self._code), content_type="text/html", headers=headers)
        token = self._token(request) or secrets.token_urlsafe(32)
        page.set_cookie(self._cookie, token, max_age=_A_YEAR, httponly=True, samesite="Lax")
        return page

    def _token(self, request: web.BaseRequest) -> str | None:
        token = request.cookies.get(self._cookie, "")
        return token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else None

    async def _talk(self, request: web.BaseRequest) -> web.StreamResponse:
        line = web.WebSocketResponse(
            heartbeat=_HEARTBEAT, max_msg_size=_LONGEST_MESSAGE, compress=False
        )
        if request.headers.get("Origin") != f"http://{request.host}":
            return web.Response(status=403, text="Only the table's page may.\n", headers=_HEADERS)
        open_socket, token = self._by_handler[request.protocol], self._token(request)
        await line.prepare(request)
        outbox = _Outbox(line, open_socket)
        open_socket.connection = connection = PageConnection(
            origin=Origin(token and _hashed(token)), send=outbox.send
        )
        self._report(Connected(connection))
        try:
            async for message in line:
                if not (event := _read(message, connection)):
                    break
                self._report(event)
        finally:
            self._report(Disconnected(connection))
            outbox.sending.cancel()
        return line


def _read(message: WSMessage, connection: PageConnection) -> Typed | Typing | None:
    """What a page says, or None for a message that no page sends, or for one too many."""
    with suppress(ValueError, RecursionError):
        match json.loads(message.data) if message.type is WSMsgType.TEXT else None:
            case {"line": str(line), "question": int() | None as question}:
                is_a_flood = connection.gauge.overflows_with(len(message.data), 1)
                return None if is_a_flood else Typed(connection, line, question, question)
            case {"typing": True}:
                return (
                    None
                    if connection.gauge.overflows_with(len(message.data), 0)
                    else Typing(connection)
                )
    return None


class _Outbox:
    """Messages on their way to one page. None closes its socket, and so does a pile of them."""

    def __init__(self, line: web.WebSocketResponse, open_socket: limits.OpenSocket) -> None:
        self._line, self._open_socket = line, open_socket
        self._waiting, self._size = asyncio.Queue[str | None](), 0
        self.sending = asyncio.create_task(self._send_all())

    def send(self, message: str | None) -> None:
        """From any thread."""
        self.sending.get_loop().call_soon_threadsafe(self._put, message)

    def _put(self, message: str | None) -> None:
        self._size += len(message or "")
        if self._size > limits.MOST_UNSENT:
            self._open_socket.abort()
        else:
            self._waiting.put_nowait(message)

    async def _send_all(self) -> None:
        with suppress(ConnectionError):
            while message := await self._waiting.get():
                await self._line.send_str(message)
                self._size -= len(message)
            await self._line.close()


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
