"""What the players choose before a game."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

MAX_PLAYERS = 8
EXTREME_PLAYERS = range(2, 5)
MAX_NAME_LENGTH = 40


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

    def __post_init__(self) -> None:
        _check_names(self.players)
        count = len(self.players)
        if self.game == GameKind.EXTREME and count not in EXTREME_PLAYERS:
            raise OptionsError(f"Memo Extreme is for two to four players, not {count}.")
        if not 1 <= count <= MAX_PLAYERS:
            raise OptionsError(f"Memory is for one to eight players, not {count}.")
        if strangers := sorted(set(self.no_extra_turn) - set(self.players)):
            raise OptionsError(f"The house rule names {strangers[0]!r}, who is not a player.")

    def plays_again(self, seat: int) -> bool:
        """Whether a success gives the player at this place in the list another turn."""
        if self.game == GameKind.EXTREME:
            return self.success_plays_again
        return self.players[seat] not in self.no_extra_turn


def _check_names(players: tuple[str, ...]) -> None:
    seen = set()
    for name in players:
        if not name.strip():
            raise OptionsError("A player's name is empty.")
        if len(name) > MAX_NAME_LENGTH:
            raise OptionsError(f"The name {name[:20]!r}... is longer than {MAX_NAME_LENGTH} characters.")
        # Lone surrogates stand for bytes that were no text, and cannot be stored.
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise OptionsError(f"The name {name!r} has a character that cannot be shown.")
        spoken = unicodedata.normalize("NFC", name.strip().casefold())
        if spoken in seen:
            raise OptionsError(f"The name {name!r} is repeated; each player needs a different one.")
        seen.add(spoken)
