import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.video.addresses import without_secrets


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("rtsp://ann:secret@cam.local:554/live", "rtsp://cam.local:554/live"),
        ("http://ann@example.org:secret@cam/video", "http://cam/video"),
        ("http://cam/video?user=ann&pwd=secret&action=stream", "http://cam/video?action=stream"),
        ("http://cam/video?pwd=sec@ret", "http://cam/video"),
        ("http://ann:secret@cam/video?token=sec@ret", "http://cam/video"),
        ("http://cam/video?secret", "http://cam/video"),
        ("http://cam/video#secret", "http://cam/video"),
        ("rtsp://cam/user=ann&password=secret&channel=1", "rtsp://cam&channel=1"),
        ("rtsp://cam/user=ann_password=secret_channel=1", "rtsp://cam"),
        ("http://[::1]:4747/video?640x480", "http://[::1]:4747/video?640x480"),
        ("ann:secret@cam:8080/video", "http://cam:8080/video"),
    ],
)
def test_secrets_are_left_out(typed, shown):
    assert without_secrets(typed) == shown
    assert without_secrets(shown) == shown


@pytest.mark.parametrize(
    "spec", ["0", "HD Webcam: C270 (046d:0825)", r"C:\films\a@b.mp4", "/films/a?b=c.mp4"]
)
def test_cameras_and_files_stay_as_they_are(spec):
    assert without_secrets(spec) == spec


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(st.text("XY7@:/?#&=%!;. ", max_size=8))
def test_no_part_of_any_password_is_left(password):
    assert without_secrets(f"http://ann:{password}@cam:8080/video") == "http://cam:8080/video"
    assert not set("XY7") & set(without_secrets(f"http://cam:8080/video?token={password}"))
