"""`bj` alone on a terminal: one way in, as a real process."""

import re
import signal
import sqlite3
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from bj import api
from bj.db.queries.selection import tonight

from support import (
    LOSS,
    PUSH,
    WIN,
    Terminal,
    answers_for,
    deal,
    flat,
    record,
    record_hands,
    sql,
    token_of,
    unix_only,
)

TODAY, YESTERDAY = (date.today() - timedelta(days) for days in (0, 1))
DAY = 86_400
CHOOSE = "q quits [1]:"


class Door(Terminal):
    def __init__(self, flags="", **how):
        super().__init__(flags, **how)
        self.opening = flat(self.back())

    def back(self):
        """What is shown until the door asks again, and is ready for an answer."""
        shown = self.until(CHOOSE)
        time.sleep(0.05)
        return shown

    def choose(self, word):
        self.type(word)
        self.until("\n")
        return self

    def stand_until_back(self):
        """Stand, decline and take each default, until the door asks again."""
        shown = ""
        while CHOOSE not in (news := self.until_any(CHOOSE, "]: ", "): ", "y/n: ")):
            self.type("n" if "y/n" in news[-8:] else "s" if news.endswith("): ") else "")
            shown += news
        time.sleep(0.05)
        return flat(shown + news)

    def leave(self):
        return self.type("q").wait()


@pytest.fixture(autouse=True)
def _in_lines(monkeypatch):
    """These games end at `play again?`. test_quick_play.py has the door's own pace."""
    monkeypatch.setenv("BJ_QUICK", "0")


@pytest.fixture
def friends(bj):
    """Ana, Tom and Priya played for chips two nights ago, and Ana played the daily yesterday."""
    round_ = deal("10 10 10 K K 8 K 9", "s s s", "vegas", seats=3, bet=75)
    lost = deal("10 10 K K 8 9", "s s", "vegas", seats=2, bet=5)
    record([lost], "Priya", "Tom", at=time.time() - 2 * DAY - 1)
    record([round_], "Ana", "Tom", "Priya", at=time.time() - 2 * DAY)
    bj("daily yesterday --player=Ana", answers=answers_for(YESTERDAY))


def test_a_pipe_gets_the_help_and_looking_makes_no_ledger(bj, ledger_path):
    assert bj("").out.startswith("Usage: bj")
    door = Door()
    assert "1 Play now, for chips 2 New game 3 Today's daily" in door.opening
    assert "Nobody has finished" in door.choose("record").back()
    door.leave()
    assert not ledger_path.exists()


def test_enter_alone_leads_to_a_game_with_chips_and_then_plays_it_again():
    door = Door().choose("")
    played = door.stand_until_back()
    assert ("Vegas: 6 decks" in played, "1 again" in played) == (True, True)
    assert "bj play --again" not in played
    assert "Welcome back, Player 1!" in door.choose("").stand_until_back()
    door.leave()
    assert {hand["bet"] for hand in api.hands()} == {10}


@pytest.mark.parametrize(
    ("answer", "table"),
    [
        ("casino", "Vegas: 6 decks"),
        ("classic", "Classic: 1 deck"),
        ("8d h17 das", "8d h17 das: 8 decks"),
    ],
)
def test_a_new_game_may_be_at_any_table(answer, table):
    door = Door().choose("new").answer("nonsense", answer)
    assert table in door.prompt()
    door.type("q").back(), door.leave()


@pytest.mark.parametrize(("hand", "how"), [(WIN, "beat"), (LOSS, "lost to"), (PUSH, "drew with")])
def test_a_night_alone_is_told_against_the_house(hand, how):
    record_hands("Ana", hand, at=time.time())
    door = Door()
    assert f"Today, Ana {how} the house." in door.opening
    door.leave()


@pytest.mark.parametrize("columns", [80, 50])
def test_it_greets_you_on_one_screen(bj, friends, columns):
    bj("challenge add", token_of("Tom", TODAY), token_of("Priya", TODAY))
    door = Door(size=(columns, 24))
    is_monday = TODAY.weekday() == 0 and tonight() == TODAY
    night = date.fromisoformat(api.night()["night"])
    champion = "Ana is the champion of last week, with 100.0 points. " * is_monday
    season = f"Priya leads the {night.year} season by 1 point."
    if night.year < tonight().year:
        season = f"Priya is the champion of the {night.year} season, by 1 point."
    assert door.screen[0].startswith("bj: blackjack")
    assert (
        "Ana has 1,075 chips, and a daily streak of 1. "
        f"On {night:%A}, Priya came first. {season} {champion}"
        "1 Play again: Ana, Tom and Priya, for chips 2 New game "
        "3 Today's daily (Tom and Priya have played) 4 How are we doing? 5 Practise 6 Kind Of"
    ) in door.opening
    door.leave()


def test_a_pasted_chat_is_one_answer_and_none_of_its_lines_is_a_choice(bj, friends):
    door = Door()
    chat = f"1\n\nq\nTom: {token_of('Tom', TODAY)}\ndaily\n{'la ' * 1700}{token_of('Priya', TODAY)}"
    door.paste(chat).send("\r").answer("y", "y").until("Added Priya")
    assert "yourself: `daily`" in flat(door.back())
    door.paste("1\n\nq\n2").send("\r").until("no result in that")
    door.back()
    assert "Round" not in door.leave()
    assert len(bj("challenge results --format json").json) == 2


@pytest.mark.parametrize("flags", ["", "--plain"])
def test_the_daily_ends_with_its_lines_in_view_above_the_door(friends, flags):
    door = Door(flags)
    assert "Your name [Ana]" in door.choose("3").stand_until_back()
    assert re.search("Ana scored .* Streak: 2 days.* bj challenge add", flat(" ".join(door.screen)))
    assert ("\x1b[?2004h" in door.leave()) is not bool(flags)


def test_others_at_the_keyboard_get_their_turn_at_the_daily(bj, friends):
    bj("daily", answers=answers_for(TODAY))
    door = Door("--plain").choose("daily")
    assert door.prompt().endswith("Your name [Tom]: ")
    shown = door.type("Tom, Priya").stand_until_back()
    assert ("Pass the keyboard to Priya" in shown, shown.count("bj challenge add")) == (True, 2)
    door.leave()


def test_a_choice_takes_a_name_and_a_command_needs_no_bj():
    record_hands("Ana", WIN)
    door = Door("--plain")
    assert "Welcome, Tom K!" in door.choose("kindof Tom K").prompt()
    door.type("q").back()
    assert "House" in door.choose("stats --game blackjack").back()
    assert "Open the page" in door.choose("stats").prompt()
    door.type("").back(), door.leave()


def test_names_with_commas_after_a_choice_are_several_people(clock):
    clock("2027-01-06 19:00")
    door = Terminal("").on("q quits [1]:", "kindof Ana, Ben")
    door.until("type one name")
    door.on("q quits [1]:", "daily Cy, Di").until("Cy plays now")
    door.on("): ", "q").on("q quits [1]:", "q").wait()


def test_a_round_that_was_left_on_another_night_is_no_longer_the_first_choice(bj):
    bj("kindof --player Ana", answers="q")
    sql(
        "UPDATE rounds SET played_at = played_at - 172800",
        "UPDATE hands SET played_at = played_at - 172800",
    )
    door = Door("--plain")
    assert "1 Play now" in door.opening
    assert "Unfinished since" in door.choose("finish").prompt()
    door.type("q").back(), door.leave()


def test_keys_typed_ahead_do_not_turn_up_after_the_game(friends):
    door = Door().send("4\rxyz")
    door.answer("n")
    door.back()
    assert "xyz" not in door.screen[-1] + door.leave().rpartition(CHOOSE)[2]


def test_a_page_that_no_browser_opens_is_pointed_to(friends, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("BROWSER", raising=False)
    door = Door().choose("record").answer("y")
    assert re.search(r"Wrote \S+bj-report.html.* No browser would start", flat(door.back()))
    door.leave()


@pytest.mark.parametrize("day", [TODAY, YESTERDAY])
def test_a_daily_that_was_left_is_offered_first(bj, day):
    record_hands("Ana", WIN)
    bj("daily", day, "--player=Ana", answers=answers_for(day)[:2])
    door = Door("--plain")
    assert re.search("1 Finish (today|yesterday)'s daily, which Ana left", door.opening)
    assert "Ana scored" in door.choose("").stand_until_back()
    door.leave()


def test_ctrl_c_in_a_game_brings_the_door_back_with_the_round_on_offer():
    door = Door("--plain").choose("new").answer("classic", "", "Ana")
    while "play again?" in door.prompt():
        door.type("y")
    time.sleep(0.2)
    door.process.send_signal(signal.SIGINT)
    assert re.search("`finish` deals you back into it.* 1 finish", flat(door.back()))
    assert "Unfinished since" in door.choose("").stand_until_back()
    door.process.send_signal(signal.SIGINT)
    door.wait(130)


@unix_only
def test_the_record_is_one_screen_and_offers_the_page(bj, friends, monkeypatch):
    monkeypatch.setenv("BROWSER", """sh -c 'echo "$0" > opened' %s""")
    bj("challenge add", token_of("Tom", TODAY))
    door = Door().choose("record")
    table = flat(door.prompt())
    assert "Priya comes first, 80 chips up." in table
    assert "Night Season points Chips Week points Today Streak" in table  # and no table score yet
    assert ("Tom -80 1 920 100.0 100.0 1" in table, "bj " in table) == (True, False)
    page = re.search(r"Wrote (\S+)\.", door.type("y").back())[1]
    assert "Priya comes first" in Path(page).read_text("utf-8")
    assert not [part for part in Path(page).parts if part.startswith(".")]
    assert Path("opened").read_text().strip() == Path(page).as_uri()
    door.leave()


@pytest.mark.parametrize(("word", "opening"), [("practice", "Drilling Ana"), ("6", "Target")])
def test_a_game_of_one_asks_who_and_never_takes_the_login_name(word, opening):
    door = Door().choose(word)
    assert "Your name" in door.prompt()
    assert opening in door.type("Ana").until_any("): ", "y/n: ", CHOOSE)
    door.process.kill()
    door.wait(-signal.SIGKILL)


def test_a_slip_gets_a_line_and_help_says_what_each_choice_is():
    door = Door()
    assert "'poker' is not a choice" in door.choose("poker").back()
    assert "bj --help" in door.choose("help").back()
    door.send("\x04").wait()


def test_the_last_choice_plans_a_trip():
    door = Door()
    assert "9 Plan a casino trip" in door.opening
    door.choose("9")
    for question, answer in (("bring?", "$600"), ("in all?", "12"), ("table:", "vegas $25")):
        door.until(question)
        door.type(answer)
    door.until("for the answer:")
    assert "$600 is too little for this table" in flat(door.type("").back())
    door.leave()


def test_a_command_that_advice_names_works_at_the_door_but_not_within_a_paste(bj, friends):
    door = Door()
    assert "Tom is now Tom K." in door.choose('bj players rename Tom "Tom K"').back()
    door.paste("bj players rename Ana X\nlol").send("\r").until("no result in that")
    door.back(), door.leave()
    assert {hand["player"] for hand in api.hands()} == {"Ana", "Tom K", "Priya"}


def test_a_damaged_ledger_gets_one_line_for_each_try(ledger_path):
    ledger_path.write_bytes(b"my notes\n" * 500)
    door = Door()
    assert door.opening.count("not a bj ledger") == 1
    assert flat(door.choose("daily").back()).count("not a bj ledger") == 1
    door.leave()


def test_a_busy_ledger_gets_its_line_and_the_door_again(ledger_path):
    record([deal(*LOSS)], "Ana")
    with closing(sqlite3.connect(ledger_path)) as other:
        other.execute("BEGIN IMMEDIATE")
        door = Door().choose("")
        door.until("Waiting for another program")
        door.process.send_signal(signal.SIGINT)
        door.back(), door.leave()


def test_it_loads_no_solver_even_with_challenges_to_grade(bj, friends, monkeypatch):
    sql("UPDATE sessions SET challenge = 'friday' WHERE dealt = 'challenge'", "DELETE FROM grades")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    shown = Door().leave()
    assert ("prompt_toolkit" in shown, "bj.game.solver" in shown) == (True, False)
