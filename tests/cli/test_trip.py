import re
import shlex

import pytest
from pytest import approx

from bj import api
from bj.game.errors import BadInput
from bj.game.rules import parse_rules
from bj.game.side_bets import read_side_bet
from bj.game.trip import read_table

from support import WIN, record_hands

STINGY, FAIR = "6d h17 das 6:5 min=10", "6d h17 das min=25"
WEEKEND = "trip --money 600 --hours 12"


def words(ran):
    return " ".join(ran.out.split())


@pytest.fixture
def on_a_terminal(monkeypatch):
    monkeypatch.setattr("bj.cli.commands.trip.is_interactive", lambda: True)


def test_the_better_rules_can_be_where_the_money_runs_out(bj):
    found = bj(f"{WEEKEND} --format json", STINGY, FAIR).json
    stingy, fair = found["tables"]
    assert found["rounds"] == 12 * 84
    assert (stingy["edge"], fair["edge"]) == approx((-0.02, -0.0064), abs=1e-4)
    assert (stingy["per_hour"], fair["per_hour"]) == approx((-16.8, -13.4), abs=0.1)
    assert (stingy["ruin"], fair["ruin"]) == approx((0.23, 0.58), abs=0.005)
    assert found == api.trip([STINGY, FAIR], money=600, hours=12)


def test_a_table_has_the_figures_of_risk(bj):
    (table,) = bj(f"{WEEKEND} --seats 7 --risk 10% --format json", FAIR).json["tables"]
    risk = api.risk(rules=table["rules"], chips=600, bet=25, rounds=12 * 52, risk="10%")
    shared = ("edge", "expected", "ruin", "ahead", "percentiles")
    assert [table[key] for key in shared] == [risk[key] for key in shared]
    assert table["money_needed"] == risk["chips_needed"]


@pytest.mark.parametrize(
    ("money", "tables", "advice", "chart"),
    [
        (600, [STINGY, FAIR], "second costs less an hour, but 600 is too little", STINGY),
        (600, [STINGY, FAIR], "last at the first, so choose that. To keep", STINGY),
        (2000, [STINGY, FAIR], "second costs less an hour, and 2,000 is enough for it", FAIR),
        (4000, [STINGY, FAIR], "second costs less an hour, and 4,000 is all but sure", FAIR),
        (600, [STINGY, "6d das $10"], "and $600 is likeliest to last there", "6d das"),
        (600, [FAIR, FAIR], "No table costs less an hour than the first", FAIR),
        (600, [FAIR], "600 is too little for this table", FAIR),
        (1600, [STINGY, FAIR, "8d h17 d10 $18"], "enough for the cheaper third", "8d h17 d10"),
    ],
)
def test_it_chooses_the_cheapest_table_that_the_money_is_enough_for(
    bj, money, tables, advice, chart
):
    ran = bj(f"trip --money {money} --hours 12", *tables)
    assert advice in words(ran)
    assert "the house wins" in words(ran)
    (drilled,) = shlex.split(re.search("bj drill --rules (.*)", ran.out)[1])
    assert parse_rules(drilled) == parse_rules(chart)


def test_where_all_go_broke_the_money_lasts_longest_at_the_small_bet(bj):
    ran = bj("trip --money 25 --hours 1000", FAIR, STINGY)
    assert "likeliest to last at the second" in words(ran)


def test_six_tables_fit_one_screen(bj):
    sign = "8d h17 das rsa hsa ls 6:5 sp3 d9 charlie=7"
    tables = ["1d", "2d", "4d", "5d", "vegas", sign]
    lines = bj("trip --money $60,000 --hours 2 --bet 500", *tables).out.splitlines()
    assert max(map(len, lines)) <= 80
    assert len(lines) <= 22


@pytest.mark.parametrize(
    "sign",
    [
        *("6d h17 min=1500", "6d,h17,min=1500", "6d h17 MIN = $1,500", "6d $1.5k h17"),
        *("$1500 min 6d h17", "6d h17 ¥1500", "6d h17 1500€", "6d h17 1500 € min", "₹ 1500 6d h17"),
        *("6d h17 $1,500-$5,000", "max $5000, min $1500, 6d h17", "6d h17 $1500 min $5000 max"),
        *("6d h17 max=5000 min=1500", "6d h17 $1500 max=5000", "6d h17 $1500.00"),
        *("6d h17 HK$1,500", "6d h17 min=R$ 1500", "6d h17 a$1500 min", "6d h17 ns$1500"),
        "Six decks. Dealer hits soft 17. Minimum bet: £1,500.",
        "$1500 minimum 6 decks, dealer hits soft 17, blackjack pays 3 to 2",
        "6d h17 blackjack pays 3 to 2 $1500",
    ],
)
def test_a_bet_is_read_as_a_sign_has_it(sign):
    assert read_table(sign, 2000, 5)[:2] == (parse_rules("6d h17"), 1500)


def test_a_name_shows_the_decks_and_the_dealer_that_were_assumed(bj):
    assert "\n6d s17 6:5 " in bj("trip", "blackjack pays 6 to 5, $5").out


@pytest.mark.parametrize(("sign", "money"), [("£", "600"), ("HK$", "hk$600"), ("C$", "$600")])
def test_the_answer_is_in_the_currency_that_was_typed(bj, sign, money):
    out = bj(f"trip --money {money} --hours 12", f"6d h17 das {sign}25").out
    assert f"With {sign}600 " in out
    assert f" -{sign}13 " in out
    assert "$" not in out.replace(sign, "")


# From enumerating the cards. Wizard of Odds has published 3.2386, 22.3301, 4.0964 and 24.7089.
@pytest.mark.parametrize(
    ("side_bet", "edges"),
    [
        ("21+3=9", (7.2618, 3.2386, 2.7360)),
        ("21+3=100/40/30/10/5", (11.1672, 4.6210, 3.7039)),
        ("perfect-pairs=25/12/6", (22.3301, 6.1093, 4.0964)),
        ("Lucky Ladies = 1000/125/19/9/4", (30.0454, 24.7089, 24.0460)),
    ],
)
def test_side_bets_have_their_exact_edges_at_two_six_and_eight_decks(side_bet, edges):
    assert tuple(round(-100 * read_side_bet(side_bet).value(n), 4) for n in (2, 6, 8)) == edges


def test_a_side_bet_is_priced_for_each_shoe_and_changes_no_table(bj):
    usual = bj(f"{WEEKEND} --bet 10 --format json vegas downtown").json
    other = api.trip(
        ["vegas", "downtown"], money=600, hours=12, bet=10, side="perfect-pairs=30/10/5", side_bet=2
    )
    assert (len(usual["side_bets"]), usual["tables"]) == (6, other["tables"])
    edge = (5 * 31 + 6 * 11 + 12 * 6) / 311 - 1
    assert other["side_bets"][1] == {
        "name": "perfect-pairs",
        "decks": 6,
        "pays": "30/10/5",
        "edge": approx(edge),
        "per_hour": approx(edge * 2 * 84),
    }


def test_what_favours_the_player_is_doubted(bj):
    said = words(bj("trip --side 21+3=20", "6d 2:1 min=5"))
    assert ("check those rules" in said, "check its pays" in said) == (True, True)


def test_a_player_is_told_what_the_chart_would_save(bj):
    table = "single,penetration=0"
    record_hands("bo", *[(*WIN, table)] * 49, ("6 10 5 7", "s", table))
    own, best = (api.trip(table, bet=100, player=name)["tables"][0] for name in ("bo", None))
    assert own["edge"] == api.risk(player="bo")["edge"]
    said = words(bj(f"trip {table} --bet 100 --player bo"))
    saved = re.search(r"would save about (\S+) an hour", said)[1]
    assert saved == f"{round(best['per_hour'] - own['per_hour'], -3):,.0f}" != "0"
    assert not re.search(r"\.\d\d%", said.partition("side bet")[0])


@pytest.mark.usefixtures("on_a_terminal")
def test_a_terminal_asks_for_what_is_not_given_and_again_after_a_slip(bj):
    answers = ["$600", "5000", "12", "", "classic", STINGY, "6d h17 das", "700", "25", ""]
    asked = bj("trip", answers=answers).out
    assert asked.endswith(bj("trip --money $600 --hours 12", STINGY, FAIR).out)
    assert bj(WEEKEND, "6d h17 das", answers="25").out.endswith(bj(WEEKEND, FAIR).out)
    assert "bare" in (refused := bj("trip", "6d 5")).refusal
    assert not refused.out
    left = bj("trip", answers="600 q")
    assert (left.code, "Table" in left.out) == (0, False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("'6d min=25' --money 20", "25 is more than your 20"),
        ("6d --bet 25 --money 20", "25 is more than your 20"),
        ("'6d min=5' --side-bet 25 --money 20", "25 is more than your 20"),
        ("'6d h17 5'", "a shell turns $25 into 5"),
        ("'6d h17 5 min' --bet 10", "a shell turns $25 into 5"),
        ("'6d h17 min 5' --bet 10", "a shell turns $25 into 5"),
        ("'6d h17 ,000'", "a shell turns $25 into 5"),
        ("'6d h17 '", "has no bet"),
        ("'6d $5 $10'", "more than one bet"),
        ("'6d min=0'", "whole number"),
        ("'6d $7.50'", "whole number"),
        ("'6d €1.000'", "unclear"),
        ("'6d $5' '8d €5'", "one currency"),
        ("'6d US$5' '8d HK$5'", "one currency"),
        ("'classic min=5'", "without chips"),
        ("'vegas,bets=no' --bet 5", "without chips"),
        ("6d min=5", "has no"),
        ("", "name a table"),
        ("1d 2d 3d 4d 5d 6d 7d --bet 5", "at most 6 tables"),
        ("6d --bet 5 --side perfect-pairs=25/12", "give 3, for a pair of one suit"),
        ("6d --bet 5 --side lucky-ladies=4", "give 5"),
        ("6d --bet 5 --side 21+3=9/9", "one pay for every hand, or 5"),
        ("6d --bet 5 --side perfect-pairs=6/12/25", "wrong order"),
        ("6d --bet 5 --side 21+3=nan", "not a pay table"),
        ("6d --bet 5 --side royal=9", "use 21+3, perfect-pairs or lucky-ladies"),
        *((f"6d --bet 5 --hours {hours}", "at most 1,000") for hours in ("1000.5", 0, "nan")),
        ("6d --bet 5 --money lots", "the money is a whole number"),
    ],
)
def test_a_bad_question_is_refused(bj, line, cause):
    assert cause in bj("trip", *shlex.split(line)).refusal


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"tables": FAIR, "seats": 8}, "seats is a whole number from 1 to 7"),
        ({"tables": 25}, "bare '25'"),
        ({"tables": FAIR, "side": 9}, "no side bet '9'"),
    ],
)
def test_python_is_refused_alike(keywords, cause):
    with pytest.raises(BadInput, match=cause):
        api.trip(**keywords)


def test_python_may_give_side_bets_as_a_dictionary():
    assert api.trip(FAIR, side={"21+3": 8}) == api.trip(FAIR, side="21+3=8")
