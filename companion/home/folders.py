"""Where the user's files are. Whoever writes to a folder creates it."""

import os
from pathlib import Path

import platformdirs

_APP = "table-companion"


def config_folder() -> Path:
    return _portable_home() or platformdirs.user_config_path(_APP, appauthor=False)


def games_folder() -> Path:
    return _data_folder() / "games"


def decks_folder() -> Path:
    return _data_folder() / "decks"


def _data_folder() -> Path:
    return _portable_home() or platformdirs.user_data_path(_APP, appauthor=False)


def _portable_home() -> Path | None:
    folder = os.environ.get("COMPANION_HOME")
    return Path(folder).expanduser() if folder else None
