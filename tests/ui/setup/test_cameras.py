import cv2
import pytest

from companion.ui.background import Errands
from companion.ui.setup import cameras
from tests.video.fake_camera import FakeCamera, plug_in


@pytest.fixture
def picker(qtbot, monkeypatch):
    monkeypatch.setattr(cameras, "_GLIMPSE_MILLISECONDS", 50)
    errands = Errands()
    qtbot.addWidget(picker := cameras.CameraPicker(errands))
    picker.show()
    yield picker
    picker.rest()
    errands.finish()


def test_other_cameras_are_opened_small_and_in_turn_and_a_busy_one_is_passed(picker, qtbot, monkeypatch):
    in_use, busy, *others = all_four = [FakeCamera(name, index) for index, name in enumerate("ABCD")]
    busy.busy, most_at_once = True, []
    for camera in others:
        camera.rate = lambda _: most_at_once.append(sum(each.held for each in all_four)) or 50
    plug_in(monkeypatch, *all_four)
    picker.use("A")
    picker.look()
    qtbot.waitUntil(lambda: others[-1].grabbed > 0 and not others[-1].held, timeout=30000)
    assert [each.has_picture for each in picker._thumbnails.values()] == [False, False, True, True]
    assert {each.asked[cv2.CAP_PROP_FRAME_WIDTH] for each in others} == {640}
    assert max(most_at_once) == 1
    assert not in_use.opened_on
