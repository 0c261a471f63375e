import pytest
from hypothesis import given

from bj.game.errors import BadInput
from bj.game.rules import PRESETS, parse_rules

from support import any_rules


@pytest.mark.parametrize(
    ("preset", "values"),
    [
        ("classic", "1 as-needed stand 1:1 no no 1 no no 0 no"),
        ("vegas", "6 to-17 stand 3:2 any yes 4 yes yes 75 yes"),
        ("downtown", "2 to-17 hit 3:2 any yes 4 no yes 65 yes"),
        ("single", "1 to-17 hit 3:2 any no 4 no yes 50 yes"),
    ],
)
def test_the_presets(preset, values):
    assert list(PRESETS[preset].settings().values()) == values.split()


def test_overrides_change_a_preset_and_alone_start_from_a_casinos_table():
    assert parse_rules(" Vegas, decks=8, SOFT17=hit").label == "vegas,decks=8,soft17=hit"
    assert (
        parse_rules("decks=2")
        == parse_rules("2d")
        == parse_rules("vegas,decks=2,das=no,surrender=no")
    )
    assert parse_rules("classic,dealer=to-17").label == "classic,dealer=to-17"


@given(any_rules)
def test_both_spellings_of_any_table_read_back(rules):
    assert parse_rules(str(rules)) == parse_rules(rules.label) == rules


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("reno", "classic, vegas, downtown, single"),
        ("vegas,deck=2", "decks, dealer, soft17"),
        ("decks=9", "1-8"),
        ("decks", "1-8"),
        ("penetration=91", "0-90"),
        ("natural=3:1", "3:2, 6:5, 1:1, 7:5, 2:1"),
        ("9d h17", "1-8"),
        ("6d h18", "bj rules"),
        ("6d h17 s17", "contradict"),
        ("6d enhc ls", "needs a peek"),
        ("vegas,peek=no", "surrender=no"),
        ("single,hsa=double", "das=yes"),
        ("das=maybe", "yes, no"),
        ("vegas,single", "only one"),
    ],
)
def test_an_unknown_preset_key_or_value_names_the_valid_ones(text, valid):
    with pytest.raises(BadInput, match=valid):
        parse_rules(text)


@pytest.mark.parametrize(
    ("posted", "keys"),
    [
        ("6d", "vegas,das=no,surrender=no"),
        ("6D H17, DAS rsa LS 6:5", "vegas,soft17=hit,rsa=yes,natural=6:5"),
        (
            "2d d10 es10 enhc sp2 hsa 50%",
            "vegas,decks=2,das=no,double=10-11,surrender=early-ten,peek=no,hands=2,hsa=yes,penetration=50",
        ),
        ("6d doa lsr", "6d da2 ls"),
        ("6d d2 ds esr", "6d da2 das es"),
        ("obo enhc das ls", "vegas"),
        ("downtown s17 charlie = 6", "downtown,soft17=stand,charlie=6"),
        ("vegas, surrender=late", "vegas"),
    ],
)
def test_shorthand_reads_as_casinos_post_it(posted, keys):
    assert parse_rules(posted) == parse_rules(keys)


def test_a_later_key_is_stored_only_when_it_is_set():
    assert str(parse_rules("vegas,rsa=no")).endswith("penetration=75,bets=yes")
    assert str(parse_rules("vegas,rsa=yes")).endswith("bets=yes,rsa=yes")
