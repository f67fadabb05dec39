"""A table without pixels: tests lay, turn and hide cards, and the centre is told what a camera would see."""

import itertools
from dataclasses import dataclass

import numpy as np

from companion.table.cards.centre import Centre
from companion.table.cards.track import Glance, Observation, Sighting, Track
from companion.table.plane.outline import share_under
from companion.vision.finder import Found

STEP = 0.1


def quad(x, y, zoom=1.0):
    return (np.array([[-30, -42], [30, -42], [30, 42], [-30, 42]]) * zoom + (x, y)).astype(np.float32)


def sighting(outline, face_odds, cover=0.0, moving=0.0, raised=False):
    return Sighting(outline, Found(outline, 1.0, np.full((8, 8), 1 - cover)), face_odds, moving, raised)


@dataclass(eq=False)
class Card:
    outline: np.ndarray
    face_up: bool = False
    raised: bool = False
    hidden: bool = False
    moving: float = 0.0
    odds: float | None = None

    def seen(self):
        odds = self.odds or (1000.0 if self.face_up else 0.001)
        return sighting(self.outline, odds, 0.0, self.moving, self.raised)


class Table:
    """Rows of four, numbered from the top left."""

    def __init__(self, rows=2):
        self.places = [quad(100 + 80 * column, 100 + 110 * row) for row in range(rows) for column in range(4)]
        self.cards = dict(enumerate(map(Card, self.places)))
        tracks = [Track(outline, card, seen=0.0) for card, outline in enumerate(self.places)]
        self.centre = Centre(0.0, tracks, itertools.count(len(tracks)))
        self.time, self.events = 0.0, []
        self.wait(10)

    def wait(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.time += STEP
            if not self.centre.over:
                self.centre.update(self._observation())
                self.events += [news.event for news in self.centre.news()]

    def _observation(self):
        seen, cards = Observation(self.time), list(self.cards.values())
        sightings = {card: card.seen() for card in cards if not card.hidden}
        seen.sightings = list(sightings.values())
        for track in self.centre.tracks:
            there = [card for card in cards if share_under(track.outline, card.outline) > 0.3]
            seen.glances[track] = Glance(not there, sightings.get(there[-1]) if there else None, STEP)
        return seen

    def turn(self, *cards):
        for card in cards:
            self.cards[card].face_up ^= True
            self.wait(0.5)

    def hide(self, *cards, hidden=True):
        for card in cards:
            self.cards[card].hidden = hidden

    def take(self, *cards):
        for card in cards:
            del self.cards[card]

    def lay(self, x, y, **how):
        name = max(self.cards, default=0) + 100
        self.cards[name] = Card(quad(x, y), **how)
        return name

    def win(self, one, other, then=2.0):
        """Turn a pair and take it. What that told is dropped."""
        self.turn(one, other)
        self.take(one, other)
        self.wait(then)
        self.told()

    def told(self):
        happened, self.events = self.events, []
        return [
            (
                type(event).__name__,
                event.place.card if hasattr(event, "place") else getattr(event, "card", None),
            )
            for event in happened
        ]
