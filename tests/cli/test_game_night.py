"""What makes a night: a welcome, chips that last, a winner, a ranking, and removing a slip."""

import pytest
from pytest import approx

from bj.game.terms import Dealt

from support import LEFT, LOSS, NATURAL, WIN, deal, flat, on_a_terminal, record, record_hands, sql

THREE = "play --plain --player al --player bo --player cy"


class TestSummary:
    def test_it_names_the_winner_the_best_hand_and_one_way_on(self):
        cards = "10 6S 10 10 9 5S 7 8 KS / 10 10 10 10 K 9 7 8"
        typed = "s d s y s s s n".replace(" ", "\n")
        end = flat(
            on_a_terminal(f"{THREE} --rules vegas --bet 10 --ascii --cards", cards, typed=typed)
        )
        assert "bo comes first, 30 chips up. The house lost 30 chips." in end
        assert "Hand of the night: bo's 6S 5S KS (21) against the dealer's 18, for +20." in end
        assert "bj play --again Who plays best, luck aside: bj players rank To send to" in end
        assert end.endswith("bo +30, al +20, cy -20")

    def test_a_record_is_broken_only_by_beating_an_earlier_one(self):
        game = ("play --plain --player al --rounds 3 --cards", " / ".join([NATURAL[0]] * 3))
        record_hands("al", WIN, WIN, LOSS)
        assert "A personal record for al: 3 wins in a row." in flat(on_a_terminal(*game))
        record_hands("al", WIN, WIN, WIN, LOSS, db="equalled.db")
        again = flat(on_a_terminal(*game, "--db", "equalled.db"))
        assert ("record" in again, again.endswith("--again --rules vegas")) == (False, True)

    @pytest.mark.parametrize(("bet", "is_record"), [(21, True), (19, False)])
    def test_so_is_one_for_chips_on_a_hand(self, bet, is_record):
        record([deal(*WIN, "vegas", bet=20)], "al")
        game = f"play --plain --player al --rules vegas --rounds 1 --bet {bet} --cards"
        screen = on_a_terminal(game, WIN[0], typed="s")
        assert (f"record for al: {bet} chips on one hand" in screen) is is_record

    def test_someone_comes_first_even_if_nobody_is_up(self):
        screen = on_a_terminal(f"{THREE} --rounds 1 --cards", "10 10 10 K 8 8 9 9", typed="s\ns\ns")
        assert "cy comes first. The house took 2 hands." in screen

    def test_the_house_can_win(self, bj):
        game = ("play --plain --player al --rounds 1 --cards", LOSS[0])
        assert "The house wins the night, 1 hand up." in on_a_terminal(*game, typed="s")
        assert "The house wins the night, 2 hands up." in bj(*game, answers="s").out


class TestDelete:
    @pytest.fixture(autouse=True)
    def _hands(self, db):
        record([deal("10 10 10 10 8 9", "s s", seats=2)], "al", "bo")
        record_hands("bo", WIN, WIN, at=1_760_000_000)

    def test_a_player_goes_after_a_yes_and_a_backup_and_others_keep_their_hands(self, bj, db):
        assert "nothing was deleted" in bj("players delete bo", answers="n").refusal
        said = bj("players delete bo", answers="y").out
        assert "Delete bo and their 3 hands?" in said
        assert [row["player"] for row in bj("history export").rows] == ["al"]
        counts = bj("db check --format json").json
        assert [counts[key] for key in ("players", "sessions", "rounds")] == [1, 1, 1]
        backup = said.split()[-1]
        prefix, where = (f"{backup}.", db) if db.startswith("postgresql") else ("", backup)
        assert bj("players delete al --yes").out.split()[-1] != backup
        assert sql(f"SELECT count(*) FROM {prefix}hands", db=where) == [(4,)]

    def test_a_sitting_goes_by_the_id_that_the_list_shows(self, bj):
        oldest = bj("history sessions").out.splitlines()[-1].split()[0]
        assert bj("history delete --yes", oldest).code == 0
        assert [row["player"] for row in bj("players list --format json").json] == ["bo"]
        assert "history sessions" in bj("history delete --yes", oldest).refusal
        assert bj("db check").code == 0


def test_rank_is_by_skill_and_not_by_luck(bj, db):
    lucky_stand = ("6 10 5 6 10", "s", "vegas")
    record([deal(*lucky_stand) for _ in range(3)], "lucky")
    record([deal(*hand, "vegas") for hand in (LOSS, LOSS, WIN, LEFT)], "sound")
    record([deal(*WIN, "vegas")], "once")
    record([deal(*WIN, "vegas")] * 5, "stacked", dealt=Dealt.STACKED)
    sound, lucky, once = bj("players rank --min-hands 3 --format json").json
    assert sound == {
        **{"player": "sound", "rounds": 3, "win_pct": 33.33, "net": -10, "right_pct": 100},
        **{
            "mistakes_per_100": 0,
            "luck": approx(-1 + 3 * 0.00330268),
            "luck_chips": approx(-10 + 30 * 0.00330268),
            "ranked": True,
            "assisted": 0,
            "score": 100,
        },
    }
    review = bj("review --player lucky --format json").json
    assert lucky["mistakes_per_100"] == approx(100 * review["mistakes"] / 3)
    assert (lucky["luck"], lucky["win_pct"]) == (approx(review["luck"]), 100)
    assert (once["player"], once["ranked"]) == ("once", False)
    provisional = flat(bj("players rank").out)
    assert "- sound 100.0* " in provisional
    assert "it takes 30 rounds" in provisional
    assert [row["player"] for row in bj("players rank --dealt stacked --format json").json] == [
        "stacked"
    ]
