"""Guests on the page, in Chromium. A test file imports both fixtures: `chromium` and `phone`.

Playwright holds this thread's event loop until that file's tests are over, so none of them may
call `asyncio.run`.
"""

import re

import pytest

from support import program

playwright = pytest.importorskip("playwright.sync_api")
NO_SEAT = "--players 0"
SMALL = {"width": 375, "height": 553}  # what a small phone has left between its browser's bars
PATIENCE = 30_000  # milliseconds


class Phone:
    """A browser of its own. `received` is all that the table has sent it."""

    def __init__(self, context):
        self.context, self.page = context, context.new_page()
        self.received, self.fetched, self.errors = [], [], []
        self.page.on("websocket", lambda socket: socket.on("framereceived", self.received.append))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def sit(self, host, name):
        """`host` is anything with a `link`."""
        self.page.goto(host.link)
        self.page.get_by_label("Your name").fill(name)
        return self.tap("Sit down")

    def button(self, label):
        return self.page.get_by_role("button", name=re.compile(f"^{label}"))

    def tap(self, *labels):
        for label in labels:
            self.button(label).first.click()
        return self

    def say(self, text):
        self.page.get_by_label("Say", exact=True).fill(text)
        return self.tap("Send")

    def sees(self, text, part="body"):
        """Wait until the text is on the page, and not hidden."""
        playwright.expect(self.page.locator(part)).to_contain_text(
            text, timeout=PATIENCE, use_inner_text=True
        )
        return self


@pytest.fixture(scope="module")
def chromium():
    """Playwright starts it with its background networking and its reports turned off."""
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program("chromium"))
        yield browser
        browser.close()


@pytest.fixture
def phone(chromium):
    """A function that makes a phone and, given a host and a name, seats it."""
    phones = []

    def new(host=None, name=None):
        phones.append(Phone(chromium.new_context(viewport=SMALL)))
        if host:
            phones[-1].sit(host, name)
            host.until(f"{name} sits down")
        return phones[-1]

    yield new
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.errors] == []
