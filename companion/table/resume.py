"""Rebuilds the centre from the events that were logged, so that a resumed game needs nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from companion.arrays import Quad
from companion.table import events
from companion.table.cards.belief import Belief
from companion.table.cards.track import Track
from companion.table.events import Place, TableEvent


@dataclass
class Remembered:
    next_number: int = 0
    places: dict[int, Place] = field(default_factory=dict)
    face_up: set[int] = field(default_factory=set)
    gone: list[tuple[float, Place]] = field(default_factory=list)
    played: bool = False

    @property
    def cards(self) -> list[Track]:
        return [Track(_outline(at), card, Belief(card in self.face_up)) for card, at in self.places.items()]

    @property
    def taken(self) -> list[Track]:
        return [Track(_outline(place), place.card, seen=time) for time, place in self.gone]

    def put(self, *places: Place) -> None:
        for place in places:
            self.places[place.card] = place
            self.next_number = max(self.next_number, place.card + 1)


def remember(logged: Sequence[TableEvent]) -> Remembered:
    table = Remembered()
    for event in logged:
        if isinstance(event, events.Dealt | events.Gathered):
            table = Remembered(table.next_number)
        match event:
            case events.Dealt() | events.Moved():
                table.put(*event.places)
            case events.Added() | events.Returned():
                table.put(event.place)
                table.face_up.discard(event.place.card)
            case events.TurnedUp():
                table.put(event.place)
                table.face_up.add(event.place.card)
                table.played = True
            case events.TurnedDown():
                table.face_up.discard(event.card)
            case events.Taken() if event.card in table.places:
                table.gone.append((event.time, table.places.pop(event.card)))
            case events.Removed():
                table.places.pop(event.card, None)
            case events.Shown():
                table.next_number = max(table.next_number, event.place.card + 1)
    return table


def _outline(place: Place) -> Quad:
    return np.array(place.corners, np.float32)
