"""Runs a command of the program with a clock on each stage, and prints their CPU seconds."""

import io
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from companion.benchmark.recorded import START_UP
from companion.cli.main import app
from companion.log.game_log import GameLog
from companion.pipeline import batch, scorekeeper
from companion.pipeline.photos import Photos
from companion.referee.incremental import Referee
from companion.table.cards.faces import Faces
from companion.table.motion.scene import Scene
from companion.vision.finder import Finder
from companion.vision.inspector import Inspector
from companion.vision.onnx_model import Model
from companion.vision.place_net import PlaceNet
from companion.vision.reader import Reader

STAGES: tuple[tuple[str, object, str], ...] = (
    (START_UP, Model, "__init__"),
    ("decoding", batch, "referee_frames"),
    ("motion test", Scene, "see"),
    ("finding cards", Finder, "find"),
    ("finding cards", Finder, "find_near"),
    ("inspecting cards", Inspector, "inspect"),
    ("telling backs from faces", PlaceNet, "ask"),
    ("reading faces", Reader, "read"),
    ("reading faces", Faces, "_look"),
    ("following cards", scorekeeper.Scorekeeper, "see"),
    ("calling the game", Referee, "add"),
    ("log and photos", GameLog, "append"),
    ("log and photos", Photos, "store"),
    ("log and photos", scorekeeper, "table_crop"),
)


class StageClock:
    """Each moment counts for one stage: the innermost that is running."""

    def __init__(self, outermost: str, now: Callable[[], float] = time.process_time) -> None:
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self._running, self._now, self._last = [outermost], now, 0.0

    def timed(self, stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: object, **keywords: object) -> Any:
            self.book()
            self._running.append(stage)
            try:
                return function(*arguments, **keywords)
            finally:
                self.book()
                self._running.pop()

        return run

    def book(self) -> None:
        before, self._last = self._last, self._now()
        self.seconds[self._running[-1]] += self._last - before


def main(arguments: list[str]) -> None:
    clock = StageClock(START_UP)
    for stage, owner, name in STAGES:
        setattr(owner, name, clock.timed(stage, getattr(owner, name)))
    with redirect_stdout(io.StringIO()):
        app(arguments, standalone_mode=False)
    clock.book()
    print(json.dumps(clock.seconds))


if __name__ == "__main__":
    main(sys.argv[1:])
