from hypothesis import given, settings
from hypothesis import strategies as st

from companion.home.people import ROBOT_LOOK, looks_in, looks_of, with_look, with_names
from companion.robot.levels import with_robot
from companion.rules.options import GameOptions, RobotLevel


def test_eight_people_share_neither_a_symbol_nor_a_colour():
    people = with_names((), "ABCDEFGH")
    assert len({each.symbol for each in people}) == len({each.colour for each in people}) == 8


def test_a_ninth_person_shares_neither_with_anyone_at_the_table():
    people = with_names(with_names((), "ABCDEFGH"), "ABZ")
    seated = [each for each in people if each.name in "ABZ"]
    assert len({each.symbol for each in seated}) == len({each.colour for each in seated}) == 3


def test_a_look_stays_with_its_person_in_any_seat_and_spelling():
    people = with_names((), ["Ann", "Zoë"])
    options = with_robot(GameOptions(("Guest", "zoe\u0308", "Ann")), RobotLevel.EASY)
    assert looks_in(people, options) == {"Guest": 2, "zoe\u0308": 1, "Ann": 0, "Robo": ROBOT_LOOK}


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("ABCDEFGHIJKL"), st.integers(0, ROBOT_LOOK - 1)), max_size=20))
def test_whatever_they_choose_no_two_look_the_same(wishes):
    people = ()
    for name, look in wishes:
        people = with_look(people, name, look)
        assert looks_of(people, [name]) == {name: look}
        assert len({each.look for each in people}) == len(people)
