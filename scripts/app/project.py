"""The names and places that the steps share."""

import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = PROJECT["version"]
TITLE = "Table Companion"
NAME = "table-companion"
ICON = ROOT / "companion" / "ui" / "icon.svg"
DIST = ROOT / "dist"


def work_folder(system: str) -> Path:
    return ROOT / "build" / system


def app_folder(system: str) -> Path:
    return DIST / system / (f"{TITLE}.app" if system == "darwin" else NAME)


def program(system: str) -> Path:
    """The one that takes commands and writes to a terminal."""
    inside = {"darwin": "Contents/MacOS/companion", "win32": "companion.exe"}.get(system, "companion")
    return app_folder(system) / inside
