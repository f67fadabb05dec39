import numpy as np
import pytest

from companion.errors import CompanionError
from companion.log.game_log import GameLog
from companion.pipeline import recorder
from companion.pipeline.live import LiveGame
from companion.pipeline.recorded import referee_frames
from companion.pipeline.recorder import Recorder, check_new_recording
from companion.referee.comparing import differences
from companion.video.frame import Frame
from companion.video.recording import Recording
from companion.video.source import Sight, Status
from tests.pipeline.live_fakes import Screen
from tests.simulate.films import tiny_film


class Unhurried:
    """A camera that waits for the referee, so that a busy computer drops no frame."""

    name, status = "film", Status(Sight.SEEING)

    def __init__(self, film):
        self._film = film

    def start(self, wanted):
        self._frames = self._film.frames(wanted)

    def read(self, timeout_seconds):
        frame = next(self._frames, None)
        self.status = Status(Sight.SEEING if frame else Sight.ENDED)
        return frame

    def wake(self):
        pass

    close = wake


def grey(time, level, size=(48, 64)):
    return Frame(time, np.full((*size, 3), level, np.uint8))


@pytest.mark.parametrize("name", ["Spaß.mkv", "game.MP4", "game.mov"])
def test_it_keeps_each_pictures_time_and_one_size(tmp_path, name):
    video = Recorder(tmp_path / name)
    for frame in (grey(2, 50), grey(2.066, 100), grey(2.066, 0), grey(9, 150, size=(128, 96))):
        video.add(frame, None)
    video.close()
    frames = list(Recording(tmp_path / name).frames())
    assert [frame.time for frame in frames] == pytest.approx([0, 0.066, 7])
    assert [int(frame.image[8, 8, 0]) for frame in frames] == pytest.approx([50, 100, 150], abs=3)
    assert {frame.image.shape for frame in frames} == {(48, 64, 3)}


def test_nothing_outside_the_play_area_is_recorded(tmp_path):
    video = Recorder(tmp_path / "game.mkv")
    for time in (0, 1):
        video.add(grey(time, 200), [(0, 0), (31, 0), (31, 47), (0, 47)])
    video.close()
    image = next(Recording(video.path).frames()).image
    assert [int(image[20, x, 0]) for x in (10, 55)] == pytest.approx([200, 0], abs=3)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("old.mkv", "never overwrites"), ("a.avi", "must end in"), ("no/a.mkv", "created"), ("log.mkv", "both")],
)
def test_a_bad_name_is_refused(tmp_path, name, cause):
    (tmp_path / "old.mkv").write_text("precious")
    with pytest.raises(CompanionError, match=cause):
        check_new_recording(tmp_path / name, tmp_path / "log.mkv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_it_stops_before_the_disk_is_full(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "SPARE_BYTES", 1e30)
    video = Recorder(tmp_path / "game.mkv")
    with pytest.raises(CompanionError, match="nearly full"):
        video.add(grey(0, 0), None)
    video.close()


def test_the_recording_of_a_live_game_gives_the_same_calls(tmp_path):
    film, screen, video = tiny_film(), Screen(), tmp_path / "game.mkv"
    live = LiveGame(Unhurried(film), film.options, tmp_path / "game.log", screen, record=video)
    live.start()
    try:
        assert screen.shows(lambda snapshot: snapshot.sight is Sight.ENDED).recording == video
    finally:
        live.stop()
    again = referee_frames(Recording(video).frames, film.options).game
    with GameLog.open(tmp_path / "game.log") as log:
        assert (len(log.game.turns), differences(log.game, again)) == (3, [])
