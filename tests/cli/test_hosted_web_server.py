"""What the page's server lets through."""

import asyncio
import json
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import aiohttp
import pytest

from bj.cli.hosting.servers import Servers
from bj.cli.hosting.settings import Hosting

from hosting import Host, tidy_up  # noqa: F401


def test_the_server_closes_a_connection_from_any_other(monkeypatch):
    monkeypatch.setattr("bj.cli.hosting.web.server.is_nearby", lambda _: False)
    servers = Servers(Hosting("127.0.0.1:0"), print)
    with servers.running(""), socket.create_connection(servers.web_port.getsockname(), 30) as far:
        assert far.recv(100) == b""
    servers.close()


def with_a_client(host, work):
    async def run():
        origin = f"http://{urlsplit(host.link).netloc}"
        async with aiohttp.ClientSession() as client:
            return await work(
                client, lambda: client.ws_connect(f"{host.link}/socket", origin=origin)
            )

    return asyncio.run(run())


def test_without_the_code_or_from_another_page_there_is_only_a_refusal():
    async def knock(client, _):
        root = host.link.rpartition("/")[0]
        for path in (
            "/",
            "/page.js",
            "/wrong/socket",
            "/wrong/ping",
            f"{host.link[len(root) :]}/table.html",
        ):
            refused = await client.get(root + path)
            assert refused.status == 404
            assert "This link is wrong or old: ask the host for tonight's." in await refused.text()
        page = await client.get(host.link)
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "alice" not in await page.text()
        for origin in (None, "http://127.0.0.1:1"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect(f"{host.link}/socket", origin=origin)

    with_a_client(host := Host(), knock)


def test_a_bad_message_or_a_flood_closes_its_socket_and_the_table_plays_on():
    flood = [json.dumps({"line": "say hi", "question": None, "id": str(n)}) for n in range(50)]
    bad = [["["], ["[]"], ["[" * 4000], ['{"line": 5}'], ["x" * 5000], [b"x"], flood]

    async def send_each(_, connect):
        for messages in bad:
            async with connect() as line:
                for message in messages:
                    await (line.send_bytes if message == b"x" else line.send_str)(message)
                async with asyncio.timeout(30):
                    assert not [reply async for reply in line if '"talk"' in str(reply.data)]

    with_a_client(host := Host(), send_each)
    host.seat("Zoe")
    assert "Traceback" not in host.close()


def test_past_32_connections_the_oldest_stranger_is_closed():
    where = urlsplit(Host().link)
    with ExitStack() as stack:
        oldest, *_ = [
            stack.enter_context(socket.create_connection((where.hostname, where.port), 30))
            for _ in range(33)
        ]
        assert oldest.recv(100) == b""
