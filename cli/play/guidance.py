"""A person who asks for what the table can't give now is told when or where it can be had."""

from collections.abc import Callable

from bj.cli.terminal.prompts import NotOnOffer, T, squeezed
from bj.cli.terminal.screen import is_interactive
from bj.cli.terminal.ways_on import way_to
from bj.game.errors import BadInput
from bj.game.record import TableChoice
from bj.game.rules import CLASSIC
from bj.game.terms import Game


def more_to_be_had(table: TableChoice) -> list[str]:
    """Nothing at the classic table shows that there are others."""
    way = way_to("new", "bj play --rules vegas")
    return [f"For chips, doubles and splits: q, and then {way}."] if table == CLASSIC else []


def guiding(read: Callable[[str], T], table: TableChoice) -> Callable[[str], T]:
    """For the answers within a round."""

    def guide(answer: str) -> T:
        if (word := squeezed("".join(answer.split()[:1]))) in ("join", "leave"):
            raise BadInput(f"anyone can {word} after this round: type that at `play again?`")
        try:
            return read(answer)
        except NotOnOffer as error:
            lines = "\n".join([f"{error}.", *more_to_be_had(table)])
            raise BadInput(lines.removesuffix(".")) from None

    return guide if is_interactive() and table.game is Game.BLACKJACK else read
