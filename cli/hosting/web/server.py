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
from weakref import WeakValueDictionary

from aiohttp import WSMessage, WSMsgType, web

from bj.cli.hosting import limits
from bj.cli.hosting.addresses import is_nearby
from bj.cli.hosting.connection import Connected, Disconnected, Report, Typed, Typing
from bj.cli.hosting.guests import Origin
from bj.cli.hosting.web.drawing import empty_page
from bj.cli.hosting.web.page import PageConnection, SharedByPages, Update

_SECONDS_TO_CLOSE = 1  # for the last lines to reach everyone
_HEARTBEAT = 10  # seconds
_TICK, _TICK_SECONDS = "{}", 2
_LONGEST_MESSAGE = 4096  # bytes
_A_YEAR = 365 * 86_400
_FILES = {"page.css": "text/css", "page.js": "text/javascript", "socket.js": "text/javascript"}
_HOST = re.compile(r"[\w.:\[\]-]+", re.ASCII)
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "bj",
}
# Some browsers' 'self' leaves out sockets, and a `ws:` source can't name an IPv6 address.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "connect-src 'self' ws://{}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_OLD_LINK_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class WebServer(web.Server):
    """The server on a port that is open already. `ledger` names the cookie."""

    def __init__(self, port: socket.socket, code: str, report: Report, ledger: str) -> None:
        super().__init__(self._answer, access_log=None)
        self._port, self._code, self._report = port, code, report
        self._cookie = f"bj_{_hashed(ledger)[:12]}"
        self._open, self._shared = limits.OpenSockets(), SharedByPages()
        self._by_handler: dict[web.RequestHandler, limits.OpenSocket] = {}
        self._by_tab = WeakValueDictionary[str, limits.OpenSocket]()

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
        is_known = part in ("", "socket", "ping", *_FILES) and request.method == "GET"
        if not (has_the_code and is_known and _HOST.fullmatch(request.host)):
            return _html(_file("old_link.html"), _OLD_LINK_POLICY, status=404)
        if part == "socket":
            return await self._talk(request)
        if part == "ping":  # a socket that fails can't tell its page why, and this can
            pong = web.Response(headers=_HEADERS)
            pong.force_close()
            return pong
        if part:
            return web.Response(text=_file(part), content_type=_FILES[part], headers=_HEADERS)
        page = _html(empty_page(self._code), _POLICY.format(request.host))
        token = self._token(request) or secrets.token_urlsafe(32)
        page.set_cookie(self._cookie, token, max_age=_A_YEAR, httponly=True, samesite="Lax")
        return page

    def _token(self, request: web.BaseRequest) -> str | None:
        token = request.cookies.get(self._cookie, "")
        return token if re.fullmatch(r"[\w-]{43}", token, re.ASCII) else None

    async def _talk(self, request: web.BaseRequest) -> web.StreamResponse:
        websocket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT, max_msg_size=_LONGEST_MESSAGE, compress=False
        )
        if request.headers.get("Origin") != f"http://{request.host}":
            return web.Response(status=403, text="Only the table's page may.\n", headers=_HEADERS)
        open_socket, tab = self._by_handler[request.protocol], request.query.get("tab", "")
        token = self._token(request) or tab  # without cookies, it is known until a reload
        await websocket.prepare(request)
        # A tab's earlier socket is dead, or this one is and came late. Neither is another screen.
        if tab and (earlier := self._by_tab.get(tab)):
            earlier.abort()
        self._by_tab[tab] = open_socket
        outbox = _Outbox(websocket, open_socket)
        open_socket.connection = connection = PageConnection(
            origin=Origin(_hashed(token) if token else None), send=outbox.send, shared=self._shared
        )
        self._report(Connected(connection))
        try:
            async for message in websocket:
                if not self._receive(message, connection):
                    break
        finally:
            self._report(Disconnected(connection))
            outbox.sending.cancel()
        return websocket

    def _receive(self, message: WSMessage, connection: PageConnection) -> bool:
        """Report what a page says. False is for a message that no page sends, or one too many."""
        try:
            said = json.loads(message.data) if message.type is WSMsgType.TEXT else None
        except (ValueError, RecursionError):
            return False
        match said:
            case {"line": str(line), "question": int() | None as question, "id": str(line_id)}:
                if connection.gauge.overflows_with(len(message.data), 1):
                    return False
                if connection.expects(line, line_id):
                    self._report(Typed(connection, line, question, question))
            case {"typing": True} if not connection.gauge.overflows_with(len(message.data), 0):
                self._report(Typing(connection))
            case _:
                return False
        return True


class _Outbox:
    """Updates on their way to one page. None closes its socket, and so does a pile of them."""

    def __init__(self, websocket: web.WebSocketResponse, open_socket: limits.OpenSocket) -> None:
        self._websocket, self._open_socket = websocket, open_socket
        self._waiting, self._size = asyncio.Queue[str | None](), 0
        self.sending = asyncio.create_task(self._send_all())

    def send(self, update: Update | None) -> None:
        """From any thread."""
        text = json.dumps(update) if update else None
        self.sending.get_loop().call_soon_threadsafe(self._put, text)

    def _put(self, text: str | None) -> None:
        self._size += len(text or "")
        if self._size > limits.MOST_UNSENT:
            self._open_socket.abort()
        else:
            self._waiting.put_nowait(text)

    async def _send_all(self) -> None:
        with suppress(ConnectionError):
            while text := await self._next():
                await self._websocket.send_str(text)
                self._size -= 0 if text is _TICK else len(text)
            await self._websocket.close()

    async def _next(self) -> str | None:
        """A script can't see a socket's pings, so a quiet table sends its page an empty update."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_TICK_SECONDS):
                return await self._waiting.get()
        return _TICK


def _file(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text("utf-8")


def _html(text: str, policy: str, status: int = 200) -> web.Response:
    headers = _HEADERS | {"Content-Security-Policy": policy}
    return web.Response(status=status, text=text, content_type="text/html", headers=headers)


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
