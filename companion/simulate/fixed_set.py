"""The small games that are refereed with every change. Between them they have every design and hazard."""

from dataclasses import replace

from companion.rules.options import GameKind
from companion.simulate.difficulty import Difficulty, draw_game
from companion.simulate.scenario import Scenario

# Chosen to cover the most in the fewest pixels, before any referee had seen them.
_SEEDS = {
    (GameKind.MEMORY, Difficulty.ROUGH): (7, 35, 76, 170, 192),
    (GameKind.PICTURES, Difficulty.ROUGH): (30, 42, 79, 89, 116, 128, 195),
    (GameKind.EXTREME, Difficulty.ROUGH): (10, 37, 175, 194),
    (GameKind.MEMORY, Difficulty.BLIND): (212,),
    (GameKind.PICTURES, Difficulty.BLIND): (247,),
    (GameKind.EXTREME, Difficulty.BLIND): (248,),
}
_CARDS = 12


def fixed_set() -> dict[int, Scenario]:
    """By their seeds."""
    return {
        seed: replace(draw_game(seed, kind, difficulty), cards=_CARDS, most_rounds=1)
        for (kind, difficulty), seeds in _SEEDS.items()
        for seed in seeds
    }
