"""Which narrator tells a round, and the line that opens a stored one."""

from collections.abc import Mapping

from bj.cli.play.drawn_narrator import DrawnNarrator
from bj.cli.play.kindof_narrator import KindOfNarrator
from bj.cli.play.narrator import Narrator
from bj.cli.terminal.rules_wording import headline
from bj.cli.terminal.screen import CardFaces
from bj.game.games import AnyRound
from bj.game.round import Round

AnyNarrator = Narrator | KindOfNarrator


def narrator_for(round_: AnyRound, names: Mapping[int, str], faces: CardFaces) -> AnyNarrator:
    if isinstance(round_, Round):
        return (DrawnNarrator if faces.drawn else Narrator)(round_, names, faces)
    return KindOfNarrator(round_, faces)


def title_of(round_: AnyRound, names: Mapping[int, str], faces: CardFaces) -> str:
    if isinstance(round_, Round):
        return headline(round_.rules, drawn=faces.drawn)
    return f"{names[1]} at Blackjack - Kind Of."
