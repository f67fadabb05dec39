import pytest

from companion.table.motion.pace import Activity, Pace


def looked_at(rate, activity, pace=None, start=0.0):
    pace, times = pace or Pace(), []
    for frame in range(10 * rate):
        if pace.wants(time := start + frame / rate):
            pace.saw(time, activity)
            times.append(time)
    return times


@pytest.mark.parametrize("rate", [10, 12, 15, 24, 30, 60])
@pytest.mark.parametrize("activity", [Activity.HANDLING, Activity.STILL])
def test_as_many_frames_are_looked_at_whatever_the_cameras_rate(rate, activity):
    assert len(looked_at(rate, activity)) == pytest.approx(10 / activity.value, rel=0.1)


def test_a_hand_that_pauses_is_still_watched_closely():
    pace = Pace()
    pace.saw(0, Activity.HANDLING)
    times = looked_at(30, Activity.STILL, pace)
    assert times[1] - times[0] < 0.15 < times[-1] - times[-2]
