import cmath

import pytest

from companion.robot.directions import upright, where
from companion.table.events import Place

CORNERS = (-30 - 42j, 30 - 42j, 30 + 42j, -30 + 42j)


def card(number, x, y, tilt=0.0, slant=0.0):
    corners = [(complex(x, y) + corner * cmath.rect(1, tilt)) * cmath.rect(1, slant) for corner in CORNERS]
    return Place(number, tuple((corner.real, corner.imag) for corner in corners))


def grid(rows=3, columns=4, slant=0.0):
    return [card(n, 80 * (n % columns), 100 * (n // columns), slant=slant) for n in range(rows * columns)]


@pytest.mark.parametrize("slant", [0.0, 0.3, -0.5])
def test_rows_are_counted_from_the_nearer_end_however_the_camera_is_slanted(slant):
    places = upright(grid(slant=slant))
    assert where(1, places) == "top row, second from the left"
    assert where(6, places) == "middle row, second from the right"
    assert where(11, places) == "bottom row, first on the right"


def test_only_the_cards_that_are_still_there_count():
    places = [place for place in grid() if place.card in (6, 7, 9)]
    assert (where(6, places), where(9, places)) == ("top row, first on the left", "bottom row, the only card")


def test_the_map_turns_to_where_the_family_sits():
    assert where(1, upright(grid(), quarter_turns=2)) == "bottom row, second from the right"


def test_scattered_cards_lie_in_no_row():
    spots = [(0, 0), (120, 35), (250, 70), (10, 110), (130, 145), (260, 180), (20, 215), (150, 250)]
    places = upright([card(n, x, y, tilt=n * 0.6) for n, (x, y) in enumerate(spots)])
    assert (where(0, places), where(4, places)) == ("near the top left", "near the middle")
