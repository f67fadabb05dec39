"""The calm games that the program shows off with."""

from companion.rules.options import GameKind, GameOptions
from companion.simulate.film import Film
from companion.simulate.scenario import NAMES, Hazard, Scenario
from companion.video.paced import PacedSource
from companion.video.source import Source

# Chosen by eye, for a handsome table and a close game with one winner.
_SEEDS = {GameKind.MEMORY: 8, GameKind.PICTURES: 6, GameKind.EXTREME: 20}


def demo_film(kind: GameKind) -> Film:
    """A game for two, of about a minute; two for Memo Extreme, which is played with half of each deck."""
    extreme = kind is GameKind.EXTREME
    hazards = frozenset({Hazard.SCATTERED} if extreme else ())
    options = GameOptions(NAMES[:2], kind)
    return Film(Scenario(_SEEDS[kind], options, 11 if extreme else 12, hazards, recall=0.95, fps=24))


def demo_source(kind: GameKind) -> tuple[Source, GameOptions]:
    """The demo, playing at its own speed like a camera."""
    film = demo_film(kind)
    return PacedSource(film.frames, name="demo"), film.options
