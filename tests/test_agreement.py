"""On any ledger, the commands, the page and the API agree on each figure that they share.

Each is also held to a plain sum over the exports, which shares no code with the reports.
"""

import math
import re
import time
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import combinations
from random import Random

import pytest
from pytest import approx

from bj import api
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.coach.chart import chart_play
from bj.game.kindof import KindOfRound
from bj.game.record import ANY_TARGET, Seat
from bj.game.round import Round
from bj.game.rules import parse_rules
from bj.game.shoe import Shoe
from bj.game.terms import Dealt

from support import best_play, flat, page_text, record, sql, token_of

NAMES = ("al", "bo", "cy", "di")
TABLES = ("classic", "vegas", "vegas,bets=no", "single")
START = datetime(2025, 7, 21, 19).timestamp()
HOUR = 3600


def habit_of(rng):
    """Mostly sound, so that scores are above nothing, and fond of splits and insurance."""

    def choose(round_):
        tempting = [action for action in round_.legal if action in ("split", "insure")]
        if rng.random() < (0.5 if tempting else 0.06):
            return rng.choice(tempting or round_.legal)
        return chart_play(round_.situation()) or best_play(round_)

    return choose


def sitting(rng, table, seats):
    shoe = Shoe(rng, table.decks, table.penetration)
    for _ in range(rng.randint(1, 9)):
        shoe.start_round()
        if table is ANY_TARGET:
            round_ = KindOfRound(table.for_round(rng), shoe.draw)
        else:  # someone may sit a round out, or join late
            playing = [
                number for number in range(1, seats + 1) if number == 1 or rng.random() < 0.8
            ]
            bets = [(10 * rng.randint(1, 400),) if table.bets else () for _ in playing]
            taken = [Seat(seat, *bet) for seat, bet in zip(playing, bets, strict=True)]
            round_ = Round(table, taken, shoe.draw)
        while not round_.over and rng.random() > 0.05:
            round_.apply(habit_of(rng)(round_))
        yield round_


def fill(bj, rng):
    for number in range(14):
        table = ANY_TARGET if number % 7 == 6 else parse_rules(rng.choice(TABLES))
        names = rng.sample(NAMES, rng.randint(1, min(len(NAMES), table.max_seats)))
        at = START + 24 * HOUR * rng.randrange(4) + rng.randrange(12 * HOUR)
        dealt = rng.choice([*[Dealt.RANDOM] * 4, Dealt.SEEDED, Dealt.STACKED])
        when = time.time() + 999 * HOUR if number == 5 else at
        record(sitting(rng, table, len(names)), *names, at=when, dealt=dealt)
    for name in rng.sample(NAMES, 2):
        at = START + rng.randrange(120 * HOUR)
        bj("challenge add", token_of(name, "2025-07-22", habit_of(rng), at))
    sql(
        "DELETE FROM grades",
        "UPDATE hands SET assisted = true WHERE (round_id + seat) % 9 = 0 AND sitting IN "
        "(SELECT id FROM sessions WHERE challenge IS NULL)",
    )


def won(hand):
    """Chips or points or, where nothing was at stake, +1, 0 or -1."""
    return {"win": 1, "loss": -1}.get(hand["outcome"], 0) if hand["net"] is None else hand["net"]


class Plain:
    """The exports, summed in the plainest way."""

    def __init__(self):
        self.hands, self.seats, self.decisions = list(api.hands()), {}, defaultdict(list)
        for hand in self.hands:
            self.seats.setdefault((hand["round_id"], hand["player"]), []).append(hand)
        for decision in api.decisions():
            self.decisions[decision["round_id"], decision["player"]].append(decision)

    def skill(self, name, **which):
        """The score, and the share of decisions that were right."""
        own = {
            key: hands[0]["assisted"]
            for key, hands in self.seats.items()
            if (which | {"player": name}).items() <= hands[0].items()
            and all(hand["outcome"] != "abandoned" for hand in hands)
        }
        made = [
            decision
            for key in own
            for decision in self.decisions[key]
            if decision["mistake"] or not own[key]
        ]
        lost = sum(row["cost"] for row in made if row["mistake"])
        if rounds := list(own.values()).count(0):
            score = max(math.floor(1000 - 5000 * lost / rounds), 0) / 10
        else:
            score = 0 if lost else None
        right = sum(not row["mistake"] for row in made)
        return score, approx(100 * right / len(made), abs=0.006) if made else None

    def nights(self):
        """What each won at each night's blackjack: in chips, and in hands if the games differ."""
        by_night = defaultdict(list)
        for hand in self.hands:
            began = datetime.fromisoformat(hand["played_at"]).astimezone() - timedelta(hours=4)
            if hand["dealt"] != "challenge":
                by_night[str(began.date())].append(hand)
        for night, hands in sorted(by_night.items()):
            ways = {hand["dealt"] for hand in hands if hand["outcome"] != "abandoned"} or {"random"}
            fairest = min(ways, key=["random", "seeded", "stacked"].index)
            counted = [hand for hand in hands if hand["dealt"] == fairest]
            ended = [hand for hand in counted if hand["outcome"] != "abandoned" or hand["net"]]
            played = [hand for hand in ended if hand["game"] == "blackjack"]
            chips, hands_up = Counter(), Counter()
            for hand in played:
                (chips if hand["bet"] else hands_up)[hand["player"]] += won(hand)
            games = [chips, hands_up] if hands_up.keys() - chips.keys() else [chips]
            yield night, [nets for nets in games if nets]

    def did_better(self, first, second):
        found = Counter()
        for round_id in {key[0] for key in self.seats}:
            both = [self.seats.get((round_id, name)) for name in (first, second)]
            if all(both) and all(hand["outcome"] != "abandoned" for hand in both[0] + both[1]):
                ours, theirs = (sum(won(hand) / (hand["bet"] or 1) for hand in own) for own in both)
                found[(ours > theirs) - (ours < theirs)] += 1
        return [found[1], found[-1]], found[0]


def check_skill(bj, plain, page):
    ranking = api.rank(min_hands=9)
    assert ranking == bj("players rank --min-hands 9 --format json").json
    ranked = [row["score"] for row in ranking if row["ranked"]]
    assert ranked == sorted(ranked, reverse=True)
    screen = flat(bj("players rank --min-hands 9").out)
    for place, row in enumerate(ranking, 1):
        name, which = row["player"], {"game": "blackjack", "dealt": "random"}
        assert (row["score"], row["right_pct"]) == plain.skill(name, **which)
        if row["rounds"]:
            review = api.review(name, **which)
            shared = ("score", "right_pct", "luck", "rounds", "assisted")
            assert [review[key] for key in shared] == [row[key] for key in shared]
        if row["score"] is not None:
            line = f"{place if row['ranked'] and ranked[1:] else '-'} {name} {row['score']}"
            assert (line in screen, line in page) == (True, True)


def check_mistakes(bj, plain, name):
    review = api.review(name)
    assert review == bj("review --format json --player", name).json
    assert (review["score"], review["right_pct"]) == plain.skill(name)
    finished = [
        decision
        for key, hands in plain.seats.items()
        if key[1] == name and all(hand["outcome"] != "abandoned" for hand in hands)
        for decision in plain.decisions[key]
    ]
    wrong = [row for row in finished if row["mistake"]]
    assert review["mistakes"] == approx(sum(row["cost"] for row in wrong))
    assert review["mistakes"] + review["finer_points"] == approx(
        sum(row["cost"] for row in finished)
    )
    assert sum(row["times"] for row in review["worst"]) == len(wrong)
    listed = bj("history list --mistakes -n 999 --format json --player", name).json
    assert {(row["round_id"], row["hand"]) for row in listed} == {
        (row["round_id"], row["hand"]) for row in wrong
    }
    for week in api.progress(name, rules="vegas")["weeks"]:
        until = datetime.fromisoformat(week["starts"]) + timedelta(6)
        its_review = api.review(name, game="blackjack", since=week["starts"], until=until)
        assert (week["score"], week["right_pct"]) == (its_review["score"], its_review["right_pct"])


def check_challenge(bj, plain, page):
    standings = {
        row["player"]: row["score"] for row in bj("challenge standings --format json").json
    }
    results = bj("challenge results 2025-07-22 --format json").json
    for row in results:
        name = row["player"]
        assert row["score"] == standings[name] == plain.skill(name, dealt="challenge")[0]
        assert f"{row['place']}. {name} {row['score']}" in page
    winners = [result["player"] for result in results if result["place"] == 1]
    assert api.night("2025-07-22")["challenges"] == [{"code": "2025-07-22", "winners": winners}]


def check_nights(bj, plain, page):
    for night, games in plain.nights():
        found = api.night(night)
        assert found == bj("history night --format json", night).json
        first, winners = set(), set()
        for nets in games:
            best = [name for name in sorted(nets) if nets[name] == max(nets.values())]
            winners |= {name for name in best if nets[name] > 0}
            if len(nets) > 1:
                first |= set(best)
                amount = f"{nets[best[0]]:+,g}".replace("+0", "0")
                brief = f"{', '.join(best)} {amount}"
                assert re.search(f"{night} ([^;]*; )?{re.escape(brief)}", page)
        assert set(found["first"]) == first
        assert set(found["winners"]) == winners
        if first:
            headline = bj("history night", night).out.splitlines()[1]
            assert page_text(bj("report --night", night)).count(headline) == 1
    assert api.night()["night"] < "2025-07-26"


def check_results(bj, plain, page):
    for first, second in combinations(NAMES, 2):
        found = bj("players versus --format json", first, second).json
        ahead = [row["ahead"] for row in found["players"]]
        assert (ahead, found["level"]) == plain.did_better(first, second)
        assert sum(ahead) + found["level"] + found["unfinished"] == found["rounds"]
        assert (f"{first} {ahead[0]} : {ahead[1]} {second}" in page) == bool(found["rounds"])
    for person in bj("players list --format json").json:
        name, rebuys = person["player"], person["rebuys"]
        (stats,) = api.stats(name, game="blackjack")
        assert stats["chips"] == person["chips"]
        if (person["chips"], rebuys) != (1000, 0):
            assert f"{name} {person['chips']:,}{f' ({rebuys} rebuy' if rebuys else ''}" in page
        staked = [hand for hand in plain.hands if hand["player"] == name and hand["bet"]]
        if len({hand["round_id"] for hand in staked}) > 9:
            assert stats["net"] == sum(hand["net"] for hand in staked)
            assert re.search(rf"{name} \+?{stats['net']:,} chips .{{0,40}} rounds Expected", page)


@pytest.mark.parametrize("seed", range(6))
def test_every_report_agrees(bj, seed):
    fill(bj, Random(seed))
    plain = Plain()

    def check():
        page = page_text(bj("report --min-hands 9"))
        for part in (check_skill, check_challenge, check_nights, check_results):
            part(bj, plain, page)
        check_mistakes(bj, plain, NAMES[seed % len(NAMES)])
        return page

    bj("players rank --dealt seeded")  # which keeps some of the grades
    (some,) = sql("SELECT count(*) FROM grades")
    with open_ledger(locate()) as ledger, ledger.writing():
        in_memory = check()
    assert sql("SELECT count(*) FROM grades") == [some]
    assert check() == in_memory
