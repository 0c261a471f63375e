"""Who won a night, as people read it in the terminal and on the page."""

from collections.abc import Iterable, Mapping

from bj.cli.report.tables import (
    HANDS,
    NET,
    PLAYER,
    TALLY_COLUMNS,
    Column,
    print_rows,
)
from bj.cli.terminal.screen import Screen, Style, styled
from bj.cli.terminal.wording import (
    chips,
    grouped,
    signed,
    up_or_down,
    won_or_lost,
)
from bj.db.queries.nights import NightSummary, night_rows
from bj.db.recording.entries import Entry, read_cards
from bj.db.transfer.formats import AnyRow
from bj.game.names import HOUSE
from bj.game.rules import BLACKJACK
from bj.game.tally import Tally, Verdict, verdicts
from bj.game.words import SHORT_ID, listed, plural

ONLY_STACKED = "These hands were all dealt from stacked cards."


NIGHT_COLUMNS = (
    PLAYER,
    HANDS._replace(spare=True),
    *TALLY_COLUMNS[::2],
    NET,
    Column("on_the_table", "On the table", grouped, if_any=True),
)


def print_night(summary: NightSummary, to: Screen, *, with_table: bool = True) -> None:
    if tallies := summary.blackjack:
        to.say(styled(verdict(tallies), Style.BOLD))
        if with_table:
            print_rows(shown_rows(tallies), NIGHT_COLUMNS, to)
    for line in night_notes(summary):
        to.say(line)
    if best := summary.best_hand:
        cards = to.cards(read_cards(best.cards))
        to.say(f"Hand of the night: {best.player}'s {cards} {how_it_won(best)}.")
        to.suggest(f"To see it again: bj history show {best.round_id[:SHORT_ID]}")
    if summary.is_stacked:
        to.say(ONLY_STACKED)


def shown_rows(tallies: Mapping[str, Tally]) -> list[AnyRow]:
    """A night's rows for `NIGHT_COLUMNS`."""
    return [{**row, "on_the_table": row["on_the_table"] or None} for row in night_rows(tallies)]


def night_notes(summary: NightSummary) -> list[str]:
    """A sentence each for a night's solo play, its Kind Of and its tournaments."""
    points = (f"{name} {won_or_lost(tally.net or 0)}" for name, tally in summary.kindof.items())
    notes = {
        "Played alone, which decides nothing": results_of(summary.alone),
        "Points at Kind Of": ", ".join(points),
    }
    lines = [f"{subject}: {each}." for subject, each in notes.items() if each]
    return [*lines, *filter(None, [_tournaments_note(summary)])]


def _tournaments_note(summary: NightSummary) -> str:
    won = [f"{name} {one.wins} of {one.played}" for name, one in summary.tournaments.items()]
    return f"Tournaments won: {', '.join(won)}." if won else ""


def night_to_send(summary: NightSummary) -> list[str]:
    """A night's blackjack in a few lines, for a chat."""
    if not (tallies := summary.blackjack):
        return []
    lines = [f"Blackjack, {summary.day:%A} night.", verdict(tallies), results_of(tallies)]
    return [*lines, *filter(None, [_tournaments_note(summary)])]


def print_to_send(lines: Iterable[str], to: Screen) -> None:
    to.say("\n".join(["\nTo send to friends:", *lines]))


def results_of(tallies: Mapping[str, Tally]) -> str:
    """Everyone's result in order, like `Ana +30, Tom -20 (50 on the table), Lou +2 hands`."""
    main, *without_bets = verdicts(tallies)
    won = {name: amount_in(main.unit, amount) for name, amount in main.ahead_by.items()}
    for name, tally in tallies.items():
        if tally.on_the_table:
            won[name] = f"{won.get(name, 0)} ({chips(tally.on_the_table)} on the table)"
    each = [f"{name} {amount}" for name, amount in won.items()]
    for other in without_bets:
        each += (f"{name} {amount_in(other.unit, up)}" for name, up in other.ahead_by.items())
    return ", ".join(each)


def amount_in(unit: str, amount: float) -> str:
    """Like `+30` for chips, and `+2 hands` otherwise."""
    return signed(amount) if unit == "chip" else f"{'+' * (amount > 0)}{plural(amount, unit)}"


def verdict(tallies: Mapping[str, Tally], span: str = "the night") -> str:
    """Who came first at blackjack, and what the house took. Someone alone plays the house."""
    main, *without_bets = verdicts(tallies)
    stakes = [
        f"{name} {chips(one.on_the_table)}"
        for name, one in sorted(tallies.items())
        if one.on_the_table
    ]
    words = _in_words(main, span, is_open=bool(stakes))
    for other in without_bets:
        sides = f"against {listed(main.players)}", "against the house"
        chips_words = _in_words(main, *sides, is_open=bool(stakes))
        hands_words = _in_words(other, f"against {listed(other.players)}", "against the house")
        words = f"The games differ. For chips: {chips_words} Without bets: {hands_words}"
    return f"{words} Still on the table, and in no total: {listed(stakes)}." if stakes else words


def _in_words(verdict: Verdict, span: str, span_if_won: str = "", *, is_open: bool = False) -> str:
    """While a round `is_open`, nobody has won yet."""
    players, first, taken, unit = verdict.players, verdict.first, verdict.taken, verdict.unit
    if not players:
        return "No hand is finished."
    if first:
        up = f", {plural(verdict.best, unit)} up" if verdict.best > 0 else ""
        house = f"{'took' if taken > 0 else 'lost'} {plural(abs(taken), unit)}"
        return (
            f"{listed(first)} {'come joint' if first[1:] else 'comes'} first"
            f"{' so far' if is_open else ''}{up}. The house {house if taken else 'broke even'}."
        )
    if is_open:
        return f"{players[0]} is {up_or_down(-taken, unit)} so far."
    if taken:
        winner, span = ("The house", span) if taken > 0 else (players[0], span_if_won or span)
        return f"{winner} wins {span}, {plural(abs(taken), unit)} up."
    return f"Nobody wins {span}: it is a draw."


def result_in_brief(tallies: Mapping[str, Tally]) -> str:
    """Each verdict in two words, like `bo +30` or, for someone alone who lost, `House +15`."""
    return "; ".join(map(_in_brief, verdicts(tallies)))


def _in_brief(verdict: Verdict) -> str:
    names = verdict.first or verdict.winners
    if not names and not verdict.taken:
        return "level"
    amount = verdict.best if names else verdict.taken
    return f"{', '.join(names) or HOUSE} {amount_in(verdict.unit, amount)}"


def how_it_won(hand: Entry) -> str:
    """Words like `(21) against the dealer's 18, for +20`."""
    total = "blackjack" if hand.reason == "natural" else hand.total
    dealer = hand.dealer_total or 0
    against = "as the dealer bust" if dealer > BLACKJACK else f"against the dealer's {dealer}"
    played_out = hand.reason in ("dealer bust", "higher total")
    won = f", for {won_or_lost(hand.net)}" if hand.net else ""
    return f"({total}){f' {against}' if played_out else ''}{won}"
