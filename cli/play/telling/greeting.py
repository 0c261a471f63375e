"""Welcoming a player with their record, and explaining the choices that are new to them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bj.cli.play.telling.room import GameSetup
from bj.cli.terminal.answers import HOW_TO_PLAY, MEANINGS
from bj.cli.terminal.screen import Screen, Style, styled
from bj.cli.terminal.wording import chips_and_rebuys, percentage
from bj.db.queries.earlier_games import choices_met, hands_waiting
from bj.db.queries.selection import Selection
from bj.db.queries.standings import standings
from bj.db.queries.stats import has_any_hand, purse_of
from bj.db.recording.players import all_players, player_called, vet_name
from bj.db.store.ledger import Ledger
from bj.game.computers import CHARACTERS
from bj.game.sitting import Sitter
from bj.game.tally import Tally, percent
from bj.game.terms import Action, Game
from bj.game.words import plural


def greet(to: Screen, ledger: Ledger, name: str, game: Game, *, with_chips: bool = False) -> str:
    """Welcome someone with their chips or their record. Returns the name as the ledger has it."""
    with ledger.reading() as connection:
        vet_name(connection, name)
        player = player_called(all_players(connection), name)
        purse = purse_of(connection, player) if with_chips else None
        rows = standings(connection, Selection((player,), game)) if player else []
        tally = rows[0].tally if rows else Tally()
        abandoned = tally.abandoned
        if player and abandoned:
            abandoned -= hands_waiting(connection, game, player)
    news = f" You have {chips_and_rebuys(purse, 'chip')}." if purse else _lifetime(tally)
    if player:
        to.say(f"Welcome back, {player.name}!{news}")
    else:
        to.say(f"Welcome, {name}!{news or ' You are a new player here.'}")
    if player and abandoned:
        to.say(f"{player.name} has {plural(abandoned, 'abandoned hand')}.")
    return player.name if player else name


def teach(to: Screen, ledger: Ledger, name: str) -> None:
    """Say how blackjack is played, to someone who has never had a hand of it."""
    with ledger.reading() as connection:
        player = player_called(all_players(connection), name)
        has_played = player and has_any_hand(connection, Selection((player,), Game.BLACKJACK))
    if not (has_played or to.knows_how_to_play):
        to.knows_how_to_play = True
        to.say("\n".join(["", *(styled(line, Style.CYAN) for line in HOW_TO_PLAY)]))


def teach_at_the_keyboard(setup: GameSetup, names: Iterable[str]) -> None:
    """Only quick play does, since it has so few other words."""
    for name in names if setup.room.plays_quickly else ():
        teach(setup.room.here, setup.ledger, name)


def introduce(to: Screen, sitters: Iterable[Sitter]) -> None:
    """Say what each computer player is like."""
    for sitter in sitters:
        if sitter.character:
            to.say(f"{styled(sitter.name, Style.BOLD)} {CHARACTERS[sitter.character].about}.")


def _lifetime(tally: Tally) -> str:
    if not tally.hands:
        return ""
    counts = plural(tally.wins, "win"), plural(tally.losses, "loss"), plural(tally.pushes, "push")
    return f" Lifetime: {', '.join(counts)} ({percentage(percent(tally.wins, tally.hands))} won)."


_NAMES = {
    Action.DOUBLE: "Double",
    Action.SPLIT: "Split",
    Action.SURRENDER: "Surrender",
    Action.INSURE: "Insurance",
}


@dataclass
class FirstTimes:
    ledger: Ledger
    _met: dict[str, set[Action]] = field(default_factory=dict)

    def explain(self, legal: tuple[Action, ...], name: str, watching: list[str]) -> list[str]:
        """Lines on what is new to `name`. Those `watching` read them too, and only once."""
        new = [
            action for action in legal if action in _NAMES and action not in self._known_to(name)
        ]
        for other in watching if new else ():
            self._known_to(other).update(new)
        return [f"{styled(f'{_NAMES[action]}:', Style.CYAN)} {MEANINGS[action]}." for action in new]

    def _known_to(self, name: str) -> set[Action]:
        if name not in self._met:
            with self.ledger.reading() as connection:
                self._met[name] = choices_met(connection, name)
        return self._met[name]
