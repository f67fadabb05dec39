"""Where the files that ship with the program are."""

from pathlib import Path


def shipped(folder: str) -> Path:
    """The folder `models` or `calibration`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
