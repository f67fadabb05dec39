"""Rebuilds the centre from the events that were logged, so that a resumed game needs nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from companion.table import events
from companion.table.events import Place, TableEvent
from companion.table.track import Track


@dataclass
class Remembered:
    cards: dict[int, Track] = field(default_factory=dict)
    taken: list[Track] = field(default_factory=list)
    played: bool = False
    next_number: int = 0

    def put(self, place: Place, time: float) -> Track:
        corners = np.array(place.corners, np.float32)
        track = self.cards.setdefault(place.card, Track(corners, time, place.card, born=-np.inf))
        track.move_to(corners)
        self.next_number = max(self.next_number, place.card + 1)
        return track


def remember(logged: Sequence[TableEvent]) -> Remembered:
    table = Remembered()
    for event in logged:
        if isinstance(event, events.Dealt | events.Gathered):
            table = Remembered(next_number=table.next_number)
        match event:
            case events.Dealt() | events.Moved():
                for place in event.places:
                    table.put(place, event.time)
            case events.Added() | events.Returned():
                table.put(event.place, event.time)
            case events.TurnedUp():
                table.put(event.place, event.time).face_up = table.played = True
            case events.TurnedDown() if event.card in table.cards:
                table.cards[event.card].face_up = False
            case events.Taken() if event.card in table.cards:
                table.taken.append(table.cards.pop(event.card))
            case events.Removed():
                table.cards.pop(event.card, None)
            case events.Shown():
                table.next_number = max(table.next_number, event.place.card + 1)
    return table
