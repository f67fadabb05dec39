"""A game for the window to show, with the real referee but no camera, models or threads."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from companion.arrays import Image
from companion.pipeline.snapshot import Sight, Snapshot
from companion.referee.corrections import Correction
from companion.referee.game import Game
from companion.referee.replay import call_game
from companion.robot.playing import new_choice
from companion.rules.options import GameOptions
from companion.table.events import Dealt, Look, Place, TableEvent, Taken, TurnedDown, TurnedUp
from companion.table.view import Outline, Phase, TableView

FACES = ("JS", "JH", "7C", "7D", "QS", "QH")
LOOT = ("p1+p2", "p2+p3", "p3+p4", "p4+p5", "p5+p1")
FRAME_SIZE = (640, 360)


def face_colour(card: int) -> tuple[int, int, int]:
    """In BGR. Each face is one flat colour that the theme does not use, so a screenshot can be searched."""
    return 255, 10 * card, 251


def _place(card: int) -> Place:
    x, y = 60 + 140 * (card % 4), 40 + 150 * (card // 4)
    return Place(card, ((x, y), (x + 80, y), (x + 80, y + 112), (x, y + 112)))


class StagedGame:
    """Stands in for `LiveGame`. Each move at the table sends a snapshot at once."""

    def __init__(self, options: GameOptions, faces: tuple[str, ...] = FACES) -> None:
        self.options, self.faces = options, faces
        self.events: list[TableEvent] = []
        self.corrections: list[Correction] = []
        self.asked: list[tuple[str, Any]] = []
        self.games = [self.game]
        self.time = 0.0
        self.on_snapshot: Callable[[Snapshot], None] = lambda _: None
        self.sight = Sight.SEEING
        self._face_up: dict[int, bool] = {}
        self._first_card = -len(faces)
        self._photos: dict[float, Image] = {}

    @property
    def game(self) -> Game:
        return call_game(self.options, tuple(self.events), tuple(self.corrections))

    def deal(self) -> None:
        self._first_card += len(self.faces)
        self._face_up = dict.fromkeys(range(len(self.faces)), False)
        self._happen(Dealt(self.time, tuple(map(self._place, self._face_up))))

    def turn_up(self, *cards: int) -> None:
        for card in cards:
            self._face_up[card] = True
            self._happen(TurnedUp(self.time, self._place(card), self._look(card)))

    def turn_down(self, *cards: int) -> None:
        for card in cards:
            self._face_up[card] = False
            self._happen(TurnedDown(self.time, self._first_card + card))

    def take(self, *cards: int) -> None:
        for card in cards:
            del self._face_up[card]
            self._happen(Taken(self.time, self._first_card + card))

    def miss(self, *cards: int) -> None:
        self.turn_up(*cards)
        self.turn_down(*cards)

    def keep(self, *cards: int) -> None:
        self.turn_up(*cards)
        self.take(*cards)

    def snapshot(self, **changes: Any) -> Snapshot:
        outlines = tuple(Outline(self._place(card), up) for card, up in self._face_up.items())
        table = TableView(Phase.PLAYING if self.events else Phase.SEARCHING, outlines)
        plain = Snapshot(self.time, self._picture(), self.games[-1], table, self.sight, frame_size=FRAME_SIZE)
        return replace(plain, **changes)

    def send(self, **changes: Any) -> None:
        self.on_snapshot(self.snapshot(**changes))

    def correct(self, make: Callable[[float], Correction]) -> None:
        self.corrections.append(make(self.time))
        self._call()

    def card_photo(self, card: int) -> Image:
        return np.full((112, 80, 3), face_colour(card), np.uint8)

    def table_photo(self, since: float, until: float) -> Image | None:
        return self._photos.get(until)

    def __getattr__(self, name: str) -> Callable[..., None]:
        """The other requests to a live game are only noted."""
        return lambda *arguments: self.asked.append((name, *arguments))

    def _place(self, card: int) -> Place:
        return replace(_place(card), card=self._first_card + card)

    def _look(self, card: int) -> Look:
        face = self.faces[card]
        if not face.startswith("p"):
            return Look(faces=((face, 0.999),))
        pieces = set(face.split("+"))
        alike = [
            other for other, name in enumerate(self.faces) if other != card and pieces & set(name.split("+"))
        ]
        return Look(picture=face, likeness=tuple((self._first_card + other, 0.999) for other in alike))

    def _picture(self) -> Image:
        image = np.full((FRAME_SIZE[1], FRAME_SIZE[0], 3), (90, 130, 170), np.uint8)
        for card, up in self._face_up.items():
            x, y = map(int, _place(card).corners[0])
            image[y : y + 112, x : x + 80] = face_colour(card) if up else (50, 50, 150)
        return image

    def _happen(self, event: TableEvent) -> None:
        self.events.append(event)
        self._photos[self.time] = self._picture()
        self._call()

    def _call(self) -> None:
        self.corrections += filter(None, [new_choice(self.game, self.time)])
        self.games.append(self.game)
        self.send()
        self.time += 1.0
