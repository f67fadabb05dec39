"""Finds the direction from which an arm came to a card.

Following the arm's outline to the edge fails where skin is the colour of the table, or two arms cross.
Rays from the card do not mind gaps: the arm lies along the one that is most foreign to the table.
"""

import math

import numpy as np

from companion.arrays import Array, Quad
from companion.table.motion.scene import Scene
from companion.table.motion.stencils import pixels_at
from companion.table.plane.outline import middle, size

DIRECTIONS = 48
# In card widths from the card's middle: beyond the card itself, up to about the elbow.
RAY_WIDTHS = np.arange(1.0, 7.0, 0.25)
# An arm that goes on beyond the card is only passing over it.
BEYOND = slice(2, 8)
# The hand is at the card if the first part of a ray is foreign.
AT_CARD = slice(0, 3)
# A ray that soon leaves the picture counts as if it had this many more empty steps.
SHORT_RAY_STEPS = 3
# The hand that was there last did it: each of these earlier halves a frame's say.
HALF_LIFE_SECONDS = 0.4
# Skin of the table's own colour differs from it by little more than noise, so evidence grows between these.
FAINT, CLEAR = 3, 9
CLEAR_ARM = 0.3
STIRRED_SHARE, UNSTIRRED_WEIGHT = 0.3, 0.15
# A second arm that scores this share of the first makes the answer a guess.
RIVAL = 0.75

_ANGLES = np.arange(DIRECTIONS) * 2 * math.pi / DIRECTIONS
_RAYS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)[:, None] * RAY_WIDTHS[:, None]


def arm_direction(scene: Scene, outline: Quad) -> float | None:
    """The angle from the card towards the elbow of the arm that last handled it."""
    points = np.rint((_RAYS * size(outline) + middle(outline)) * scene.scale).astype(int)
    in_picture = ((points >= 0) & (points < scene.size)).all(axis=2)
    pixels = (points[..., 1] * scene.size[0] + points[..., 0]) * in_picture
    times = np.array([time for time, _ in scene.history])
    if not len(times):
        return None
    gaps = np.stack([pixels_at(picture, pixels) for _, picture in scene.history])
    gaps = np.maximum(np.maximum(gaps[..., 0], gaps[..., 1]), gaps[..., 2]).astype(np.float32)
    # What was there all the time, such as a resting arm, has handled no card.
    foreign = np.clip((gaps - gaps.min(axis=0) - FAINT) / (CLEAR - FAINT), 0, 1) * in_picture
    along = foreign.sum(axis=2) / (in_picture.sum(axis=1) + SHORT_RAY_STEPS)
    beyond = np.roll(foreign[..., BEYOND].mean(axis=2), DIRECTIONS // 2, axis=1)
    scores = np.maximum(along - beyond, 0) * foreign[..., AT_CARD].max(axis=2)
    handled = scores.max(axis=1) >= CLEAR_ARM
    if not handled.any():
        return None
    weights = (
        handled
        * _stirring(scene, outline)
        * 0.5 ** ((times[handled][-1] - times).clip(0) / HALF_LIFE_SECONDS)
    )
    score = weights @ scores / weights.sum()
    near = np.cos(_ANGLES - _ANGLES[score.argmax()]) > 0.6
    if score[~near].max() > RIVAL * score.max():
        return None
    votes = near * np.maximum(score - score.max() / 2, 0)
    return math.atan2(votes @ np.sin(_ANGLES), votes @ np.cos(_ANGLES))


def _stirring(scene: Scene, outline: Quad) -> Array:
    """For each frame, how much it counts. A hand that only fidgets beside the card changes nothing on it."""
    gaps = np.stack([scene.within(picture, outline) for _, picture in scene.history]).astype(np.int16)
    changed = (np.abs(np.diff(gaps, axis=0, prepend=gaps[:1])).max(axis=2) > CLEAR).sum(axis=1)
    return np.asarray(np.clip(changed / (STIRRED_SHARE * gaps.shape[1] + 1), UNSTIRRED_WEIGHT, 1))
