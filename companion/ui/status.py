"""Whether the referee can see, and what is wrong, in words. No Qt."""

from dataclasses import dataclass
from enum import StrEnum

from companion.calibrate.advice import AdviceKind
from companion.language import later, retold, tr, tr_n
from companion.pipeline.snapshot import Sight, Snapshot
from companion.table.view import Phase
from companion.ui.wording import unreadable_text

_TOO_SLOW = later(
    "This computer is too busy, so I may miss a turn. Close other programs, or play a little slower."
)
_TOO_MANY = later("I see more cards than a game can have. Use fewer, or draw the play area.")
_NO_CARDS = later("I saw no dealt cards in this video.")
_ROBOT_GUESSES = later("The robot cannot read these cards, so it can only guess.")
_NEWS_SECONDS = 20.0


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
    Sight.OPENING: Status(later("Opening the camera…"), Level.NEUTRAL),
    Sight.STALLED: Status(later("The picture has stopped"), Level.BAD),
    Sight.LOST: Status(later("I can’t see the table"), Level.BAD),
    Sight.ENDED: Status(later("The video has ended"), Level.NEUTRAL),
    Sight.NONE: Status(later("Score kept by hand"), Level.NEUTRAL),
}


def _by_sight(sight: Sight) -> Status:
    return Status(tr(_BY_SIGHT[sight].text), _BY_SIGHT[sight].level)


def is_blind(snapshot: Snapshot) -> bool:
    if snapshot.game and snapshot.game.finished:
        return False
    return status_of(snapshot).level is Level.BAD


def status_of(snapshot: Snapshot) -> Status:
    if snapshot.error and snapshot.sight is Sight.NONE and snapshot.game is None:
        return Status(tr("I can’t start"), Level.BAD)
    if snapshot.sight is not Sight.SEEING:
        return _by_sight(snapshot.sight)
    table = snapshot.table
    if table.phase is Phase.LOST:
        return _by_sight(Sight.LOST)
    if snapshot.too_slow:
        return Status(tr("I can see, but slowly"), Level.WARNING)
    if table.outlines:
        return Status(
            tr_n("I can see {count} card", "I can see {count} cards", len(table.outlines)), Level.GOOD
        )
    if table.phase is Phase.PLAYING or (snapshot.game and snapshot.game.finished):
        return Status(tr("I can see the table"), Level.GOOD)
    return Status(tr("Looking for cards"), Level.WARNING)


def needs_a_look(snapshot: Snapshot) -> bool:
    """Whether the camera's picture would help: to aim it before the deal, or to see what is wrong."""
    game = snapshot.game
    if game is None or not any(each.layout for each in game.rounds):
        return True
    return is_blind(snapshot) or snapshot.table.too_many_cards or bool(game.doubts or _advice(snapshot))


def troubles(snapshot: Snapshot) -> tuple[str, ...]:
    """Faults first, and then the worst of the live check's advice."""
    game = snapshot.game
    saw_nothing = snapshot.sight is Sight.ENDED and game and not any(each.layout for each in game.rounds)
    since = game.unreadable_since if game else None
    faults = (
        snapshot.error,
        *snapshot.warnings,
        tr(_TOO_SLOW) if snapshot.too_slow else None,
        tr(_TOO_MANY) if snapshot.table.too_many_cards else None,
        tr(_NO_CARDS) if saw_nothing else None,
        *(retold(doubt.text) for doubt in (game.doubts if game else ())),
        unreadable_text() if since is not None and snapshot.time - since < _NEWS_SECONDS else None,
        tr(_ROBOT_GUESSES) if since is not None and game and game.options.robot else None,
        _advice(snapshot),
    )
    return tuple(dict.fromkeys(text for text in faults if text))


def recording_notice(snapshot: Snapshot) -> tuple[str, ...]:
    """For the computer's own screen, before and after the game."""
    game = snapshot.game
    if snapshot.recording and game and (game.finished or not game.turns):
        return (tr("This game is being recorded to {path}.", path=snapshot.recording),)
    return ()


def _advice(snapshot: Snapshot) -> str | None:
    """An empty table is no problem once a round has been played."""
    has_played = snapshot.game is not None and bool(snapshot.game.turns)
    problems = (advice for advice in snapshot.advice if advice.is_problem)
    return next(
        (each.text for each in problems if not (has_played and each.kind is AdviceKind.NO_CARDS)), None
    )
