"""The end of a sitting: the night so far, everyone's chips, and any record broken."""

from bj.cli.play.host import TerminalHost
from bj.cli.report.night import print_night
from bj.cli.terminal.screen import say, suggest
from bj.cli.terminal.wording import as_argument, chips, chips_and_rebuys
from bj.db.queries.chips import richest_first
from bj.db.queries.highlights import Bests, personal_bests
from bj.db.queries.nights import summarise_night
from bj.db.queries.selection import Selection
from bj.game.nights import night_of
from bj.game.terms import Dealt
from bj.game.words import listed

_WORTH_A_MENTION = 3  # wins in a row


def say_farewell(host: TerminalHost) -> None:
    """Sum up a sitting, unless no round of it was finished."""
    finished = [it.at for it in host.played.values() if it.finished]
    if not finished:
        return
    table, sitting = host.sitting.table, host.recorder.sitting.id
    if not (players := tuple(host.players())):
        return  # they were deleted meanwhile
    with host.setting.ledger.reading() as connection:
        night = summarise_night(connection, night_of(max(finished)), Selection(players))
        purses = richest_first(connection, players)
        broken = {
            it.name: _records(
                personal_bests(connection, it, sitting), personal_bests(connection, it)
            )
            for it in players
        }
    say()
    sat_down = {it.name: it.tally.hands for it in host.sitting.sitters}
    if any(tally.hands != sat_down.get(name) for name, tally in night.blackjack.items()):
        say("Over the whole night, and not just this game:")
    print_night(night)
    for name, records in broken.items():
        if records:
            say(f"A personal record for {name}: {listed(records)}.")
    if table.bets and host.dealt is Dealt.RANDOM:
        stacks = (f"{name} {chips_and_rebuys(purse)}" for name, purse in purses.items())
        say(f"Chips for next time: {', '.join(stacks)}.")
    suggest(f"\nSame {'people, same ' if len(players) > 1 else ''}table: bj play --again")
    if not table.bets:
        suggest("Or play for chips: bj play --again --rules vegas")
    elif len(players) > 1:
        suggest("Who plays best, luck aside: bj players rank")
    else:
        suggest(f"Skill or luck: bj review --player {as_argument(players[0].name)}")


def _records(before: Bests, now: Bests) -> list[str]:
    """A first sitting sets records, but breaks none."""
    records = []
    if before.streak and now.streak > before.streak and now.streak >= _WORTH_A_MENTION:
        records.append(f"{now.streak} wins in a row")
    if before.hand and now.hand > before.hand:
        records.append(f"{chips(now.hand)} chips on one hand")
    return records
