"""A whole evening on real sockets: two pages and OpenSSH, three games, and a kill on the way."""

import select
import time
from collections import Counter

from bj import api

from hosting import FOR_CHIPS, NEXT_GAME, Host, Player, tidy_up  # noqa: F401
from phones import NO_SEAT, chromium, phone  # noqa: F401
from support import flat, sql


def tap_if_there(page, *labels):
    for label in labels:
        page.button(label).evaluate_all("all => all[0]?.click()")  # in one step, as it may go


def play_until(has_happened, host, tom, pages, *taps):
    """Tom bets 10 and stands. The pages tap whichever of these they can."""
    give_up = time.monotonic() + 120
    while not has_happened():
        assert time.monotonic() < give_up, host.text
        for terminal in select.select([host, tom.screen], [], [], 0.02)[0]:
            terminal.read_more()
        tom.play()
        for page in pages:
            tap_if_there(page, *taps)


def test_a_table_and_two_tournaments_on_one_link(bj, phone):  # noqa: F811
    host = Host(*FOR_CHIPS, players=NO_SEAT)
    pages, tom = [phone(host, "Ana"), phone(host, "Sue")], Player(host, "Tom", "10")
    host.on("Tom sits down", "")

    def is_mid_round():
        return bool(sql("SELECT 1 FROM rounds WHERE undealt IS NOT NULL"))

    def everyone_sees(text):
        for terminal in (host, tom.screen):
            while text not in flat(terminal.text):
                terminal.read_more()

    play_until(is_mid_round, host, tom, pages, "Bet")
    link = host.link
    host.process.kill()
    tom.screen.wait(255)
    host = Host("--again", players="")
    assert host.link == link
    tom = Player(host, "Tom", "10")
    for name in ("Ana", "Sue"):
        while f"{name} sits down again" not in host.text:
            host.read_more()
    while "Enter lets Tom in" not in host.text:
        host.read_more()
    host.type("")
    play_until(lambda: "Round 2" in host.text, host, tom, pages, "Bet", "Stand", "No")
    mark = host.length
    host.type("q")
    play_until(lambda: NEXT_GAME in host.tail(mark), host, tom, pages, "Stand", "No")

    nets = Counter()
    for hand in api.hands():
        nets[hand["player"]] += hand["net"]
    for name, net in nets.items():
        everyone_sees(f"{name} {1000 + net:,g}")
        for page in pages:
            page.sees(f"{1000 + net:,g}")

    for choice in ("tournament", ""):  # the pages bet all that they may, and hit until they bust
        host.type(choice).until("A tournament.")
        mark = host.length
        has_ended = lambda mark=mark: NEXT_GAME in host.tail(mark)  # noqa: E731
        play_until(has_ended, host, tom, pages, "Max", "Bet", "Hit", "No")
        winner, *_ = rows = bj("history tournaments --format json").json[:3]
        words = f"{winner['player']} wins the tournament, with {winner['chips']:,g} chips"
        everyone_sees(words)
        for page in pages:
            for row in rows:
                page.sees(f"{row['chips']:,g}")
    host.type("q").wait()
    assert len(bj("history tournaments --format json").json) == 6
    assert bj("db check").code == 0
