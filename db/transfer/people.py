"""The people whom an imported file names, and which players they are here."""

from collections import Counter
from dataclasses import dataclass, field

from sqlalchemy import Connection

from bj.db.recording.identifiers import Ask, Basis, Claim, Roster
from bj.db.recording.players import enrol
from bj.game.names import name_key


@dataclass(eq=False)
class Named:
    """Somebody in a file. `holders` count whose rows the ledger already has under them."""

    number: int
    claim: Claim
    first: tuple[object, ...]  # the place of their first row in order of play, and then its id
    rows: int = 0
    holders: Counter[str] = field(default_factory=Counter)
    name_here: str = ""

    def is_apart_from(self, other: "Named") -> bool:
        mine, theirs = self.claim, other.claim
        if mine.player_id and theirs.player_id:
            return mine.player_id != theirs.player_id and mine.name != theirs.name
        return name_key(mine.name) != name_key(theirs.name)


class People(dict[tuple[str, str | None], Named]):
    """All who are in a file, by name and `player_id`."""

    def meet(self, name: str, player_id: str | None, place: tuple[object, ...]) -> Named:
        """Count a row. Without an id, names that fold alike are one."""
        key = (name if player_id else name_key(name), player_id)
        named = self.get(key) or self.setdefault(
            key, Named(len(self), Claim(name, player_id), place)
        )
        named.first, named.rows = min(named.first, place), named.rows + 1
        return named

    def identify(self, roster: Roster, ask: Ask | None) -> list[str]:
        """Give each their name here, the surest first. Returns those that are only a guess."""
        guessed, taken_by = [], dict[str, list[Named]]()

        def doubt(named: Named) -> tuple[bool, bool]:
            claim = named.claim
            return not roster.with_id(claim.player_id), name_key(claim.name) not in roster.players

        for named in sorted(self.values(), key=doubt):
            claim = named.claim
            others = [name for name in taken_by if any(map(named.is_apart_from, taken_by[name]))]
            name, basis = _shown_by_rows(named, roster) or roster.identify(claim, ask, others)
            named.name_here = roster.learn(claim, name, basis, is_signed=bool(claim.player_id))
            taken_by.setdefault(named.name_here, []).append(named)
            if basis is Basis.GUESS and not named.holders[name]:
                guessed.append(name)
        return guessed

    def enrol(self, connection: Connection) -> dict[int, int]:
        """Each one's row in the ledger, by their number."""
        return {
            named.number: enrol(
                connection, named.name_here, str(named.first[-1]), named.claim.player_id
            )
            for named in self.values()
        }


def _shown_by_rows(named: Named, roster: Roster) -> tuple[str, Basis] | None:
    """Rows that are here already show who is meant, if their player goes by that name.

    They may have come by a guess, so they prove something only once a person has refiled them.
    """
    if roster.with_id(named.claim.player_id):
        return None
    for name in roster.going_by(named.claim.name):
        if named.holders[name]:
            return name, Basis.GUESS if name_key(name) == name_key(named.claim.name) else Basis.MARK
    nothing_is_new = named.holders.total() >= named.rows
    return (next(iter(named.holders)), Basis.GUESS) if nothing_is_new else None
