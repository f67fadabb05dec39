import json
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.home.profiles import CameraProfile, load_profile, profile_path, save_profile

SAMPLE = json.loads((Path(__file__).parents[1] / "samples" / "camera-profile-v1.json").read_text())
AREA = ((0.0, 0.0), (0.5, 0.0), (0.5, 0.5))


def store(document):
    path = profile_path("Kitchen Cam")
    path.parent.mkdir()
    path.write_text(json.dumps(document))
    return path


def test_an_unknown_camera_gets_the_default_profile():
    assert load_profile("Kitchen Cam") == CameraProfile("Kitchen Cam")


def test_version_1_opens_and_is_written_the_same():
    path = store(SAMPLE)
    profile = load_profile("Kitchen Cam")
    assert profile.play_area[2] == (0.9, 0.8)
    assert profile.lens.radial == (-0.25, 0.06)
    save_profile(profile)
    assert json.loads(path.read_text()) == SAMPLE


@pytest.mark.parametrize(("name", "other"), [("摄像头", "相机"), ("Cam (2)", "Cam 2"), ("../cam", "cam")])
def test_each_camera_has_its_own_file(companion_home, name, other):
    save_profile(CameraProfile(name, AREA))
    assert profile_path(name).parent == companion_home / "cameras"
    assert (load_profile(name).play_area, load_profile(other).play_area) == (AREA, None)


def test_a_streams_profile_holds_no_password_and_outlasts_a_new_one():
    save_profile(CameraProfile("http://ann:hunter2@cam/video", AREA))
    path = profile_path("http://cam/video")
    assert "hunter" not in path.name + path.read_text()
    assert load_profile("http://ann:other@cam/video").play_area == AREA


def test_a_newer_profile_is_refused_and_left_alone():
    path = store({**SAMPLE, "version": 2})
    for use in (lambda: load_profile("Kitchen Cam"), lambda: save_profile(CameraProfile("Kitchen Cam"))):
        with pytest.raises(CompanionError, match="newer"):
            use()
    assert json.loads(path.read_text())["version"] == 2


@pytest.mark.parametrize("damage", [{"lens": {**SAMPLE["lens"], "size": [0, 0]}}, {"play_area": [[0, 0]]}])
def test_impossible_numbers_are_damage(damage):
    store({**SAMPLE, **damage})
    with pytest.raises(CompanionError, match="is damaged") as refusal:
        load_profile("Kitchen Cam")
    assert "Value error" not in str(refusal.value)
