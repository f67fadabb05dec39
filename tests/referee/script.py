"""Writes down what happens at a table, so that a test reads like a game."""

import math
from typing import Self

from companion.referee.corrections import Correction
from companion.referee.game import Game
from companion.referee.replay import call_game, check_correction
from companion.rules.matching import share_loot
from companion.rules.options import GameKind, GameOptions
from companion.table import events as table

NAMES = ("Ann", "Ben", "Cleo", "Dev")
TWELVE = "AC AD 2C 2D 3C 3D 4C 4D 5C 5D 6C 6D"


def place(card: int) -> table.Place:
    x, y = 100.0 * (card % 8), 140.0 * (card // 8)
    return table.Place(card, ((x, y), (x + 60, y), (x + 60, y + 84), (x, y + 84)))


class Script:
    """Cards go by their faces; a trailing ' tells two with the same picture apart. Events are 1 s apart."""

    def __init__(self, faces: str = TWELVE, players: int = 2, **options) -> None:
        self.options = GameOptions(NAMES[:players], **options)
        self.events: list[table.TableEvent] = []
        self.corrections: list[Correction] = []
        self.time = 0.0
        self.numbers: dict[str, int] = {}
        self._count = 0
        self._seen: dict[int, str] = {}
        if faces:
            self.deal(faces)

    @property
    def game(self) -> Game:
        return call_game(self.options, self.events, self.corrections)

    @property
    def calls(self) -> list[str]:
        turns = self.game.turns
        return [" ".join(filter(None, (turn.player, turn.result, turn.victim))) for turn in turns]

    @property
    def fouls(self) -> list[str]:
        return [f"{foul.player} {foul.kind}" for foul in self.game.fouls]

    @property
    def scores(self) -> list[int]:
        return list(self.game.rounds[-1].scores.values())

    def key(self, number: int) -> str:
        return self.game.turns[number - 1].key

    def seat(self, name: str | None) -> float | None:
        return None if name is None else math.tau * NAMES.index(name) / len(self.options.players)

    def wait(self, seconds: float) -> Self:
        self.time += seconds
        return self

    def event(self, kind: type, *fields, **named) -> Self:
        self.events.append(kind(self.wait(1).time, *fields, **named))
        return self

    def correct(self, kind: type, *fields, **named) -> Self:
        correction = kind(self.time, *fields, **named)
        check_correction(self.game, correction)
        self.corrections.append(correction)
        return self

    def new_place(self, face: str) -> table.Place:
        self.numbers[face] = self._count
        self._count += 1
        return place(self.numbers[face])

    def deal(self, faces: str) -> Self:
        return self.event(table.Dealt, tuple(self.new_place(face) for face in faces.split()))

    def look(self, face: str) -> table.Look:
        name = face.rstrip("'")
        if self.options.game == GameKind.MEMORY:
            return table.Look(((name, 0.99),))
        alike = [(card, 0.99) for card, other in self._seen.items() if share_loot(name, other)]
        return table.Look(picture=name, likeness=tuple(alike))

    def up(self, faces: str, by: str | None = None, look: table.Look | None = None) -> Self:
        for face in faces.split():
            self.event(table.TurnedUp, place(self.numbers[face]), look or self.look(face), self.seat(by))
            self._seen[self.numbers[face]] = face.rstrip("'")
        return self

    def down(self, faces: str, by: str | None = None) -> Self:
        for face in faces.split():
            self.event(table.TurnedDown, self.numbers[face], self.seat(by))
        return self

    def take(self, faces: str, by: str | None = None) -> Self:
        for face in faces.split():
            self.event(table.Taken, self.numbers[face], self.seat(by))
        return self

    def put_back(self, faces: str, elsewhere: bool = False) -> Self:
        for face in faces.split():
            self.event(table.Returned, self.new_place(face) if elsewhere else place(self.numbers[face]))
        return self

    def turn_back(self, faces: str, by: str | None = None) -> Self:
        return self.up(faces, by).down(faces).wait(2)

    def keep(self, faces: str, by: str | None = None) -> Self:
        return self.up(faces, by).take(faces, by).wait(2)

    def blind(self, seconds: float = 10) -> Self:
        since = self.time
        return self.wait(seconds).event(table.Blind, since)
