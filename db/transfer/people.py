"""The people whom an imported file names, and which players they are here."""

from collections import Counter
from dataclasses import dataclass, field

from sqlalchemy import Connection

from bj.db.recording.identifiers import Ask, Claim, Identity, Namesake, Roster
from bj.db.recording.players import enrol
from bj.game.names import name_key
from bj.game.words import listed, some_of

_MOST_NAMED = 10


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

    def identify(self, roster: Roster, ask: Ask | None) -> None:
        """Give each their name here, the surest first. A refusal names all who are in doubt."""
        namesakes, taken_by = [], dict[str, list[Named]]()

        def doubt(named: Named) -> tuple[bool, bool]:
            claim = named.claim
            return not roster.with_id(claim.player_id), name_key(claim.name) not in roster.players

        for named in sorted(self.values(), key=doubt):
            others = [name for name in taken_by if any(map(named.is_apart_from, taken_by[name]))]
            try:
                named.name_here = _name_here(named, roster, ask, others)
            except Namesake:
                namesakes.append(named.claim.name)
            else:
                taken_by.setdefault(named.name_here, []).append(named)
        if namesakes:
            names = listed(some_of(dict.fromkeys(namesakes), _MOST_NAMED))
            same = "they are the same people" if namesakes[1:] else "it is the same person"
            raise Namesake(
                f"its {names} may not be this ledger's {names}: add --yes if {same}, "
                "or else import the file on a terminal, which asks"
            )

    def enrol(self, connection: Connection) -> dict[int, int]:
        """Each one's row in the ledger, by their number."""
        return {
            named.number: enrol(
                connection, named.name_here, str(named.first[-1]), named.claim.player_id
            )
            for named in self.values()
        }


def _name_here(named: Named, roster: Roster, ask: Ask | None, others: list[str]) -> str:
    """Apply the roster's rule, unless rows that are here already settle it.

    Such rows show who is meant if a person has given their player another name. Under the same
    name they confirm no id, since an earlier import may have gone by that name alone.
    """
    claim, by_name = named.claim, not named.claim.player_id
    if not roster.with_id(claim.player_id):
        for name in filter(named.holders.get, roster.going_by(claim.name)):
            if name_key(name) != name_key(claim.name) or not claim.has_an_id:
                return roster.learn(claim, Identity(name), by_name=by_name)
        if named.holders.total() >= named.rows:  # nothing is new, so there is nothing to settle
            return next(iter(named.holders))
    return roster.learn(claim, roster.identify(claim, ask, others), by_name=by_name)
