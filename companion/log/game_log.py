"""One game's log, written as the game goes."""

import math
import os
import threading
from collections.abc import Iterable
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self

from companion.errors import CompanionError
from companion.language import tr
from companion.log import photos
from companion.log.database import create_database, open_database
from companion.log.storage import Heading, Storage
from companion.referee.corrections import Correction
from companion.referee.game import Game
from companion.referee.replay import REFEREE_VERSION, Scored, call_game, check_correction
from companion.rules.options import GameOptions
from companion.table.events import TableEvent

if TYPE_CHECKING:
    from companion.arrays import Image

PHOTO_LAG_SECONDS = 0.5
"""A turn's photo may be taken this long after its call, when the hands are out of the way."""


class GameLog:
    """Get one from `create` or `open`. Any thread may use it.

    Writing never raises for a fault of the disk. It sets `warning`, keeps the records, and tries again
    with the next write and on closing.
    """

    def __init__(self, storage: Storage, heading: Heading, game: Game, writable: bool) -> None:
        self.path = storage.path
        self.options = heading.options
        self.started = heading.started_at
        self.source = heading.source
        self.keep_photos, self.deck_name = heading.keep_photos, heading.deck_name
        self.events: tuple[TableEvent, ...] = ()
        self.corrections: tuple[Correction, ...] = ()
        self.game = game
        """The calls as they were stored, which another release might not make from the same events."""
        self.scored: Scored | None = None
        """For a writer: the calls of an earlier referee, on which all later ones build."""
        self._storage = storage
        self._writable = writable
        self._lock = threading.RLock()
        self._table_photo_bytes = storage.table_photo_bytes()

    @classmethod
    def create(
        cls,
        path: Path,
        options: GameOptions,
        source: str,
        keep_photos: bool = True,
        sync: bool = True,
        deck_name: str | None = None,
    ) -> Self:
        """`source` must hold no password. Without `sync` the log survives a crash but not a power cut."""
        heading = Heading(datetime.now().astimezone().isoformat(), options, source, keep_photos, deck_name)
        game = call_game(options, (), ())
        log = cls(Storage(path, create_database(path, sync), heading), heading, game, writable=True)
        log.append((), (), game)
        return log

    @classmethod
    def open(cls, path: Path, writable: bool = False) -> Self:
        """Refuses to open a log for writing that has a writer already."""
        if writable and path.exists() and not all(os.access(part, os.W_OK) for part in (path, path.parent)):
            raise CompanionError(
                tr("The log {path} cannot be changed: it or its folder is read-only.", path=path)
            )
        with ExitStack() as on_failure:
            storage = on_failure.enter_context(closing(Storage(path, open_database(path, writable))))
            events, corrections, game = storage.read_game()
            log = cls(storage, storage.read_heading(), game, writable)
            log.events, log.corrections = events, corrections
            if writable and game.called_by != REFEREE_VERSION:
                log.scored = Scored(game, len(events), len(corrections))
                storage.keep_scored(log.scored)
            elif writable:
                log.scored = storage.read_scored()
            on_failure.pop_all()
        return log

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._storage.close()

    @property
    def warning(self) -> str | None:
        """Why the file lacks some records, for as long as it does."""
        return self._storage.warning

    @property
    def time(self) -> float:
        """The game time of the latest record, which is the time of a correction made after the game."""
        return max((record.time for record in (*self.events[-1:], *self.corrections)), default=0.0)

    def append(self, events: Iterable[TableEvent], corrections: Iterable[Correction], game: Game) -> None:
        """Adds the *new* events and corrections, with the game that follows, in one durable transaction."""
        events, corrections = tuple(events), tuple(corrections)
        with self._lock:
            self._writer().write_game(events, corrections, game)
            self.events += events
            self.corrections += corrections
            self.game = game

    def correct(self, correction: Correction) -> Game:
        """Checks the correction, works everything out again, and stores both."""
        with self._lock:
            check_correction(self.game, correction)
            game = call_game(self.options, self.events, (*self.corrections, correction), self.scored)
            self.append((), (correction,), game)
            return game

    def store_card_photo(self, card: int, image: "Image") -> None:
        """Replaces the card's earlier photo."""
        if self.keep_photos and image.size:
            jpeg = photos.encode_card(image)
            with self._lock:
                self._writer().write_blob("card_photos", int(card), jpeg)

    def store_table_photo(self, time: float, image: "Image") -> None:
        if self.keep_photos and image.size:
            jpeg = photos.encode_table(image, self._table_photo_bytes)
            with self._lock:
                self._writer().write_blob("table_photos", float(time), jpeg)
                self._table_photo_bytes += len(jpeg)

    def card_jpeg(self, card: int) -> bytes | None:
        with self._lock:
            return self._storage.read_blob("card_photos", int(card))

    def table_jpeg(self, time: float, since: float = -math.inf) -> bytes | None:
        """The latest photo of the table as of that time, unless it is from before `since`."""
        with self._lock:
            taken = self._storage.table_photo_time(float(time) + PHOTO_LAG_SECONDS)
            return None if taken is None or taken < since else self._storage.read_blob("table_photos", taken)

    def card_photo(self, card: int) -> "Image | None":
        return photos.decode(self.card_jpeg(card))

    def table_photo(self, time: float, since: float = -math.inf) -> "Image | None":
        return photos.decode(self.table_jpeg(time, since))

    def _writer(self) -> Storage:
        if not self._writable:
            raise CompanionError(f"The log {self.path} was opened for reading only.")
        return self._storage
