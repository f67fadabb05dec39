"""The films that are measured: those that were named, and rendered ones that are kept between runs."""

import json
from dataclasses import dataclass
from pathlib import Path

from companion.benchmark.processes import CACHE, probe
from companion.errors import CompanionError


@dataclass(frozen=True)
class Recipe:
    """The start of a calm, simulated game of Memory for two."""

    cards: int
    width: int
    height: int
    fps: int
    play_seconds: int
    still_seconds: int = 0
    """Follow the play, from the next moment with no arm in the picture."""

    @property
    def name(self) -> str:
        still = f"+{self.still_seconds}" if self.still_seconds else ""
        return f"rendered-{self.cards}-cards-{self.height}p{self.fps}-{self.play_seconds}{still}s"


GAME = Recipe(26, 1280, 720, 15, 120)
LIVE = Recipe(26, 1280, 720, 30, 24, still_seconds=8)
FEW_CARDS = Recipe(26, 1920, 1080, 10, 30)
MANY_CARDS = Recipe(104, 1920, 1080, 10, 30)


@dataclass(frozen=True)
class Clip:
    path: Path
    seconds: float
    options: tuple[str, ...]
    """For `companion referee`."""


def open_clip(path: Path) -> Clip:
    """The options are those of a JSON file of the same name, as simulate_games.py writes one."""
    truth = path.with_suffix(".json")
    try:
        options = tuple(json.loads(truth.read_bytes())["options"]) if truth.is_file() else ()
    except (ValueError, KeyError, TypeError) as error:
        raise CompanionError(f"{truth} does not list the film's options.") from error
    return Clip(path.absolute(), probe("films", "seconds", path.absolute()), options)


def rendered(recipe: Recipe) -> Clip:
    path = CACHE / f"{recipe.name}.mp4"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        unfinished = path.with_suffix(".part.mp4")
        probe("films", "render", unfinished, json.dumps(vars(recipe)))
        unfinished.replace(path)
    return open_clip(path)


def repeated(clip: Clip, times: int, folder: Path) -> Clip:
    path = folder / "repeated.mkv"
    probe("films", "repeat", clip.path, path, times)
    return Clip(path, times * clip.seconds, clip.options)
