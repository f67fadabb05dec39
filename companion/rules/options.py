"""What the players choose before a game."""

from dataclasses import dataclass
from enum import StrEnum


class GameKind(StrEnum):
    MEMORY = "memory"
    PICTURES = "pictures"
    EXTREME = "extreme"


class Match(StrEnum):
    """What makes a pair. Picture decks match on the picture under every rule but `PLAYERS`."""

    RANK = "rank"
    COLOUR = "colour"
    ZEBRA = "zebra"
    IDENTICAL = "identical"
    PLAYERS = "players"
    """The players decide: a kept pair is a pair."""


class OptionsError(ValueError):
    """The options cannot make a game. The message is fit to show."""


@dataclass(frozen=True)
class GameOptions:
    players: tuple[str, ...]
    game: GameKind = GameKind.MEMORY
    match: Match = Match.RANK
    no_extra_turn: frozenset[str] = frozenset()
    """Memory house rule: these players do not play again after a pair."""
    success_plays_again: bool = False
    """Memo Extreme house rule."""
    detect_deck: bool = False
    """Whether the table, and not `game`, says if Memory is played with playing cards or pictures."""
