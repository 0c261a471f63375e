"""The end of the night, in a few lines: who won, the best hand, and any record broken."""

from collections.abc import Mapping, Sequence

from bj.cli.play.host import TerminalHost
from bj.cli.terminal.screen import CardFaces, Style, is_interactive, say, styled
from bj.cli.terminal.wording import as_argument, chips, won_or_lost
from bj.db.queries.highlights import Bests, personal_bests
from bj.db.recording.players import all_players
from bj.game.money import as_number
from bj.game.names import name_key
from bj.game.record import RoundRecord, how_big
from bj.game.terms import Outcome
from bj.game.words import listed, plural

_WORTH_A_MENTION = 3  # wins in a row


def say_farewell(host: TerminalHost) -> None:
    """Nothing is said down a pipe, or of a sitting in which no round was finished."""
    (ledger, faces, _), rounds = host.setting, list(host.played.values())
    finished = sum(not record.abandoned for record in rounds)
    if not finished or not is_interactive():
        return
    table, names = rounds[0].script.table, host.sitting.names
    say()
    say(styled(_winner(rounds, names, finished), Style.BOLD))
    if best := _hand_of_the_night(rounds, names, faces):
        say(best)
    with ledger.reading() as connection:
        players = all_players(connection)
        for name in names.values():
            if player := players.get(name_key(name)):
                before = personal_bests(connection, player, host.recorder.sitting.id)
                if records := _records(before, personal_bests(connection, player)):
                    say(f"A personal record for {name}: {listed(records)}.")
    if not table.bets:
        say("Next time, play for chips: bj play --rules vegas")
    elif len(names) > 1:
        say("See who plays best, luck aside: bj players rank")
    else:
        say(f"See what was skill and what was luck: bj review --player {as_argument(names[1])}")


def _winner(rounds: Sequence[RoundRecord], names: Mapping[int, str], finished: int) -> str:
    """Without bets, a hand's net is +1, 0 or -1."""
    nets = dict.fromkeys(names, 0)
    for hand in (hand for record in rounds for hand in record.hands):
        nets[hand.seat.number] += hand.net
    top, bets = max(nets.values()), rounds[0].script.table.bets
    leaders = [names[seat] for seat, net in nets.items() if net == top]
    amount = plural(as_number(abs(top)), "chip" if bets else "hand")
    score = f"{amount} {'up' if top > 0 else 'down'}" if top else "level"
    after = f"{score} after {plural(finished, 'round')}"
    if top <= 0:
        verdict = "The house wins the night" if sum(nets.values()) else "The night is a draw"
        how = "is" if len(names) == 1 else "did best,"
        return f"{verdict}: {listed(leaders)} {how} {after}."
    verb = "wins" if len(leaders) == 1 else "share"
    return f"{listed(leaders)} {verb} the night, {after}."


def _hand_of_the_night(
    rounds: Sequence[RoundRecord], names: Mapping[int, str], faces: CardFaces
) -> str | None:
    wins = [
        (number, hand)
        for number, record in enumerate(rounds, 1)
        for hand in record.hands
        if hand.outcome is Outcome.WIN
    ]
    if not wins:
        return None
    number, hand = max(wins, key=lambda win: how_big(win[1]))
    won = f", for {won_or_lost(hand.net)}" if hand.seat.bet else ""
    name, cards = names[hand.seat.number], faces.cards(hand.cards)
    return f"Hand of the night: {name}'s {cards} ({hand.total}) in round {number}{won}."


def _records(before: Bests, now: Bests) -> list[str]:
    """A first sitting sets records, but breaks none."""
    records = []
    if before.streak and now.streak > before.streak and now.streak >= _WORTH_A_MENTION:
        records.append(f"{now.streak} wins in a row")
    if before.hand and now.hand > before.hand:
        records.append(f"{chips(now.hand)} chips on one hand")
    return records
