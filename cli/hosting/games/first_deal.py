"""The host's prompt to deal, at which guests gather before a game."""

from dataclasses import replace
from functools import partial

from bj.cli.hosting.games.game import HostedGame
from bj.cli.hosting.games.notices import Stage
from bj.cli.hosting.lobby.lobby import Quitting
from bj.cli.hosting.lobby.participant import OpenQuestion
from bj.cli.terminal.answers import read_yes_no
from bj.cli.terminal.prompts import Question, next_id
from bj.game.words import listed

_HELP = ("Enter: start the game. After that it runs by itself, and guests can still come.",)


def wait_for_the_host(game: HostedGame) -> None:
    """Their Enter lets in those whom its prompt named, and nobody who came after."""
    room, lobby, named = game.room, game.room.lobby, None
    question = Question("", lambda line: read_yes_no(line or "y"), _HELP)
    with room.opening_the_seats():
        while game.stage is Stage.NOT_BEGUN and lobby.quitting is Quitting.NO:
            game.update()
            names = lobby.guests.names_for_the_first_enter()
            action = f"Enter lets {listed(names)} in, and deals" if names else "Enter deals"
            prompt = f"{lobby.who_is_not_connected()}{action}: "
            if names != named or not lobby.host.questions:  # a line for the old id answers nothing
                question, named = replace(question, prompt="", id=next_id()), names
            if prompt != question.prompt:
                question = replace(question, prompt=prompt)
                lobby.host.questions = [OpenQuestion(question, partial(_deal, game, names))]
            room.show_the_seats(game.dealer.sitting.view())
            room.listen()
    lobby.host.questions = []


def _deal(game: HostedGame, names: list[str], says_yes: bool) -> None:
    if not says_yes:
        game.room.lobby.quitting = Quitting.AFTER_THIS_ROUND
        return
    for name in names:
        game.room.reception.let(name)
    game.begin()
    game.room.everyone_is_ready = True
