"""Follows the snapshots of one game, and has the voice say what is new."""

from PySide6.QtCore import QObject, QTimer

from companion.pipeline.snapshot import Sight, Snapshot
from companion.referee.game import Game
from companion.review.earlier import Earlier
from companion.ui.pointer import Pointer
from companion.ui.speech.announcer import announce, announce_pointer, announce_sight
from companion.ui.speech.sentences import Sentence
from companion.ui.speech.voice import Voice
from companion.ui.status import is_blind

_SIGHT_MILLISECONDS = 1000
"""A child who leans across the camera for a moment is not worth a word."""


class Commentator(QObject):
    def __init__(self, voice: Voice, parent: QObject) -> None:
        super().__init__(parent)
        self._voice = voice
        self._game: Game | None = None
        self._asked: tuple[int, int] | None = None
        self._can_see = self._said_can_see = True
        self._timer = QTimer(self, interval=_SIGHT_MILLISECONDS, singleShot=True)
        self._timer.timeout.connect(self._tell_sight)

    def follow(self, snapshot: Snapshot, pointer: Pointer | None, earlier: Earlier) -> None:
        news: tuple[Sentence, ...] = ()
        if snapshot.game is not None and snapshot.game is not self._game:
            previous, self._game = self._game, snapshot.game
            news = announce(previous, snapshot.game, snapshot.sight is Sight.NONE, earlier)
        # Not again for other words: they change as a pair is taken from the row.
        asked = (pointer.card, pointer.map_turns) if pointer else None
        if pointer and (news or asked != self._asked):
            news = (*news, announce_pointer(pointer))
        self._asked = asked
        self._voice.say(news)
        if self._can_see == is_blind(snapshot):
            self._can_see = not self._can_see
            self._timer.start()

    def _tell_sight(self) -> None:
        self._voice.say(announce_sight(self._said_can_see, self._can_see, self._game))
        self._said_can_see = self._can_see
