"""The table as a page, in real Chromium, and what its server lets through."""

import asyncio
import json
import re
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import aiohttp
import pytest

from bj.cli.hosting.servers import Servers
from bj.cli.hosting.settings import Hosting

from hosting import BET, DECISION, FIXED, FOR_CHIPS, Guest, Host, nineteens, played, tidy_up  # noqa: F401
from support import WIN, program, record_hands, sql

playwright = pytest.importorskip("playwright.sync_api")
NO_SEAT = "--players 0"


class Phone:
    """A browser of its own. `received` is all that the table has sent it."""

    def __init__(self, browser):
        self.page = browser.new_context(viewport={"width": 360, "height": 640}).new_page()
        self.received, self.fetched, self.errors = [], [], []
        self.page.on("websocket", lambda line: line.on("framereceived", self.received.append))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def sit(self, host, name):
        self.page.goto(host.link)
        self.page.get_by_label("Your name").fill(name)
        return self.tap("Sit down")

    def button(self, label):
        return self.page.get_by_role("button", name=re.compile(f"^{label}"))

    def tap(self, *labels):
        for label in labels:
            self.button(label).first.click()
        return self

    def sees(self, text, part="body"):
        playwright.expect(self.page.locator(part)).to_contain_text(text, timeout=30_000)
        return self


@pytest.fixture
def phone():
    """A function that makes a phone and, given a host and a name, seats it."""
    phones = []

    def new(host=None, name=None):
        phones.append(Phone(browser))
        if host:
            phones[-1].sit(host, name)
            host.until(f"{name} sits down")
        return phones[-1]

    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program("chromium"))
        yield new
        browser.close()
    assert [error for each in phones for error in each.errors] == []


def test_a_night_of_bets_insurance_a_split_a_double_a_rebuy_and_the_end(bj, phone):
    cards = "8 5 8 A 3 10 10 2 / 10 10 6 9"
    host = Host(*FOR_CHIPS, "--chips", 200, "--cards", cards, players=NO_SEAT)
    tom = phone(host, "Tom")
    host.type("")
    tom.tap("50", "Bet 50").sees("Insurance for 25?").tap("Yes", "Split", "Double", "Advice")
    tom.sees("Coach: best is stand", "#news").tap("Stand").sees("Dealer soft 18").sees("wins +100")
    tom.tap("Max", "Bet 275", "Stand").sees("Out of chips").tap("Yes").sees("Tom 200")
    assert played(bj, "actions", "net") == [
        ("Tom", "split double", "75"),
        ("Tom", "stand", "0"),
        ("Tom", "stand", "-275"),
    ]
    host.type("q").wait()
    tom.sees("The host has ended the game.").sees("Costliest mistake: hard 16 vs 9")
    assert "Tom -200" in tom.page.get_by_label("To send to friends").input_value()
    assert {urlsplit(url).netloc for url in tom.fetched} == {urlsplit(host.link).netloc}


def test_a_page_ssh_and_the_keyboard_share_a_table_and_the_page_gets_no_secret(bj, phone):
    record_hands("Stranger", WIN)
    host = Host(*FOR_CHIPS, *nineteens(3))
    tom, ann = host.seat("Tom"), phone(host, "<b>Ann")
    host.type("").on(BET, 7)
    ann.sees("7", ".others .stake").page.get_by_label("Say").fill("<i>hi</i> \u202eall")
    ann.tap("Send", "Bet").sees("» <b>Ann: <i>hi</i> all")
    tom.on(BET, 5)
    host.on(DECISION, "?").on("best is", "s")
    tom.on(DECISION, "?").on("best is", "s")
    ann.sees("Your turn")
    before_the_showdown = "".join(ann.received)
    ann.tap("Stand").sees("wins +10")
    assert re.findall("KD|king of diamonds|K♦|Coach|Stranger", before_the_showdown) == []
    assert "king of diamonds" in "".join(ann.received)
    assert ann.page.locator("#news i, h2 b").count() == 0
    tom.until("wins +5")
    assert "<b>Ann: <i>hi</i> all" in tom.text
    assert played(bj, "net")[1:] == [("alice", "7"), ("Tom", "5"), ("<b>Ann", "10")]


def test_a_reload_keeps_the_hand_and_a_double_tap_plays_once(bj, phone):
    host = Host(*FIXED, "--cards", "2 10 3 9 2 2", players=NO_SEAT)
    tom = phone(host, "Tom")
    host.type("")
    tom.sees("Your turn: 5 vs 9")
    host.type("say good luck")
    tom.sees("good luck").page.reload()
    tom.sees("The host: good luck", "#news")
    tom.button("Hit").dblclick(delay=100)
    tom.sees("Your turn: 7 vs 9").tap("Stand").sees("loses").tap("Leave", "Go home")
    tom.sees("You have left the table.")
    assert played(bj, "actions") == [("Tom", "hit stand")]


def test_a_page_that_runs_out_of_time_is_told_and_comes_back(bj, phone):
    host = Host(*FIXED, *nineteens(2), "--clock", 2)
    tom = phone(host, "Tom")
    host.type("").on(DECISION, "s")
    tom.sees("1 s", "#status").sees("Tom has run out of time").tap("Ready")
    host.until("Tom is back.")
    assert played(bj, "assisted")[1] == ("Tom", "1")


def test_a_browser_is_known_on_a_later_night_by_a_cookie_that_is_kept_only_hashed(phone):
    host = Host(*FIXED, *nineteens(1), "--rounds", 1, players=NO_SEAT)
    tom = phone(host, "Tom")
    host.type("")
    tom.tap("Stand").sees("The game is over.")
    host.wait()
    (cookie,) = tom.page.context.cookies()
    ((kind, value),) = sql("SELECT kind, value FROM marks")
    assert kind == "browser"
    assert cookie["value"] not in value
    later = Host(*FIXED, players=NO_SEAT)
    other = phone().sit(later, "Tom").sees("the host is asked to let you in")
    other.page.close()
    tom.page.goto(later.link)
    tom.tap("Sit down").sees("Welcome back, Tom!")


def test_seven_seats_and_four_hands_are_in_sight_on_a_small_phone(phone):
    cards = "8 10 10 10 10 10 10 6  8 9 9 9 9 9 9 10  8 8 2"
    host = Host(*FIXED, "--cards", cards, players=NO_SEAT)
    tom = phone(host, "Tom")
    for number in range(6):
        host.type(f"join Bartholomew{number}").until("takes seat")
    host.type("")
    tom.tap("Split", "Split", "Split").sees("Your turn: 10 vs 10")
    boxes = tom.page.eval_on_selector_all(
        ".own .card, .dealer .card, #controls button, header button",
        "all => all.map(one => [one.tagName, one.getBoundingClientRect().toJSON()])",
    )
    assert len(boxes) == 5 + 2 + 4 + 2
    for tag, box in boxes:
        assert 0 <= box["left"] < box["right"] <= 360
        assert box["bottom"] <= 640
        assert tag != "BUTTON" or min(box["width"], box["height"]) >= 44
    assert tom.page.evaluate("document.documentElement.scrollHeight") <= 640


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
        for path in ("/", "/page.js", "/wrong/socket", f"{host.link[len(root) :]}/table.html"):
            refused = await client.get(root + path)
            assert refused.status == 404
            assert (
                await refused.text() == "This link is wrong or old: ask the host for tonight's.\n"
            )
        page = await client.get(host.link)
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "alice" not in await page.text()
        for origin in (None, "http://127.0.0.1:1"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect(f"{host.link}/socket", origin=origin)

    with_a_client(host := Host(), knock)


def test_a_bad_message_or_a_flood_closes_its_socket_and_the_table_plays_on():
    talk = json.dumps({"line": "say hi", "question": None})
    bad = [["["], ["[]"], ["[" * 4000], ['{"line": 5}'], ["x" * 5000], [b"x"], [talk] * 50]

    async def send_each(_, connect):
        for messages in bad:
            async with connect() as line:
                for message in messages:
                    await (line.send_bytes if message == b"x" else line.send_str)(message)
                async with asyncio.timeout(30):
                    assert "hi" not in "".join([str(reply.data) async for reply in line]).split()

    with_a_client(host := Host(), send_each)
    host.seat("Zoe")
    assert "Traceback" not in host.type("q").wait()


def test_past_32_connections_the_oldest_stranger_is_closed():
    where = urlsplit(Host().link)
    with ExitStack() as stack:
        oldest, *_ = [
            stack.enter_context(socket.create_connection((where.hostname, where.port), 30))
            for _ in range(33)
        ]
        assert oldest.recv(100) == b""


def test_a_hosted_tournament_seals_its_bets_and_plays_for_whoever_is_away(bj, phone):
    cards = "10 10 10 10 10 8 K 9 9 9"
    flags = ("--rounds", 2, "--computers", 1, "--cards", f"{cards} / {cards}")
    host = Host(*flags, game="tournament")
    tom, ann = host.seat("Tom"), phone(host, "Ann")
    host.type("").on(BET, 137)
    tom.on("alice has bet.", 20)
    late = Guest(host).named("Bo")
    late.until("It has begun, so you watch")
    ann.sees("Tom has bet.").sees("Round 1 of 2")
    assert (
        "137"
        not in re.sub(r"question=..\d+", "", "".join(ann.received)) + tom.text.partition("Bet?")[2]
    )
    ann.tap("Bet 50")
    tom.until("Bets: alice 137, Rex 25, Tom 20, Ann 50.")
    host.on(DECISION, "s")
    tom.on(DECISION, "q").wait()
    ann.tap("Stand").sees("Round 2 of 2").sees("2", ".own .place").tap("Bet 50")
    host.on(BET, 10).until("Tom 10, Ann 50.")
    host.on(DECISION, "s")
    ann.tap("Stand").sees("Rex wins the tournament, with 1,050 chips")
    assert ann.sees("19", ".over .dealer").page.locator(".dealer").is_visible()
    assert "Rex wins the tournament" in late.wait()
    host.wait()
    rows = bj("history tournaments --format json").json
    assert [(row["player"], row["place"]) for row in rows] == [("Tom", 2), ("Ann", 2), ("alice", 4)]
