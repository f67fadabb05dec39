"""How hard the seeded games are. Each level adds to the game that the one before makes of the same seed."""

from dataclasses import replace
from enum import StrEnum, auto

from companion.rules.options import GameKind, Match
from companion.simulate.art.paint import pick
from companion.simulate.scenario import DOTTED, Design, Hazard, Scenario, draw_scenario


class Difficulty(StrEnum):
    CALM = auto()
    TIDY = auto()
    """Quick hands, slips and poor cameras, but usual decks that are turned flat on a clear table."""
    ROUGH = auto()
    """Also a family's odd decks and habits."""
    BLIND = auto()
    """Also mishaps that hide whole turns, so that a right result cannot be demanded."""


MISHAPS = (Hazard.BLIND_SPELLS, Hazard.HALF_HIDDEN, Hazard.SUDDEN_MOVE)
# The share of games with each habit. These are guesses: no family has been counted.
_HABITS = {
    Hazard.ANY_WAY_UP: 0.6,
    Hazard.LIFTING: 0.4,
    Hazard.HEADS: 0.35,
    Hazard.CAST_SHADOWS: 0.3,
    Hazard.SHEEN: 0.25,
    Hazard.SHOWN_IN_HAND: 0.25,
    Hazard.TOYS: 0.25,
    Hazard.SWAPPING: 0.1,
    Hazard.CAMERA_MOVED: 0.1,
    Hazard.LEFT_UP: 0.08,
    Hazard.STUDIED: 0.08,
    Hazard.ROTATED_90: 0.05,
    Hazard.ROTATED_180: 0.05,
}
_DOTTED_SHARE, _MISHAP_SHARE = 0.1, 0.4
ODD_DESIGNS = {
    GameKind.MEMORY: [Design.DARK, Design.SLEEVED, Design.UNO, Design.REGIONAL],
    GameKind.PICTURES: [Design.ONE_GROUND, Design.PLYWOOD, Design.DISCS, Design.DARK, Design.SLEEVED],
    GameKind.EXTREME: [Design.SLEEVED],
}
_ODD_DESIGN_SHARE = {GameKind.MEMORY: 0.32, GameKind.PICTURES: 0.55, GameKind.EXTREME: 0.08}


def draw_game(seed: int, kind: GameKind, difficulty: Difficulty, roughness: float = 1.0) -> Scenario:
    """A random game. `roughness`, from 0 to 1, scales the chance of all that the difficulty allows."""
    scenario = draw_scenario(seed, kind, 0.0 if difficulty is Difficulty.CALM else roughness)
    if difficulty in (Difficulty.CALM, Difficulty.TIDY):
        return scenario
    rng = scenario.random(f"habits {kind}")
    added = {habit for habit, share in _HABITS.items() if rng.random() < share * roughness}
    if kind is GameKind.EXTREME:
        added -= {Hazard.LEFT_UP, Hazard.STUDIED}
    if rng.random() < _DOTTED_SHARE * roughness:
        scenario = replace(scenario, table=DOTTED)
    if rng.random() < _ODD_DESIGN_SHARE[kind] * roughness:
        scenario = with_design(scenario, pick(rng, ODD_DESIGNS[kind]))
    if difficulty is Difficulty.BLIND:
        added.add(pick(rng, MISHAPS[:2]))
        added.update(mishap for mishap in MISHAPS if rng.random() < _MISHAP_SHARE * roughness)
    return replace(scenario, hazards=scenario.hazards | added)


def with_design(scenario: Scenario, design: Design) -> Scenario:
    """The game with another deck. A family with a deck that has no standard suits gives no matching rule."""
    if design in (Design.UNO, Design.REGIONAL):
        scenario = replace(scenario, options=replace(scenario.options, match=Match.RANK))
    return replace(scenario, design=design)
