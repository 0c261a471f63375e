"""Guests on the page, in Chromium. A test file imports both fixtures: `chromium` and `phone`.

Playwright holds this thread's event loop until that file's tests are over, so none of them may
call `asyncio.run`.
"""

import re

import pytest

from support import program

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)
NO_SEAT = "--players 0"
SMALL = {"width": 375, "height": 553}  # what a small phone has left between its browser's bars
SIDEWAYS = {"width": 667, "height": 331}
# Each new window would load two hidden pages for its address bar, which doubles its cost. This
# list replaces Playwright's own, so it also names the features that reach for other computers.
_FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,PaintHolding,"
    "AimEnabled,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
)
_FLAGS = (
    f"--disable-features={_FEATURES_OFF}",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE ::1",
    "--disable-gpu",
)
_SHOW_OR_HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Phone:
    """A browser of its own. `received` is all that the table has sent it."""

    def __init__(self, context):
        self.context, self.page = context, context.new_page()
        self.received, self.fetched, self.errors, self.sockets = [], [], [], []
        self.page.on("websocket", lambda socket: self.sockets.append(socket))
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._keep))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def _keep(self, frame):
        self.received.append(frame)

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
            self.skip(0.4)  # in which a second tap is ignored
        return self

    def skip(self, seconds):
        """Move the page's clock on, in place of waiting."""
        self.page.clock.run_for(int(seconds * 1000))
        return self

    def hide(self):
        """As when it is locked, or its tab is behind another. Headless Chromium never is."""
        self.page.evaluate(_SHOW_OR_HIDE, True)
        return self

    def show(self):
        self.page.evaluate(_SHOW_OR_HIDE, False)
        return self

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def say(self, text):
        self.field("Say").fill(text)
        return self.tap("Send")

    def sees(self, text, part="body"):
        """Wait until the text is on the page, and not hidden."""
        expect(self.page.locator(part)).to_contain_text(text, use_inner_text=True)
        return self

    def does_not_see(self, text, part="body"):
        expect(self.page.locator(part)).not_to_contain_text(text, use_inner_text=True)
        return self


@pytest.fixture(scope="module")
def chromium():
    """Playwright starts it with its background networking and its reports turned off."""
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program("chromium"), args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def phone(chromium):
    """A function that makes a phone and, given a host and a name, seats it."""
    phones = []

    def new(host=None, name=None):
        context = chromium.new_context(viewport=SMALL, reduced_motion="reduce")
        context.clock.install()
        phones.append(Phone(context))
        if host:
            phones[-1].sit(host, name)
            host.until(f"{name} sits down")
        return phones[-1]

    yield new
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.errors] == []
