"""Whole nights at a hosted table, with guests who do as they please."""

import asyncio
import json
import re
import select
import time
from collections import Counter
from contextlib import suppress
from random import Random

import aiohttp
import pytest

from bj import api

from hosting import FOR_CHIPS, Guest, Host, tidy_up  # noqa: F401
from support import flat, uncoloured

_QUESTION = re.compile(
    r"(Bet\? \[\d+\]|Rebuy \d+\? \(y/n\)|\(y/n\)|\(h/s[/a-z]*\))( \(\d+ s\))?: $"
)


class Player:
    """A guest who answers each question that is at the foot of their screen."""

    def __init__(self, host, name, bet="5"):
        self.name, self.bet, self.answered_to = name, bet, 0
        self.screen = Guest(host).named(name)

    def question(self):
        foot = uncoloured(self.screen.tail(self.answered_to))
        return (found := _QUESTION.search(foot)) and found[1]

    def answer(self, line):
        self.answered_to = self.screen.length
        self.screen.type(line)

    def play(self):
        if (asked := self.question()) and not asked.startswith("Rebuy"):
            play = "h" if self.bet == "all" else "s"
            self.answer(self.bet if "Bet" in asked else "n" if "y/n" in asked else play)


def news_for(terminals):
    """Read what has come for any of them. Returns those whose line has closed."""
    ready, _, _ = select.select(terminals, [], [], 0.02)
    return [terminal for terminal in ready if not terminal.read_more()]


def test_six_guests_play_thirty_rounds_while_the_host_touches_nothing(bj):
    host = Host(*FOR_CHIPS, "--rounds", 30, "--clock", 2)
    names = {"Tom": "5", "Ann": "7", "Drops": "5", "Broke": "all", "Mute": None}
    players = {name: Player(host, name, bet) for name, bet in names.items()}
    for _ in names:
        host.until("sits down")
    host.type("")
    open_, give_up = [host, *(player.screen for player in players.values())], time.time() + 200
    while open_ and time.time() < give_up:
        closed = news_for(open_)
        open_ = [terminal for terminal in open_ if terminal not in closed]
        if "Late" not in players and "Round 6 " in host.tail():
            players["Late"] = Player(host, "Late")
            open_.append(players["Late"].screen)
        if "Drops" in players and "Round 11 " in host.tail():
            open_.remove((dropped := players.pop("Drops")).screen)
            dropped.screen.drop()
        for player in players.values():
            if player.bet and player.screen in open_:
                player.play()
    nets = Counter()
    for hand in (hands := list(api.hands())):
        nets[hand["player"]] += hand["net"]
    assert len({hand["round_id"] for hand in hands}) == 30
    assert set(nets) == {"Tom", "Ann", "Drops", "Broke", "Late"}
    assert nets["Broke"] <= -999
    for terminal in (host, *(player.screen for player in players.values())):
        chips = flat(terminal.wait()).partition("Chips for next time: ")[2]
        for name, net in nets.items():
            assert re.search(rf"{name} {1000 + net:,g}\b", chips)
    assert bj("db check").code == 0


@pytest.mark.parametrize("seed", range(3))
def test_random_comings_goings_talk_and_silences(bj, seed):
    """Guests answer each decision `s`, and now and then send `h` or `d` for an earlier question.

    They are pages without a browser.
    """
    rng, rounds = Random(seed), 12
    host = Host(*FOR_CHIPS, "--rounds", rounds, "--clock", 1, "--seed", seed, players="--players 0")
    origin = host.link.rpartition("/")[0]

    async def visit(client, name):
        asked = [0]
        async with client.ws_connect(f"{host.link}/socket", origin=origin) as line:
            async for message in line:
                news = json.loads(message.data)
                parts = news.get("parts", {})
                if "Your turn" in parts.get("status", "") and "table" in parts:
                    assert "a face-down card" in parts["table"]
                    assert parts["table"].count('data-key="dealer') == 2
                if news.get("over"):
                    return
                if not (found := re.search(r'data-question="(\d+)"', parts.get("controls", ""))):
                    continue
                controls, habit = parts["controls"], rng.random()
                await line.send_json({"line": rng.choice("hd"), "question": rng.choice(asked)})
                if "Your name" in controls:
                    await line.send_json({"line": name, "question": int(found[1])})
                    continue
                if habit < 0.06:
                    return
                if habit < 0.09:
                    await line.send_json({"line": "q", "question": None})
                elif habit > 0.13:
                    answer = "5" if "Your bet" in controls else "s" if "Stand" in controls else "n"
                    await line.send_json({"line": f"say {habit}", "question": None})
                    await line.send_json({"line": answer, "question": int(found[1])})
                    asked.append(int(found[1]))
                elif "Your bet" in controls:  # a table where nobody bets would wait for ever
                    await asyncio.sleep(1.2)
                    await line.send_json({"line": "5", "question": int(found[1])})

    async def guest(name):
        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
            while host.process.poll() is None:
                with suppress(aiohttp.ClientError, ConnectionError):
                    await client.get(host.link)
                    await visit(client, name)
                await asyncio.sleep(rng.random() / 3)

    async def night():
        async with asyncio.timeout(120):
            await asyncio.gather(*map(guest, "ABCD"), asyncio.to_thread(host.type("").wait))

    asyncio.run(night())
    hands = list(api.hands())
    assert len({hand["round_id"] for hand in hands}) == rounds
    assert {hand["actions"] for hand in hands if not hand["assisted"]} <= {"stand", None}
    assert bj("db check").code == 0
