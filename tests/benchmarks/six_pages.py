"""A hosted table with six pages: in Chromium for the taps, and bare for a long night."""

import asyncio
import json
import re
import shutil
import time

import aiohttp
from playwright.sync_api import sync_playwright
from six_guests import Terminal
from timing import Cost

_WATCH = """new MutationObserver(() => (window.changedAt ??= Date.now()))
    .observe(document.getElementById("table"), { childList: true })"""
_BUTTON = "#controls:enabled button:is([data-line='s'], [data-line=''])"
_TAP = f'window.changedAt = null; document.querySelector("{_BUTTON}").click(); Date.now()'


def _host(command, env):
    host = Terminal([*command, "--host", "--players=0", "--listen=127.0.0.1:0"], env)
    return host, re.search(r"http://\S+", host.read("deals"))[0]


def time_taps(command, taps, env):
    """Return each tap's wait to change all six pages, and the bytes of a first load."""
    (host, link), waits, loaded = _host(command, env), [], []
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [browser.new_page(viewport={"width": 390, "height": 844}) for _ in range(6)]
        pages[0].on("response", loaded.append)
        for number, page in enumerate(pages):
            page.goto(link)
            page.get_by_label("Your name").fill(f"guest{number}")
            page.get_by_role("button", name="Sit down").click()
            page.evaluate(_WATCH)
            host.read(f"guest{number} sits down")
        size = sum(len(response.body()) for response in loaded)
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


def memory_of_a_night(command, rounds, env):
    host, link = _host(command, env)

    async def guest(client, name):
        async with client.ws_connect(f"{link}/socket", origin=link.rpartition("/")[0]) as line:
            async for message in line:
                host.catch_up()
                parts = json.loads(message.data).get("parts", {})
                if f"Round {rounds + 1}" in parts.get("heading", ""):
                    return
                controls = parts.get("controls", "")
                if found := re.search(r'data-question="(\d+)"', controls):
                    answer = name if "name" in controls else "s" if "Stand" in controls else ""
                    await line.send_json({"line": answer, "question": int(found[1])})

    async def night():
        async with aiohttp.ClientSession() as client:
            asyncio.get_running_loop().call_later(2, host.type, "")
            await asyncio.gather(*(guest(client, f"guest{number}") for number in range(6)))

    asyncio.run(night())
    return host.peak_memory()
