import time
from datetime import UTC, datetime

import pytest
from wcwidth import wcswidth

from bj.db.recording.recorder import Recorder
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.rules import VEGAS
from bj.game.terms import Dealt

from support import (
    BUST,
    LEFT,
    LOSS,
    NATURAL,
    PUSH,
    WIN,
    deal,
    deal_kindof,
    on_a_terminal,
    random_rounds,
    record,
    record_hands,
)


def stats(bj, flags="", *keys):
    return [tuple(map(row.get, keys)) for row in bj(f"stats --format json {flags}").json]


def test_a_row_per_player_and_game_and_one_for_the_house(bj, db):
    record_hands("bob", WIN, WIN, LOSS, LEFT)
    record([deal(*NATURAL, "vegas", bet=5)], "alice")
    record([deal_kindof("AS KH", 17, "y")], "alice")
    rows = bj("stats --format json").json
    assert rows[2] == {
        **{"player": "bob", "game": "blackjack", "hands": 3, "wins": 2, "losses": 1, "pushes": 0},
        **{"win_pct": 66.67, "loss_pct": 33.33, "push_pct": 0, "abandoned": 1, "net": None},
    }
    assert [(row["player"], row["game"], row["wins"], row["net"]) for row in rows] == [
        ("alice", "blackjack", 1, 7.5),
        ("alice", "kindof", 0, -1),
        ("bob", "blackjack", 2, None),
        ("House", "blackjack", 1, -7.5),
    ]
    assert "1 hand abandoned" in bj("stats").out
    assert stats(bj, "--game kindof", "player") == [("alice",)]
    assert stats(bj, "--player BOB", "player") == [("bob",)]
    assert stats(bj, "--player house --player bob", "player", "hands") == [("bob", 3), ("House", 4)]


def test_a_player_with_no_finished_hands_gets_dashes(bj, db):
    record_hands("al", LEFT)
    assert bj("stats").out.splitlines()[2].split() == [
        "al",
        "blackjack",
        "0",
        "0",
        "-",
        "0",
        "-",
        "0",
        "-",
    ]
    assert stats(bj, "--player al", "win_pct", "current_streak") == [(None, 0)]


def test_an_empty_ledger_says_how_to_start(bj, db):
    for command in ("stats", "history list", "history sessions", "players list"):
        assert "bj play" in bj(command).err
        assert bj(f"{command} --format json").json == []
        assert len(bj(f"{command} --format csv").out.splitlines()) == 1


@pytest.mark.parametrize("command", ["stats", "history list", "history export", "review"])
def test_an_unknown_player_is_refused_with_the_near_names(bj, command):
    record_hands("alice", WIN)
    assert "did you mean alice?" in bj(f"{command} --player alcie").refusal


def test_a_name_is_only_text_to_the_database(bj, db):
    record_hands("x'; DROP TABLE hands; --%", WIN)
    assert "nobody called" in bj("stats --player", "x%").refusal
    assert bj("stats --format json --player", "X'; drop table hands; --%").json[0]["wins"] == 1


def test_one_players_naturals_busts_and_streaks(bj, db):
    record_hands("al", LOSS, BUST, at=1_750_000_100)
    record_hands("al", WIN, NATURAL, PUSH, LEFT, WIN, ("AS KC KS AC", ""), LOSS)  # these are older
    keys = "naturals", "busts", "current_streak", "longest_win_streak", "longest_loss_streak"
    assert stats(bj, "--player al", *keys) == [(2, 1, -3, 3, 3)]
    assert "3 losses" in bj("stats --player al").out


def test_kind_ofs_scores_count_only_finished_games(bj, db):
    win, bust = ("KS QS", 17, "y"), ("AS KH", 17, "y")
    for game in ([win, win, win], [win, bust, bust], [win, win, ("2S", 17, "")], [bust]):
        record([deal_kindof(*round_) for round_ in game], "al")
    assert stats(bj, "--player al", "best_score", "mean_score") == [(3, 1)]


class TestDays:
    def test_a_hand_belongs_to_the_users_local_day(self, bj, db, time_zone):
        record_hands("al", WIN, at=datetime(2025, 7, 25, 1, 50, tzinfo=UTC).timestamp())
        time_zone("America/New_York")
        assert stats(bj, "--player al --by day", "day") == [("2025-07-24",)]
        assert stats(bj, "--since 2025-07-24 --until 2025-07-24", "hands") == [(1,), (1,)]
        assert stats(bj, "--since 2025-07-25") == []
        assert bj("history export --since 2025-07-25").rows == []
        assert len(bj("history export --until 2025-07-24").rows) == 1

    def test_a_day_can_start_on_a_quarter_hour(self, bj, time_zone):
        midnight = datetime(2025, 7, 31, 18, 15, tzinfo=UTC).timestamp()
        record_hands("al", WIN, at=midnight - 1)
        record_hands("al", LOSS, at=midnight)
        time_zone("Asia/Kathmandu")
        assert stats(bj, "--player al --by month", "month", "wins") == [
            ("2025-07", 1),
            ("2025-08", 0),
        ]

    def test_until_stops_before_the_next_midnight(self, bj, time_zone):
        time_zone("UTC")
        midnight = datetime(2025, 7, 25, tzinfo=UTC).timestamp()
        record_hands("al", WIN, at=midnight - 1)
        record_hands("al", LOSS, at=midnight)
        assert stats(bj, "--player al --until 2025-07-24", "wins", "losses") == [(1, 0)]
        assert stats(bj, "--player al --since 2025-07-25", "wins", "losses") == [(0, 1)]
        assert len(bj("history export --until 2025-07-24").rows) == 1

    def test_today_and_days_ago(self, bj):
        for days in (0, 3, 10):
            record_hands("al", WIN, at=time.time() - days * 86400)
        spans = ("--since today", "--since 7d", "--until yesterday", "--since 0001-01-01")
        assert [stats(bj, span, "hands")[0] for span in spans] == [(1,), (2,), (2,), (3,)]

    @pytest.mark.parametrize(
        ("flags", "cause"),
        [
            ("--since 01/02/2025", "2025-07-24"),
            ("--until 99999999999d", "not a day"),
            ("--since today --until 7d", "swap"),
        ],
    )
    def test_a_bad_day_is_refused(self, bj, flags, cause):
        assert cause in bj(f"stats {flags}").refusal


def test_breakdowns_and_filters_by_sitting(bj, db):
    record_hands("al", WIN, ("10 9 10 10", "s"), ("10 9 10 A", "s"), dealt=Dealt.STACKED)
    record([deal(*LOSS, "vegas,decks=8")], "al", at=1_760_000_000)
    assert stats(bj, "--player al --by upcard", "upcard", "hands") == [
        ("9", 2),
        ("10", 1),
        ("A", 1),
    ]
    assert stats(bj, "--player al --by rules", "rules") == [("classic",), ("vegas,decks=8",)]
    assert stats(bj, "--by session", "player", "hands") == [
        *[("al", 3), ("House", 3)],
        *[("al", 1), ("House", 1)],
    ]
    assert stats(bj, "--player al --dealt random", "hands") == [(1,)]
    assert stats(bj, "--player al --dealt random --by rules", "hands") == [(1,)]


def test_a_leaderboard(bj):
    record_hands("al", WIN, LOSS, LOSS)
    record_hands("bo", LEFT)
    record_hands("cy", WIN)
    assert stats(bj, "--sort win_pct", "player") == [("cy",), ("al",), ("bo",), ("House",)]


def test_names_stay_text_in_every_format(bj):
    for name in ('Al, "Ace"', "=1+1", "007", "李雷", "a|b*"):
        record([deal(*LOSS, "vegas")], name)
    assert len(set(map(wcswidth, bj("stats").out.splitlines()))) == 1
    rows = bj("stats --format csv").rows
    assert [row["player"] for row in rows] == ["007", "'=1+1", 'Al, "Ace"', "a|b*", "李雷", "House"]
    assert rows[0]["net"] == "-10"
    assert r"| a\|b\* " in bj("stats --format markdown").out


def test_the_plot_follows_the_running_result(bj, db):
    record_hands("al", WIN, WIN, WIN, WIN, LOSS)
    plot = bj("stats --plot").out.partition("Running result")[2].splitlines()
    assert plot[2].split("┤")[0].strip() in ("4", "4.0")
    assert plot[-1] == "* al"
    ran = bj("stats --plot --format json")
    assert ran.json[0]["wins"] == 4
    assert "* al" in ran.err


def test_the_plot_is_in_the_chips_that_the_table_has(bj):
    record([deal(*WIN, "vegas", bet=500), deal(*WIN, "vegas", bet=5)], "al")
    assert float(bj("stats --plot").out.partition("┤")[0].split()[-1]) == 505


def test_sittings_that_share_a_second_have_one_order_in_every_ledger(bj, db, new_database):
    with open_ledger(locate()) as ledger:
        first, second = (
            Recorder(ledger, {1: "al"}, Dealt.RANDOM, lambda at=at: at) for at in (9.1, 9.2)
        )
        for _ in range(3):
            second.save(deal(*LOSS))
            first.save(deal(*WIN))
    bj("history export -o all.csv")
    bj("history import all.csv --db", other := new_database())
    for ledger in (db, other):
        assert stats(bj, f"--player al --db {ledger}", "longest_win_streak", "current_streak") == [
            (3, -3)
        ]
    assert bj("stats --plot").out == bj("stats --plot --db", other).out


def test_weeks_are_iso_weeks_and_small_rows_can_be_left_out(bj, db, time_zone):
    time_zone("Asia/Tokyo")
    monday = datetime(2024, 12, 29, 15, tzinfo=UTC).timestamp()
    record_hands("al", WIN, at=monday - 1)
    record_hands("al", WIN, LOSS, at=monday)
    assert stats(bj, "--player al --by week", "week", "hands") == [("2024-W52", 1), ("2025-W01", 2)]
    assert stats(bj, "--player al --by week --min-hands 2", "week") == [("2025-W01",)]
    assert "2024-12-30" in bj("stats --by session").out


def test_days_with_net_stay_one_table_at_80_columns():
    record(random_rounds(VEGAS, 3, 1, 30), "alice", "bob", "carol")
    record([deal_kindof("KS QS", 17, "y")], "alice")
    screen = on_a_terminal("stats --by day")
    assert (screen.count("Day"), "Net" in screen, "kindof" in screen) == (1, True, True)
    assert max(map(len, screen.splitlines())) <= 80
