"""Scenes for the inspector, and places cut from them where a card is expected, rightly or not."""

import cv2
import numpy as np

from companion.arrays import Image, Quad
from companion.simulate.art import optics
from companion.simulate.art.paint import Rng
from companion.training.library import Library
from companion.training.occluders import occlude
from companion.training.scenes import DOTS_SHOWN, DRAWN, HAND, Scene, Scenes, rotation
from companion.training.shards import Example
from companion.vision.finder import Finder
from companion.vision.geometry import ROLLS, area, overlap, straighten
from companion.vision.inspector import MARGIN, MASK_SIDE, SIDE, UNIT

IMAGE_SIDE, OWNER_SIDE = 200, 100
MOST_PLACES = 14
PLACES_IN_A_SCENE, EXAMPLES_FROM_A_SCENE = 4, 3
UNUSED, BACK, FACE, EMPTY = range(4)
# Shares of a card that are in view. Between the first two, any answer will do.
SEEN_FOUND, SEEN_TOLERATED, SEEN_CLEARLY = 0.35, 0.15, 0.8
# A place is empty if it has less than this in common with every card.
EMPTY_OVERLAP = 0.25
FOUND_OVERLAP = 0.4

# From so near, a flat, plain disc cannot be told from a cloth's dot. It must stay likely a card, so that the
# finder and the deal, which see what lies around it, can decide.
FLAT_DISC_SCENES = 0.04

_ZOOM = IMAGE_SIDE / DRAWN


class PlaceExamples:
    """Most have a back in clear view to compare with, and the finder's own outlines, the false ones too."""

    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._scenes, self._finder = rng, Scenes(rng, library), Finder()
        self._waiting: list[Example] = []

    def __call__(self) -> Example:
        """`PLACES_IN_A_SCENE` places of one scene."""
        if not self._waiting:
            scene = self._scene()
            self._waiting = [_cut_places(self._rng, scene) for _ in range(EXAMPLES_FROM_A_SCENE)]
        return self._waiting.pop()

    def _scene(self) -> Example:
        unit = float(np.clip(np.exp(self._rng.normal(np.log(52), 0.2)), 32, 75))
        scene = self._scenes.draw(unit, IMAGE_SIDE, self._rng.random() < FLAT_DISC_SCENES)
        quads = [_in_image(quad) for quad in scene.quads]
        founds = [
            found.corners for found in self._finder.find_near(scene.image, unit * _ZOOM, threshold=0.25)
        ]
        rows = _card_rows(scene, quads, founds)[: MOST_PLACES - 4]
        mistakes = [quad for quad in founds if not scene.dotted or self._rng.random() < DOTS_SHOWN]
        for quad in [*mistakes, *map(_in_image, scene.vacant)]:
            if _is_inside(quad) and all(overlap(quad, card) < EMPTY_OVERLAP for card in quads):
                rows.append((EMPTY, 0, 0.0, quad, quad))
        has_model = any(kind == BACK and seen > SEEN_CLEARLY for kind, _, seen, *_ in rows)
        if not rows or (not has_model and self._rng.random() < 0.5):
            return self._scene()
        rows = (rows + [(UNUSED, 0, 0.0, UNIT, UNIT)] * MOST_PLACES)[:MOST_PLACES]
        kinds, numbers, seen, true, found = map(np.array, zip(*rows, strict=True))
        return {
            "image": scene.image,
            "owner": cv2.resize(scene.owner, (OWNER_SIDE,) * 2, interpolation=cv2.INTER_NEAREST_EXACT),
            "length": np.array(0.0 if scene.round else scene.length),
            **{"kinds": kinds, "numbers": numbers, "seen": seen, "true": true, "found": found},
        }


def _card_rows(
    scene: Scene, quads: list[Quad], founds: list[Quad]
) -> list[tuple[int, int, float, Quad, Quad]]:
    seen, unburied = (np.bincount(ids.ravel(), minlength=256) for ids in (scene.owner, scene.cards_only))
    rows = []
    for number, quad in enumerate(quads, 1):
        whole = area(quad) / _ZOOM**2 * (np.pi / 4 if scene.round else 1)
        if _is_inside(quad) and unburied[number] > 0.65 * whole:
            found = max(founds, key=lambda other: overlap(quad, other), default=quad)
            rolled = (found if overlap(quad, found) > FOUND_OVERLAP else quad)[ROLLS]
            found = rolled[np.abs(rolled - quad).sum(axis=(1, 2)).argmin()]
            rows.append(
                (FACE if scene.face_up[number - 1] else BACK, number, seen[number] / whole, quad, found)
            )
    return rows


def _in_image(drawn: Quad) -> Quad:
    return np.asarray((drawn + 0.5) * _ZOOM - 0.5, np.float32)


def _is_inside(quad: Quad) -> bool:
    return bool(quad.min() > -6 and quad.max() < IMAGE_SIDE + 6)


def _cut_places(rng: Rng, example: Example) -> Example:
    """The first is a back in clear view, if there is one. Faces and covered cards are drawn more often."""
    kinds, seen = example["kinds"], example["seen"]
    models = np.flatnonzero((kinds == BACK) & (seen > SEEN_CLEARLY))
    odds = np.array([0, 1, 1.4, 0.6])[kinds] * np.where((kinds != EMPTY) & (seen < 0.93), 1.6, 1)
    chosen = rng.choice(MOST_PLACES, PLACES_IN_A_SCENE, p=odds / odds.sum())
    if len(models):
        chosen[0] = rng.choice(models)
    cuts = [_cut(rng, example, index, careful=not place) for place, index in enumerate(chosen.tolist())]
    return {name: np.stack([cut[name] for cut in cuts]) for name in cuts[0]}


def _cut(rng: Rng, example: Example, index: int, careful: bool) -> Example:
    true, kind, number = example["true"][index], example["kinds"][index], example["numbers"][index]
    length = float(example["length"])
    order = ROLLS[rng.integers(4)][:: rng.choice([-1, 1])]
    if careful or kind == EMPTY:
        expected = misplaced(rng, true, length, rng.uniform(0, 0.4))
    elif rng.random() < 0.2 and length:
        expected = example["found"][index]
    else:
        expected = misplaced(rng, true, length, rng.uniform(0, 1.3))
    true, expected = true[order], expected[order].astype(np.float32)
    corners = cv2.perspectiveTransform(true[None], cv2.getPerspectiveTransform(expected, UNIT))[0]
    large = 2 * MASK_SIDE
    in_mask = ((UNIT + MARGIN) / (1 + 2 * MARGIN) * large - 0.5).astype(np.float32)
    warp = cv2.getPerspectiveTransform((expected + 0.5) * np.float32(OWNER_SIDE / IMAGE_SIDE) - 0.5, in_mask)
    owner = cv2.warpPerspective(example["owner"], warp, (large, large), flags=cv2.INTER_NEAREST)
    card = np.zeros_like(owner)
    if kind != EMPTY:
        cv2.fillConvexPoly(
            card, np.rint((corners + MARGIN) / (1 + 2 * MARGIN) * large - 0.5).astype(np.int32), (1,)
        )
    hidden = ((owner == HAND) | ((owner > number) & (card > 0))).astype(np.float32)
    image, seen = straighten(example["image"], expected, (SIDE, SIDE), MARGIN), example["seen"][index]
    if not careful and rng.random() < 0.22:
        image, mask = occlude(rng, image, SIDE / (1 + 2 * MARGIN))
        hidden = np.maximum(hidden, cv2.resize(mask, (large, large)) / np.float32(255))
        seen = min(seen, float(((1 - hidden) * card).sum() / max(card.sum(), 1)))
    return {
        "image": _disturbed(rng, image),
        "hidden": cv2.resize(hidden, (MASK_SIDE,) * 2).astype(np.float16),
        "shifts": (corners - UNIT).astype(np.float32),
        "kind": kind,
        "seen": np.array(seen, np.float32),
    }


def misplaced(rng: Rng, quad: Quad, length: float, amount: float) -> Quad:
    """Where the card lay before it was nudged or turned, or an outline that ends too soon or too late."""
    shape = np.array([1, length or 1])
    card = moved = (UNIT - 0.5) * shape
    if rng.random() < 0.4:
        moved = (
            UNIT - 0.5 + (UNIT - 0.5) * (UNIT * rng.normal(-0.1, 0.3, 2).clip(-0.7, 0.5) * amount)
        ) * shape
    elif amount > 0.45 and length and rng.random() < 0.3:  # Only the emblem in the middle.
        moved = (UNIT - 0.5) * np.minimum(rng.uniform(0.75, 1.05) * np.array([1, rng.uniform(1, 1.3)]), shape)
        amount /= 4
    turn = rng.normal(0, 0.22 * amount) if length else 0.0
    moved = moved @ rotation(turn) * np.exp(rng.normal(0, 0.06 * amount)) + rng.normal(0, 0.14 * amount, 2)
    moved = moved + rng.normal(0, 0.008 + 0.035 * amount, (4, 2))
    warp = cv2.getPerspectiveTransform(card.astype(np.float32), quad.astype(np.float32))
    return np.asarray(cv2.perspectiveTransform(moved[None], warp)[0], np.float32)


def _disturbed(rng: Rng, image: Image) -> Image:
    """What can differ between one look and the next: focus and glare. The loss adds the lamp."""
    if rng.random() < 0.12:
        image = optics.blur(image, rng.uniform(0.7, 2.2))
    if rng.random() < 0.15:
        image = cv2.convertScaleAbs(image, alpha=(kept := rng.uniform(0.5, 0.95)), beta=255 * (1 - kept))
    return image
