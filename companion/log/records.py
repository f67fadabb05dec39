"""Events, corrections and calls as JSON text.

The tags below and the names of the dataclasses' fields are the file format; the names of the classes are
not. Writing needs no checks, so it uses `json` alone and a running game never pays for pydantic's import.
"""

import json
from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from companion.referee import corrections, game
from companion.referee.corrections import Correction
from companion.table import events
from companion.table.events import TableEvent

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")

EVENTS: Mapping[str, type[TableEvent]] = {
    "dealt": events.Dealt,
    "deck-seen": events.DeckSeen,
    "turned-up": events.TurnedUp,
    "looked": events.Looked,
    "turned-down": events.TurnedDown,
    "taken": events.Taken,
    "returned": events.Returned,
    "shown": events.Shown,
    "added": events.Added,
    "removed": events.Removed,
    "moved": events.Moved,
    "pile-changed": events.PileChanged,
    "hidden": events.Hidden,
    "blind": events.Blind,
    "gathered": events.Gathered,
}
CORRECTIONS: Mapping[str, type[Correction]] = {
    "set-result": corrections.SetResult,
    "set-player": corrections.SetPlayer,
    "set-victim": corrections.SetVictim,
    "set-face": corrections.SetFace,
    "confirm": corrections.Confirm,
    "remove-turn": corrections.RemoveTurn,
    "add-turn": corrections.AddTurn,
    "set-whose-turn": corrections.SetWhoseTurn,
    "set-deck": corrections.SetDeck,
    "set-match": corrections.SetMatch,
    "set-order": corrections.SetOrder,
    "set-count": corrections.SetCount,
    "robot-choice": game.RobotChoice,
    "hint": game.Hint,
    "pause": corrections.Pause,
    "end-round": corrections.EndRound,
    "undo": corrections.Undo,
    "redo": corrections.Redo,
}
_TAGS: Mapping[type, str] = {kind: tag for kinds in (EVENTS, CORRECTIONS) for tag, kind in kinds.items()}


def tagged(record: TableEvent | Correction) -> tuple[str, str]:
    """The record's tag and its JSON."""
    return _TAGS[type(record)], to_json(record)


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain, separators=(",", ":"))


def from_json(kind: type[T], text: str) -> T:
    """Raises ValueError unless the text is such a value. Fields that it lacks get their defaults."""
    value: T = _adapter(kind).validate_python(json.loads(text))  # type: ignore[arg-type]
    return value


def _plain(value: Any) -> object:
    if is_dataclass(value):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, frozenset):
        return sorted(value)
    return value.tolist()  # One of numpy's numbers.


@cache
def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
