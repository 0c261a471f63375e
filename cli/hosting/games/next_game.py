"""`Next game?`: what the host can answer, and the options that each answer leads to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bj.cli.hosting.games.game import HostedGame
from bj.cli.hosting.lobby.lobby import Quitting
from bj.cli.hosting.lobby.participant import OpenQuestion
from bj.cli.play.starting.start_table import TableOptions
from bj.cli.play.starting.start_tournament import TournamentOptions
from bj.cli.terminal.prompts import Question
from bj.game.errors import BadInput, quoted
from bj.game.games import only_blackjack
from bj.game.sitting import Sitting
from bj.game.words import squeezed

GameOptions = TableOptions | TournamentOptions
Options = TypeVar("Options", TableOptions, TournamentOptions)

_CHOICES = "Enter: the same again. Or table, tournament or q"
_HELP = (
    "Enter: the same again. table: a game at a table. tournament: a tournament.",
    "Everyone who is here plays on, with no need to scan again.",
)


class NextGame:
    """It keeps the evening's last game of each kind, to be played again."""

    def __init__(self) -> None:
        self._table: TableOptions | None = None
        self._tournament: TournamentOptions | None = None
        self._same = "table"

    def note(self, wanted: GameOptions, sitting: Sitting) -> None:
        """A game has been started."""
        rules = only_blackjack(sitting.table, "--host")
        if isinstance(wanted, TableOptions):
            self._same, self._table = "table", replace(wanted, last=None)
        else:
            self._same = "tournament"
            self._tournament = replace(wanted, rules=rules, rounds=sitting.length, resume=False)

    def ask(self, game: HostedGame, listen: Callable[[], None]) -> GameOptions | None:
        """Return what follows this game, or None to close the table."""
        lobby = game.room.lobby
        chosen: list[GameOptions | None] = []
        question = Question("", partial(self._read, game), _HELP)
        while not chosen and lobby.quitting is Quitting.NO:
            prompt = f"{lobby.who_is_not_connected()}Next game? ({_CHOICES}): "
            if prompt != question.prompt:
                question = replace(question, prompt=prompt)
                lobby.host.questions = [OpenQuestion(question, chosen.append)]
            listen()
        lobby.host.questions = []
        return next(iter(chosen), None)

    def _read(self, game: HostedGame, answer: str) -> GameOptions | None:
        word = squeezed(answer)
        word = self._same if word in ("", "y", "yes", "same", "again") else word
        if word in ("n", "no"):
            return None
        if word not in ("table", "tournament"):
            raise BadInput(
                f"{quoted(answer)} is not a game: press Enter, or type table, tournament or q"
            )
        rules, names = only_blackjack(game.dealer.sitting.table, "--host"), game.hosts_names
        if word == "table":
            table = self._table or TableOptions(rules, is_hosted=True, is_interactive=True)
            return replace(_following(game, table), players=len(names)).checked()
        first = TournamentOptions(rules=rules if rules.bets else None, is_hosted=True)
        tournament = replace(_following(game, self._tournament or first), has_no_seat=not names)
        tournament.check()
        return tournament


def _following(game: HostedGame, last: Options) -> Options:
    """The `last` options, with this game's seats at the keyboard and number of computers."""
    sitting = game.dealer.sitting
    stayed = sitting.seated.values() if game.takes_newcomers else sitting.sitters
    return replace(
        last,
        names=game.hosts_names,
        names_are_settled=True,
        computers=sum(bool(sitter.character) for sitter in stayed),
        seed=None if last.seed is None else last.seed + 1,  # or it would deal the same cards
    )
