"""The narrator and the title for a round of either game."""

from collections.abc import Mapping

from bj.cli.play.telling.drawn_narrator import DrawnNarrator
from bj.cli.play.telling.kindof_narrator import KindOfNarrator
from bj.cli.terminal.wording import headline
from bj.game.games import AnyRound
from bj.game.round import Round

AnyNarrator = DrawnNarrator | KindOfNarrator


def narrator_for(round_: AnyRound, names: Mapping[int, str], pause: float = 0) -> AnyNarrator:
    if isinstance(round_, Round):
        return DrawnNarrator(round_, names, pause)
    return KindOfNarrator(round_)


def title_of(round_: AnyRound, names: Mapping[int, str], *, drawn: bool) -> str:
    """The line that opens a stored round."""
    if isinstance(round_, Round):
        return headline(round_.rules, drawn=drawn)
    return f"{names[1]} at Blackjack - Kind Of."
