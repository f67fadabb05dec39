import pytest

from companion.video.choosing import likeliest_camera


@pytest.mark.parametrize(
    ("platform", "names", "chosen"),
    [
        ("darwin", ["HD Pro Webcam C920", "FaceTime HD Camera"], "HD Pro Webcam C920"),
        ("darwin", ["MacBook Air Camera", "MacBook Air Desk View Camera"], "MacBook Air Camera"),
        ("darwin", ["Camera 0", "Camera 1"], "Camera 0"),
        ("linux", ["USB Camera", "Integrated Camera", "Integrated IR Camera"], "USB Camera"),
        ("linux", ["Camera 0", "Camera 2"], "Camera 2"),
        ("win32", ["HP Wide Vision HD Camera", "OBS Virtual Camera"], "HP Wide Vision HD Camera"),
        ("win32", ["OBS Virtual Camera"], "OBS Virtual Camera"),
    ],
)
def test_a_camera_that_was_plugged_in_is_preselected(platform, names, chosen):
    assert likeliest_camera(names, platform) == chosen
