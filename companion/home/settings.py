"""What the window remembers from one evening to the next."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, TypeAlias

from companion.home.folders import config_folder
from companion.home.stored import DamagedFileError, StoredFormat
from companion.rules.options import GameKind, Match
from companion.video.addresses import without_secrets

Theme: TypeAlias = Literal["system", "light", "dark"]


@dataclass(frozen=True)
class Settings:
    players: tuple[str, ...] = ()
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


_FORMAT = StoredFormat(Settings, version=1)


def load_settings() -> Settings:
    """The defaults where the file is missing or damaged. CompanionError if it is from a newer version."""
    try:
        return _FORMAT.read(_path()) or Settings()
    except DamagedFileError:
        return Settings()


def save_settings(settings: Settings) -> None:
    """CompanionError if the file cannot be written, or is from a newer version."""
    _FORMAT.write(_path(), replace(settings, camera=settings.camera and without_secrets(settings.camera)))


def _path() -> Path:
    return config_folder() / "settings.json"
