"""Spells in which the camera sees nothing, or half of the table, while the players go on unaware."""

from dataclasses import dataclass
from enum import StrEnum, auto

import cv2
import numpy as np

from companion.arrays import Image
from companion.simulate.art.paint import any_colour, filled, noise, pick, resized, shaded
from companion.simulate.scenario import Hazard, Scenario


class Loss(StrEnum):
    DROPPED = auto()
    """No frames arrive."""
    FROZEN = auto()
    """One frame is repeated."""
    LENS_COVERED = auto()
    HALF_HIDDEN = auto()


@dataclass(frozen=True, eq=False)
class Spell:
    loss: Loss
    start: float
    end: float
    cover: Image
    """What is in the way, small and out of focus."""
    part: tuple[float, float, float, float] = (0, 0, 1, 1)
    """Its left, top, right and bottom, in shares of the picture."""

    def hide(self, image: Image) -> None:
        height, width = image.shape[:2]
        left, top, right, bottom = (np.array(self.part) * (width, height, width, height)).astype(int).tolist()
        image[top:bottom, left:right] = resized(self.cover, (right - left, bottom - top))


def draw_spells(scenario: Scenario, first: float, last: float) -> list[Spell]:
    """Spells that begin between those times. They may overlap, and may outlast the game."""
    rng, spells = scenario.random("spells"), []
    for _ in range(rng.integers(1, 4) if Hazard.BLIND_SPELLS in scenario else 0):
        start, loss = rng.uniform(first, last), pick(rng, [Loss.DROPPED, *list(Loss)[:3]])
        thumb = shaded(filled((8, 6), (14, 18, 46)), np.exp(0.4 * noise(rng, (8, 6), 4)))
        spells.append(Spell(loss, start, start + rng.uniform(2, 15), thumb * (loss is Loss.LENS_COVERED)))
    for _ in range(rng.integers(1, 3) if Hazard.HALF_HIDDEN in scenario else 0):
        start, share = rng.uniform(first, last), rng.uniform(0.35, 0.6)
        part = pick(rng, [(0, 0, share, 1), (1 - share, 0, 1, 1), (0, 0, 1, share), (0, 1 - share, 1, 1)])
        lid = shaded(filled((64, 64), any_colour(rng)), 1 + 0.08 * noise(rng, (64, 64), 30))
        cv2.putText(lid, pick(rng, ["", "OATS"]), (6, 38), any_colour(rng), cv2.FontFace("sans"), 18)
        spells.append(Spell(Loss.HALF_HIDDEN, start, start + rng.uniform(5, 25), lid, part))
    return sorted(spells, key=lambda spell: spell.start)
