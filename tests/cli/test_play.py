import re
import signal
from random import Random
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wcwidth import wcswidth

from bj.game.cards import DECK
from bj.game.names import name_key
from bj.game.rules import PRESETS

from support import DATA, LOSS, WIN, finish, read_until, record_hands, sql, start, unix_only

VEGAS = "play --player al --rules vegas --ascii"


def stored(bj, *columns):
    return [tuple(row[column] for column in columns) for row in bj("history export").rows]


def test_a_whole_sitting_for_three(bj, db):
    cards = "AS 10H 9D 10C KS 6H 9S 8C KH / 10S 9H 8D 10C 10H 9S 8S 9C"
    ran = bj("play --ascii --cards", cards, answers="3 alice bob carol h s y s s s n")
    assert ran.code == 0
    for line in (
        "Dealer  ?? 8C",
        "alice wins: a natural.",
        "bob loses: bust with 26.",
        "carol pushes: 18 ties the dealer's 18.",
        "play again?(y/n): y",
    ):
        assert line in ran.out.splitlines()
    assert ran.out.partition("play again?(y/n): n")[0].splitlines()[-7:-1] == [
        "Player  Wins    Win %  Losses   Loss %  Pushes  Push %",
        "------  ----  -------  ------  -------  ------  ------",
        "alice      2  100.00%       0    0.00%       0   0.00%",
        "bob        0    0.00%       2  100.00%       0   0.00%",
        "carol      0    0.00%       1   50.00%       1  50.00%",
        "House      3   50.00%       2   33.33%       1  16.67%",
    ]
    assert stored(bj, "round", "player", "outcome")[:4] == [
        ("1", "alice", "win"),
        ("1", "bob", "loss"),
        ("1", "carol", "push"),
        ("2", "alice", "win"),
    ]


@pytest.mark.parametrize(
    ("cards", "answers", "why"),
    [
        ("10S 10C 3S 5C", "s", "Dealer stands on 15: already ahead"),
        ("10S 10C 8S 7C", "s", "Dealer stands on 17: the rule"),
        ("10S 10C 6S 6C KH", "h", "Dealer draws nothing"),
        ("10S 10C 5S 5C 9H", "s", "Dealer busts"),
        ("5S AC 6S KC", "", "Dealer has a natural"),
    ],
)
def test_the_screen_says_why_the_dealer_stopped(bj, cards, answers, why):
    assert why in bj("play --player al --rounds 1 --cards", cards, answers=answers).out


def test_cards_show_as_a_symbol_beside_a_name(bj):
    out = bj("play --player al --cards", "QS 10C 2H 9C").out
    assert "🂭 Q♠  🂲 2♥" in out
    assert "🂠" in out
    assert "\x1b" not in out


@settings(max_examples=25)
@given(seed=st.integers(0, 10**6), seats=st.integers(1, 3), preset=st.sampled_from(list(PRESETS)))
def test_the_face_down_card_changes_nothing_before_it_is_turned(bj, tmp_path, seed, seats, preset):
    rng = Random(seed)
    cards = rng.sample(DECK, len(DECK))
    upcard, rest = cards[2 * seats], cards[2 * seats + 1 :]
    holes = [card for card in rest if {card.points, upcard.points} != {1, 10}][-2:]
    rest = [card for card in rest if card not in holes]
    answers = rng.choices("hs?pdn", k=7) + ["s", "n"] * 20  # never ten wrong ones in a row
    screens = []
    for hole in holes:
        stack = [*cards[:seats], hole, *cards[seats : 2 * seats + 1], *rest]
        ran = bj(
            f"play --rounds 1 --coach --rules {preset}" + " --bet 5" * PRESETS[preset].bets,
            *(f"--player=p{seat}" for seat in range(seats)),
            *("--cards", " ".join(map(str, stack)), "--db", tmp_path / f"{uuid4()}.db"),
            answers=answers,
        )
        before, reveal, _ = ran.out.partition("Dealer turns over")
        assert reveal
        screens.append(before)
    assert screens[0] == screens[1]


def test_the_same_seed_deals_the_same_cards_and_marks_the_sitting(bj):
    for flags in ("--seed 7", "--seed 7", "", "--cards AS"):
        bj(f"play --player al --rounds 1 {flags}", answers="s")
    first, second, third, fourth = stored(bj, "round_cards", "dealt")
    assert first == second
    assert [first[1], third[1], fourth[1]] == ["seeded", "random", "stacked"]


class TestSeating:
    def test_a_returning_player_is_greeted_under_their_first_spelling(self, bj, db):
        record_hands("Alice", WIN, WIN, LOSS)
        out = bj("play --player ALICE --cards", WIN[0]).out
        assert "Welcome back, Alice! Lifetime: 2 wins, 1 loss, 0 pushes (66.67% won)." in out

    def test_names_default_to_whoever_sat_there_last(self, bj, db):
        bj("play --player alice --player bob")
        bj("play --player carol")
        out = bj("play --players 3", answers=["", "", ""]).out
        assert re.findall(r"seat \d \[(.*)\]", out) == ["carol", "bob", "Player 3"]

    def test_a_default_is_never_someone_already_seated(self, bj):
        bj("play --player alice --player bob")
        assert "seat 2 [Player 2]" in bj("play --players 2 --player bob").out

    def test_a_bad_count_or_name_is_asked_again(self, bj):
        ran = bj("play", answers=["4", "two", "2", "house", "al", " AL ", "x" * 41, "bo"])
        for cause in ("from 1 to 3", "reserved", "already at the table", "too long"):
            assert cause in ran.out
        assert stored(bj, "player") == [("al",), ("bo",)]

    @pytest.mark.parametrize("name", ["House\u200b", "\u3164", "\u2800", "Ho\u00aduse\ufe0f"])
    def test_a_name_that_shows_as_the_house_or_as_nothing_is_only_for_who_has_it(self, bj, name):
        assert "name" in bj("play --player", name).refusal
        assert bj("play --players 1", answers=[name, "al"]).out.count("Name for seat 1") == 2
        assert "name" in bj("players rename al", name).refusal
        sql(f"UPDATE players SET name = '{name}', key = '{name_key(name)}'")
        assert bj("play --player", name).code == 0
        bj("history export -o old.csv")
        assert "name" in bj("history import old.csv --db other.db").refusal
        released = (DATA / "export-0001.csv").read_text("utf-8").replace("007", name)
        assert bj("history import - --db other.db", stdin=released.encode()).code == 0

    def test_the_tally_is_aligned_in_any_script(self, bj):
        names = ("--player=李雷", "--player=Zoë", "--player=007")
        out = bj("play --rounds 1", *names, answers="s s s").out
        table = out[out.index("Player  ") :].splitlines()[:6]
        assert len(set(map(wcswidth, table))) == 1
        assert table[4].startswith("007 ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players=4"], "1 to 3"),
        (["--players=0"], "1 to 3"),
        (["--players=x"], "--players"),
        (["--player=a", "--player=b", "--player=c", "--player=d"], "1 to 3"),
        (["--players=1", "--player=a", "--player=b"], "don't fit"),
        (["--player="], "empty"),
        (["--player=House"], "reserved"),
        (["--player=al", "--player=AL"], "already at the table"),
        (["--cards=AS 1X"], "'1X' is not a card"),
        (["--cards=AS AS"], "appears 2 times"),
        (["--rules=reno"], "classic, vegas"),
        (["--bet=10"], "bets=yes"),
        (["--chips=10"], "bets=yes"),
        (["--rules=vegas", "--bet=0"], "--bet"),
        (["--rules=vegas", "--bet=50", "--chips=20"], "more than the buy-in"),
    ],
)
def test_a_bad_option_is_refused_before_anything_is_created(bj, ledger_path, arguments, cause):
    assert cause in bj("play", *arguments).refusal
    assert not ledger_path.exists()


class TestAnswers:
    def test_answers_are_read_in_any_case_and_spacing(self, bj):
        bj("play --player al --cards", "2S 10C 3S 9C 2H 2D", answers=[" H ", "H i T", "STAND\r"])
        assert stored(bj, "actions") == [("hit hit stand",)]

    def test_a_wrong_answer_costs_nothing(self, bj):
        ran = bj("play --player al --cards", WIN[0], answers=["x", "", "d", "s", "maybe", "n"])
        assert "This table has no doubling" in ran.out
        assert ran.out.count("play again?") == 2
        assert stored(bj, "outcome") == [("win",)]

    def test_ten_wrong_answers_from_a_pipe_are_an_error_that_loses_nothing(self, bj):
        assert bj("play --player al --cards", WIN[0], answers="x " * 9 + "s n").code == 0
        assert "10 piped lines" in bj("play --player al --cards", WIN[0], answers="x " * 10).refusal
        assert stored(bj, "outcome") == [("win",), ("abandoned",)]

    @pytest.mark.parametrize("ending", ["", "q", "QUIT"])
    @pytest.mark.parametrize(
        ("answers", "outcomes"),
        [
            ("", []),
            ("1", []),
            ("1 al", []),
            ("1 al 10", ["abandoned"]),
            ("1 al 10 n", ["abandoned"]),
            ("1 al 10 n s", ["win"]),
        ],
    )
    def test_quitting_at_any_prompt_stops_at_once(self, bj, answers, outcomes, ending):
        ran = bj("play --rules vegas --cards", "10 8 10 A", answers=f"{answers} {ending}")
        assert (ran.code, ran.err) == (0, "")
        assert [outcome for (outcome,) in stored(bj, "outcome")] == outcomes

    @unix_only
    @pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
    def test_a_signal_mid_round_keeps_the_hands_already_decided(self, bj, name):
        game = start("play --player al --player bo --cards", "10S 9H 10C 6S 9S 7C KH")
        game.stdin.write(b"h\n")
        game.stdin.flush()
        read_until(game, "bo, 18 vs 7: hit or stand? (h/s): ")
        game.send_signal(getattr(signal, name))
        assert game.wait(60) == 128 + getattr(signal, name)
        assert finish(game).err == ""
        assert stored(bj, "outcome") == [("loss",), ("abandoned",)]

    @unix_only
    def test_ctrl_c_before_the_deal_stores_nothing(self):
        game = start("play")
        read_until(game, "[1]: ")
        game.send_signal(signal.SIGINT)
        assert (game.wait(60), finish(game).err) == (130, "")
        assert sql("SELECT count(*) FROM sessions") == [(0,)]


class TestChips:
    def test_bets_are_asked_repeated_by_enter_and_paid_exactly(self, bj, db):
        ran = bj(f"{VEGAS} --rounds 2 --cards", "AS 9C KS 2C / AS 9C KS 2C", answers=["5", ""])
        assert "al has 1,007.5. Bet? [5]: " in ran.out
        assert re.search(r"al .* \+15 +1,015\nHouse .* -15 ", ran.out)
        assert stored(bj, "bet", "net") == [("5", "7.5")] * 2

    @pytest.mark.parametrize("bet", ["0", "-5", "1e9", "ten", "2.5", "1001"])
    def test_a_bad_bet_is_asked_again(self, bj, bet):
        ran = bj(f"{VEGAS} --cards", WIN[0], answers=[bet, "7", "s"])
        assert "A bet is a whole number from 1 to 1,000" in ran.out
        assert stored(bj, "bet") == [("7",)]

    def test_a_broke_player_leaves_and_the_others_keep_their_seats(self, bj, db):
        cards = "10 10 10 8 10 9 / 10 10 10 9"
        ran = bj(
            f"{VEGAS} --player bo --bet 10 --chips 15 --rounds 2 --cards", cards, answers="s s s"
        )
        assert "al can't cover a bet with 5 chips, and leaves the table." in ran.out
        assert stored(bj, "player", "seat") == [("al", "1"), ("bo", "2"), ("bo", "2")]

    def test_the_game_ends_when_everyone_is_broke(self, bj):
        ran = bj(f"{VEGAS} --bet 10 --chips 10 --cards", LOSS[0], answers="d s y")
        assert "Your chips don't cover a double" in ran.out
        assert "play again" not in ran.out

    def test_split_hands_are_asked_by_name_and_each_counts(self, bj, db):
        ran = bj(f"{VEGAS} --bet 10 --cards", "8S 7C 8H AC KS 3H 9D", answers="y p s d n")
        assert "al (hand 2 of 2), 11 vs A: hit, stand or double?" in ran.out
        assert stored(bj, "hand", "cards", "actions", "insurance", "net", "outcome") == [
            ("1", "8S KS", "split stand", "5", "-5", "push"),
            ("2", "8H 3H 9D", "double", "", "20", "win"),
        ]
        assert bj("stats --player al --format json").json[0]["win_pct"] == 50

    def test_shuffles_and_refills_are_announced(self, bj):
        rules = (
            "--rules classic,penetration=90 --rounds 30 --seed 1 --player a --player b --player c"
        )
        out = bj(f"play {rules}", answers="s " * 90).out
        assert 1 < out.count("shuffles the deck") < 10
        assert "runs dry" in out


class TestCoach:
    def test_a_question_mark_gives_advice_and_asks_again(self, bj):
        out = bj(f"{VEGAS} --bet 1 --cards", "6 10 5 6", answers="? s").out
        assert re.search(r"Coach: best is double\. The rule is .*\nIn bets, hit costs 0\.34\d", out)
        assert stored(bj, "actions") == [("stand",)]

    def test_the_coach_speaks_only_after_a_mistake_and_sums_up(self, bj):
        out = bj(f"{VEGAS} --bet 1 --coach --cards", "6 10 5 6 / 10 10 10 9", answers="s y s n").out
        assert out.count("a mistake on") == 1
        assert "al got 1 of 2 decisions right" in out

    def test_plain_play_does_not_load_the_solver(self, monkeypatch):
        monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
        imported = finish(start("play --player al --cards", WIN[0]), b"s\nn\n").err
        assert "bj.game.round" in imported
        assert "numpy" not in imported
        assert "bj.game.solver" not in imported


def test_a_rule_that_advice_has_just_given_is_not_given_again(bj):
    out = bj(f"{VEGAS} --bet 1 --coach --cards", "6 10 5 6", answers="? s").out
    assert ("a mistake on" in out, out.count("The rule is")) == (True, 1)
