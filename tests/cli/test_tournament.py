"""`bj tournament`: its rounds, its ladder, and its record."""

import re
from contextlib import suppress

import pytest

from bj import api
from bj.cli.play.telling.tournament_places import TournamentSummary, last_round_words
from bj.cli.terminal.screen import screen
from bj.db.recording.recorder import Recorder
from bj.game.rules import parse_rules
from bj.game.terms import UNIT
from bj.game.view import Place

from support import WIN, Terminal, finish, flat, page_text, record_hands, sql, start

# Whatever is asked, one of these answers it, and the others are refused.
STEADY = "10 n s " * 100
LADDER = "tournament --player al"
FRIENDS = "tournament --player al --player bo"
AL_WINS, BO_WINS = "10 10 10 K 8 9", "10 10 10 8 K 9"


def places(bj, *more):
    rows = bj("history tournaments --format json", *more).json
    return [(row["player"], row["place"], row["chips"]) for row in rows]


def test_friends_bet_leader_first_and_the_last_round_says_what_it_takes(bj, db):
    cards = f"{BO_WINS} / {AL_WINS}"
    said = bj(f"{FRIENDS} --rounds 2 --cards", cards, answers="50 5 0 501 30 s s 10 100 s s").out
    last = said.partition("--- Round 2 of 2: the last ---")[2]
    assert said.count("A bet is a whole number from 10 to 500") == 3
    assert "1. bo 1,030   2. al 950" in last
    assert "al has 80 to make up to pass bo: a win of 81 would" in last
    assert re.findall(r"(\w+) has [\d,]+. Bet", last) == ["bo", "al"]
    assert "Bets: al 100, bo 10." in last
    assert "al wins the tournament, with 1,050 chips, 30 ahead of bo!" in last
    assert places(bj) == [("al", 1, 1050), ("bo", 2, 1020)]
    assert {hand["tournament"] for hand in api.hands()} == {"rounds=2 #1 #2"}


def test_equals_share_a_place(bj):
    said = bj(f"{FRIENDS} --rounds 1 --cards", "10 10 10 K K 9", answers="10 10 s s").out
    assert "al and bo share the tournament" in said
    assert places(bj) == [("al", 1, 1010), ("bo", 1, 1010)]


def test_at_one_keyboard_it_ends_without_loading_the_solver(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    ran = finish(start(f"{FRIENDS} --rounds 1 --cards", AL_WINS), b"10\n10\ns\ns\n")
    assert "al wins the tournament" in ran.out
    assert "bj.game.round" in ran.err
    assert "bj.game.solver" not in ran.err


def test_someone_who_is_out_keeps_a_place_and_it_ends_with_its_last_person(bj):
    both_lose, bo_loses = "10 10 10 10 8 8 K 9", "10 10 10 8 K 9"
    cards = " / ".join([both_lose, both_lose, bo_loses])
    answers = "500 500 s s 500 495 s s"
    bj(f"{FRIENDS} --computers 1 --cards", cards, answers=answers)
    assert places(bj) == [("bo", 2, 5), ("al", 3, 0)]


def test_it_ends_as_soon_as_one_seat_has_chips(bj):
    cards = " / ".join(["10S 10H 10D 9S 7H 9D"] * 2 + ["10S 10D 7H 9D"] * 2)
    answers = "500 495 s s 500 500 s s 500 s 500 s"
    said = bj("tournament --player Ana --player Tom --rounds 4 --cards", cards, answers=answers).out
    assert "Tom is out." in said
    assert "Ana wins the tournament, with 1,000 chips, as the last one in!" in said
    assert "Round 3" not in said
    assert places(bj) == [("Ana", 1, 1000), ("Tom", 2, 5)]
    assert "no tournament to go on with" in bj("tournament --resume").refusal


def test_if_everyone_goes_out_together_nobody_wins(bj):
    cards = " / ".join(["10 10 10 8 8 K"] * 2)
    said = bj(f"{FRIENDS} --cards", cards, answers="500 495 s s 500 500 s s").out
    assert "Everyone is out, so nobody wins the tournament." in said
    assert places(bj) == [("bo", 1, 5), ("al", 2, 0)]
    sql("UPDATE sessions SET dealt = 'tournament'")
    assert "Titles bo 1 0" in page_text(bj("report"))


def three_go_out_in_turn(bj):
    """al is out in round 2, with 5 chips, and bo in round 4, with none."""
    al_loses, bo_loses = "10 10 10 10 8 K K K", "10 10 10 8 K K"
    cards = " / ".join([al_loses, al_loses, bo_loses, bo_loses])
    answers = "500 10 10 s s s 10 10 495 s s s 500 10 s s 10 500 s s"
    return bj(f"{FRIENDS} --player cy --cards", cards, answers=answers).out


def test_whoever_goes_out_later_is_ahead(bj):
    assert "1 cy 1,000 2 bo 0 3 al 5" in flat(three_go_out_in_turn(bj))
    assert places(bj) == [("cy", 1, 1000), ("bo", 2, 0), ("al", 3, 5)]


def test_a_place_stays_when_those_who_outlasted_it_are_deleted(bj, db):
    three_go_out_in_turn(bj)
    bj("players delete cy --yes")
    assert places(bj) == [("bo", 2, 0), ("al", 3, 5)]
    bj("players delete bo --yes")
    assert places(bj) == [("al", 3, 5)]
    assert bj("db check").code == 0


@pytest.mark.parametrize(
    ("own", "leader", "rules", "words"),
    [
        (580, 3280, "vegas", "first place is all but gone"),
        (580, 1079, "vegas", "a win of 500 would"),
        (580, 1100, "vegas", "takes a double, a split, a blackjack or a win and a big loss"),
        (580, 1200, "vegas", "takes a blackjack or a win and a big loss for bo."),
        (580, 1200, "vegas,natural=6:5", "takes a win and a big loss for bo."),
        (300, 700, "vegas", "takes a blackjack or a big loss for bo."),
        (580, 1700, "vegas", "takes a blackjack, and a big loss for bo too."),
        (1000, 2400, "vegas", "takes a double or a split, and a big loss for bo too."),
        (1000, 2400, "classic,bets=yes", "first place is all but gone"),
    ],
)
def test_the_last_round_names_only_what_could_close_the_gap(own, leader, rules, words):
    standing = [
        Place(1, 2, "bo", leader * UNIT, is_out=False, is_computer=False),
        Place(2, 1, "al", own * UNIT, is_out=False, is_computer=False),
    ]
    assert words in last_round_words("al", standing, parse_rules(rules))


def test_the_rung_follows_from_the_record_and_moves_with_an_export(bj, new_database):
    rung, seen = 1, set()
    for _ in range(7):
        said = bj(LADDER, answers=STEADY).out
        assert f"The ladder, rung {rung} of 5." in said
        (row, *_) = bj("history tournaments --format json").json
        assert row["rung"] == rung
        rung = int(re.search(r"You (?:climb to|drop to|stay on) rung (\d)", said)[1])
        seen.add(rung)
    assert len(seen) > 1
    other = new_database()
    bj("history import - --db", other, stdin=bj("history export").out.encode())
    assert bj("history tournaments --format json --db", other).json == (
        bj("history tournaments --format json").json
    )
    assert f"rung {rung} of 5" in bj(LADDER, "--db", other).out
    assert bj("db check --db", other).code == 0
    wins = sum(place == 1 for _, place, _ in places(bj))
    assert f"Tournaments Player Played Won Rung Titles al 7 {wins} {rung} 0" in page_text(
        bj("report")
    )
    door = Terminal("--plain").answer("record", "n", "q").wait()
    assert f"8 Tournament: rung {rung} of 5" in flat(door)
    assert f"Rung Tournaments won ------ ---- --------------- al {rung} {wins}" in flat(door)


def test_winning_the_top_rung_is_a_title(bj):
    bj("tournament --player al --computers 1 --rounds 1 --cards", AL_WINS, answers="500 s")
    sql("UPDATE sessions SET dealt = 'tournament', tournament = 'rounds=1 rung=5 #1 #2@chaser'")
    assert "Titles al 1 1 5 1" in page_text(bj("report"))
    assert "rung 5 of 5" in bj(LADDER).out


def test_the_middle_of_the_top_rung_is_told_what_first_place_wins(capsys):
    chips = {"Rex": 1200, "al": 1000, "Viv": 800}
    standing = [
        Place(seat, seat, name, chips[name] * UNIT, is_out=False, is_computer=name != "al")
        for seat, name in enumerate(chips, 1)
    ]
    TournamentSummary(standing, rung=5, is_over=True).say(screen())
    assert "You stay on rung 5 of 5. First place wins the title." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("meanwhile", "news"),
    [("10", "goes on from here"), ("all n h " * 99, "You drop to rung 2")],
    ids=["left", "lost"],
)
def test_a_second_tournament_on_the_ladder_is_refused_at_its_first_deal(
    bj, db, monkeypatch, meanwhile, news
):
    bj("tournament --player al --computers 1 --rounds 1 --cards", AL_WINS, answers="500 s")
    sql("UPDATE sessions SET tournament = 'rounds=1 rung=2 #1 #2@chaser'")
    save = Recorder.save

    def after_another_terminal(*arguments):
        monkeypatch.setattr(Recorder, "save", save)
        assert news in bj(LADDER, answers=meanwhile).out
        return save(*arguments)

    monkeypatch.setattr(Recorder, "save", after_another_terminal)
    assert "played in another terminal" in bj(LADDER, answers=STEADY).refusal
    assert len(sql("SELECT id FROM sessions")) == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rung=1", "rung=5", "not the rivals of rung 5"),
        ("rounds=12", "rounds=1", "12 rounds at vegas"),
        (",tournament,", ",seeded,", "not dealt as seeded"),
    ],
)
def test_a_rung_is_imported_only_as_the_ladder_deals_it(bj, old, new, cause):
    bj(LADDER, answers="10 n s")
    changed = bj("history export").out.replace(old, new)
    assert cause in bj("history import - --db other.db", stdin=changed.encode()).refusal


@pytest.mark.parametrize("flags", ["", "--player bo --computers 1 --rounds 4"])
@pytest.mark.parametrize("is_stored", [False, True], ids=["before", "after"])
def test_killed_at_any_step_it_goes_on_from_there(bj, monkeypatch, flags, is_stored):
    """Each run is cut off at its second write, just before it or just after."""
    save, writes, shown = Recorder.save, [], []

    def cut_off(*arguments):
        writes.append(1)
        if len(writes) == 2 and not is_stored:
            raise SystemExit
        stamp = save(*arguments)
        if len(writes) == 2 - is_stored:
            raise SystemExit
        return stamp

    monkeypatch.setattr(Recorder, "save", cut_off)
    while not places(bj):
        writes.clear()
        with suppress(SystemExit):
            bj(f"{LADDER} {flags}", answers=STEADY)
        rounds = [hand["round_cards"].split()[0] for hand in api.hands() if hand["seat"] == 1]
        assert rounds[: len(shown)] == shown
        shown = rounds
    assert len(shown) == (4 if flags else 12)
    assert len(sql("SELECT id FROM sessions")) == 1
    assert bj("db check").code == 0


def test_at_a_decision_your_chips_and_the_leaders_are_in_sight():
    al_loses = "10 10 10 10 10 10 10 10 8 K K K K K K 9"
    game = Terminal(f"{LADDER} --computers 6 --no-quick --cards", f"{al_loses} / {al_loses}")
    game.on("Bet? [", "40").on("(h/s", "s").on("Bet? [", "10").until("(h/s")
    assert "1. Max 1,200   2. Viv 1,050   7. al 960" in game.screen
    assert any(line.startswith("Dealer") for line in game.screen)
    game.process.kill()


def test_a_real_kill_loses_no_bet():
    game = Terminal(f"{LADDER} --plain")
    while "Bet?" in game.prompt().splitlines()[-1]:
        game.type("200")
    game.process.kill()
    game.wait(-9)
    before = len(list(api.hands()))
    again = Terminal(f"{LADDER} --plain")
    assert "bet 200" in again.prompt()
    assert "bj tournament` goes on from here" in flat(again.type("q").wait())
    assert len(list(api.hands())) == before


def test_a_seeded_one_starts_afresh_unless_it_is_resumed(bj):
    for _ in range(2):
        bj(f"{LADDER} --seed 1", answers="10 s")
    bj("tournament --resume", answers=STEADY)
    assert len(sql("SELECT id FROM sessions")) == 2
    assert [row["rung"] for row in bj("history tournaments --format json").json] == [None]


@pytest.mark.parametrize("flags", ["", "--seed 1"])
def test_its_hands_are_in_stats_and_in_nobodys_chips_night_luck_or_score(bj, db, flags):
    bj(f"{LADDER} {flags}", answers=STEADY)
    assert {hand["dealt"] for hand in api.hands()} == {"seeded" if flags else "tournament"}
    (stats,) = api.stats("al")
    assert stats["hands"] == 12
    assert stats["chips"] == 1000
    assert stats["best_night"] is stats["worst_night"] is None
    assert api.night()["players"] == []
    assert "no finished hands" in bj("review --player al").refusal
    assert [row for row in api.rank(dealt="seeded") if row["rounds"]] == []
    assert api.progress("al")["weeks"] == []
    assert "no earlier game" in bj("play --again").refusal


def test_a_left_tournament_and_a_left_game_do_not_wait_for_each_other(bj):
    bj("play --player al --rules vegas --bet 5 --cards", WIN[0])
    bj(f"{LADDER} --cards", "10 10 10 10 K K K 9", answers="10")
    assert bj("play --resume", answers="s").code == 0
    assert "no unfinished round" in bj("play --resume").refusal


def test_an_export_without_its_last_column_imports_and_a_whole_one_completes_it(bj):
    bj(f"{LADDER} --db own.db", answers=STEADY)
    export = bj("history export --db own.db").out
    cut_short = "".join(line.rpartition(",")[0] + "\n" for line in export.splitlines())
    assert bj("history import -", stdin=cut_short.encode()).code == 0
    assert places(bj) == []
    bj("history import -", stdin=export.encode())
    assert places(bj) == places(bj, "--db", "own.db") != []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rounds=2", "rounds=1", "not one of its rounds"),
        ("#1:10/1010", "#1:10/2010", "chips that its seats had"),
        ("rounds=2", "rounds=2 rung=9", "is not like"),
        ("#1 #2\n", "#1 #2 #3@timid\n", "lacks a seat that still had chips"),
        (",stacked,", ",random,", "not dealt as random"),
    ],
)
def test_a_tournament_that_does_not_add_up_is_refused(bj, old, new, cause):
    bj(f"{FRIENDS} --rounds 2 --cards", f"{AL_WINS} / {AL_WINS}", answers="10 10 s s " * 2)
    changed = bj("history export").out.replace(old, new)
    assert cause in bj("history import - --db other.db", stdin=changed.encode()).refusal
    sql("UPDATE sessions SET tournament = 'rounds=1 #1 #2'")
    assert bj("db check").code == 1


def test_an_import_says_that_a_left_tournament_cannot_be_finished_there(bj, db):
    for answers, is_left in (("10 n s 10", True), (STEADY, False)):
        bj(f"{LADDER} --db own.db", answers=answers)
        export = bj("history export --db own.db").out.encode()
        assert "finished here" not in bj("history import - --db own.db", stdin=export).out
        said = bj("history import -", stdin=export).out
        assert ("1 unfinished tournament can't be finished here" in said) == is_left


def test_the_list_takes_the_usual_filters(bj):
    record_hands("cy", WIN)
    bj(f"{FRIENDS} --rounds 1 --cards", AL_WINS, answers="10 10 s s")
    assert places(bj, "--player", "bo") == [("bo", 2, 990)]
    assert places(bj, "--player", "cy") == places(bj, "--until", "yesterday") == []


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--rules classic", "played for chips"),
        ("--computers 0", "takes two seats"),
        ("--computers 7", "room for 6 computers"),
        ("--rounds 0", "--rounds"),
        ("--players 0", "add --host"),
        ("--clock 5", "add --host"),
        ("--player al --player AL", "already at the table"),
        ("--cards 5X", "5X"),
    ],
)
def test_an_impossible_table_gets_one_line(bj, ledger_path, flags, cause):
    assert cause in bj(f"tournament {flags}").refusal
    assert not ledger_path.exists()
