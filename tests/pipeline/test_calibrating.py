import cv2
import pytest

from companion.errors import CompanionError
from companion.home.profiles import CameraProfile, load_profile, save_profile
from companion.pipeline.calibrating import calibrate_camera, forget_lens
from companion.video.frame import Frame
from companion.video.paced import PacedSource
from tests.calibrate.wide_lens import LENS, PLACES, photo
from tests.video.awkward import picture
from tests.video.fake_camera import FakeCamera, plug_in
from tests.video.waiting import no_leaked_threads


@pytest.fixture
def photos(tmp_path, monkeypatch):
    plug_in(monkeypatch, FakeCamera("Kitchen Cam", 2))
    paths = [tmp_path / f"{number}.jpg" for number in range(len(PLACES))]
    for path, place in zip(paths, PLACES, strict=True):
        cv2.imwrite(str(path), photo(place))
    return paths


def test_photos_give_the_first_camera_a_lens_until_it_is_forgotten(photos, tmp_path):
    save_profile(CameraProfile("Kitchen Cam", ((0, 0), (1, 0), (1, 1))))
    cv2.imwrite(str(tmp_path / "cat.jpg"), picture(0, LENS.size))
    said = []
    calibrated = calibrate_camera(None, [*photos, tmp_path / "cat.jpg"], said.append)
    assert load_profile("Kitchen Cam") == CameraProfile("Kitchen Cam", None, calibrated.lens)
    assert calibrated.lens.radial == pytest.approx(LENS.radial, abs=0.02)
    assert "cat.jpg does not show" in said[0]
    assert forget_lens("2") == "Kitchen Cam"
    assert load_profile("Kitchen Cam").lens is None


def test_photos_of_two_sizes_are_refused_and_nothing_is_saved(photos, companion_home):
    cv2.imwrite(str(photos[1]), picture(0))
    with pytest.raises(CompanionError, match=r"1\.jpg differs in size"):
        calibrate_camera("Kitchen Cam", photos)
    assert not list(companion_home.iterdir())


def test_live_it_says_where_to_hold_the_sheet_and_stops_by_itself():
    said = []

    def obedient_parent(wanted):
        for number in range(100_000):
            if wanted(number / 10):
                yield Frame(number / 10, photo(PLACES[(len(said) - 1) % len(PLACES)]))

    with no_leaked_threads():
        calibrated = calibrate_camera(PacedSource(obedient_parent, "Wide", speed=4), say=said.append)
    assert "top left" in said[1]
    assert load_profile("Wide").lens == calibrated.lens
    assert calibrated.lens.radial == pytest.approx(LENS.radial, abs=0.02)
