"""The one place where a command opens the window."""

import sys
from typing import TYPE_CHECKING

import typer

from companion.errors import CompanionError

if TYPE_CHECKING:
    from pathlib import Path

    from companion.rules.options import GameKind, GameOptions
    from companion.ui.start import Start
    from companion.video.source import Source

WITHOUT_WINDOW = "`companion demo` and `companion referee VIDEO` work without one; see `companion --help`."


def require_display(instead: str) -> None:
    """`instead` says what can be done where there is no display."""
    from companion.ui.start import has_display

    if not has_display():
        raise CompanionError(f"There is no display to open the window on. {instead}")


def open_window(start: "Start | None", instead: str = WITHOUT_WINDOW) -> None:
    require_display(instead)
    try:
        from companion.ui.app import run_window
    except ImportError as error:
        advice = "Install the app again."
        if sys.platform == "linux" and not getattr(sys, "frozen", False):
            advice = "On Debian and Ubuntu, scripts/demo installs what it needs."
        raise CompanionError(
            f"The window cannot start, because a library is missing: {error}. {advice}"
        ) from error
    raise typer.Exit(run_window(start, _demo_source, _write_deck))


def _demo_source(kind: "GameKind") -> "tuple[Source, GameOptions]":
    from companion.simulate.demo import demo_source

    return demo_source(kind)


def _write_deck(path: "Path", paper: str) -> None:
    from companion.printing.deck import write_deck

    # The window's file dialog has asked before it gives the name of an existing file.
    write_deck(path, paper, overwrite=True)
