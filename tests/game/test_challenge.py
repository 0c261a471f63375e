"""A challenge's deals and tokens never change, and its scores leave luck out."""

from base64 import b32decode, b32encode
from contextlib import suppress
from datetime import date, timedelta
from random import Random
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj.game.challenge import token as tokens
from bj.game.challenge.deals import ROUNDS, Challenge
from bj.game.challenge.scores import Scorecard, ScoredRound, finished_by, results, standings, streak
from bj.game.challenge.token import MOST_TEXT, Token, read_token, tokens_in
from bj.game.coach.grades import FINE, Mistake, score_of
from bj.game.errors import BadInput, Contradiction
from bj.game.rules import ALL_CHOICES, parse_rules
from bj.game.terms import Action

from support import SAMPLE_TOKEN, any_rules

SITTING = "01a2ae83-961d-7865-919e-fae366eb8359"
TODAY = date(2025, 7, 24)
DEALS = [
    *("9D 10C 2H 8D", "6S 5H 7S 9C", "4C QH 5C QH", "QS 2D 10S QD", "KS JD QH QS"),
    *("9S 3H 3S 3H", "2S KD 7D 10C", "JS 10C 3S 4D", "2H JD 3D 5D", "JD 6H 5D 4H"),
    *("6H 8D 6D 8S", "6H 7H AC 4H", "KD 7H 2S 2D", "5S 5S AH 6D", "4H 10C 8D 8D"),
    *("JH 10S JD 7C", "9S 4S 9D 2D", "4D 10S AC 5H", "3D QH 5S AS", "AH 9S JC 9C"),
]
PLACES = {
    "decks": "1 2 3 4 5 6 7 8",
    "dealer": "as-needed to-17",
    "soft17": "stand hit",
    "natural": "3:2 6:5 1:1 7:5 2:1",
    "double": "any 9-11 10-11 no any-cards",
    "das": "True False",
    "hands": "1 2 3 4",
    "surrender": "True False early early-ten",
    "insurance": "True False",
    "penetration": "0 1 2 3",
    "bets": "True False",
    "peek": "True False",
    "rsa": "False True",
    "hsa": "no yes double",
    "charlie": "0 5 6 7",
}


def first_cards(challenge, number):
    (shoe := challenge.shoe(number)).start_round()
    return " ".join(str(shoe.draw()) for _ in range(4))


def test_the_deals_of_a_code_never_change():
    assert [
        first_cards(Challenge.of(" FRIDAY"), number) for number in range(1, ROUNDS + 1)
    ] == DEALS


def test_the_sample_token_is_read_and_written_as_it_always_was():
    token = read_token(SAMPLE_TOKEN)
    assert token[:3] == (Challenge("friday"), "alice", SITTING)
    assert (set(token.actions) - {"decline"}, str(token)) == ({"stand"}, SAMPLE_TOKEN)
    assert sum(round_.hands[0].payoff for round_ in token.challenge.replay(token.actions)) == -5


def test_a_token_names_a_rule_by_its_place_so_new_ones_must_go_last():
    for (key, values), (now, its_values) in zip(PLACES.items(), ALL_CHOICES.items(), strict=False):
        assert (now, " ".join(map(str, its_values))[: len(values)]) == (key, values)


def played_at_random(challenge, seed):
    rng = Random(seed)
    rounds = challenge.play(lambda round_: rng.choice(round_.legal))
    return tuple(action for round_ in rounds for action in round_.script.actions)


@settings(max_examples=30)
@given(any_rules, st.sampled_from(["al", "李雷", "W" * 40]), st.sampled_from(["a", "é" * 40]))
def test_any_attempt_comes_back_from_its_token(table, name, code):
    challenge = Challenge.of(code, table)
    token = Token(challenge, name, SITTING, played_at_random(challenge, name))
    assert (read_token(word := str(token)), word.isalnum()) == (token, True)
    assert len(challenge.replay(token.actions)) == ROUNDS


def test_a_dailys_token_is_short():
    daily = Challenge.of("2025-07-24")
    words = (Token(daily, "alice", SITTING, played_at_random(daily, seed)) for seed in range(20))
    assert max(len(str(word)) for word in words) <= 120


def test_every_cut_and_every_slip_of_one_letter_is_refused():
    for place, letter in enumerate(SAMPLE_TOKEN):
        start, end = SAMPLE_TOKEN[:place], SAMPLE_TOKEN[place + 1 :]
        for word in (
            start,
            start + end,
            *(start + other + end for other in "a7q0" if other != letter),
        ):
            with pytest.raises(BadInput, match=r"cut short or mistyped|newer"):
                read_token(word)


BODY = b32decode(SAMPLE_TOKEN[4:].upper() + "=" * (-len(SAMPLE_TOKEN[4:]) % 8))[:-4]


def with_checksum(body):
    return "bj1x" + b32encode(body + crc32(body).to_bytes(4)).decode().rstrip("=").lower()


@settings(max_examples=500)
@given(st.integers(0, len(BODY)), st.integers(0, 9), st.binary(max_size=9))
def test_whatever_has_a_right_checksum_is_refused_or_is_a_whole_attempt(place, cut, more):
    with suppress(BadInput, Contradiction):
        token = read_token(word := with_checksum(BODY[:place] + more + BODY[place + cut :]))
        assert (len(token.challenge.replay(token.actions)), str(token)) == (ROUNDS, word)


@pytest.mark.parametrize(
    "word",
    ["bj2xabc", with_checksum(BODY[:16] + b"\x02\x63\x00" + BODY[17:])],
    ids=["form", "rule"],
)
def test_a_newer_token_says_so(word):
    with pytest.raises(BadInput, match="newer bj: upgrade"):
        read_token(word)


@pytest.mark.parametrize(
    "change",
    [
        lambda actions: actions[:-1],
        lambda actions: (*actions, actions[-1]),
        lambda actions: (Action.SPLIT, *actions[1:]),
    ],
)
def test_too_few_plays_too_many_or_an_illegal_one_are_no_attempt(change):
    with pytest.raises(Contradiction):
        Challenge("friday").replay(change(read_token(SAMPLE_TOKEN).actions))


def test_tokens_are_found_in_a_chat_once_each_within_a_limit():
    broken = f"{SAMPLE_TOKEN[:30]}\u200b{SAMPLE_TOKEN[30:]}"
    chat = f"[9:41] Al: `{SAMPLE_TOKEN.upper()}`!\n> {broken}. bj1xcut, obj1xyz"
    assert tokens_in(chat) == [SAMPLE_TOKEN, "bj1xcut"]
    for text, cause in [
        ("hello", "no token"),
        (SAMPLE_TOKEN.ljust(MOST_TEXT + 1), "limit of 1,000,000"),
        (" ".join(f"bj1x{number}" for number in range(501)), "over 500 tokens"),
    ]:
        with pytest.raises(BadInput, match=cause):
            tokens_in(text)


CHATTER = [
    "lol",
    "bj 2x tonight?",
    "see you at 8",
    "obj1xyz",
    "🟩🟩❌",
    "[9:41] Al:",
    "a" * 90,
    "bj",
]


def mangled(rng, text):
    """As chats and terminals pass text on."""
    width, quote = rng.randint(1, 90), rng.choice(["", "> ", ">> ", "  ", "\xa0"])
    end = rng.choice(["\n", "\r\n", " ", " \n\n", "\u200b"])
    return end.join(quote + text[start : start + width] for start in range(0, len(text), width))


@pytest.mark.parametrize("seed", range(40))
def test_each_whole_token_of_a_wrapped_and_quoted_chat_is_found_and_none_is_invented(seed):
    rng, sample = Random(seed), read_token(SAMPLE_TOKEN)
    whole = [str(sample._replace(name=f"{'é' * rng.randrange(9)}{number}")) for number in range(5)]
    cut = whole.pop()[: rng.randrange(30, 60)]
    lines = [
        " ".join([*rng.sample(CHATTER, 2), "bj challenge add", word])
        + rng.choice(["", " ok", "lol"])
        for word in rng.sample([*whole, whole[0], cut], 6)
    ]
    found = tokens_in("\n".join(mangled(rng, line) for line in lines))
    assert sorted(word for word in found if word in whole) == sorted(whole)
    (damaged,) = (word for word in found if word not in whole and not word.startswith("bj2x"))
    assert cut.startswith(damaged[: len(cut)])


@pytest.mark.parametrize(
    "piece", ["bj1xa" + " a" * 1500, "bj1x", "b j ", "bj1x" + "> " * 999, "bj2x"]
)
def test_the_work_is_linear_in_the_text(piece, monkeypatch):
    """Each letter is looked at a few times at most, however the text is made."""
    matched, looked_at = tokens._matched, []

    def counting(*arguments):
        looked_at.append(len(found := matched(*arguments)))
        return found

    monkeypatch.setattr(tokens, "_matched", counting)
    tokens_in(text := f"{piece * (20_000 // len(piece))} bj1xcut")
    assert sum(looked_at) <= 2 * len(text)


def score(name, *costs, payoff=0, rounds=ROUNDS):
    """The costs are in tenths of a bet, a round each."""
    mistakes = [[Mistake(1, None, "hit", "stand", cost * FINE // 10, "")] for cost in costs]
    mistakes += [[]] * (rounds - len(costs))
    return Scorecard(name, SITTING, 0, [ScoredRound("", payoff, mistake) for mistake in mistakes])


def test_least_cost_wins_whatever_the_cards_did_and_equals_share_a_place():
    found = results(
        [
            *(score("left", rounds=19), score("lucky", 4, payoff=10)),
            *(score("bo", 1, 2, payoff=-10), score("Al", 3)),
        ]
    )
    assert [tuple(row.values()) for row in found] == [
        ("Al", 1, 20, 19, 0.3, 0, 92.5),
        ("bo", 1, 20, 18, 0.3, -20, 92.5),
        ("lucky", 3, 20, 19, 0.4, 20, 90),
        ("left", None, 19, 19, 0, 0, None),
    ]


def test_winning_takes_a_rival_who_finished():
    scores = {
        Challenge("a"): [score("al", 2), score("bo", 1)],
        Challenge("b"): [score("al"), score("bo", rounds=3)],
    }
    assert [tuple(standing.values()) for standing in standings(scores, scores, TODAY)] == [
        ("bo", 1, 1, 0, 0.5, 97.5, 0),
        ("al", 2, 0, 0, 0.5, 97.5, 0),
    ]


def test_of_those_who_have_won_as_many_the_better_score_stands_first():
    scores = {Challenge("a"): [score("al", 2)], Challenge("b"): [score("bo", 1)]}
    assert [standing["player"] for standing in standings(scores, scores, TODAY)] == ["bo", "al"]


@pytest.mark.parametrize(
    ("bets", "rounds", "expected"),
    [(0.434, 20, 89.1), (0, 1, 100), (1e-9, 10**6, 99.9), (0.1, 100, 99.5), (5, 20, 0)],
)
def test_a_score_is_rounded_down_and_stops_at_nothing(bets, rounds, expected):
    assert score_of(round(bets * FINE), rounds) == expected


@pytest.mark.parametrize(
    ("days_ago", "length"), [((0, 1, 2, 4), 3), ((1, 2), 2), ((2, 3), 0), ((-1, 0), 2)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, length):
    scores = {Challenge(str(TODAY - timedelta(days))): [score("al")] for days in days_ago}
    no_daily = Challenge.of(day := str(TODAY - timedelta(3)), parse_rules("single"))
    scores = {no_daily: [score("al")], Challenge(day): [score("al", rounds=19)]} | scores
    assert streak(finished_by(scores, "al"), TODAY) == length


def test_the_best_streak_outlasts_a_missed_day():
    scores = {Challenge.daily(TODAY - timedelta(days)): [score("al")] for days in (0, 2, 3, 4, 6)}
    (row,) = standings(scores, scores, TODAY)
    assert (row["streak"], row["best_streak"]) == (1, 3)
