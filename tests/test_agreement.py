"""On any ledger, the commands, the page and the API agree on each figure that they share.

Each is also held to a plain sum over the exports, which shares no code with the reports.
"""

import json
import math
import re
import time
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from functools import cache
from itertools import combinations
from random import Random

import pytest
from ledgers import COMPUTER, summary_of, table, tournament
from pytest import approx

from bj import api
from bj.cli.door.record import print_record
from bj.db.queries.terms import By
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
OPEN_STAKE = 77


def habit_of(rng):
    """Mostly sound, so that scores are above nothing, and fond of splits and insurance."""

    def choose(round_):
        tempting = [action for action in round_.legal if action in ("split", "insure")]
        if rng.random() < (0.5 if tempting else 0.06):
            return rng.choice(tempting or round_.legal)
        return chart_play(round_.situation()) or best_play(round_)

    return choose


def sitting(rng, rules, people, computers=0):
    shoe = Shoe(rng, rules.decks, rules.penetration)
    for _ in range(rng.randint(1, 9)):
        shoe.start_round()
        if rules is ANY_TARGET:
            round_ = KindOfRound(rules.for_round(rng), shoe.draw)
        else:  # someone may sit a round out, or join late
            seats = range(1, min(people + computers, rules.max_seats) + 1)
            taken = [
                Seat(
                    seat,
                    10 * rng.randint(1, rng.choice((40, 900))) if rules.bets else None,
                    computer=COMPUTER if seat > people else None,
                )
                for seat in seats
                if seat == 1 or rng.random() < 0.8
            ]
            round_ = Round(rules, taken, shoe.draw)
        while not round_.over and rng.random() > 0.05:
            round_.apply(habit_of(rng)(round_))
        yield round_


def some_time(rng):
    return int(START + 24 * HOUR * rng.randrange(4) + rng.randrange(12 * HOUR))


def fill(bj, rng):
    for number in range(14):
        rules = ANY_TARGET if number % 7 == 6 else parse_rules(rng.choice(TABLES))
        names = rng.sample(NAMES, rng.randint(1, min(len(NAMES), rules.max_seats)))
        dealt = rng.choice([*[Dealt.RANDOM] * 4, Dealt.SEEDED, Dealt.STACKED])
        when = time.time() + 999 * HOUR if number == 5 else some_time(rng)
        record(sitting(rng, rules, len(names), rng.randrange(2)), *names, at=when, dealt=dealt)
    for number in range(5):
        names = [*rng.sample(NAMES, rng.randint(1, 3)), COMPUTER]
        rounds = [{name: rng.choice((-200, -10, 10, 300)) for name in names} for _ in range(2)]
        dealt = Dealt.TOURNAMENT if number else Dealt.SEEDED
        tournament(some_time(rng), *rounds, length=2 + (number == 1), dealt=dealt)
    first, second = rng.sample(NAMES, 2)
    table(some_time(rng), {first: 20, second: -5}, left={first: OPEN_STAKE, second: OPEN_STAKE})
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


def night_of(played_at):
    return str((datetime.fromisoformat(played_at).astimezone() - timedelta(hours=4)).date())


def with_a_result(hands):
    """The hands of those who finished any, or lost something all the same."""
    names = {hand["player"] for hand in hands if hand["outcome"] != "abandoned" or hand["net"]}
    return [hand for hand in hands if hand["player"] in names]


def nets_of(hands):
    """Each player's chips, or None if they played for none."""
    staked = [hand for hand in hands if hand["bet"]]
    nets = {hand["player"]: 0 for hand in staked}
    for hand in staked:
        nets[hand["player"]] += hand["net"]
    return {hand["player"]: None for hand in hands} | nets


class Plain:
    """The exports, summed in the plainest way."""

    def __init__(self):
        self.all_hands = list(api.hands())
        self.hands = [hand for hand in self.all_hands if not hand["tournament"]]
        self.seats, self.decisions, self.people = {}, defaultdict(list), defaultdict(set)
        for hand in self.hands:
            self.people[hand["session_id"]].add(hand["player"])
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

    def net(self, name, **which):
        """The chips that someone won in the hands that have these values, or None."""
        which |= {"player": name, "game": "blackjack"}
        nets = [hand["net"] for hand in self.hands if hand["bet"] and which.items() <= hand.items()]
        return sum(nets) if nets else None

    def nights(self):
        """Each night, the hands of blackjack that decide it, and the solo play beside them."""
        by_night = defaultdict(list)
        for hand in self.hands:
            if hand["dealt"] != "challenge":
                by_night[night_of(hand["played_at"])].append(hand)
        for night, hands in sorted(by_night.items()):
            ways = {hand["dealt"] for hand in hands if hand["outcome"] != "abandoned"} or {"random"}
            fairest = min(ways, key=["random", "seeded", "stacked"].index)
            played = [one for one in hands if (one["dealt"], one["game"]) == (fairest, "blackjack")]
            together, alone = (
                with_a_result(
                    [one for one in played if (len(self.people[one["session_id"]]) > 1) == so]
                )
                for so in (True, False)
            )
            yield (night, together, alone) if together else (night, alone, [])

    def games(self, hands):
        """What decides the places: chips, and also hands up if some played only without chips."""
        chips, hands_up = Counter(), Counter()
        for hand in hands:
            (chips if hand["bet"] else hands_up)[hand["player"]] += won(hand)
        games = [chips, hands_up] if hands_up.keys() - chips.keys() else [chips]
        return [nets for nets in games if nets]

    def did_better(self, first, second):
        found, seats = Counter(), defaultdict(list)
        for hand in self.all_hands:
            seats[hand["round_id"], hand["player"]].append(hand)
        for round_id in {key[0] for key in seats}:
            both = [seats.get((round_id, name)) for name in (first, second)]
            if all(both) and all(hand["outcome"] != "abandoned" for hand in both[0] + both[1]):
                ours, theirs = (sum(won(hand) / (hand["bet"] or 1) for hand in own) for own in both)
                found[(ours > theirs) - (ours < theirs)] += 1
        return [found[1], found[-1]], found[0]


def signed(amount):
    return f"{amount:+,g}" if amount else "0"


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
            assert row["luck_chips"] == (review["chips"] and review["chips"]["luck"])
        assert row["net"] == plain.net(name, dealt="random")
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
    assert {(row["round_id"], row["hand"]) for row in listed if not row["tournament"]} == {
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
    for night, deciding, alone in plain.nights():
        found, games = api.night(night), plain.games(deciding)
        for key, hands in (("players", deciding), ("alone", alone)):
            rows = [row for row in found[key] if row["game"] == "blackjack"]
            assert {row["player"]: row["net"] for row in rows} == nets_of(hands)
        assert found == bj("history night --format json", night).json
        first, winners = set(), set()
        for nets in games:
            best = [name for name in sorted(nets) if nets[name] == max(nets.values())]
            winners |= {name for name in best if nets[name] > 0}
            if len(nets) > 1:
                first |= set(best)
                amount = signed(nets[best[0]])
                brief = f"{', '.join(best)} {amount}"
                assert re.search(f"{night} ([^;]*; )?{re.escape(brief)}", page)
        assert set(found["first"]) == first
        assert set(found["winners"]) == winners
        if first:
            headline = bj("history night", night).out.splitlines()[1]
            assert headline in page_text(bj("report --night", night))
    assert api.night()["night"] < "2025-07-26"


def check_results(bj, plain, page):
    for first, second in combinations(NAMES, 2):
        found = bj("players versus --format json", first, second).json
        ahead = [row["ahead"] for row in found["players"]]
        assert (ahead, found["level"]) == plain.did_better(first, second)
        assert sum(ahead) + found["level"] + found["unfinished"] == found["rounds"]
        grid = page.partition("Head to head ")[2].split()
        names = grid[: len(NAMES)]
        row = grid[len(NAMES) + names.index(first) * (len(NAMES) + 1) :]
        cell = f"{ahead[0]}:{ahead[1]}" if found["rounds"] else "-"
        assert (row[0], row[1 + names.index(second)]) == (first, cell)
    for person in bj("players list --format json").json:
        name, rebuys = person["player"], person["rebuys"]
        (stats,) = api.stats(name, game="blackjack")
        assert stats["chips"] == person["chips"]
        if (person["chips"], rebuys) != (1000, 0):
            assert f"{name} {person['chips']:,}{f' ({rebuys} rebuy' if rebuys else ''}" in page
        staked = [hand for hand in plain.hands if hand["player"] == name and hand["bet"]]
        if len({hand["round_id"] for hand in staked}) > 9:
            assert stats["net"] == sum(hand["net"] for hand in staked)
            assert f"{stats['push_pct']:.2f}% {signed(stats['net'])} " in page


def check_season(bj, plain, page):
    """A season is the sum of `history night` and `history tournaments`."""
    events, nets = [], Counter()  # each event's scores by name, and its winners
    for night, deciding, _ in plain.nights():
        is_company = any(len(plain.people[hand["session_id"]]) > 1 for hand in deciding)
        if is_company and deciding[0]["dealt"] == "random" and night < "2026":
            games = [scores for scores in plain.games(deciding) if len(scores) > 1]
            events += games
            nets.update({row["player"]: row["net"] or 0 for row in api.night(night)["players"]})
    places = defaultdict(dict)
    for row in bj("history tournaments --dealt tournament --format json").json:
        places[row["session_id"]][row["player"]] = -row["place"]
    events += [scores for scores in places.values() if len(scores) > 1]
    season = api.season()
    assert season == api.season(2025) == bj("season --format json").json
    its_page = page_text(bj("report --until 2025-12-31"))
    for row in season:
        name = row["player"]
        own = [(scores[name], scores.values()) for scores in events if name in scores]
        points = sum(1 + sum(other < score for other in others) for score, others in own)
        wins = sum(score == max(others) for score, others in own)
        assert (row["points"], row["events"], row["wins"]) == (points, len(own), wins)
        assert (row["net"] or 0) == nets[name]
        net = "-" if row["net"] is None else signed(row["net"])
        assert f"{row['place']} {name} {points} {len(own)} {wins} {net} {row['score']}" in its_page
        if row["luck_chips"] is not None:
            assert f" {signed(round(row['luck_chips']))} " in its_page
    # Without the solo play, the ranking is over the same hands.
    export = bj("history export --until 2025-12-31 --format json").json
    in_company = [hand for hand in export if len(plain.people.get(hand["session_id"], ())) > 1]
    bj("history import - --db company.db", stdin=json.dumps(in_company).encode())
    ranking = {row["player"]: row for row in api.rank(db="company.db")}
    for row in (row for row in season if row["player"] in ranking):
        keys = ("net", "score", "luck_chips")
        assert [row[key] for key in keys] == approx([ranking[row["player"]][key] for key in keys])


def check_chips(bj, plain, name):
    """One result, however it is asked for, and luck by each round's bet."""
    net = plain.net(name)
    for by in (None, *By):
        rows = api.stats(name, game="blackjack", by=by)
        at_tables = [row for row in rows if by != "session" or row["session"] in plain.people]
        assert sum(row["net"] or 0 for row in at_tables) == net
    (person,) = (row for row in bj("players list --format json").json if row["player"] == name)
    bought = 1000 * (1 + person["rebuys"])
    assert person["chips"] == bought + (plain.net(name, dealt="random") or 0)
    chips = api.review(name)["chips"]
    assert chips["result"] == net
    assert f"{name} is {abs(net):,g} chips {'up' if net > 0 else 'down'}" in (
        bj("review --player", name).out
    )
    luck = 0
    for (_, player), hands in plain.seats.items():
        if player == name and hands[0]["bet"] and all(h["outcome"] != "abandoned" for h in hands):
            lost = sum(row["cost"] for row in plain.decisions[hands[0]["round_id"], name])
            fair = edge_at(hands[0]["rules"])
            luck += sum(hand["net"] for hand in hands) + hands[0]["bet"] * (lost - fair)
    assert chips["luck"] == approx(luck, abs=0.05)
    assert f"Luck {chips['luck']:+,.1f}" in flat(bj("review --player", name).out)


@cache
def edge_at(rules):
    return api.edge(rules=rules)["ev"]


def check_the_menu_and_a_games_end(plain, capsys):
    night, deciding, _ = next(one for one in plain.nights() if one[0] == api.night()["night"])
    nets = nets_of(deciding)
    capsys.readouterr()
    print_record()
    menu = flat(capsys.readouterr().out)
    summary = summary_of("", f"{night} 12:00", *NAMES, own=NAMES)
    assert {name: tally.net for name, tally in summary.night.blackjack.items()} == {
        name: net and 10 * net for name, net in nets.items()
    }
    for name, net in nets.items():
        if net is not None:
            assert f"{name} {signed(net)}" in " ".join(summary.to_send)
            assert f"{name} {signed(net)} " in menu
    for own in summary.own_nights:
        if (net := nets[own.name]) and own.result.split()[1].startswith("chip"):
            assert own.result.startswith(f"{abs(net):,g} chip")
            assert sum(float(part.replace(",", "")) for part in own.parts.values()) == (
                approx(net, abs=0.25)
            )


@pytest.mark.parametrize("seed", range(4))
def test_every_report_agrees(bj, seed, capsys):
    fill(bj, Random(seed))
    plain = Plain()

    def check():
        page = page_text(bj("report --min-hands 9"))
        for part in (check_skill, check_challenge, check_nights, check_results, check_season):
            part(bj, plain, page)
        check_mistakes(bj, plain, NAMES[seed % len(NAMES)])
        check_chips(bj, plain, NAMES[seed % len(NAMES)])
        check_the_menu_and_a_games_end(plain, capsys)
        return page

    bj("players rank --dealt seeded")  # which keeps some of the grades
    if seed % 2:
        check()
        return
    (some,) = sql("SELECT count(*) FROM grades")
    with open_ledger(locate()) as ledger, ledger.writing():
        in_memory = check()
    assert sql("SELECT count(*) FROM grades") == [some]
    assert page_text(bj("report --min-hands 9")) == in_memory
