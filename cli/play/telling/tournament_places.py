"""A tournament's places in words: during it, before its last round, and at the finish."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bj.cli.play.telling.summary import OwnNight
from bj.cli.report.season import Race
from bj.cli.report.tables import PLAYER, Column, print_rows
from bj.cli.terminal.drawing import USUAL_SIZE, flowed, shortened
from bj.cli.terminal.screen import Screen, Style, door_or_shell, styled
from bj.game.computers import name_of
from bj.game.rules import Doubling, Rules
from bj.game.terms import UNIT, as_number
from bj.game.tournament import (
    LEAST_BET,
    MOST_BET,
    RIVALS,
    STARTING_CHIPS,
    TOP_RUNG,
    rung_after,
    step_on_the_ladder,
)
from bj.game.view import Place
from bj.game.words import listed, plural

_LONGEST_NAME = 14
ON_MISTAKES = "Best means best for chips. When you play for a place, another move can be right."


def _chips(place: Place) -> str:
    return f"{as_number(place.stack):,}"


def tournament_terms(rounds: int) -> str:
    """What a tournament is, for someone who is about to play one."""
    return (
        f"Everyone has {STARTING_CHIPS:,} chips, and bets {LEAST_BET} to {MOST_BET}. "
        f"The most chips after {plural(rounds, 'round')} wins."
    )


def places_line(to: Screen, places: Sequence[Place]) -> str:
    """Like `1. Ada 1,250   2. Ana 1,100   3. Rex is out`, with the people in bold."""

    def one(place: Place) -> str:
        name = shortened(to.printable(place.name), _LONGEST_NAME)
        text = f"{place.place}. {name} {'is out' if place.is_out else _chips(place)}"
        return styled(text, None if place.is_computer else Style.BOLD)

    return "\n".join(flowed([[one(place)] for place in places], to.width or USUAL_SIZE[0]))


def in_the_race(places: Sequence[Place], deciding: Collection[int]) -> list[Place]:
    """The places that a decision needs: those of the people `deciding`, and the two leaders'."""
    own = [one for one in places[2:] if one.seat in deciding and not one.is_computer]
    return [*places[:2], *own]


def last_round_words(name: str, places: Sequence[Place], rules: Rules) -> str:
    """What it would take to pass the leader, or to be passed."""
    own = next(place for place in places if place.name == name)
    rival = next((place for place in places if place is not own and not place.is_out), None)
    if not rival:
        return f"{name} is the last one in, and wins by staying in."
    if own.stack == rival.stack:
        return f"{name} is level with {rival.name}: whoever does better wins."
    gap = f"{as_number(abs(own.stack - rival.stack)):,}"
    if own.stack > rival.stack:
        return (
            f"{name} leads {rival.name} by {gap}. Bet low to keep it, or high to outrun a big win."
        )
    return f"{name} has {gap} to make up to pass {rival.name}: {_way_past(own, rival, rules)}."


def _way_past(own: Place, rival: Place, rules: Rules) -> str:
    """Name only what could close the gap, at the highest bets that each can make."""
    gap, chips = rival.stack - own.stack, own.stack // UNIT
    bet, bet_to_match = min(chips, MOST_BET), min(chips // 2, MOST_BET)
    if bet * UNIT > gap:
        return f"a win of {gap // UNIT + 1:,} would, if {rival.name} stands still"
    gains = {
        "a double": 0 if rules.double is Doubling.NO else 2 * bet_to_match * UNIT,
        "a split": 2 * bet_to_match * UNIT if rules.splits else 0,
        "a blackjack": bet * rules.natural_payoff,
    }
    loss, rivals_bet = f"a big loss for {rival.name}", min(rival.stack // UNIT, MOST_BET) * UNIT
    if bet * UNIT + rivals_bet > gap:
        alone = [way for way, gain in gains.items() if gain > gap]
        with_a_loss = loss if rivals_bet > gap else f"a win and {loss}"
        return f"that takes {listed([*alone, with_a_loss], 'or')}"
    if ways := [way for way, gain in gains.items() if gain + rivals_bet > gap]:
        return f"that takes {listed(ways, 'or')}, and {loss} too"
    return "first place is all but gone"


class TournamentSummary(NamedTuple):
    """Everyone's place, at the finish or when the tournament is left.

    `own_nights` are for one screen's seats alone, and only a hosted tournament has them.
    """

    places: Sequence[Place]
    rung: int | None
    is_over: bool
    own_nights: Sequence[OwnNight] = ()
    race: Race | None = None  # in the season, if it counts there

    @property
    def winners(self) -> list[Place]:
        return [place for place in self.places if place.is_winning]

    @property
    def verdict(self) -> str:
        """Who won it, and by how much."""
        return f"{self._news}{_margin(self.places)}!" if self.winners else f"{self._news}."

    @property
    def to_send(self) -> list[str]:
        """Lines for a chat, once it is over."""
        each = ", ".join(f"{one.place}. {one.name} {_chips(one)}" for one in self.places)
        return [f"Blackjack: {self._news}.", each] if self.is_over else []

    @property
    def _news(self) -> str:
        if not (winners := self.winners):
            return "Everyone is out, so nobody wins the tournament"
        names, verb = listed(place.name for place in winners), "share" if winners[1:] else "wins"
        return f"{names} {verb} the tournament, with {_chips(winners[0])} chips"

    def say(self, to: Screen) -> None:
        if self.is_over:
            self._say_the_finish(to)
        else:
            to.say_verbatim(places_line(to, self.places))
        for own in self.own_nights:
            own.say(to)
        if any(own.mistake for own in self.own_nights):
            to.say(ON_MISTAKES)
        if self.race:
            self.race.say(to)

    def _say_the_finish(self, to: Screen) -> None:
        places = self.places
        cup = "" if to.in_letters or all(place.is_computer for place in self.winners) else "🏆 "
        to.say(f"\n{cup}{styled(self.verdict, Style.BOLD)}\n")
        rows = [{"place": one.place, "player": one.name, "chips": _chips(one)} for one in places]
        print_rows(rows, [Column("place", "#", label=True), PLAYER, Column("chips", "Chips")], to)
        if self.rung:
            to.say(f"\n{_on_the_ladder(self.rung, step_on_the_ladder(places))}")
            to.say(f"To play again: {door_or_shell('Enter', 'bj tournament')}")


def _margin(places: Sequence[Place]) -> str:
    still_in = [place for place in places if not place.is_out]
    if not still_in[1:]:
        return ", as the last one in"
    lead = as_number(still_in[0].stack - still_in[1].stack)
    return f", {lead:,} ahead of {still_in[1].name}" if lead else ""


def _on_the_ladder(rung: int, step: int) -> str:
    now = rung_after(rung, step)
    if step > 0 and rung == TOP_RUNG:
        return styled("That is a title: you have beaten the top of the ladder!", Style.GREEN)
    if now > rung:
        new = listed(name_of(one) for one in RIVALS[now] if one not in RIVALS[rung])
        return styled(f"You climb to rung {now} of {TOP_RUNG}, to meet {new}.", Style.GREEN)
    if now < rung:
        return styled(f"You drop to rung {now} of {TOP_RUNG}.", Style.RED)
    prize = "wins the title" if rung == TOP_RUNG else "climbs"
    return f"You stay on rung {now} of {TOP_RUNG}. First place {prize}."
