"""The log under review: its analysis and photos, and the one way to correct it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QPixmap, QTransform

from companion.cards import UNKNOWN
from companion.log.game_log import GameLog
from companion.log.teaching import teach_corrected_faces
from companion.referee.corrections import Correction
from companion.referee.game import Game
from companion.review.analysis import analyse
from companion.review.steps import Step, game_steps
from companion.review.table_map import OBLONG
from companion.ui.looks import look_of


class OpenedGame:
    def __init__(self, path: Path) -> None:
        # Only the first correction opens it for writing, so that a read-only log can still be reviewed.
        self.log = GameLog.open(path)
        self._writable = False
        self._card_photos: dict[int, QPixmap | None] = {}
        self._work_out()

    @property
    def game(self) -> Game:
        return self.log.game

    def close(self) -> None:
        self.log.close()

    def look(self, player: str) -> int:
        return look_of(self.game.options, player)

    def face(self, card: int) -> str:
        return self.game.faces.get(card, UNKNOWN)

    def card_photo(self, card: int) -> QPixmap | None:
        if card not in self._card_photos:
            photo = _pixmap(self.log.card_jpeg(card))
            if photo and photo.width() > OBLONG * photo.height():
                photo = photo.transformed(QTransform().rotate(90))
            self._card_photos[card] = photo
        return self._card_photos[card]

    def table_photo(self, step: Step) -> QPixmap | None:
        return (
            None
            if step.photo_time is None
            else _pixmap(self.log.table_jpeg(step.photo_time, step.photo_since))
        )

    def correct(self, make: Callable[[float], Correction]) -> None:
        if not self._writable:
            reading, self.log = self.log, GameLog.open(self.log.path, writable=True)
            reading.close()
            self._writable = True
        before = self.game
        self.log.correct(make(self.log.time))
        self._work_out()
        teach_corrected_faces(self.log, before)

    def _work_out(self) -> None:
        self.analysis = analyse(self.game)
        self.steps = game_steps(self.game, self.analysis)


def _pixmap(jpeg: bytes | None) -> QPixmap | None:
    pixmap = QPixmap()
    return pixmap if jpeg and pixmap.loadFromData(jpeg) else None
