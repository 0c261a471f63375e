"""Who won a night and who plays best, as people read it in the terminal and on the page."""

from collections.abc import Mapping

from bj.cli.report.tables import (
    HANDS,
    NET,
    PLAYER,
    SCORE,
    TALLY_COLUMNS,
    Column,
    ListFormat,
    print_report,
    print_rows,
)
from bj.cli.terminal.screen import Screen, Style, say, styled
from bj.cli.terminal.wording import GAME_NAMES, UNITS, chips, percentage, share, signed, won_or_lost
from bj.db.queries.nights import NightSummary
from bj.db.queries.reviews import Leaderboard
from bj.db.recording.entries import Entry, read_cards
from bj.db.transfer.formats import AnyRow
from bj.game.coach.grades import FLAWLESS
from bj.game.coach.review import MOST_ASSISTED, RankFields
from bj.game.names import HOUSE
from bj.game.rules import BLACKJACK
from bj.game.tally import Tally, Verdict, verdicts
from bj.game.terms import Dealt, Game
from bj.game.words import SHORT_ID, listed, plural

ONLY_STACKED = "These hands were all dealt from stacked cards."


def print_night(summary: NightSummary, to: Screen, *, with_table: bool = True) -> None:
    if tallies := summary.blackjack:
        to.say(styled(verdict(tallies), Style.BOLD))
        columns = [PLAYER, HANDS._replace(spare=True), *TALLY_COLUMNS[::2], NET]
        if with_table:
            print_rows(summary.rows(Game.BLACKJACK), columns, to)
    if summary.kindof:
        points = (f"{name} {won_or_lost(tally.net or 0)}" for name, tally in summary.kindof.items())
        to.say(f"Points at Kind Of: {', '.join(points)}.")
    if best := summary.best_hand:
        cards = to.cards(read_cards(best.cards))
        to.say(f"Hand of the night: {best.player}'s {cards} {how_it_won(best)}.")
        to.suggest(f"To see it again: bj history show {best.round_id[:SHORT_ID]}")
    if summary.stacked and (summary.blackjack or summary.kindof):
        to.say(ONLY_STACKED)


def verdict(tallies: Mapping[str, Tally], span: str = "the night") -> str:
    """Who came first at blackjack, and what the house took. Someone alone plays the house."""
    main, *without_bets = verdicts(tallies)
    words = _in_words(main, span)
    for other in without_bets:
        chips_words = _in_words(main, f"against {listed(main.players)}", "against the house")
        hands_words = _in_words(other, f"against {listed(other.players)}", "against the house")
        words = f"The games differ. For chips: {chips_words} Without bets: {hands_words}"
    stakes = [
        f"{name} {chips(one.on_the_table)}" for name, one in tallies.items() if one.on_the_table
    ]
    if stakes:
        return f"{words} Still on the table, and counted as lost until played: {listed(stakes)}."
    return words


def _in_words(verdict: Verdict, span: str, span_if_won: str = "") -> str:
    players, first, _, best, taken, unit = verdict
    if first:
        up = f", {plural(best, unit)} up" if best > 0 else ""
        house = f"{'took' if taken > 0 else 'lost'} {plural(abs(taken), unit)}"
        return (
            f"{listed(first)} {'come joint' if first[1:] else 'comes'} first{up}. "
            f"The house {house if taken else 'broke even'}."
        )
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
    in_hands = f"{'+' if amount > 0 else ''}{plural(amount, verdict.unit)}"
    return f"{', '.join(names) or HOUSE} {signed(amount) if verdict.unit == 'chip' else in_hands}"


def how_it_won(hand: Entry) -> str:
    """Words like `(21) against the dealer's 18, for +20`."""
    total = "blackjack" if hand.reason == "natural" else hand.total
    dealer = hand.dealer_total or 0
    against = "as the dealer bust" if dealer > BLACKJACK else f"against the dealer's {dealer}"
    played_out = hand.reason in ("dealer bust", "higher total")
    won = f", for {won_or_lost(hand.net)}" if hand.net else ""
    return f"({total}){f' {against}' if played_out else ''}{won}"


_DEALS = {Dealt.RANDOM: "randomly dealt"}
_COLUMNS = (
    Column("place", "#", label=True),
    PLAYER,
    SCORE._replace(key="shown"),
    Column("right_pct", "Right %", percentage, spare=True),
    Column("luck", "Luck", share),
    Column("rounds", "Rounds"),
    Column("win_pct", "Win %", percentage, spare=True),
    NET,
    Column("assisted", "Assisted", if_any=True),
)


def with_places(ranking: Leaderboard) -> list[AnyRow]:
    """The ranking's rows, with places for those who are not provisional, if there are several."""
    return [
        row
        | {"assisted": row["assisted"] or None}
        | ({"place": place} if row["ranked"] and ranking.has_places else {})
        | ({} if row["score"] is None else {"shown": shown_score(row)})
        for place, row in enumerate(map(dict, ranking.rows), 1)
    ]


def shown_score(row: AnyRow) -> str:
    return f"{row['score']}{'' if row['ranked'] else '*'}"


def notes_on(ranking: Leaderboard) -> list[str]:
    deals, game = _DEALS.get(ranking.dealt, ranking.dealt), GAME_NAMES[ranking.game]
    notes = [f"It counts {deals} rounds of {game}. A score of {FLAWLESS} is flawless play."]
    if not all(row["ranked"] for row in ranking.rows):
        notes.append(
            f"* Provisional: it takes {plural(ranking.min_rounds, 'round')} to be ranked, "
            f"with help in at most {float(MOST_ASSISTED):.0%} of rounds."
        )
    if any(row["assisted"] for row in ranking.rows):
        notes.append("Assisted rounds had advice, or were played by the chart, and earn no score.")
    return notes


def print_ranking(ranking: Leaderboard, format_: ListFormat) -> None:
    if not format_.is_for_people or not ranking.rows:
        print_report(format_, ranking.rows, (), list(RankFields.__annotations__))
        return
    print_report(format_, with_places(ranking), _COLUMNS)
    say()
    for line in (*notes_on(ranking), f"Luck is in {UNITS[ranking.game]}s."):
        say(line)
