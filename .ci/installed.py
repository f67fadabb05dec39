"""The steps of check-install that are easier in Python."""

import json
import sys
from pathlib import Path
from zipfile import ZipFile

from companion.rules.options import GameKind


def wheel(root: str, file: str) -> None:
    """Fails unless the wheel has every file that the program ships: code, models, templates and art."""
    with ZipFile(file) as archive:
        held = set(archive.namelist())
    wanted = {
        ("" if folder == "companion" else "companion/") + path.relative_to(root).as_posix()
        for folder in ("companion", "models", "calibration")
        for path in Path(root, folder).rglob("*")
        if path.is_file() and not {"__pycache__", "benchmark", "training"} & set(path.relative_to(root).parts)
    }
    if missing := sorted(wanted - held):
        sys.exit(f"The wheel lacks {', '.join(missing)}")


def film(file: str) -> None:
    from companion.simulate.demo import demo_film
    from companion.simulate.export import write_film

    write_film(demo_film(GameKind.MEMORY), Path(file))


def finished() -> None:
    """Fails unless standard input is the document of a finished game."""
    game = json.load(sys.stdin)
    if not game["finished"]:
        sys.exit(f"The game was not refereed to its end: {game}")
    print(f"  won by {' and '.join(game['winners'])}")


if __name__ == "__main__":
    {"wheel": wheel, "film": film, "finished": finished}[sys.argv[1]](*sys.argv[2:])
