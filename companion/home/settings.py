"""What the window remembers from one evening to the next."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from pydantic import ConfigDict, Field, TypeAdapter, with_config

from companion.home.folders import config_folder
from companion.home.people import Person, with_names
from companion.home.stored import DamagedFileError, StoredFormat
from companion.rules.options import GameKind, Match, RobotLevel
from companion.video.addresses import without_secrets

Theme: TypeAlias = Literal["system", "light", "dark"]


@with_config(ConfigDict(extra="forbid"))  # A mistyped key would silently lose its setting.
@dataclass(frozen=True)
class Settings:
    version: int = 2
    players: tuple[str, ...] = ()
    """The people of the last game, in its order."""
    camera: str | None = None
    """A camera's name, a file, or a stream's address, which is saved without its password."""
    game: GameKind = GameKind.MEMORY
    match: Match = Match.RANK
    detect_deck: bool = True
    no_extra_turn: frozenset[str] = frozenset()
    success_plays_again: bool = False
    deck_name: str | None = None
    muted: bool = False
    theme: Theme = "system"
    keep_photos: bool = True
    full_screen: bool = False
    paper: str = "a4"
    by_hand: bool = False
    people: tuple[Person, ...] = ()
    robot: RobotLevel | None = None
    hints: frozenset[str] = frozenset()
    map_turns: int = 0
    """Quarter turns, clockwise, from the camera's picture to the table as the family sees it."""
    language: str | None = None
    """None follows the system."""
    voice: str | None = None
    """None for the system's own choice."""
    voice_speed: Annotated[float, Field(ge=-1, le=1)] = 0.0
    sounds_only: bool = False
    damage: str | None = None
    """What was wrong with the file. Photos are off until the user chooses again, which clears this."""


_FORMAT = StoredFormat(Settings, version=Settings.version)


def load_settings() -> Settings:
    """A damaged file gives what can be read of it. CompanionError if it is from a newer version."""
    try:
        settings = _FORMAT.read(_path()) or Settings()
    except DamagedFileError as error:
        settings = replace(_readable_part(), keep_photos=False, damage=str(error))
    # Version 1 knew the last players only, and coloured them by seat.
    people = with_names((), settings.players) if settings.version == 1 else settings.people
    return replace(settings, version=Settings.version, people=people)


def save_settings(settings: Settings) -> None:
    """CompanionError if the file cannot be written, or is from a newer version."""
    _FORMAT.write(_path(), replace(settings, camera=settings.camera and without_secrets(settings.camera)))


def _readable_part() -> Settings:
    adapter, readable = TypeAdapter(Settings), {}
    with suppress(OSError, ValueError, TypeError):
        for key, value in dict(json.loads(_path().read_bytes())).items():
            with suppress(ValueError):
                adapter.validate_python({key: value})
                readable[key] = value
    return adapter.validate_python(readable)


def _path() -> Path:
    return config_folder() / "settings.json"
