import sys
import wave

import cv2
import numpy as np
import pytest

from companion.errors import CompanionError
from companion.video.recording import Recording
from tests.video.awkward import SIZE, cut, number_of, picture, write_video

KINDS = [
    ("a.mp4", "libx264"),
    ("a.mov", "mpeg4"),
    ("a.mkv", "libx264"),
    ("a.avi", "mjpeg"),
    ("a.ts", "libx264"),
]


@pytest.mark.parametrize(("name", "codec"), KINDS)
def test_every_frame_comes_with_its_time(tmp_path, name, codec):
    recording = Recording(write_video(tmp_path / name, codec=codec))
    frames = list(recording.frames())
    assert [number_of(frame.image) for frame in frames] == list(range(40))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(40) / 10, abs=0.002)
    assert recording.seconds == pytest.approx(4, abs=0.2)
    assert recording.warning is None


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the system's decoder is used.")
def test_without_ffmpeg_another_decoder_reads_the_file(tmp_path, monkeypatch):
    path, backends, real = tmp_path / "a.avi", [], cv2.VideoCapture
    writer = cv2.VideoWriter(str(path), cv2.CAP_OPENCV_MJPEG, cv2.VideoWriter.fourcc(*"MJPG"), 10, SIZE)
    for number in range(20):
        writer.write(picture(number))
    writer.release()
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend != cv2.CAP_FFMPEG)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *given: backends.append(given[1:]) or real(*given))
    frames = list(Recording(path).frames())
    assert [number_of(frame.image) for frame in frames] == list(range(20))
    assert np.diff([frame.time for frame in frames]) == pytest.approx(0.1)
    for system, backend in ("darwin", cv2.CAP_AVFOUNDATION), ("win32", cv2.CAP_MSMF):
        monkeypatch.setattr(sys, "platform", system)
        with pytest.raises(CompanionError):  # Neither is here.
            Recording(path)
        assert backends[-1] == (backend,)


def test_only_wanted_frames_are_given(tmp_path):
    frames = Recording(write_video(tmp_path / "a.mp4")).frames(lambda time: 0.95 < time < 1.25)
    assert [number_of(frame.image) for frame in frames] == [10, 11, 12]


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_variable_rate_keeps_its_times(tmp_path, name):
    times = np.cumsum([0, *[0.017] * 20, *[0.125] * 20, 3.0, 0.033])
    recording = Recording(write_video(tmp_path / name, times))
    assert [frame.time for frame in recording.frames()] == pytest.approx(times, abs=0.002)
    assert recording.warning is None


def test_time_runs_on_through_joined_files(tmp_path):
    part = write_video(tmp_path / "a.ts").read_bytes()
    (tmp_path / "a.ts").write_bytes(part + part)
    times = [frame.time for frame in Recording(tmp_path / "a.ts").frames()]
    assert times == pytest.approx(np.arange(80) / 10, abs=0.01)


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_phones_rotation_is_applied(tmp_path, rotation):
    recording = Recording(write_video(tmp_path / "a.mp4", [0, 0.1], rotation=rotation))
    image, upright = next(recording.frames()).image, np.rot90(picture(0), rotation // 90)
    assert image.shape == upright.shape
    assert np.abs(image.astype(int) - upright).mean() < 5


@pytest.mark.parametrize("size", [(640, 480), (1080, 1920), (3840, 2160)])
def test_sizes_from_480p_to_4k(tmp_path, size):
    frames = list(Recording(write_video(tmp_path / "a.mp4", [0, 0.1], size)).frames())
    assert [frame.image.shape for frame in frames] == [(size[1], size[0], 3)] * 2


def test_beyond_4k_is_refused(tmp_path):
    with pytest.raises(CompanionError, match=r"a\.mp4 is too large.*7680 × 64.*4096"):
        Recording(write_video(tmp_path / "a.mp4", [0], (7680, 64)))


@pytest.mark.parametrize("name", ["Spiel für Zoë 游戏.mp4", "100%d.mp4", "18:30.mp4"])
def test_awkward_names(tmp_path, monkeypatch, name):
    if ":" in name and sys.platform == "win32":
        pytest.skip("not a name on Windows")
    write_video(tmp_path / "a.mp4").rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    assert len(list(Recording(name).frames())) == 40


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("a.mp4", "libx264", {"movflags": "faststart"}),
        ("a.mp4", "libx264", {"movflags": "frag_keyframe+empty_moov"}),
        ("a.mkv", "libx264", {}),
        ("a.avi", "mjpeg", {}),
    ],
)
def test_a_truncated_file_gives_what_it_has_and_a_warning(tmp_path, capfd, name, codec, options):
    recording = Recording(cut(write_video(tmp_path / name, codec=codec, options=options), 0.6))
    assert 5 < len(list(recording.frames())) < 35
    assert f"{name} is cut short" in recording.warning
    assert capfd.readouterr() == ("", "")


def test_play_goes_on_after_a_damaged_stretch(tmp_path):
    path = write_video(tmp_path / "a.mp4", options={"movflags": "faststart"})
    content = bytearray(path.read_bytes())
    middle = len(content) * 2 // 3
    content[middle : middle + 300] = b"\xff" * 300
    path.write_bytes(content)
    recording = Recording(path)
    assert number_of(list(recording.frames())[-1].image) == 39
    assert "damaged" in recording.warning


def write_sound(path):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.mp4", lambda path: None, "does not exist"),
        ("a.mp4", lambda path: path.touch(), "is empty"),
        ("a.mp4", lambda path: path.mkdir(), "is a folder"),
        ("a.mp4", lambda path: path.write_text("Dear Ann,\n" * 500), "is not a video"),
        ("ü.mp4", lambda path: path.write_text("Dear Ann,\n" * 500), "is not a video"),
        ("a.txt", lambda path: path.write_text("Dear Ann,\n" * 500), "is not a video"),
        ("a.wav", write_sound, "is not a video"),
        ("a.jpg", lambda path: cv2.imwrite(str(path), picture(0)), "is not a video but a photo"),
        ("a.png", lambda path: cv2.imwrite(str(path), picture(0)), "is not a video but a photo"),
        ("a.mp4", lambda path: cut(write_video(path), 0.5), "is cut short"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(tmp_path, capfd, name, make, cause):
    make(tmp_path / name)
    with pytest.raises(CompanionError, match=f"{name} {cause}"):
        Recording(tmp_path / name)
    assert capfd.readouterr() == ("", "")
