import cv2
import numpy as np
import pytest

from companion.vision.finder import Found
from companion.vision.patch import looks_round

BOX = Found(np.float32([[60, 60], [140, 60], [140, 140], [60, 140]]), 1.0, np.ones((8, 8)))


@pytest.mark.parametrize("check", [200, 23, 11])
@pytest.mark.parametrize("disc", [True, False])
def test_a_disc_is_told_from_a_square_with_a_round_picture_on_any_checks(disc, check):
    dark = (np.indices((200, 200)) // check).sum(axis=0) % 2
    image = np.uint8([(150, 150, 150), (140, 20, 100)])[dark]
    if disc:
        cv2.circle(image, (100, 100), 40, (240, 240, 240), -1, cv2.LINE_AA)
    else:
        image[60:140, 60:140] = 240
    cv2.circle(image, (100, 100), 28, (30, 30, 200), -1, cv2.LINE_AA)
    assert looks_round(image, BOX) is disc
