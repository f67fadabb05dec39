"""What the pages show, already in words. The window makes these values, and the pages get them as JSON."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Aim:
    """For whoever holds the camera."""

    status: str = ""
    level: str = "muted"
    """good, muted, warning or bad."""
    advice: str = ""


@dataclass(frozen=True)
class Badge:
    colour: str
    ink: str
    symbol: str
    """An SVG path in a square of 100."""


@dataclass(frozen=True)
class Seat:
    name: str
    badge: Badge
    score: int
    bags: int
    to_play: bool
    leads: bool
    text: str
    """All of it, for a screen reader."""


@dataclass(frozen=True)
class Button:
    id: str
    """Names one change to one state of the game, so that a late tap cannot hit another turn."""
    text: str
    badge: Badge | None = None


@dataclass(frozen=True)
class Board:
    headline: str = ""
    detail: str = ""
    badge: Badge | None = None
    seats: tuple[Seat, ...] = ()
    call: str = ""
    trouble: str = ""
    question: str = ""
    answers: tuple[Button, ...] = ()
    buttons: tuple[Button, ...] = ()
    more_buttons: tuple[Button, ...] = ()
    speech: str = ""
    speech_number: int = 0
    """Goes up when there is something to say, even if it is the same again."""

    def offers(self, button_id: str) -> bool:
        return any(each.id == button_id for each in (*self.answers, *self.buttons, *self.more_buttons))
