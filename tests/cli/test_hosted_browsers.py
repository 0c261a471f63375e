"""One whole game on the page in WebKit, which is Safari's engine, and in Firefox."""

import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from hosting import FOR_CHIPS, Host, played, tidy_up  # noqa: F401
from support import program

webdriver = pytest.importorskip("selenium.webdriver")
errors = pytest.importorskip("selenium.common.exceptions")
waiting = pytest.importorskip("selenium.webdriver.support.wait")

# Firefox reaches for no other computer: this stops what it does unasked, and any name look-up.
_QUIET = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "toolkit.telemetry.enabled": False,
}


@contextmanager
def firefox(monkeypatch):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    for name, value in _QUIET.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit(monkeypatch):
    """It has no headless mode, so it gets a screen of its own."""
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    if not (binary := next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)):
        pytest.skip("WebKit's MiniBrowser is not installed")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(binary)
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb, ExitStack() as stack:
        stack.callback(xvfb.terminate)
        monkeypatch.setenv("DISPLAY", f":{xvfb.stdout.readline().strip()}")
        yield stack.enter_context(webdriver.WebKitGTK(options, service))


class Guest:
    def __init__(self, browser):
        self.browser = browser
        redrawn = (errors.StaleElementReferenceException, errors.ElementNotInteractableException)
        self._until = waiting.WebDriverWait(browser, 60, 0.05, redrawn).until

    def tap(self, *labels):
        for label in labels:
            path = f"//button[not(@disabled)][starts-with(normalize-space(), '{label}')]"
            self._until(lambda page, path=path: not page.find_element("xpath", path).click())
        return self

    def type(self, name, text):
        self._until(lambda page: not page.find_element("name", name).send_keys(text))
        return self

    def sees(self, text):
        def has_it(page):
            return text in " ".join(page.execute_script("return document.body.innerText").split())

        self._until(has_it, f"the page never showed {text!r}")
        return self


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # in selenium's own code
@pytest.mark.parametrize("start", [webkit, firefox])
def test_a_whole_game_with_a_reload_and_the_ending(bj, monkeypatch, start):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with start(monkeypatch) as browser:
        cards = "8 5 8 A 3 10 10 2 / 10 10 6 9"
        host = Host(*FOR_CHIPS, "--cards", cards, "--rounds", 2, players="--players 0")
        browser.set_window_size(450, 750)
        browser.get(host.link)
        tom = Guest(browser).type("name", "Tom").tap("Sit down")
        host.on("Tom sits down", "")
        tom.type("talk", "hello").tap("Send", "50", "Bet 50", "Yes", "Split").sees("Your turn: 11")
        browser.refresh()
        tom.sees("Tom: hello").sees("insurance -25").tap("Advice").sees("Best: Hit")
        assert browser.find_element("css selector", ".own .card").size["height"] > 60
        tom.tap("Double", "Stand").sees("Dealer soft 18").tap("100", "Bet 100", "Stand")
        tom.sees("You are 25 chips down").sees("Hard 16 vs 9").tap("Copy").sees("Copied")
    assert [net for _, net in played(bj, "net")] == ["75", "0", "-100"]
