"""Each game's narrator, and the line that opens one of its stored rounds."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bj.cli.play.kindof_narrator import KindOfNarrator
from bj.cli.play.narrator import Narrator
from bj.cli.terminal.rules_wording import headline
from bj.cli.terminal.screen import CardFaces
from bj.game.round import Round
from bj.game.terms import Game

AnyNarrator = Narrator | KindOfNarrator


class _Telling(NamedTuple):
    narrator: Callable[[Any, Mapping[int, str], CardFaces], AnyNarrator]
    title: Callable[[Any, Mapping[int, str]], str]
    command: str


def _blackjack_narrator(round_: Round, names: Mapping[int, str], faces: CardFaces) -> Narrator:
    if not faces.drawn:
        return Narrator(round_, names, faces)
    from bj.cli.play.drawn_narrator import DrawnNarrator

    return DrawnNarrator(round_, names, faces)


TELLINGS = {
    Game.BLACKJACK: _Telling(
        _blackjack_narrator,
        lambda rules, _: headline(rules),
        "bj play",
    ),
    Game.KINDOF: _Telling(
        lambda round_, _, faces: KindOfNarrator(round_, faces),
        lambda _, names: f"{names[1]} at Blackjack - Kind Of.",
        "bj kindof",
    ),
}
