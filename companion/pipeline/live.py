"""A game that is refereed as it is played."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from companion.arrays import Image
from companion.errors import CompanionError
from companion.home.folders import games_folder
from companion.language import tr
from companion.log.game_log import GameLog
from companion.log.library import delete_game, new_log_path, new_recording_path
from companion.pipeline.live_lag import LagWatch
from companion.pipeline.live_worker import LiveWorker
from companion.pipeline.recorder import Recorder
from companion.pipeline.snapshot import Sight, Snapshot
from companion.referee.corrections import Correction
from companion.referee.game import Game
from companion.rules.options import GameOptions
from companion.table.events import Point
from companion.table.view import Phase, TableView
from companion.video.clock import Clock
from companion.video.frame import Frame
from companion.video.paced import PacedSource
from companion.video.source import Source

# What the keeper found amiss as it started is shown for this long, and not all evening.
_NOTE_SECONDS = 30.0


class Keeper(Protocol):
    """What live play needs of a `Scorekeeper`. It writes each call to the log before `game` shows it."""

    @property
    def game(self) -> Game: ...
    @property
    def view(self) -> TableView: ...
    @property
    def time(self) -> float: ...
    @property
    def warnings(self) -> tuple[str, ...]: ...
    def wants(self, time: float) -> bool: ...
    def see(self, frame: Frame) -> object: ...
    def finish(self) -> object: ...
    def correct(self, correction: Correction) -> object: ...
    def add_card(self, point: Point) -> object: ...
    def remove_card(self, point: Point) -> object: ...
    def set_play_area(self, points: tuple[Point, ...] | None) -> object: ...
    def card_photo(self, card: int) -> Image | None: ...
    def table_photo(self, since: float, until: float) -> Image | None: ...


def _scorekeeper(options: GameOptions, log: GameLog | None, deck_name: str | None) -> Keeper:
    # Imported on the worker, so that the window does not wait for the models' runtime.
    from companion.pipeline.scorekeeper import Scorekeeper

    return Scorekeeper(options, log, deck_name=deck_name)


class LiveGame(LiveWorker):
    """With no camera the score is kept by hand. With no `log_path` the log goes among the past games.

    A resumed game takes its options from the log.
    """

    _keeper: Keeper

    def __init__(
        self,
        camera: str | Source | None,
        options: GameOptions,
        log_path: Path | None,
        on_snapshot: Callable[[Snapshot], None],
        resume: bool = False,
        keep_photos: bool = True,
        deck_name: str | None = None,
        make_keeper: Callable[[GameOptions, GameLog | None, str | None], Keeper] = _scorekeeper,
        record: Path | None = None,
    ) -> None:
        super().__init__(camera, on_snapshot)
        self._options = options
        self._log_path = log_path
        self._is_named = log_path is not None and log_path.parent != games_folder()
        self._resume = resume
        self._keep_photos = keep_photos
        self._deck_name = deck_name
        self._make_keeper = make_keeper
        self._log: GameLog | None = None
        self._no_log_warning: str | None = None
        self._record = record
        self._recorder: Recorder | None = None
        self._recording_warning: str | None = None
        self._opened_at = 0.0
        self._is_open = False
        self._seeing = threading.Lock()
        self._lag = LagWatch()
        self._clock = Clock()
        self._game_time_offset = 0.0

    def correct(self, make: Callable[[float], Correction]) -> None:
        """`make` gets the game time. If the correction is refused, a warning says why."""
        self._tell(lambda: self._keeper.correct(make(self._game_time())))

    def add_card(self, point: Point) -> None:
        self._tell(lambda: self._keeper.add_card(point))

    def remove_card(self, point: Point) -> None:
        self._tell(lambda: self._keeper.remove_card(point))

    def set_recording(self, on: bool) -> None:
        """Records to a new video beside the log."""
        self._ask(self._start_recording if on else self._stop_recording)

    def card_photo(self, card: int) -> Image | None:
        return self._photo(lambda: self._keeper.card_photo(card))

    def table_photo(self, since: float, until: float) -> Image | None:
        return self._photo(lambda: self._keeper.table_photo(since, until))

    def _photo(self, fetch: Callable[[], Image | None]) -> Image | None:
        """Does not wait for the worker: the window's thread must never be held up by a frame."""
        with suppress(CompanionError):
            return fetch() if self._is_open else None
        return None

    def _tell(self, action: Callable[[], object]) -> None:
        def command() -> None:
            with self._seeing:
                action()

        self._ask(command)

    def _open(self) -> None:
        self._log = self._open_log()
        options = self._log.options if self._log else self._options
        self._keeper = self._make_keeper(options, self._log, self._deck_name)
        self._game_time_offset = self._keeper.time - self._clock.now()
        self._recorder = Recorder(self._record) if self._record else None
        self._opened_at, self._is_open = self._clock.now(), True

    def _start_recording(self) -> None:
        if self._recorder is None:
            self._recorder = Recorder(new_recording_path(self._log.path if self._log else new_log_path()))
            self._recording_warning = None

    def _stop_recording(self) -> None:
        recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.close()

    def _open_log(self) -> GameLog | None:
        if self._resume and self._log_path:
            return GameLog.open(self._log_path, writable=True)
        try:
            path, source = self._log_path or new_log_path(), self._camera.name or "by hand"
            return GameLog.create(path, self._options, source, self._keep_photos, deck_name=self._deck_name)
        except CompanionError as error:
            if self._is_named:
                raise
            self._no_log_warning = tr("This game is not being saved. {error}", error=error)
            return None

    def _wants(self, time: float) -> bool:
        if not self._seeing.acquire(blocking=False):
            return True  # The keeper is busy and cannot say, but will need the newest frame if any.
        try:
            return self._keeper.wants(time)
        finally:
            self._seeing.release()

    def _see(self, frame: Frame) -> None:
        with self._seeing:
            if not self._keeper.wants(frame.time):
                return
            was_playing = self._keeper.view.phase is Phase.PLAYING
            self._keeper.see(frame)
        self._game_time_offset = self._keeper.time - self._clock.now()
        if was_playing and frame.taken_at:
            self._lag.note(frame.taken_at, time.monotonic())
        self._advice.offer(frame, self._keeper.view)
        if self._recorder:
            self._publish()  # The call does not wait for the recording.
            try:
                self._recorder.add(frame, self._play_area)
            except CompanionError as error:
                self._recording_warning = str(error)
                self._stop_recording()

    def _step(self) -> None:
        super()._step()
        if isinstance(demo := self._first_camera, PacedSource):  # A file stands in for a camera, and goes on.
            demo.hold(self._keeper.game.paused)
        if self._camera.status.sight is not Sight.SEEING:
            self._keeper.finish()  # Its photos wait for the next frame, which may never come.

    def _use_play_area(self, points: tuple[Point, ...] | None) -> None:
        with self._seeing:
            self._keeper.set_play_area(points)

    def _game_time(self) -> float:
        """Runs on by the clock while no frames come, so that turns entered by hand have their own times."""
        if self._camera.status.sight in (Sight.NONE, Sight.LOST, Sight.STALLED):
            return max(self._keeper.time, self._game_time_offset + self._clock.now())
        return self._keeper.time

    def _complete(self, snapshot: Snapshot) -> Snapshot:
        log_warning = self._log.warning if self._log else self._no_log_warning
        game = self._keeper.game
        notes = self._keeper.warnings if self._clock.now() - self._opened_at < _NOTE_SECONDS else ()
        return replace(
            snapshot,
            time=self._game_time(),
            game=game,
            table=self._keeper.view,
            advice=() if game.finished else snapshot.advice,
            warnings=(*snapshot.warnings, *filter(None, [log_warning, self._recording_warning]), *notes),
            too_slow=self._lag.is_too_slow(time.monotonic()),
            log_path=self._log.path if self._log else None,
            recording=self._recorder.path if self._recorder else None,
        )

    def _close(self) -> None:
        began, self._is_open = self._is_open, False
        self._stop_recording()
        if self._log is None:
            return
        with self._log:
            if began:
                self._keeper.finish()
        is_empty = not any(round_.layout or round_.turns for round_ in self._log.game.rounds)
        if is_empty and not self._resume and not (self._is_named and began):
            delete_game(self._log.path)
