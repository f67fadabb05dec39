"""A film that is short enough for any test, and the referee's verdict on a film."""

from companion.referee.game import Game
from companion.rules.options import GameKind, GameOptions
from companion.simulate.film import Film
from companion.simulate.scenario import NAMES, Scenario
from companion.simulate.scoring import Fault
from companion.simulate.trial import judge_events, watch

_TINY_SEED = 3  # In Memory: Ann misses, and Ben finds both pairs.


def tiny_film(kind: GameKind = GameKind.MEMORY) -> Film:
    """Four cards in under twenty seconds; for Memo Extreme, one round of five."""
    options, cards = GameOptions(NAMES[:2], kind), 5 if kind is GameKind.EXTREME else 4
    return Film(Scenario(_TINY_SEED, options, cards, pace=0.8, most_rounds=1, size=(640, 480), fps=12))


def referee_film(film: Film) -> tuple[Game, list[Fault]]:
    """The game as it is called, once the players have said who was robbed, and all that is wrong with it."""
    verdict = judge_events(film, watch(film))
    return verdict.game, verdict.faults
