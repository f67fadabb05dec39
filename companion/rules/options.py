"""What the players choose before a game."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from companion.language import later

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


class RobotLevel(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    PERFECT = "perfect"
    ADAPTIVE = "adaptive"


@dataclass(frozen=True)
class Robot:
    name: str
    """One of the players."""
    level: RobotLevel
    span: float = 0.0
    """How many cards it keeps in mind. With the seed, it makes a resumed game go on the same way."""
    seed: int = 0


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
    robot: Robot | None = None
    hints: frozenset[str] = frozenset()
    """These players may ask for hints."""

    def __post_init__(self) -> None:
        _check_names(self.players)
        object.__setattr__(self, "no_extra_turn", frozenset(map(self.spelled, self.no_extra_turn)))
        count = len(self.players)
        if self.game == GameKind.EXTREME and count not in EXTREME_PLAYERS:
            raise OptionsError(later("Memo Extreme is for two to four players, not {number}.", number=count))
        if not 1 <= count <= MAX_PLAYERS:
            raise OptionsError(later("Memory is for one to eight players, not {number}.", number=count))
        named = {*self.no_extra_turn, *self.hints, *([self.robot.name] if self.robot else [])}
        if strangers := sorted(named - set(self.players)):
            raise OptionsError(
                later("The house rule names {name}, who is not a player.", name=repr(strangers[0]))
            )
        if self.robot and self.game == GameKind.EXTREME:
            raise OptionsError(later("The robot plays Memory, but not Memo Extreme."))
        if self.robot and self.match == Match.PLAYERS:
            raise OptionsError(later("The robot must know what makes a pair, so the players cannot decide."))
        if self.robot and count == 1:
            raise OptionsError(later("The robot needs someone to play against."))

    def spelled(self, name: str) -> str:
        """The name as the players' list has it, in whichever way it was typed."""
        return next((each for each in self.players if name_key(each) == name_key(name)), name)

    @property
    def robot_seat(self) -> int | None:
        return self.players.index(self.robot.name) if self.robot else None

    def plays_again(self, seat: int) -> bool:
        """Whether a success gives the player at this place in the list another turn."""
        if self.game == GameKind.EXTREME:
            return self.success_plays_again
        return self.players[seat] not in self.no_extra_turn


def name_key(name: str) -> str:
    """The same for all the ways to type one name."""
    return unicodedata.normalize("NFC", name.strip().casefold())


def _check_names(players: tuple[str, ...]) -> None:
    seen = set()
    for name in players:
        if not name.strip():
            raise OptionsError(later("A player's name is empty."))
        if len(name) > MAX_NAME_LENGTH:
            raise OptionsError(
                later(
                    "The name {name}... is longer than {most} characters.",
                    name=repr(name[:20]),
                    most=MAX_NAME_LENGTH,
                )
            )
        # Lone surrogates stand for bytes that were no text, and cannot be stored.
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise OptionsError(
                later("The name {name} has a character that cannot be shown.", name=repr(name))
            )
        spoken = name_key(name)
        if spoken in seen:
            raise OptionsError(
                later("The name {name} is repeated; each player needs a different one.", name=repr(name))
            )
        seen.add(spoken)
