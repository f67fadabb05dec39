"""Notices that the players began before the layout lay still, so that a turn may have gone unseen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.arrays import Image
from companion.table.deal.choose import Deal
from companion.table.plane.layout import Layout
from companion.table.plane.outline import middle
from companion.vision.geometry import shrunk
from companion.vision.inspector import SAME_DESIGN, Inspected
from companion.vision.place_net import PlaceNet, Shows

# A whole turn can pass unseen in this time: before the face that is noticed here, or behind a box.
TURN_SECONDS = 3.0
# Pictures are kept for a slow turn.
KEPT_SECONDS = 8.0
# Cards of the first width are enough for the place network. The second bounds the memory of 16 pictures.
KEPT_CARD_PIXELS, KEPT_LONG_SIDE = 40, 960
# A turn and a third card. More things of one design are the figures of the cloth.
MOST_FACES = 3


class _Glimpse(NamedTuple):
    time: float
    picture: Image
    zoom: float
    founds: Sequence[Inspected]


class Glimpses:
    """The last pictures of a layout that was not yet taken for a deal."""

    def __init__(self) -> None:
        self._kept: list[_Glimpse] = []

    def note(self, time: float, image: Image, founds: Sequence[Inspected], card_width: float) -> None:
        zoom = min(KEPT_CARD_PIXELS / card_width, KEPT_LONG_SIDE / max(image.shape), 1)
        picture = shrunk(image, (round(image.shape[1] * zoom), round(image.shape[0] * zoom)))
        self._kept = [one for one in self._kept if time - one.time < KEPT_SECONDS]
        self._kept.append(_Glimpse(time, picture, zoom, founds))

    def begun_since(self, deal: Deal, net: PlaceNet) -> float | None:
        """When play may have begun, if a card was seen face up among this deal's backs."""
        return next((one.time - TURN_SECONDS for one in self._kept if _shows_a_face(one, deal, net)), None)


def _shows_a_face(glimpse: _Glimpse, deal: Deal, net: PlaceNet) -> bool:
    layout, picture, backs = Layout(deal.cards), glimpse.picture, deal.backs
    others = [one for one in glimpse.founds if layout.fits(one.corners) and not backs.design.matches(one)]
    odd = [
        one.corners * np.float32(glimpse.zoom)
        for one in others
        if layout.holds(middle(one.corners), 1)
        if sum(float(one.design @ other.design) > SAME_DESIGN for other in others) <= MOST_FACES
    ]
    return 2 * len(odd) < len(deal.cards) and any(
        one.shows[Shows.FACE] > 0.9 and backs.face_evidence(picture, one) > 0
        for one in net.follow(picture, odd, backs.bank)
    )
