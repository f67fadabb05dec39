"""Made-up games, as table events that the real referee calls."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np

from companion.arrays import Image
from companion.log.game_log import GameLog
from companion.referee.corrections import AddTurn, Correction, EndRound
from companion.referee.game import Game, Result
from companion.referee.replay import call_game
from companion.rules.options import GameKind, GameOptions, Match
from companion.table.events import Dealt, Look, Place, Returned, TableEvent, Taken, TurnedDown, TurnedUp

COLUMNS = 6


def place(card: int, position: int) -> Place:
    x, y = 100.0 * (position % COLUMNS), 130.0 * (position // COLUMNS)
    return Place(card, ((x, y), (x + 80, y), (x + 80, y + 112), (x, y + 112)))


def flat(grey: int, height: int = 112, width: int = 80) -> Image:
    return np.full((height, width, 3), grey, np.uint8)


class Table:
    """Cards are numbered in the order of their faces, on through later deals."""

    def __init__(
        self,
        faces: str,
        players: Sequence[str] = ("Ann", "Ben"),
        kind: GameKind = GameKind.MEMORY,
        match: Match = Match.RANK,
    ) -> None:
        self.options = GameOptions(tuple(players), kind, match)
        self.faces: list[str] = []
        self.places: list[Place] = []
        self.events: list[TableEvent] = []
        self.corrections: list[Correction] = []
        self.time = 0.0
        self._seen: set[int] = set()
        if faces:
            self.deal(faces)

    @property
    def game(self) -> Game:
        return call_game(self.options, tuple(self.events), tuple(self.corrections))

    def deal(self, faces: str) -> Self:
        new = [place(len(self.faces) + index, index) for index in range(len(faces.split()))]
        self.faces += faces.split()
        self.places += new
        self.events.append(Dealt(self._after(10), tuple(new)))
        return self

    def miss(self, *cards: int) -> Self:
        """With one card it is a peek, or a failed steal."""
        return self._turn(cards, TurnedDown)

    def keep(self, *cards: int) -> Self:
        """With one card it is a steal."""
        return self._turn(cards, Taken)

    def put_back(self, *cards: int) -> Self:
        """In new places, and so under the next free numbers."""
        for card in cards:
            self.places.append(place(len(self.faces), len(self.faces)))
            self.faces.append(self.faces[card])
            self.events.append(Returned(self._after(1), self.places[-1]))
        return self

    def by_hand(self, *results: Result, end: bool = False) -> Self:
        self.corrections += [AddTurn(self._after(5), result) for result in results]
        self.corrections += [EndRound(self._after(1))] if end else []
        return self

    def write(self, path: Path, photos: bool = True) -> Path:
        """The table photo of turn n is a flat grey of 10 × n."""
        game = self.game
        with GameLog.create(path, self.options, "made up", keep_photos=photos, sync=False) as log:
            log.append(self.events, self.corrections, game)
            for turn in game.turns:
                if turn.cards:
                    log.store_table_photo(turn.called, flat(10 * turn.number % 256, 90, 160))
            for card in self._seen:
                log.store_card_photo(card, flat(100 + card))
        return path

    def _turn(self, cards: Sequence[int], ending: type[Taken | TurnedDown]) -> Self:
        self._after(4)
        for card in cards:
            self.events.append(TurnedUp(self._after(2), self.places[card], self._look(card)))
            self._seen.add(card)
        self._after(2)
        self.events += [ending(self._after(0.1), card) for card in cards]
        return self

    def _look(self, card: int) -> Look:
        face = self.faces[card]
        if self.options.game is GameKind.MEMORY:
            return Look(((face, 0.9999),))
        pieces = set(face.split("+"))
        alike = [other for other in self._seen - {card} if pieces & set(self.faces[other].split("+"))]
        return Look(picture=face, likeness=tuple((other, 0.9999) for other in sorted(alike)))

    def _after(self, seconds: float) -> float:
        self.time += seconds
        return self.time


def memory(players: Sequence[str] = ("Ann", "Ben")) -> Table:
    """Ann misses, Ben forgets, Ann remembers two pairs and misses, Ben remembers one and is lucky."""
    table = Table("AS 2S 3S AH 2H 3H 4S 4H", players)
    return table.miss(0, 1).miss(3, 2).keep(4, 1).keep(0, 3).miss(6, 2).keep(5, 2).keep(6, 7)


def pictures() -> Table:
    return Table("p1 p2 p3 p1 p2 p3", kind=GameKind.PICTURES).miss(0, 1).keep(3, 0).keep(4, 1).keep(2, 5)


def extreme() -> Table:
    """Ann wins cards 0 and 1, Ben steals card 1 with card 2, and Ann steals card 2 with card 3."""
    table = Table("p1+p2 p2+p3 p3+p4 p4+p5 p6+p7 p7+p8", kind=GameKind.EXTREME)
    return table.keep(0, 1).keep(2).keep(3).keep(4, 5)


GAMES = {
    "memory": memory,
    "pictures": pictures,
    "extreme": extreme,
    "by hand": lambda: Table("").by_hand(Result.MISS, Result.PAIR, end=True),
    "unfinished": lambda: Table("AS AH 2S 2H").miss(0, 2),
    "only dealt": lambda: Table("AS AH 2S 2H"),
    "no cards": lambda: Table(""),
}
