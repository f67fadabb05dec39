import math

import pytest

from companion.calibrate.placement import PICTURE_CARD_CM, PLAYING_CARD_CM, placement_for


def test_a_whole_deck():
    assert placement_for(52).text == (
        "52 cards take about 85 × 50 cm, in rows of 11. "
        "Put the camera about 90 cm above them, with the rows along the picture’s long side."
    )


@pytest.mark.parametrize("card_cm", [PLAYING_CARD_CM, PICTURE_CARD_CM])
def test_from_that_height_every_deal_is_in_view_and_large_enough_at_720p(card_cm):
    heights = []
    for cards in range(4, 113):
        placement = placement_for(cards, card_cm)
        narrow, wide = (2 * placement.height_cm * math.tan(math.radians(view / 2)) for view in (60, 75))
        assert placement.width_cm < narrow and placement.depth_cm < narrow * 9 / 16
        assert card_cm[0] * 1280 / wide > 42
        heights.append(placement.height_cm)
    assert heights == sorted(heights)
