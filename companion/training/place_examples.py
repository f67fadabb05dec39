"""Turns two moments of a table into questions for the place network, with their true answers."""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.simulate.art import optics
from companion.simulate.art.paint import Rng, pick
from companion.table.motion.thumbnail import change, in_light_of, thumbnail
from companion.table.plane.outline import one_card, size
from companion.training.library import Library
from companion.training.place_scenes import Card, PlaceScenes, TwoMoments
from companion.training.places import misplaced
from companion.training.scenes import CORNERS, DRAWN, HAND
from companion.training.shards import Example
from companion.vision.back_bank import BackBank
from companion.vision.finder import Finder
from companion.vision.geometry import ROLLS, area, overlap
from companion.vision.inspector import MARGIN, UNIT
from companion.vision.place_net import (
    MASK_SIDE,
    SIDE,
    Query,
    Shows,
    card_square,
    change_around,
    network_input,
)

MOST_FROM_A_SCENE = 14
# Between each two, a label passes from one answer to the other: by how much of a place a card shares, by how
# much of that card is seen, and by how much of a place without a card is hidden.
IN_PLACE = (0.22, 0.34)
CARD_SEEN = (0.2, 0.4)
TABLE_HIDDEN = (0.45, 0.7)

_CARD_IN_CROP = ((UNIT + MARGIN) / (1 + 2 * MARGIN) * SIDE - 0.5).astype(np.float32)
_INSIDE = slice(round(_CARD_IN_CROP[0, 0] + 0.5), round(_CARD_IN_CROP[2, 0] + 0.5))


class PlaceQuestions:
    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._scenes = rng, PlaceScenes(rng, library)
        self._finder = Finder()
        self._waiting: list[Example] = []

    def __call__(self) -> Example:
        while not self._waiting:
            self._waiting = self._examples(self._scenes.draw())
        return self._waiting.pop()

    def _examples(self, scene: TwoMoments) -> list[Example]:
        rng = self._rng
        asked = [one for one in self._questions(scene) if np.abs(one[0] - DRAWN / 2).max() < DRAWN / 2 + 8]
        asked = [asked[index] for index in rng.permutation(len(asked))[:MOST_FROM_A_SCENE]]
        if not asked:
            return []
        then = (
            optics.hard_shadow(rng, scene.earlier, rng.uniform(0.1, 0.5))
            if rng.random() < 0.06
            else scene.earlier
        )
        camera, side = rng.integers(2**32), int(rng.integers(90, 180))
        # Were most views soft, the network would never learn to trust the shape of a figure.
        softness = pick(rng, [0.6, 0.6, 1, 1.6])
        earlier, now, spare = (
            optics.any_camera(np.random.default_rng(camera), image, softness)
            for image in (then, _disturbed(rng, scene.now), scene.spare[0])
        )
        now = optics.grain(rng, now, rng.uniform(0.5, 2.2) ** 2)
        side //= pick(rng, [1, 2, 2])
        before = thumbnail(earlier, (side, side))
        changed = change(in_light_of(thumbnail(now, (side, side)), before), before)
        backs = [(spare, scene.spare[1])]
        backs += [
            (earlier, was.quad)
            for _, was, _ in scene.places
            if was and not was.face_up and rng.random() < 0.15
        ][:2]
        bank = BackBank([_as_dealt(rng, image, self._outline(scene, quad, 0.1)) for image, quad in backs])
        blank = np.full_like(changed, 128)
        queries = [
            Query(quad, change_around(changed if past else blank, (quad + 0.5) * side / DRAWN - 0.5), showed)
            for quad, showed, past in asked
        ]
        inputs = network_input(now, queries, bank)
        return [
            {"input": one, **_truth(scene, query.corners)} for one, query in zip(inputs, queries, strict=True)
        ]

    def _questions(self, scene: TwoMoments) -> Iterator[tuple[Quad, Shows, bool]]:
        """Where to look, what that place is said to have shown, and whether its change is known."""
        rng = self._rng
        for quad, was, now in scene.places:
            showed = Shows.COVERED if was is None or rng.random() < 0.12 else Shows(int(was.face_up))
            if rng.random() < 0.01:
                showed = pick(rng, [Shows.BACK, Shows.FACE])
            if was or now is None:
                yield self._outline(scene, quad, rng.uniform(0, 0.3)), showed, True
            if now and now is not was and not now.on_edge:
                yield self._outline(scene, now.quad, rng.uniform(0, 0.3)), showed, True
            if rng.random() < (
                0.8 if now and now.height > 0.1 else 0.3
            ):  # A proposal of the finder, at a deal or after a resume too.
                rough = self._outline(scene, now.quad if now else quad, rng.uniform(0, 1.2))
                yield rough, Shows.COVERED, rng.random() < 0.5
        mistakes = [
            found.corners
            for found in self._finder.find_near(scene.now, size(scene.spare[1]), None, 0.1)
            if not any(one_card(card.quad, found.corners) for card in scene.cards)
        ]
        for mistake in mistakes[:3]:
            yield mistake, Shows.COVERED, rng.random() < 0.6
        for thing in scene.things:
            yield self._outline(scene, thing, 0.3), Shows.COVERED, rng.random() < 0.85

    def _outline(self, scene: TwoMoments, quad: Quad, error: float) -> Quad:
        rng, length = self._rng, scene.deck.length
        if scene.deck.round:
            quad, length = _box_around(quad), 0
        return np.asarray(misplaced(rng, quad, length, error)[ROLLS[rng.integers(4)]])


def _disturbed(rng: Rng, image: Image) -> Image:
    """What can differ between two moments although nobody touches a card."""
    if rng.random() < 0.25:
        image = optics.hard_shadow(rng, image, rng.uniform(0.1, 0.55))
    if rng.random() < 0.2:
        image = optics.uneven_light(rng, image, rng.uniform(0.03, 0.2))
    if rng.random() < 0.06:
        image = optics.glare(rng, image, rng.uniform(0.1, 0.5))
    if rng.random() < 0.1:
        image = optics.blur(image, rng.uniform(0.7, 2.2))
    if rng.random() < 0.3:
        shift = np.column_stack([np.eye(2), rng.normal(0, 0.7, 2)])
        image = cv2.warpAffine(image, shift, (DRAWN, DRAWN), borderMode=cv2.BORDER_REPLICATE)
    return image


def _as_dealt(rng: Rng, image: Image, corners: Quad) -> Image:
    """A back as it looked at the deal: in other light, and nearer or further away."""
    back = card_square(image, corners)
    spread = pick(rng, [0.04, 0.1, 0.25])
    back = cv2.transform(back, np.diag(np.exp(rng.normal(0, spread) + rng.normal(0, spread / 2, 3))))
    return optics.blur(back, rng.uniform(0.6, 1.3) ** 2) if rng.random() < 0.15 else back


def _box_around(disc: Quad) -> Quad:
    return np.asarray(
        disc.mean(axis=0) + CORNERS * np.hypot(disc[1] - disc[0], disc[3] - disc[0]), np.float32
    )


def _truth(scene: TwoMoments, asked: Quad) -> Example:
    to_unit = cv2.getPerspectiveTransform(asked, UNIT)
    warp = cv2.getPerspectiveTransform(asked, _CARD_IN_CROP)
    owner = cv2.warpPerspective(scene.owner, warp, (SIDE, SIDE), flags=cv2.INTER_NEAREST)
    in_place = np.bincount(owner[_INSIDE, _INSIDE].ravel(), minlength=HAND + 1) / owner[_INSIDE, _INSIDE].size
    close = np.abs(scene.middles - asked.mean(axis=0)).max(axis=1) < 0.8 * np.ptp(asked, axis=0).max()
    near = [
        (in_place[number] + 0.1 * shared, number, card, corners, shared)
        for number, card in enumerate(scene.cards, 1)
        if close[number - 1] and not card.on_edge
        if (shared := overlap(corners := _in_unit(scene, card, to_unit), UNIT)) > IN_PLACE[0]
    ]
    shows, shifts, hidden, sure = np.zeros(len(Shows)), np.zeros((4, 2)), owner == HAND, 0.0
    shows[Shows.COVERED] = np.interp(in_place[HAND], TABLE_HIDDEN, (0, 1))
    shows[Shows.EMPTY] = 1 - shows[Shows.COVERED]
    if near:
        _, number, card, corners, shared = max(near, key=lambda one: one[0])
        whole = area(card.quad.astype(np.float32)) * (np.pi / 4 if scene.deck.round else 1)
        seen = float(np.interp(np.count_nonzero(scene.owner == number) / whole, CARD_SEEN, (0, 1)))
        there = float(np.interp(shared, IN_PLACE, (0, 1)))
        shows *= 1 - there
        shows[int(card.face_up)] += there * seen
        shows[Shows.COVERED] += there * (1 - seen)
        shifts, sure = corners - UNIT, there * seen
        on_card = np.zeros_like(owner)
        cv2.fillConvexPoly(
            on_card, np.rint((corners + MARGIN) / (1 + 2 * MARGIN) * SIDE - 0.5).astype(np.int32), (1,)
        )
        hidden |= (owner > number) & (on_card > 0)
    return {
        "shows": shows.astype(np.float32),
        "shifts": shifts.astype(np.float32),
        "outlined": np.array(sure, np.float32),
        "hidden": cv2.resize(hidden.astype(np.float32), (MASK_SIDE,) * 2, interpolation=cv2.INTER_AREA),
    }


def _in_unit(scene: TwoMoments, card: Card, to_unit: Array) -> Quad:
    """The card's corners where the place is the unit square, each matched with the nearest of that."""
    corners = cv2.perspectiveTransform(card.quad[None], to_unit)[0].astype(np.float32)
    if scene.deck.round:
        return _box_around(corners)
    return np.asarray(corners[ROLLS][np.square(corners[ROLLS] - UNIT).sum(axis=(1, 2)).argmin()])
