"""What the window is asked to open with. No Qt, so that a command can decide before loading any."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from companion.rules.options import GameKind, GameOptions

if TYPE_CHECKING:
    from companion.phone.link import Link
    from companion.video.source import Source

Demo: TypeAlias = Callable[[GameKind], "tuple[Source, GameOptions]"]
PrintDeck: TypeAlias = Callable[[Path, str], None]
"""Writes the Memo Extreme deck to a file, which it may replace, for "a4" or "letter"."""


@dataclass(frozen=True)
class Start:
    camera: "str | Source | None" = None
    """A `Source` is taken for the demo. With None the players are asked."""
    options: GameOptions | None = None
    """With None the players are asked."""
    log: Path | None = None
    review: Path | None = None
    resume: Path | None = None
    record: Path | None = None
    """A new video, for the first game only."""
    deck_name: str | None = None
    keep_photos: bool | None = None
    """None for the setting."""
    quit_when_done: bool = False
    """Close the window when the game or the video is over."""
    link: "Link | None" = None
    """Open already, if the command was asked for a phone or a scoreboard."""
    language: str | None = None
    """None for the setting."""


def has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
