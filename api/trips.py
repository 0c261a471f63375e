"""Planning a trip to a casino."""

from collections.abc import Mapping

from bj.api.arguments import Db, Names, ledger_of, names, plain, text, whole
from bj.api.coach import one_blas_thread
from bj.db.queries.practice import own_loss
from bj.game.rules import MAX_SEATS
from bj.game.simulation.stakes import read_risk
from bj.game.simulation.trips import TripFields, trip_fields, visit_tables
from bj.game.trip import USUAL_HOURS, USUAL_MONEY, USUAL_SEATS, read_trip


@one_blas_thread()
def trip(
    tables: Names,
    *,
    money: int | str = USUAL_MONEY,
    hours: float = USUAL_HOURS,
    bet: int | str | None = None,
    seats: int = USUAL_SEATS,
    risk: str | float = "5%",
    player: str | None = None,
    side: Names | Mapping[str, str | float] = None,
    side_bet: int | str | None = None,
    db: Db = None,
) -> TripFields:
    """Compare a casino's `tables`, for someone with `money` to play for `hours` among `seats`.

    Each table has its rules and its bet, or else takes `bet`. What to bring is for a `risk` of
    going broke. A `player` of the ledger `db` adds their mistakes. `side` names side bets and their
    pays, as `"21+3=9"` or `{"21+3": 9}`, which are priced for a stake of `side_bet`.

    >>> round(api.trip("6d h17 das $25", money=600, hours=12)["tables"][0]["ruin"], 2)
    0.58
    """
    if isinstance(side, Mapping):
        side = [f"{name}={pays}" for name, pays in side.items()]
    planned = read_trip(
        names(tables),
        money=str(money),
        hours=str(hours),
        seats=whole("seats", seats, MAX_SEATS),
        risk=read_risk(str(risk)),
        bet=text(bet),
        side_bets=names(side),
        side_stake=text(side_bet),
    )
    losses = []
    if player is not None:
        with ledger_of(db) as ledger:
            losses = [own_loss(ledger, str(player), table.rules)[2] for table in planned.tables]
    return plain(trip_fields(planned, visit_tables(planned, losses)))
