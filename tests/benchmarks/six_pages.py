"""A hosted table with six pages: in Chromium for the taps, and bare for a long night."""

import asyncio
import json
import re
import shutil
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

import aiohttp
from playwright.sync_api import sync_playwright
from six_guests import Terminal
from timing import Cost

sys.path.append(str(Path(__file__).parents[1]))
from relay import Relay

_WATCH = """new MutationObserver(() => (window.changedAt ??= Date.now()))
    .observe(document.getElementById("table"), { childList: true, subtree: true })"""
_BUTTON = "#controls button:enabled:is([data-line='s'], [data-line=''])"
_TAP = f'window.changedAt = null; document.querySelector("{_BUTTON}").click(); Date.now()'
_OUTAGES = (0.3, 0.9, 2.5, 3.2, 6.1)  # seconds, once the page has noticed


def _host(command, env):
    host = Terminal([*command, "--host", "--players=0", "--listen=127.0.0.1:0"], env)
    host.link = re.search(r"http://\S+", host.read("deals"))[0]
    return host


@contextmanager
def _phones(count):
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        yield [browser.new_page(viewport={"width": 390, "height": 664}) for _ in range(count)]


def _sit(page, link, host, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit down").click()
    host.read(f"{name} sits down")


def time_taps(command, taps, env):
    """Return each tap's wait to change all six pages, and the bytes of a first load."""
    host, waits, loaded, frames = _host(command, env), [], [], []
    with _phones(6) as pages:
        pages[0].on("response", lambda response: loaded.append(response))
        pages[0].on("websocket", lambda one: one.on("framereceived", lambda it: frames.append(it)))
        for number, page in enumerate(pages):
            _sit(page, host.link, host, f"guest{number}")
            page.evaluate(_WATCH)
        size = sum(len(response.body()) for response in loaded) + len(frames[0])
        host.type("")
        while len(waits) < taps:
            time.sleep(0.5)  # for the last cards to arrive
            host.catch_up()
            tapper = next(page for page in pages if page.locator(_BUTTON).count())
            for page in pages:
                page.evaluate("window.changedAt = null")
            tapped_at = tapper.evaluate(_TAP)
            time.sleep(0.3)
            last = max(page.evaluate("window.changedAt") for page in pages)
            waits.append(Cost((last - tapped_at) / 1000, 0))
    host.peak_memory()
    return waits, size


def time_returns(command, env):
    """Return each wait for a page's buttons after its signal is back, from a cut or a silence."""
    host, waits = _host(command, env), []
    with _phones(1) as (page,), closing(Relay(host)) as relay:
        _sit(page, relay.link, host, "guest")
        host.type("")
        page.wait_for_selector(_BUTTON)
        for seconds in _OUTAGES:
            for lose_the_signal in (relay.cut, relay.drop):
                lose_the_signal()
                page.wait_for_selector(_BUTTON, state="detached")
                time.sleep(seconds)
                relay.mend()
                mended_at = time.perf_counter()
                page.wait_for_function("query => document.querySelector(query)", arg=_BUTTON)
                waits.append(Cost(time.perf_counter() - mended_at, 0))
    host.peak_memory()
    return waits


def memory_of_a_night(command, rounds, env):
    host = _host(command, env)
    address, origin = f"{host.link}/socket", host.link.rpartition("/")[0]

    async def guest(client, name):
        async with client.ws_connect(address, origin=origin) as socket:
            async for message in socket:
                host.catch_up()
                parts = json.loads(message.data).get("parts", {})
                if f"Round {rounds + 1}" in parts.get("heading", ""):
                    return
                controls = parts.get("controls", "")
                if found := re.search(r'data-question="(\d+)"', controls):
                    answer = name if "name" in controls else "s" if "Stand" in controls else ""
                    line = {"line": answer, "question": int(found[1]), "id": uuid4().hex}
                    await socket.send_json(line)

    async def night():
        async with aiohttp.ClientSession() as client:
            asyncio.get_running_loop().call_later(2, host.type, "")
            await asyncio.gather(*(guest(client, f"guest{number}") for number in range(6)))

    asyncio.run(night())
    return host.peak_memory()
