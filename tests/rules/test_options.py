import pytest

from companion.rules.options import GameKind, GameOptions, OptionsError


@pytest.mark.parametrize(
    ("players", "extra", "cause"),
    [
        ((), {}, "one to eight"),
        (tuple("ABCDEFGHI"), {}, "not 9"),
        (("Ann",), {"game": GameKind.EXTREME}, "two to four"),
        (tuple("ABCDE"), {"game": GameKind.EXTREME}, "two to four"),
        (("Ann", " "), {}, "empty"),
        (("Ann", "ann "), {}, "repeated"),
        (("A" * 41,), {}, "longer"),
        (("A\nB",), {}, "cannot be shown"),
        (("Ann",), {"no_extra_turn": frozenset({"Bob"})}, "'Bob'"),
    ],
)
def test_bad_options_name_the_cause(players, extra, cause):
    with pytest.raises(OptionsError, match=cause):
        GameOptions(players, **extra)


def test_names_may_be_in_any_script():
    assert len(GameOptions(("Zoë", "李", "<b>", "👩‍👧")).players) == 4
