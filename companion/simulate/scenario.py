"""Everything that is decided about a simulated game before it is played."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

import numpy as np

from companion.rules.options import GameKind, GameOptions, Match
from companion.simulate.art.paint import Rng, pick

NAMES = ("Ann", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana")
DOTTED = "dotted"
"""The one table that is held out from training."""


class Hazard(StrEnum):
    """What can make a game hard to referee. Each is possible in a game that has it, not promised."""

    # Hands
    BRIEF_LOOKS = auto()
    DRIFT = auto()
    FINGER_STAYS = auto()
    RESTING_ARMS = auto()
    LEANING = auto()
    FIDGETING = auto()
    BOTH_AT_ONCE = auto()
    SNATCHING = auto()
    EARLY_START = auto()
    OTHERS_TURN_BACK = auto()
    SLIDING = auto()
    # Slips
    PEEK = auto()
    THIRD_CARD = auto()
    FALSE_PAIR = auto()
    FALSE_PAIR_KEPT = auto()
    OVERLOOKED_PAIR = auto()
    OUT_OF_TURN = auto()
    # Memo Extreme
    SLOW_SECOND_CARD = auto()
    HANDOVER_SHOWN = auto()
    EARLY_STEAL = auto()
    WRONG_LOOT = auto()
    # The table
    SCATTERED = auto()
    NEARLY_TOUCHING = auto()
    DEALT_ON_CAMERA = auto()
    GATHERED_AFTERWARDS = auto()
    PILES_IN_VIEW = auto()
    PILES_FACE_UP = auto()
    LOOK_ALIKES = auto()
    # Camera and light
    BUMP = auto()
    REFOCUS = auto()
    LAMP = auto()
    SHADOW = auto()
    GLARE = auto()
    FLICKER = auto()
    SOFT_AND_GRAINY = auto()
    MIRRORED = auto()
    VARIABLE_RATE = auto()
    # A family's habits, which `difficulty` adds to rough games
    ANY_WAY_UP = auto()
    LIFTING = auto()
    SHOWN_IN_HAND = auto()
    SWAPPING = auto()
    HEADS = auto()
    CAST_SHADOWS = auto()
    SHEEN = auto()
    TOYS = auto()
    LEFT_UP = auto()
    STUDIED = auto()
    ROTATED_90 = auto()
    ROTATED_180 = auto()
    CAMERA_MOVED = auto()
    # Mishaps, for which the players do not wait
    BLIND_SPELLS = auto()
    HALF_HIDDEN = auto()
    SUDDEN_MOVE = auto()


class Design(StrEnum):
    """The make of a deck."""

    PLAIN = auto()
    """Playing cards, square picture cards, or the printed loot deck."""
    OBLONG = auto()
    ROUND = auto()
    WOODEN = auto()
    TILES = auto()
    DIAGONAL = auto()
    SCENE = auto()
    # Drawn with held-out art
    ONE_GROUND = auto()
    PLYWOOD = auto()
    DISCS = auto()
    DARK = auto()
    SLEEVED = auto()
    UNO = auto()
    REGIONAL = auto()


@dataclass(frozen=True)
class Scenario:
    """The defaults are a calm game of Memory for two."""

    seed: int = 0
    options: GameOptions = field(default_factory=lambda: GameOptions(NAMES[:2]))
    cards: int = 12
    """In each deal."""
    hazards: frozenset[Hazard] = frozenset()
    design: Design = Design.PLAIN
    recall: float = 0.8
    """The chance that a player remembers a card that is shown."""
    pace: float = 1.0
    """Scales the time of every gesture: 0.7 is a quick child."""
    most_rounds: int | None = None
    """Stops a film of Memo Extreme before the game is won."""
    table: str = "wood"
    slant_degrees: float = 12.0
    size: tuple[int, int] = (1280, 720)
    """Raised by the camera where cards would be too small."""
    fps: float = 15.0

    def __contains__(self, hazard: Hazard) -> bool:
        return hazard in self.hazards

    @property
    def leaves_pairs_up(self) -> bool:
        """Memo Extreme cannot be played without piles."""
        return Hazard.LEFT_UP in self and self.options.game is not GameKind.EXTREME

    def random(self, purpose: str) -> Rng:
        """A generator for one purpose, so that changing the light, say, does not change the game."""
        return np.random.default_rng([self.seed, *purpose.encode()])

    def describe(self) -> str:
        return (
            f"{self.cards} cards ({self.design}), {len(self.options.players)} players, {self.table} table, "
            f"{self.slant_degrees:.0f}° slant, {self.fps:g} fps; {' '.join(sorted(self.hazards)) or 'calm'}"
        )


_TIDY = list(Hazard)[: list(Hazard).index(Hazard.ANY_WAY_UP)]
_CHANCES = dict.fromkeys(_TIDY, 0.4) | {
    Hazard.DRIFT: 0.9,
    Hazard.BRIEF_LOOKS: 0.6,
    Hazard.PILES_IN_VIEW: 0.55,
    Hazard.SLOW_SECOND_CARD: 0.8,
    Hazard.HANDOVER_SHOWN: 0.7,
    Hazard.FALSE_PAIR_KEPT: 0.1,
    Hazard.GATHERED_AFTERWARDS: 0.15,
    Hazard.NEARLY_TOUCHING: 0.2,
    Hazard.MIRRORED: 0.15,
}
_ONLY_EXTREME = {Hazard.SLOW_SECOND_CARD, Hazard.HANDOVER_SHOWN, Hazard.EARLY_STEAL, Hazard.WRONG_LOOT}
_NEVER_EXTREME = {Hazard.PEEK, Hazard.PILES_FACE_UP, Hazard.FALSE_PAIR_KEPT, Hazard.LOOK_ALIKES}
_NEVER = {
    GameKind.MEMORY: _ONLY_EXTREME | {Hazard.LOOK_ALIKES},
    GameKind.PICTURES: _ONLY_EXTREME,
    GameKind.EXTREME: _NEVER_EXTREME,
}
DESIGNS = {
    GameKind.MEMORY: [Design.PLAIN],
    GameKind.PICTURES: [Design.PLAIN, Design.OBLONG, Design.ROUND, Design.WOODEN],
    GameKind.EXTREME: [Design.PLAIN, Design.PLAIN, Design.TILES, Design.DIAGONAL, Design.SCENE],
}
# Large games and large, fast cameras are rare only because they cost so much time to referee.
_CARDS = [4, 8] + [12, 14, 16, 18, 20, 24] * 7 + [30, 36, 40, 52]
_SIZES = (
    [(640, 480), (854, 480), (960, 540), (1280, 720)] * 5 + [(480, 640), (720, 1280)] * 2 + [(1920, 1080)]
)
_RATES = [8, 10, 12, 15] * 5 + [24, 30, 60]
TABLES = ["wood", "wood", "wood", "white", "white", "cloth", "checked", "tiles", "patterned"]


def draw_scenario(seed: int, kind: GameKind, roughness: float = 1.0) -> Scenario:
    """A random tidy game. `roughness`, from 0 to 1, scales the chance of hazards, the slant and the haste."""
    rng = Scenario(seed).random(f"scenario {kind}")
    hazards = {hazard for hazard in _TIDY if rng.random() < _CHANCES[hazard] * roughness} - _NEVER[kind]
    scenario = Scenario(
        seed,
        _draw_options(rng, kind),
        cards=pick(rng, _CARDS),
        hazards=frozenset(hazards),
        design=pick(rng, DESIGNS[kind]),
        recall=rng.uniform(0.55, 0.95),
        pace=1 - roughness * rng.uniform(0, 0.35),
        table=pick(rng, TABLES),
        slant_degrees=min(rng.uniform(0, 15 + 50 * roughness), 60),
        size=pick(rng, _SIZES),
        fps=pick(rng, _RATES),
    )
    if kind is GameKind.EXTREME:
        # These games are long, and a low camera needs many pixels, so it is rarer here.
        slant = scenario.slant_degrees * pick(rng, [0.5, 0.5, 1])
        return replace(scenario, cards=21, hazards=scenario.hazards | {Hazard.SCATTERED}, slant_degrees=slant)
    if rng.random() < 0.015:
        return replace(scenario, cards=104 if kind is GameKind.MEMORY else 100, recall=0.95, fps=8)
    if rng.random() < 0.015:
        return replace(scenario, cards=12, size=(3840, 2160), fps=8)
    return scenario


def _draw_options(rng: Rng, kind: GameKind) -> GameOptions:
    if kind is GameKind.EXTREME:
        return GameOptions(NAMES[: rng.integers(2, 5)], kind, success_plays_again=rng.random() < 0.15)
    players = NAMES[: pick(rng, [1, 1, 5, 6, 7, 8] + [2, 2, 3, 3, 4] * 4)]
    rules = [Match.RANK] * 4 + [Match.COLOUR, Match.ZEBRA, Match.IDENTICAL] * 2 * (kind is GameKind.MEMORY)
    handicapped = frozenset(players[:: pick(rng, [1, 2])] if rng.random() < 0.15 else ())
    return GameOptions(players, kind, pick(rng, rules * 2 + [Match.PLAYERS]), handicapped)
