"""The table as it is drawn over the live picture. It names no face, so it cannot spoil."""

from dataclasses import dataclass
from enum import StrEnum

from companion.table.events import Place


class Phase(StrEnum):
    SEARCHING = "searching"
    """No cards in view."""
    DEALING = "dealing"
    """Cards in view, but not yet a still layout."""
    PLAYING = "playing"
    LOST = "lost"
    """A game is on, but the picture does not show its table."""


@dataclass(frozen=True)
class Outline:
    place: Place
    face_up: bool = False
    covered: bool = False


@dataclass(frozen=True)
class TableView:
    phase: Phase = Phase.SEARCHING
    outlines: tuple[Outline, ...] = ()
    too_many_cards: bool = False
    screened: bool = False
    """Whether something large stands between the camera and any of the cards."""
