from collections.abc import Iterator

import pytest

from tests.video.fake_camera import FakeCamera, plug_in
from tests.video.mjpeg_server import MjpegServer
from tests.video.waiting import no_leaked_threads


@pytest.fixture(autouse=True)
def _no_leaks_and_no_proxy(monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with no_leaked_threads():
        yield


@pytest.fixture
def camera(monkeypatch: pytest.MonkeyPatch) -> FakeCamera:
    plug_in(monkeypatch, camera := FakeCamera())
    return camera


@pytest.fixture
def server() -> Iterator[MjpegServer]:
    with MjpegServer() as server:
        yield server
