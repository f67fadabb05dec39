import numpy as np

from companion.pipeline.live_picture import LivePicture
from companion.video.frame import Frame


def shown_times(hand_at):
    """Ten seconds at 30 frames a second, of a noisy picture in flickering light."""
    picture, random, shown = LivePicture(), np.random.default_rng(0), []
    for time in np.arange(300) / 30:
        if picture.wants(time):
            image = random.normal(120 + random.uniform(-4, 4), 3, (180, 320, 3)).astype(np.uint8)
            if (x := hand_at(time)) is not None:
                image[60:180, x : x + 30] = 220
            shown += [time] if picture.offer(Frame(time, image)) else []
    return np.array(shown)


def test_a_still_table_gives_about_one_picture_a_second():
    assert 8 <= np.count_nonzero(shown_times(lambda _: None) > 1) <= 10


def test_a_hand_gives_fifteen_a_second_almost_at_once():
    shown = shown_times(lambda time: round(60 * (time - 5)) if 5 <= time < 9 else None)
    assert shown[shown >= 5][0] < 5.3
    assert np.count_nonzero((shown >= 6) & (shown < 8)) == 30
