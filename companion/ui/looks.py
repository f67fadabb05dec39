"""Whose symbol and colour is whose. Like the theme, it holds for the whole window. No Qt."""

from collections.abc import Sequence
from functools import lru_cache

from companion.home.people import Person, looks_in
from companion.rules.options import GameOptions

_family: tuple[Person, ...] = ()


def set_family(people: Sequence[Person]) -> None:
    global _family
    _family = tuple(people)
    _looks.cache_clear()


def family() -> tuple[Person, ...]:
    return _family


def look_of(options: GameOptions, player: str) -> int:
    """What `draw_badge` and `player_colour` take."""
    return _looks(options)[player]


@lru_cache(maxsize=64)
def _looks(options: GameOptions) -> dict[str, int]:
    return looks_in(_family, options)
