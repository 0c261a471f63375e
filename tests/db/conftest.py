import pytest

from bj.game.terms import Dealt

from support import LEFT, NATURAL, WIN, deal, deal_kindof, record, record_hands


@pytest.fixture
def varied_rounds():
    """A function that records a little of everything, with awkward names."""

    def fill():
        three_seats = deal(
            "8S 10H AS 5C 8D 6H KS AC 3C 9C 10D 3D", "y n n p d s r", "vegas", seats=3
        )
        record([three_seats], 'Al, "Ace"', "=1+1", "Zoë", at=1_753_408_200)
        record([deal(*NATURAL, "vegas", bet=1005, chips=5000)], "007", at=1_753_500_001)
        record_hands("'Tis", WIN, LEFT, at=1_754_000_002, dealt=Dealt.STACKED)
        record([deal_kindof("AS KH", 17, "y")], "Zoë", at=1_754_100_003, dealt=Dealt.SEEDED)

    return fill
