"""Tells backs from faces in photos of one deck, by comparing each card with what most of them show.

No idea of what backs usually look like takes part, because a penguin on a white card is a face in one deck
and the back in the next.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.vision.finder import Found
from companion.vision.patch import cut, looks_round

SIDE = 36
# Added before the logarithm, so that noise in dark ink does not count as contrast.
BLACK_LEVEL = 25.0
# Finer detail than the first blur is noise and outline error; broader shading than the second is the light.
BLURS = (1.0, 8.0)
# This much of the broad colour stays, so that a plain face differs from a plain back.
BROAD_SHARE = 0.15
SHIFTS = (-2, -1, 0, 1, 2)
ROUND_POSES = 24
# A small picture is lost in the mean over the card, so the worst spot of this side counts too, by this share.
SPOT, SPOT_SHARE = 7, 0.25
FEWEST_CARDS, MOST_MODELS = 3, 24
# What one card in this many shows is a back. That leaves room for two packs of different colours.
BACK_ONE_IN = 5
# A face differs from the backs by more than the first, plus the second times what is usual for a back.
LEAST_DIFFERENCE, USUAL_FACTOR = 0.03, 1.5
# Where most cards differ by more than this, they show no one back.
MOST_USUAL = 0.1
LIKEST_SHARE = 0.7
# The odds of a face grow with this power of the difference.
STEEPNESS = 6


def back_probabilities(cards: Sequence[tuple[Image, Found]]) -> Array:
    """For each card, the probability that it lies face down, given that most of them do."""
    if len(cards) < FEWEST_CARDS:
        return np.full(len(cards), 0.5)
    differences, models = _differences(cards)
    differences[models, range(len(models))] = np.inf
    # Not the nearest card, which for a face is its twin, unless there are so few that a back has no more.
    apart = np.sort(differences, axis=1)[:, len(models) // BACK_ONE_IN]
    limit = LEAST_DIFFERENCE + USUAL_FACTOR * min(float(np.median(apart)), MOST_USUAL)
    if len(models) < BACK_ONE_IN:  # Too few show what is usual, so two that are clearly the likest will do.
        limit = max(limit, LIKEST_SHARE * float(np.median(differences)))
    return np.asarray(1 / (1 + (apart / limit) ** STEEPNESS))


def _differences(cards: Sequence[tuple[Image, Found]]) -> tuple[Array, Array]:
    round_cards = 2 * sum(looks_round(*card) for card in cards) > len(cards)
    patches = [cut(*card, SIDE, round_cards) for card in cards]
    prints = np.stack([_print(patch.pixels, patch.seen) for patch in patches])
    seen = np.stack([patch.seen.ravel() for patch in patches])
    shuffled = np.random.default_rng(0).permutation(len(cards))
    models = np.array(sorted(shuffled, key=lambda at: patches[at].share < 0.9)[:MOST_MODELS])
    columns = [_difference(prints, seen, prints[at], patches[at].seen, round_cards) for at in models]
    return np.stack(columns, axis=1), models


def _print(pixels: Array, seen: Array) -> Array:
    """The card's log colours without the light, and 0 where it is not seen."""
    weights = np.dstack([seen] * 3)
    logs = np.log(pixels + BLACK_LEVEL) * weights
    fine, broad = (
        cv2.GaussianBlur(logs, (0, 0), blur) / (cv2.GaussianBlur(weights, (0, 0), blur) + 1e-6)
        for blur in BLURS
    )
    return np.asarray((fine - broad + BROAD_SHARE * (broad - broad.mean(axis=2, keepdims=True))) * weights)


def _difference(prints: Array, seen: Array, model: Array, model_seen: Array, round_cards: bool) -> Array:
    """The root mean square by which each print differs from the model, in the pose that fits it best."""
    turns, both = ROUND_POSES if round_cards else 4, np.dstack([model, model_seen])
    middle = ((SIDE - 1) / 2,) * 2
    turned = [
        cv2.warpAffine(both, cv2.getRotationMatrix2D(middle, 360 * turn / turns, 1), (SIDE, SIDE))
        for turn in range(turns)
    ]
    posed = np.concatenate([np.roll(turned, (y, x), (1, 2)) for y in SHIFTS for x in SHIFTS])
    colours, weights = posed[..., :3].reshape(len(posed), -1, 3), posed[..., 3].reshape(len(posed), -1)
    flat = prints.reshape(len(prints), -1, 3)
    squares = (
        np.square(flat).sum(axis=2) @ weights.T
        + seen @ np.square(colours).sum(axis=2).T
        - 2 * flat.reshape(len(flat), -1) @ colours.reshape(len(colours), -1).T
    )
    best = (squares / (seen @ weights.T + 1)).argmin(axis=1)
    shared = seen * weights[best]
    misses = np.einsum("cpk,cpk->cp", gaps := flat - colours[best], gaps) * shared / 3
    spots = np.array([cv2.blur(miss.reshape(SIDE, SIDE), (SPOT, SPOT)).max() for miss in misses])
    return np.asarray(np.sqrt(np.maximum(misses.sum(axis=1) / (shared.sum(axis=1) + 1), SPOT_SHARE * spots)))
