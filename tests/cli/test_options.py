import pytest

from companion.cli.options import game_options
from companion.errors import CompanionError


def options(players, no_extra_turn=None):
    return game_options(None, players, None, no_extra_turn, False, None)


@pytest.mark.parametrize("typed", ["Ann;Ben", "Ann; Ben;", "Ann，Ben"])
def test_names_parted_by_another_sign_are_refused_with_the_right_spelling(typed):
    with pytest.raises(CompanionError, match=r'commas .* --players "Ann,Ben"'):
        options(typed)


def test_a_name_in_a_list_may_hold_a_semicolon():
    assert options("Ann ;), Ben").players == ("Ann ;)", "Ben")
