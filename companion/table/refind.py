"""Finds a known layout again after the camera has been moved, turned, swapped or switched off."""

from functools import partial

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.cards.centre import Centre
from companion.table.deal.choose import CLEAR_SHARE, FEWEST_CARDS
from companion.table.deal.survey import CERTAIN, Surveyor
from companion.table.motion.scene import Scene
from companion.table.motion.thumbnail import thumbnail
from companion.table.plane.register import SAME_CARD_WIDTHS, picture_turns, register
from companion.vision.deck_back import DeckBack
from companion.vision.patch import looks_round

# The table is recognised by this share of the cards that are found, or else by this agreement of its grain.
RECOGNISED_CARDS, RECOGNISED_GRAIN = 0.6, 0.5


def find_table(
    surveyor: Surveyor,
    image: Image,
    centre: Centre,
    scene: Scene | None,
    any_view: bool,
    back: DeckBack | None = None,
) -> tuple[Array, list[Quad]] | None:
    """The homography from the old picture to this one, and the known cards in this one."""
    # A face that has left its place was just taken. A back that seems to have left shows that the view moved.
    there = [track for track in centre.tracks if not (track.face_up and track.belief.away)] or centre.tracks
    known, cards = [track.outline for track in there], sum(track.card is not None for track in there)
    agreement, turns = None, []
    if scene:
        size = round(image.shape[1] * scene.scale), round(image.shape[0] * scene.scale)
        small = thumbnail(image, size)
        agreement = partial(scene.agreement, small)
        turns = picture_turns(scene.shape[1::-1], image.shape[1::-1])
    for width in (centre.layout.card_width, None)[: 1 + any_view]:
        founds = sorted(surveyor.survey(image, width), key=lambda found: -found.certainty)
        # Among the figures of a cloth, any layout fits somewhere, and the true fit explains few of them.
        if back and len(founds) > 2 * len(known):
            alike = [found for found in founds if back.matches(found)]
            founds = alike if len(alike) >= FEWEST_CARDS else founds
        clearest = founds[: len(known)]
        round_cards = 2 * sum(looks_round(image, found) for found in clearest) > len(clearest)
        fit = register(known, [found.corners for found in founds], agreement, any_view, turns, round_cards)
        # Any two cards fit two places of a full table. Fewer do if they have not moved.
        clear = sum(found.certainty >= min(CERTAIN, founds[0].certainty) / 2 for found in founds)
        share = RECOGNISED_CARDS if fit.moved_card_widths > 0.2 else 0.5
        enough = max(share * clear, min(cards / 2, 4))
        if fit.moved_card_widths > 1:  # And one card fits any view at all, as does a head that hides it.
            enough = max(enough, min(cards, 2) if founds[0].certainty >= CLEAR_SHARE * CERTAIN else 2)
        if fit.matched >= enough or (agreement and agreement(fit.warp) >= RECOGNISED_GRAIN):
            # A few cards that are handled or hidden can fit a move that the rest of the picture belies.
            if not (scene and fit.moved_card_widths and scene.belies(small, fit.warp)):
                return fit.warp, list(cv2.perspectiveTransform(np.stack(known), fit.warp))
            if fit.moved_card_widths < SAME_CARD_WIDTHS:
                return np.eye(3), known
    return None
