"""Waiting for other threads. The patience is for a loaded machine, and is not what is tested."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

import pytest

from companion.video import reconnecting
from companion.video.frame import Frame, Wanted
from companion.video.source import Sight, Source

PATIENCE_SECONDS = 45.0

Value = TypeVar("Value")


def until(condition: Callable[[], Value | None]) -> Value:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def next_frame(source: Source) -> Frame:
    return until(lambda: source.read(0.1))


def problem_when(source: Source, sight: Sight) -> str:
    return until(lambda: status if (status := source.status).sight is sight else None).problem or ""


@contextmanager
def running(source: Source, wanted: Wanted | None = None) -> Iterator[Source]:
    with closing(source):
        source.start(wanted)
        yield source


@contextmanager
def no_leaked_threads() -> Iterator[None]:
    before = set(threading.enumerate())
    yield
    until(lambda: set(threading.enumerate()) <= before)


def hurry_watchdog(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(reconnecting, "STALL_SECONDS", 0.6)
    monkeypatch.setattr(reconnecting, "_RETRY_SECONDS", (0.02, 0.1))
