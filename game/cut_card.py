"""What a cut card adds to the house's edge, which the solver's full shoe leaves out.

Small cards make long rounds, so a shoe that is short of tens is dealt more rounds before the cut
card comes out. That costs about the same wherever the card is placed.
"""

from bj.game.cards import DECK
from bj.game.record import TableChoice
from bj.game.rules import Rules

_COST, _DOUBT = 0.00114, 0.0004  # of a bet at one deck, and less in proportion with more
_SHORTEST_ROUND = 4  # cards


def is_shuffled_every_round(table: TableChoice) -> bool:
    return table.decks * len(DECK) * table.penetration / 100 <= _SHORTEST_ROUND


def cut_card_cost(table: TableChoice) -> float:
    """The cost in bets a round."""
    return 0.0 if is_shuffled_every_round(table) else _COST / table.decks


def cut_card_doubt(rules: Rules) -> float:
    """How far off that may be. Against a dealer who draws only as needed, most of it may go."""
    return cut_card_cost(rules) * (1 if rules.dealer_reacts else _DOUBT / _COST)
