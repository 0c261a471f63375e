"""The daily's deals: the same for ever, worth thinking about, and never a close call."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256
from statistics import fmean

import pytest

from bj.game.cards import ACE
from bj.game.challenge import daily
from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import Scorecard, ScoredRound
from bj.game.challenge.week import Week
from bj.game.coach.advice import advise
from bj.game.coach.chart import MARKS, chart_mark, chart_play, play_by
from bj.game.coach.grades import FINE, Mistake, score_of
from bj.game.coach.grading import cost_of_mistake
from bj.game.coach.rules_of_thumb import taught
from bj.game.hand import count, hand_name
from bj.game.record import Seat
from bj.game.round import Round
from bj.game.rules import VEGAS
from bj.game.shoe import parse_stacks
from bj.game.terms import Action, Game

MONDAY = date(2026, 12, 28)
DAYS = [MONDAY + timedelta(days) for days in range(28)]
NEXT_MONTH = datetime(2027, 2, 1).timestamp()
CLEAR = 0.02  # bets


def five_rules(situation):
    (total, soft), legal, upcard = count(situation.values), situation.legal, situation.upcard
    if Action.DECLINE in legal:
        return Action.DECLINE
    if Action.SPLIT in legal and situation.values[0] in (ACE, 8):
        return Action.SPLIT
    if Action.DOUBLE in legal and not soft and total in (10, 11) and 2 <= upcard <= 9:
        return Action.DOUBLE
    stands_from = 18 if soft else 12 if 2 <= upcard <= 6 else 17
    return Action.HIT if total < stands_from else Action.STAND


def vegas_chart(situation):
    return play_by(lambda cell: MARKS.get(chart_mark(VEGAS, cell), ()), situation)


def score(day, habit):
    costs = []

    def choose(round_):
        costs.append(cost_of_mistake(round_.situation(), played := habit(round_.situation())))
        return played

    assert len(list(Challenge.daily(day).play(choose))) == 10
    return score_of(round(sum(costs) * FINE), 10)


def assert_is_clear(situation):
    advice = advise(situation)
    assert advice.best is chart_play(situation) is taught(situation), situation
    assert sorted(map(advice.cost, advice.values))[1] >= CLEAR, situation


def test_it_tells_players_apart():
    simple, vegas, own = (
        [score(day, habit) for day in DAYS] for habit in (five_rules, vegas_chart, chart_play)
    )
    missed = sum(result < 100 for result in vegas)
    print(f"five rules: {fmean(simple):.1f}, best {max(simple)}; vegas under 100: {missed} days")
    assert 60 <= fmean(simple) <= 90
    assert (simple.count(100) <= 2, missed >= 10, set(own)) == (True, True, {100})


@pytest.mark.parametrize("weekday", daily.WEEK, ids=lambda weekday: weekday.rules.label)
def test_every_opening_on_the_lists_is_clear(weekday):
    for deal in " ".join([weekday.plain, *(deals for _, deals in weekday.hard)]).split():
        first, second, _, upcard = deal
        order = (first, "7", second, upcard) if weekday.rules.peek else (first, upcard, second)
        (cards,) = parse_stacks(" ".join(order), weekday.rules.decks, Game.BLACKJACK)
        assert_is_clear(Round(weekday.rules, [Seat(1)], iter(cards).__next__).situation())


@pytest.mark.parametrize("day", DAYS[:14], ids=str)
def test_however_a_round_is_played_no_decision_is_close(day):
    for number in range(1, 11):
        paths = [()]
        for path in paths:
            round_ = Challenge.daily(day).deal(number)
            for action in path:
                round_.apply(action)
            assert path or round_.legal
            if round_.legal:
                assert_is_clear(round_.situation())
                paths += [(*path, action) for action in round_.legal]


def test_no_hand_opens_more_than_two_rounds_of_a_day():
    for day in DAYS:
        rounds = map(Challenge.daily(day).deal, range(1, 11))
        hands = Counter(hand_name(round_.situation()) for round_ in rounds)
        assert max(hands.values()) <= 2, (day, hands)


def test_a_date_deals_the_same_cards_for_ever():
    cards = " ".join(
        card.code for day in DAYS for deal in daily.deals_of(day) for card in deal.cards
    )
    assert cards.startswith("AH 9S 7D 5D 5C 3S")
    assert sha256(cards.encode()).hexdigest()[:16] == "282191b571596d04"


def test_a_code_that_was_typed_in_lower_case_is_still_a_challenge_of_twenty_rounds():
    assert Challenge.of("Daily:2026-12-28") == Challenge.daily(MONDAY)
    for code, day in (("daily:2026-12-28", None), ("2026-12-28", MONDAY)):
        assert (Challenge.of(code).rounds, Challenge.of(code).day) == (20, day)


def card(name, points, *, rounds=10, length=10, sitting="b"):
    mistake = Mistake(1, None, "hit", "stand", round((100 - points) * FINE * length / 500), "")
    played = [ScoredRound("", 0, [mistake] if not number else []) for number in range(rounds)]
    return Scorecard(name, sitting, 0, played, length)


class TestWeek:
    def test_the_five_best_from_monday_to_sunday_count(self):
        days = [MONDAY + timedelta(days) for days in range(-1, 8)]
        scores = [100, 10, 20, 30, 40, 50, 60, 70, 100]
        cards = {
            Challenge.daily(day): [card("al", own)] for day, own in zip(days, scores, strict=True)
        }
        assert Week.of(cards, DAYS[3], NEXT_MONTH).rows() == [
            {"player": "al", "place": 1, "points": 250, "days": 7}
        ]

    def test_equals_share_the_crown_but_only_once_the_week_has_closed(self):
        cards = [card("bo", 90), card("al", 90), card("cy", 80), card("di", 100, rounds=9)]
        week = Week.of({Challenge.daily(MONDAY): cards}, MONDAY, NEXT_MONTH)
        assert [(row["player"], row["place"]) for row in week.rows()] == [
            ("al", 1),
            ("bo", 1),
            ("cy", 3),
        ]
        times = (datetime(2027, 1, 4, hour, tzinfo=UTC).timestamp() for hour in (11, 12))
        assert [len(week._replace(now=now).champions()) for now in times] == [0, 2]

    def test_a_day_counts_only_once_it_has_come_somewhere(self):
        cards = {Challenge.daily(day): [card("al", 10)] for day in DAYS[:3]}
        (row,) = Week.of(cards, MONDAY, datetime(2026, 12, 28, 12).timestamp()).rows()
        assert row["days"] == 2

    def test_a_day_counts_once_by_whichever_kind_was_played_first(self):
        new, old = Challenge.of_the_day(MONDAY)
        twenty = card("al", 70, rounds=20, length=20, sitting="a")
        (row,) = Week.of({new: [card("al", 100)], old: [twenty]}, MONDAY, NEXT_MONTH).rows()
        assert (row["points"], row["days"]) == (70, 1)
