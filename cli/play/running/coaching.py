"""The coach at the table: advice on `?`, and with `--coach` a remark on each slip.

The solver is loaded only once one of those is needed.
"""

from collections.abc import Iterable
from importlib import import_module
from threading import Timer

from bj.cli.play.telling.questions import key_for
from bj.cli.play.telling.room import GameSetup
from bj.cli.terminal.prompts import Hint
from bj.db.recording.players import Player
from bj.game.record import Situation, TableChoice
from bj.game.terms import Action
from bj.game.view import TableView, Turn

_AFTER_THE_FIRST_PROMPT = 0.2  # seconds


class TableCoach:
    def __init__(self, setup: GameSetup) -> None:
        self._setup = setup
        self._advised: Situation | None = None  # whose rule has just been given
        self._unremarked: list[tuple[TableView, Turn, Action]] = []

    def advice(self, view: TableView, turn: Turn) -> Hint:
        """It changes nothing, so any thread may work it out."""
        from bj.cli.coach.remarks import advice_on, counted_advice_on, reason_for_the_best
        from bj.game.coach.advice import advise

        situation, lines = turn.situation, advice_on(turn.situation)
        if self._setup.count:
            lines += counted_advice_on(situation, self._setup.count, view.seen)
        answer = key_for(turn, advise(situation).best)
        return Hint("\n".join(lines), answer, reason_for_the_best(situation))

    def note_advice(self, turn: Turn) -> None:
        self._advised = turn.situation

    def watch(self, view: TableView, turn: Turn, action: Action) -> None:
        if self._setup.coach:
            self._unremarked.append((view, turn, action))

    def remark(self) -> None:
        """Tell whoever has just played, and nobody else. Their action is stored by now."""
        while self._unremarked:
            from bj.cli.coach.remarks import remarks_on
            from bj.game.coach.grading import Counted
            from bj.game.coach.strategies import IndexPlay

            view, turn, action = self._unremarked.pop(0)
            situation, count = turn.situation, self._setup.count
            counted = Counted.of(IndexPlay(count), situation, view.seen) if count else None
            name = view.seat(turn.seat.number).name
            for line in remarks_on(
                situation, action, counted, with_rule=situation != self._advised
            ):
                self._setup.room.tell(name, line)

    def sum_up(self, players: Iterable[Player], round_ids: list[str], table: TableChoice) -> None:
        from bj.cli.coach.remarks import summing_up
        from bj.db.queries.replays import review_of_rounds

        self._setup.room.say()
        for player in players:
            review = review_of_rounds(self._setup.ledger, player, round_ids)
            self._setup.room.say(summing_up(player.name, review, table))


def load_the_solver_meanwhile() -> None:
    """Load it while the first question is read, so that nobody waits for it in mid-round."""
    loader = Timer(_AFTER_THE_FIRST_PROMPT, import_module, ["bj.cli.coach.remarks"])
    loader.daemon = True
    loader.start()
