"""Whether the referee can see, and what is wrong, in words. No Qt."""

from dataclasses import dataclass
from enum import StrEnum

from companion.pipeline.snapshot import Sight, Snapshot
from companion.table.view import Phase
from companion.ui.wording import counted

_TOO_SLOW = "This computer is too busy, so I may miss a turn. Close other programs, or play a little slower."
_TOO_MANY = "I see more cards than a game can have. Use fewer, or draw the play area."
_NO_CARDS = "I saw no dealt cards in this video."


class Level(StrEnum):
    """Named after colours of the palette."""

    GOOD = "good"
    NEUTRAL = "muted"
    WARNING = "warning"
    BAD = "bad"


@dataclass(frozen=True)
class Status:
    text: str
    level: Level


_BY_SIGHT = {
    Sight.OPENING: Status("Opening the camera…", Level.NEUTRAL),
    Sight.STALLED: Status("The picture has stopped", Level.BAD),
    Sight.LOST: Status("I can’t see the table", Level.BAD),
    Sight.ENDED: Status("The video has ended", Level.NEUTRAL),
    Sight.NONE: Status("Score kept by hand", Level.NEUTRAL),
}


def is_blind(snapshot: Snapshot) -> bool:
    if snapshot.game and snapshot.game.finished:
        return False
    return status_of(snapshot).level is Level.BAD


def status_of(snapshot: Snapshot) -> Status:
    if snapshot.error and snapshot.sight is Sight.NONE and snapshot.game is None:
        return Status("I can’t start", Level.BAD)
    if snapshot.sight is not Sight.SEEING:
        return _BY_SIGHT[snapshot.sight]
    table = snapshot.table
    if table.phase is Phase.LOST:
        return _BY_SIGHT[Sight.LOST]
    if snapshot.too_slow:
        return Status("I can see, but slowly", Level.WARNING)
    if table.outlines:
        return Status(f"I can see {counted(len(table.outlines), 'card')}", Level.GOOD)
    if table.phase is Phase.PLAYING or (snapshot.game and snapshot.game.finished):
        return Status("I can see the table", Level.GOOD)
    return Status("Looking for cards", Level.WARNING)


def troubles(snapshot: Snapshot) -> tuple[str, ...]:
    """Faults first, and then the worst of the live check's advice."""
    game = snapshot.game
    saw_nothing = snapshot.sight is Sight.ENDED and game and not any(each.layout for each in game.rounds)
    faults = (
        snapshot.error,
        *snapshot.warnings,
        _TOO_SLOW if snapshot.too_slow else None,
        _TOO_MANY if snapshot.table.too_many_cards else None,
        _NO_CARDS if saw_nothing else None,
        next((advice.text for advice in snapshot.advice if advice.is_problem), None),
    )
    return tuple(dict.fromkeys(text for text in faults if text))
