"""What someone is told on going home: the night's places, any records, and what to do next."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import date

from bj.cli.play.dealer import TerminalDealer
from bj.cli.report.standings import print_night, verdict
from bj.cli.terminal.screen import Screen
from bj.cli.terminal.wording import as_argument, chips, chips_for_next_time, signed
from bj.db.queries.nights import summarise_night
from bj.db.queries.selection import Selection
from bj.db.queries.stats import Bests, personal_bests, richest_first
from bj.db.recording.players import Player
from bj.game.days import night_of, night_span
from bj.game.errors import BadInput
from bj.game.tally import Tally, ahead_by
from bj.game.terms import Dealt, Game
from bj.game.words import listed

_WORTH_A_MENTION = 3  # wins in a row


class Farewell:
    """A sitting as it stands now. It is summed up later, perhaps on another thread."""

    def __init__(self, dealer: TerminalDealer) -> None:
        self._ledger, self._recorder = dealer.setup.ledger, dealer.recorder
        self._table, self._is_hosted = dealer.sitting.table, dealer.room.is_hosted
        self._stakes_count = self._table.bets and dealer.dealt is Dealt.RANDOM
        self._hands = {
            sitter.name: sitter.tally.hands
            for sitter in dealer.sitting.sitters
            if not sitter.character
        }
        played = dealer.played.values()
        self._times = [round_.at for round_ in played if round_.finished or self._stakes_count]

    def say(self, to: Screen, own: Collection[str]) -> None:
        """Sum it up, unless no round of it was finished or left with chips on the table."""
        if not (self._times and (players := tuple(self._recorder.players(self._hands)))):
            return
        day, sitting = night_of(max(self._times)), self._recorder.sitting.id
        with self._ledger.reading() as connection:
            night = summarise_night(connection, day, Selection(players))
            purses = richest_first(connection, players)
            broken = {
                player.name: _records(
                    personal_bests(connection, player, sitting), personal_bests(connection, player)
                )
                for player in players
            }
        to.say()
        is_more = any(
            tally.hands != self._hands.get(name) for name, tally in night.blackjack.items()
        )
        if is_more:
            to.say("Over the whole night, and not just this game:")
        print_night(night, to, with_table=is_more or self._is_hosted)  # or it repeats the tally
        for name, records in broken.items():
            if records:
                to.say(f"A personal record for {name}: {listed(records)}.")
        if self._stakes_count:
            stacks = [f"{name} {chips_for_next_time(purse)}" for name, purse in purses.items()]
            gap = "; " if any(", " in stack for stack in stacks) else ", "
            to.say(f"Chips for next time: {gap.join(stacks)}.")
        for player in self._recorder.players(own) if self._is_hosted else ():
            self._say_own_night(to, player, day)
        if night.blackjack:
            to.offer_to_send(_to_send(day, night.blackjack))
        self._suggest(to, players)

    def _say_own_night(self, to: Screen, player: Player, day: date) -> None:
        from bj.cli.coach.review import night_in_brief  # these load the solver
        from bj.db.queries.reviews import review_player

        theirs = Selection((player,), Game.BLACKJACK).within(*night_span(day))
        with suppress(BadInput):  # they finished no hand
            to.say(f"\n{night_in_brief(player.name, review_player(self._ledger, theirs).review)}")

    def _suggest(self, to: Screen, players: tuple[Player, ...]) -> None:
        again = "bj play --again --host" if self._is_hosted else "bj play --again"
        to.suggest(f"\nSame {'people, same ' if len(players) > 1 else ''}table: {again}")
        if not self._table.bets:
            to.suggest(f"Or play for chips: {again} --rules vegas")
        elif len(players) > 1:
            to.suggest("Who plays best, luck aside: bj players rank")
        else:
            to.suggest(f"Skill or luck: bj review --player {as_argument(players[0].name)}")


def _to_send(day: date, tallies: Mapping[str, Tally]) -> str:
    places = ", ".join(f"{name} {signed(amount)}" for name, amount in ahead_by(tallies).items())
    return f"Blackjack, {day:%A} night. {verdict(tallies)}\n{places}"


def _records(before: Bests, now: Bests) -> list[str]:
    """A first sitting sets records, but breaks none."""
    records = []
    if before.streak and now.streak > before.streak and now.streak >= _WORTH_A_MENTION:
        records.append(f"{now.streak} wins in a row")
    if before.hand and now.hand > before.hand:
        records.append(f"{chips(now.hand)} chips on one hand")
    return records
