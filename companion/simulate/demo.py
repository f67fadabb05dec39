"""The calm games that the program shows off with, and a tiny one for tests."""

from companion.rules.options import GameKind, GameOptions
from companion.simulate.film import Film
from companion.simulate.scenario import NAMES, Hazard, Scenario
from companion.video.paced import PacedSource
from companion.video.source import Source

# Chosen by eye, for a handsome table and a close game with one winner.
_SEEDS = {GameKind.MEMORY: 8, GameKind.PICTURES: 6, GameKind.EXTREME: 20}
_TINY_SEED = 3  # In Memory: Ann misses, and Ben finds both pairs.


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


def tiny_film(kind: GameKind = GameKind.MEMORY) -> Film:
    """Four cards in under twenty seconds; for Memo Extreme, one round of five."""
    options, cards = GameOptions(NAMES[:2], kind), 5 if kind is GameKind.EXTREME else 4
    return Film(Scenario(_TINY_SEED, options, cards, pace=0.8, most_rounds=1, size=(640, 480), fps=12))
