"""Chips are the sum of the record, so nothing can overwrite them."""

import re
import time
from collections import defaultdict
from uuid import uuid4

from hypothesis import given, settings
from hypothesis import strategies as st

from bj.game.rules import VEGAS
from bj.game.terms import Dealt

from support import (
    LOSS,
    NATURAL,
    PUSH,
    WIN,
    Terminal,
    deal,
    flat,
    on_a_terminal,
    random_rounds,
    record,
    record_hands,
)

SIT = "play --plain --player al --rules vegas"


def sit(*more):
    return flat(on_a_terminal(SIT, *more, typed="q"))


def lose(bet, **how):
    record([deal(*LOSS, "vegas", bet=bet, chips=bet)], "al", **how)


def purses(bj, *more):
    rows = bj("players list --format json", *more).json
    return {row["player"]: (row["chips"], row["rebuys"]) for row in rows}


def test_they_last_from_a_random_sitting_to_the_next_on_a_terminal(bj, db):
    record([deal(*NATURAL, "vegas", bet=500)], "al")
    lose(700, at=1_750_000_009, dealt=Dealt.SEEDED)
    record_hands("al", LOSS, at=1_750_000_010)
    assert "al has 1,750. Bet?" in sit()
    assert "al has 40. Bet?" in sit("--chips", "40")
    assert "al has 1,000. Bet?" in sit("--seed", "1")
    assert "al has 1,000. Bet?" in bj("play --player al --rules vegas").out
    assert (
        "bet 1,500"
        in Terminal("play --player al --rules vegas --plain --bet 1500 --rounds 1").stand()
    )


def test_each_seat_of_a_round_has_its_own(bj, db):
    record([deal("10 10 10 10 8 9", "s s", "vegas", seats=2, bet=100)], "al", "bo")
    assert purses(bj) == {"al": (1100, 0), "bo": (900, 0)}


def test_a_side_game_and_an_import_add_their_result_and_overwrite_nothing(bj, db):
    lose(125)
    record([deal(*PUSH, "vegas", chips=100)], "al", at=1_750_000_009)
    assert "al has 875. Bet?" in sit()
    lose(500, db="other.db", at=1_750_000_020)
    bj("history export --db other.db -o other.csv")
    bj("history import other.csv --yes")
    assert "al has 375. Bet?" in sit()


def test_whoever_cannot_cover_the_bet_buys_in_again_and_it_is_counted(db):
    lose(960, at=1000)
    assert "al has 40. Bet?" in sit()
    screen = Terminal(SIT, "--bet=41", "--rounds=1").stand()
    assert "40 chips left, and buys in again for 1,000 (rebuy 1)" in screen
    lose(40, at=2000, db="broke.db")
    lose(1960, at=3000, db="broke.db")
    assert "(rebuy 2). --- Round 1 --- The dealer shuffles the shoe. al has 1,000." in sit(
        "--db=broke.db"
    )


def test_a_hand_from_a_clock_that_runs_ahead_brings_no_old_stack_back(bj):
    record([deal(*WIN, "vegas")], "al", at=time.time() + 7200)
    lose(1010, at=time.time())
    assert purses(bj) == {"al": (1000, 1)}


def test_a_loss_in_another_terminal_is_seen_before_the_next_bet(bj, db):
    record([deal(*PUSH, "vegas")], "al")
    game = Terminal(SIT).answer("0")
    game.until("play again?(y/n): ")
    lose(1000, at=time.time() - 5)
    assert "al now has 0 chips.\nal has 0. Rebuy 1,000? (y/n): " in game.type("y").prompt()
    assert "al has 1,000. Bet?" in game.type("y").prompt()
    game.type("0").answer("y")
    assert "al has 1,000. Bet?" in game.prompt()  # bought, though no bet has needed it yet
    game.type("1").play_out()
    summary = flat(game.type("n").wait())
    chips, rebuys = purses(bj)["al"]
    assert (f"Chips for next time: al {chips:,} (1 rebuy)." in summary, rebuys) == (True, 1)


def test_a_broke_player_may_rebuy_on_the_spot_or_leave_and_the_others_play_on(bj):
    cards = "10 10 10 10 8 8 10 9 / 10 10 10 10 10 9"
    game = Terminal(f"{SIT} --player bo --player cy --chips 50 --bet 50 --cards", cards)
    screen = flat(game.answer(*"s s s y n y s s n".split()).wait())
    assert (
        "al has 0. Rebuy 50? (y/n): y bo has 0. Rebuy 50? (y/n): n bo leaves the table." in screen
    )
    assert [row["round_seats"] for row in bj("history export").rows][-1] == "#1:50/50 #3:50/100"


def test_a_loss_in_another_terminal_is_seen_before_a_later_seats_bet(bj):
    game = Terminal("play --plain --player bo --player al --rules vegas")
    game.prompt()
    lose(400, at=time.time() - 5)
    assert "al has 600. Bet?" in game.type("1").prompt()
    game.type("q").wait()


def test_a_fixed_bet_that_even_a_rebuy_cannot_cover_is_refused():
    assert "--bet 1001 is more than al has" in Terminal(SIT, "--bet", 1001).wait(1)


def test_a_rebuy_is_shown_beside_the_chips_and_puts_nobody_ahead():
    lose(1000, at=1000)
    record([deal(*WIN, "vegas", bet=450)], "al", at=2000)
    screen = flat(Terminal(SIT, "--player=bo", "--bet=1", "--rounds=1").stand())
    assert re.search(r"Chips Rebuys .* al [^a-z]* 1,4\d\d(\.5)? 1 bo", screen)
    assert re.search(r"Chips for next time: bo [\d,.]+, al 1,4[\d.]+ \(1 rebuy\)\.", screen)


def test_all_is_a_bet(bj):
    bj("play --player al --rules vegas --chips 77 --cards", WIN[0], answers="ALL s")
    assert bj("history export").rows[0]["bet"] == "77"


def by_the_definition(hands):
    """Try no rebuy, then one, and so on, until the whole record can have been played."""
    rounds = defaultdict(list)
    for hand in hands:
        if hand["dealt"] == "random" and hand["bet"]:
            rounds[hand["round_id"]].append(hand)
    for rebuys in range(99):
        chips = 1000 * (1 + rebuys)
        for own in rounds.values():
            covered = own[0]["bet"] <= chips
            chips += sum(hand["net"] for hand in own)
            if not covered or chips < 0:
                break
        else:
            return chips, rebuys
    raise AssertionError


SITTING = st.tuples(
    st.sampled_from(["here", "imported"]),
    st.lists(st.sampled_from(["al", "bo", "cy"]), min_size=1, max_size=2, unique=True),
    st.integers(0, 9),
    st.sampled_from([Dealt.RANDOM, Dealt.RANDOM, Dealt.SEEDED]),
)
UPKEEP = st.sampled_from(["players merge cy al", "players delete bo", "history delete last"])


@settings(max_examples=20)
@given(st.lists(SITTING | SITTING | UPKEEP, min_size=2, max_size=7))
def test_the_formula_holds_through_sittings_imports_merges_and_deletes(bj, steps):
    here = f"{uuid4()}.db"
    for seed, step in enumerate(steps):
        if isinstance(step, str):
            bj(step, "--yes", "--db", here)
        else:
            where, names, when, dealt = step
            ledger = here if where == "here" else f"{uuid4()}.db"
            rounds = random_rounds(VEGAS, len(names), seed + when, 6, quitting=0.05, most=900)
            record(rounds, *names, at=1_750_000_000 + when, dealt=dealt, db=ledger)
            bj("history import - --db", here, stdin=bj("history export --db", ledger).out.encode())
        hands = bj("history export --format json --db", here).json
        listed = purses(bj, "--db", here)
        assert listed == {
            name: by_the_definition([hand for hand in hands if hand["player"] == name])
            for name in listed
        }


def test_after_going_all_in_the_next_bet_is_modest(bj):
    record([deal(*LOSS, "vegas", bet=1000)], "Eve")
    game = Terminal("play --player Eve --rules vegas --plain")
    assert game.prompt().endswith("Eve has 1,000. Bet? [10]: ")
    game.type("q").wait()
    game = Terminal(
        "play --player Eve --rules vegas --plain --chips 50 --cards", f"{LOSS[0]} / {LOSS[0]}"
    )
    assert game.answer("all", "s", "y", "y").prompt().endswith("Eve has 50. Bet? [10]: ")
    assert game.type("30").answer("s", "y").prompt().endswith("Eve has 20. Bet? [10]: ")
    game.type("q").wait()
