import pytest

from companion.cards import FACES
from companion.rules.matching import is_pair, share_loot
from companion.rules.options import Match


@pytest.mark.parametrize(
    ("match", "partners"),
    [
        (Match.RANK, {"JC", "JD", "JH", "JS"}),
        (Match.COLOUR, {"JC", "JS"}),
        (Match.ZEBRA, {"JD", "JH"}),
        (Match.IDENTICAL, {"JS"}),
    ],
)
def test_each_rule_gives_the_right_partners(match, partners):
    assert {face for face in FACES if is_pair("JS", face, match)} == partners
    assert [face for face in FACES if is_pair("joker", face, match)] == ["joker"]
    assert all(is_pair(a, b, match) == is_pair(b, a, match) for a in FACES for b in FACES)


def test_where_the_players_decide_anything_can_be_a_pair():
    assert is_pair("2C", "KH", Match.PLAYERS)


def test_loot_matches_in_either_position():
    assert share_loot("ring+watch", "cup+ring")
    assert not share_loot("p1+p2", "p11+p12")
