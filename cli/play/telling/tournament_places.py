"""A tournament's places in words: during it, before its last round, and at the finish."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from bj.cli.report.tables import PLAYER, Column, print_rows
from bj.cli.terminal.drawing import USUAL_SIZE, flowed, shortened
from bj.cli.terminal.screen import Screen, Style, door_or_shell, styled
from bj.game.computers import name_of
from bj.game.terms import UNIT, as_number
from bj.game.tournament import MOST_BET, RIVALS, TOP_RUNG, is_out, rung_after, step_on_the_ladder
from bj.game.words import listed

_LONGEST_NAME = 14


class Place(NamedTuple):
    place: int
    name: str
    stack: int
    is_computer: bool

    @property
    def chips(self) -> str:
        return f"{as_number(self.stack):,}"


def places_line(to: Screen, places: Sequence[Place]) -> str:
    """Like `1. Ada 1,250   2. Ana 1,100   3. Rex is out`, with the people in bold."""

    def one(place: Place) -> str:
        name = shortened(to.printable(place.name), _LONGEST_NAME)
        text = f"{place.place}. {name} {'is out' if is_out(place.stack) else place.chips}"
        return styled(text, None if place.is_computer else Style.BOLD)

    return "\n".join(flowed([[one(place)] for place in places], to.width or USUAL_SIZE[0]))


def last_round_words(name: str, places: Sequence[Place]) -> str:
    """What it would take to pass the leader, or to be passed."""
    own = next(place for place in places if place.name == name)
    rival = next(place for place in places if place is not own)
    if own.stack == rival.stack:
        return f"{name} is level with {rival.name}: whoever does better wins."
    gap = f"{as_number(abs(own.stack - rival.stack)):,}"
    if own.stack > rival.stack:
        return (
            f"{name} leads {rival.name} by {gap}. Bet low to keep it, or high to outrun a big win."
        )
    enough = floor((rival.stack - own.stack) / UNIT) + 1
    how = f"a win of {enough:,} would, if {rival.name} stands still"
    if enough > min(MOST_BET, own.stack // UNIT):
        how = f"that takes a double, a split, a blackjack, or a big loss for {rival.name}"
    return f"{name} has {gap} to make up to pass {rival.name}: {how}."


class TournamentSummary(NamedTuple):
    """Everyone's place, at the finish or when the tournament is left."""

    places: Sequence[Place]
    rung: int | None
    is_over: bool

    def say(self, to: Screen) -> None:
        if self.is_over:
            _say_the_finish(self.places, self.rung, to)
        else:
            to.say_verbatim(places_line(to, self.places))


def _say_the_finish(places: Sequence[Place], rung: int | None, to: Screen) -> None:
    winners = [place for place in places if place.place == 1]
    names, chips = listed(place.name for place in winners), winners[0].chips
    news = f"{names} {'share' if winners[1:] else 'wins'} the tournament, with {chips} chips"
    cup = "" if to.in_letters or all(place.is_computer for place in winners) else "🏆 "
    to.say(f"\n{cup}{styled(f'{news}{_margin(places)}!', Style.BOLD)}\n")
    rows = [{"place": one.place, "player": one.name, "chips": one.chips} for one in places]
    print_rows(rows, [Column("place", "#", label=True), PLAYER, Column("chips", "Chips")], to)
    each = ", ".join(f"{one.place}. {one.name} {one.chips}" for one in places)
    to.offer_to_send(f"Blackjack: {news}.\n{each}")
    if rung:
        person = next(place for place in places if not place.is_computer)
        step = step_on_the_ladder(person.stack, dict(enumerate(place.stack for place in places)))
        to.say(f"\n{_on_the_ladder(rung, step)}")
        to.say(f"To play again: {door_or_shell('Enter', 'bj tournament')}")


def _margin(places: Sequence[Place]) -> str:
    lead = as_number(places[0].stack - places[1].stack)
    return f", {lead:,} ahead of {places[1].name}" if lead else ""


def _on_the_ladder(rung: int, step: int) -> str:
    now = rung_after(rung, step)
    if step > 0 and rung == TOP_RUNG:
        return styled("That is a title: you have beaten the top of the ladder!", Style.GREEN)
    if now > rung:
        new = listed(name_of(one) for one in RIVALS[now] if one not in RIVALS[rung])
        return styled(f"You climb to rung {now} of {TOP_RUNG}, to meet {new}.", Style.GREEN)
    if now < rung:
        return styled(f"You drop to rung {now} of {TOP_RUNG}.", Style.RED)
    return f"You stay on rung {now} of {TOP_RUNG}. First place climbs."
