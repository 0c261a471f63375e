"""A new kind of player is one class, and the line that seats it."""

import io

from bj.cli.play.running.bank import Bank
from bj.cli.play.running.blackjack_dealer import BlackjackDealer
from bj.cli.play.telling.room import GameSetup, Room
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger
from bj.game.rules import VEGAS
from bj.game.sitting import Decider, Sitter, Sitting, set_up_dealing
from bj.game.terms import Action, Game


class Doubler(Decider):
    def choose_bet(self, view, seat):
        return 25

    def choose_action(self, view, turn):
        return Action.DOUBLE


def test_a_scripted_player_sits_beside_a_person(bj, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("5\ns\n"))
    _, shoe, dealt = set_up_dealing(Game.BLACKJACK, None, "10 6 10 9 5 8 9", VEGAS)
    seated = {1: Sitter("al"), 2: Sitter("Dub", decider=Doubler())}
    with open_ledger(locate()) as ledger:
        sitting = Sitting(VEGAS, shoe, seated, length=1)
        BlackjackDealer(GameSetup(ledger, Room()), sitting, dealt, Bank()).play()
    assert "Dub doubles" in capsys.readouterr().out
    hands = [(row["player"], row["actions"], row["net"]) for row in bj("history export").rows]
    assert hands == [("al", "stand", "5"), ("Dub", "double", "50")]
