import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import cv2
import pytest

from companion.cli.main import main
from companion.log.game_log import GameLog
from companion.simulate.export import write_film
from tests.cli.videos import write_empty_table
from tests.log.played import OPTIONS, deal, record, turn
from tests.log.sample_game import plain_photo
from tests.simulate.films import tiny_film


@dataclass(frozen=True)
class Done:
    status: int
    out: str
    err: str

    @property
    def document(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    """Runs a command in `tmp_path`. What the libraries print is caught too."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capfd.readouterr()
        with pytest.raises(SystemExit) as end:
            main([str(argument) for argument in arguments])
        return Done(end.value.code, *capfd.readouterr())

    return run


@pytest.fixture
def refused(run, tmp_path, companion_home):
    """Runs a command that must be refused and change no file, and gives its message."""

    def files():
        paths = (path for folder in (tmp_path, companion_home) for path in folder.rglob("*"))
        return {path: path.is_file() and path.read_bytes() for path in paths}

    def refused(*arguments):
        before = files()
        done = run(*arguments)
        assert (done.status, done.out) == (2, "")
        assert files() == before
        return done.err

    return refused


@pytest.fixture
def windows(monkeypatch):
    """What each window was asked to start with. None opens."""
    starts = []
    monkeypatch.setattr("companion.ui.app.run_window", lambda start, *_: starts.append(start) or 0)
    return starts


@pytest.fixture
def no_display(monkeypatch):
    monkeypatch.setattr("companion.ui.start.has_display", lambda: False)


@pytest.fixture
def empty_table(tmp_path):
    return write_empty_table(tmp_path / "table.avi")


@pytest.fixture
def log(tmp_path):
    """Of eight cards, Ann misses; Ben takes two aces, and misses."""
    with GameLog.create(tmp_path / "game.log", OPTIONS, "camera") as log:
        record(log, deal(8), *turn(1, 0, 4), *turn(2, 0, 1), *turn(3, 2, 5))
        log.store_card_photo(4, plain_photo(200))
    return log.path


@pytest.fixture(scope="session")
def _rendered(tmp_path_factory):
    folder, film = tmp_path_factory.mktemp("rendered"), tiny_film()
    write_film(film, folder / "tiny.avi")
    cv2.imwrite(str(folder / "tiny.jpg"), film.frame_at(film.truth["rounds"][0]["turns"][0]["clear"]).image)
    return folder


@pytest.fixture
def tiny_video(_rendered, tmp_path):
    """Of four cards, Ann misses, and Ben finds both pairs."""
    return Path(shutil.copy(_rendered / "tiny.avi", tmp_path))


@pytest.fixture
def tiny_photo(_rendered, tmp_path):
    """The 6H and the 8S lie face up, beside two backs."""
    return Path(shutil.copy(_rendered / "tiny.jpg", tmp_path))
