"""A whole night at a hosted table, with guests who do as they please."""

import re
import select
import time
from collections import Counter

from bj import api

from hosting import FOR_CHIPS, Guest, Host, Player, tidy_up  # noqa: F401
from support import flat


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
