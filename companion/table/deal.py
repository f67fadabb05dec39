"""Waits for a layout of backs that stays as it is."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.choose import FEWEST_CARDS, MOST_CARDS, Deal, choose_deal, clear_cards
from companion.table.events import Point
from companion.table.eyes import LIKELY, Eyes
from companion.table.halves import join_halves
from companion.table.missing import missing_cards
from companion.table.pattern import NO_PATTERN
from companion.table.pointing import card_at
from companion.table.scene import Scene, differs, in_light_of, small_picture
from companion.table.stencils import window_around
from companion.table.track import middle, one_card, size
from companion.vision.finder import FAVOURITE_WIDTH
from companion.vision.inspector import Inspected

# Longer than a dealer's pause between two cards. Cards that come later still join the deal.
STILL_SECONDS = 1.0
SURVEY_SECONDS, IDLE_SURVEY_SECONDS = 0.5, 3.0
# A search at every scale costs ten times as much, and is needed only until the size of the cards is known.
SEARCH_SECONDS = 2.0
SIZING_CARDS = 12
# The search is strict. For a faint deck that it refuses, this is the first guess of size.
USUAL_CARDS_ACROSS = 16
GLANCE_SIZE = (160, 120)
CHANGED_SHARE = 0.002
READ_CARDS = 8
NEW_SHARE = 0.1
# A doubtful deal is surveyed again at these zooms, and replaced by one whose certainty is this much higher.
DOUBTFUL_ZOOMS, CLEARER = (1.4, 1.9), 1.5


class DealWatch:
    def __init__(self, eyes: Eyes, emptied: Scene | None = None) -> None:
        """`emptied` shows the table after the last round. What lay there then is no part of the next."""
        self._eyes, self._emptied = eyes, emptied
        self.founds: list[Inspected] = []
        """The clear cards of the layout."""
        self._all: list[Inspected] = []
        self._card_width: float | None = None
        self._surveyed = self._searched = -math.inf
        self._same: tuple[list[Inspected], list[Inspected]] = [], []
        """The clear cards, and all that was found, when the layout last changed."""
        self._same_since = 0.0
        self._picture: Array | None = None
        self._answered = False
        self._nothing_new = False
        self._unsearched = True
        self._pointed: list[Inspected] = []

    def point_at(self, image: Image, point: Point) -> None:
        """A player says that a card lies there."""
        self.point_away(point)
        self._pointed.append(card_at(self._eyes, image, point))

    def point_away(self, point: Point) -> None:
        self._pointed = [
            card for card in self._pointed if math.dist(middle(card.corners), point) > size(card.corners) / 2
        ]
        self.look_again()

    def look_again(self) -> None:
        self._picture, self._answered, self._nothing_new = None, False, False

    def see(self, time: float, image: Image, known: Sequence[Quad] = ()) -> Deal | None:
        """Each layout is given once, and only if it has a clear card besides the `known` ones."""
        waited = time - self._surveyed
        if waited < SURVEY_SECONDS or (waited < IDLE_SURVEY_SECONDS and self._nothing_new):
            return None
        self._surveyed = time
        self._nothing_new = bool(known) and self._settled and self._proposes_only(known, image)
        if not self._nothing_new:
            self._survey(time, image)
            self._nothing_new = bool(known) and all(_among([found.corners for found in self.founds], known))
        if self._nothing_new:
            return None
        if self._answered or time - self._same_since < STILL_SECONDS:
            return None
        self._answered = True
        if self._card_width is None or self._face_up(image):
            return None
        founds = self._eyes.survey_closer(image, self._card_width, self._all)
        if (deal := choose_deal(image, self._new(founds, time, image))) is None:
            return None
        deal = join_halves(self._eyes, image, self._clearest(deal, self._card_width, time, image), founds)
        more = self._changed(missing_cards(self._eyes, image, deal), time, image)
        return replace(deal, cards=(*deal.cards, *more)[:MOST_CARDS])

    def _clearest(self, deal: Deal, card_width: float, time: float, image: Image) -> Deal:
        """Thin gaps between finely printed backs show only in more pixels. Without them outlines run on."""
        for zoom in DOUBTFUL_ZOOMS:
            if deal.certainty >= NO_PATTERN or card_width / zoom < FAVOURITE_WIDTH:
                break
            closer = choose_deal(image, self._new(self._eyes.survey(image, card_width / zoom), time, image))
            if (
                closer
                and len(closer.cards) >= len(deal.cards)
                and closer.certainty > deal.certainty + CLEARER
            ):
                deal = closer
        return deal

    @property
    def _settled(self) -> bool:
        """A pattern can pass for a layout of another size, so the search goes on until the cards are sure."""
        return len(self.founds) >= FEWEST_CARDS and self.founds[FEWEST_CARDS - 1].certainty >= NO_PATTERN

    def _proposes_only(self, known: Sequence[Quad], image: Image) -> bool:
        """The finder alone can say so, at half the cost of a survey."""
        proposals = self._eyes.propose(image, self._card_width or size(known[0]))
        return all(_among([found.corners for found in proposals if found.score >= LIKELY], known))

    def _survey(self, time: float, image: Image) -> None:
        picture = small_picture(image, GLANCE_SIZE)
        known = self._picture
        changed = None if known is None else differs(in_light_of(picture, known), known) > 0
        same = changed is not None and changed.mean() < CHANGED_SHARE
        search = not self._settled and time - self._searched >= SEARCH_SECONDS
        if same and not (search and self._unsearched):
            return
        self._unsearched = not search
        if search:
            self._searched = time
            anywhere = self._new(self._eyes.survey(image, None), time, image)
            self._size_from(clear_cards(image, anywhere))
        self._all = self._eyes.survey(image, self._card_width or max(image.shape) / USUAL_CARDS_ACROSS)
        self._all = self._new(self._all, time, image)
        founds = clear_cards(image, self._all)
        self._picture = picture
        # The outlines of a faint deck come and go although nothing moves.
        quiet = changed is not None and _untouched([*self._same[0], *founds], changed, image)
        if not (quiet or (_still_there(self._same[0], self._all) and _still_there(founds, self._same[1]))):
            self._same, self._same_since = (founds, self._all), time
        self._answered &= len(founds) == len(self.founds) and self._same_since < time
        self.founds = founds
        self._size_from(founds)

    def _new(self, founds: list[Inspected], time: float, image: Image) -> list[Inspected]:
        """Without what lay there after the last round, and with the cards that were pointed at."""
        return self._pointed + [
            found
            for found in self._changed(founds, time, image)
            if not any(one_card(card.corners, found.corners) for card in self._pointed)
        ]

    def _changed(self, founds: list[Inspected], time: float, image: Image) -> list[Inspected]:
        if (scene := self._emptied) is None or scene.shape != image.shape:
            return founds
        scene.see(time, image)
        return [card for card in founds if scene.share_of(scene.foreground, card.corners) >= NEW_SHARE]

    def _size_from(self, founds: Sequence[Inspected]) -> None:
        if founds:
            self._card_width = float(np.median([size(found.corners) for found in founds[:SIZING_CARDS]]))

    def _face_up(self, image: Image) -> bool:
        """Whether these are playing cards that are being sorted. So much white can pass for one back."""
        reader, quads = self._eyes.reader, [found.corners for found in self.founds[:READ_CARDS]]
        if reader is None:
            return False
        return 2 * sum(self._eyes.vouches(reading) for reading in reader.read(image, quads)) > len(quads)


def _still_there(cards: Sequence[Inspected], founds: Sequence[Inspected]) -> bool:
    """Whether the cards are among the others. A passing arm may hide or uncover one in ten."""
    if not cards or not founds:
        return False
    there = _among([card.corners for card in cards], [found.corners for found in founds])
    return sum(there) >= 0.9 * len(there)


def _untouched(cards: Sequence[Inspected], changed: Array, image: Image) -> bool:
    """Whether there is a layout, and none of its cards has changed in the glance."""
    zoom = np.divide(GLANCE_SIZE, image.shape[1::-1])
    places = (changed[window_around(card.corners * zoom)] for card in cards)
    return len(cards) >= 2 * FEWEST_CARDS and all(place.sum() <= NEW_SHARE * place.size for place in places)


def _among(quads: Sequence[Quad], others: Sequence[Quad]) -> list[bool]:
    middles = np.mean(others, axis=1)
    return [bool(np.linalg.norm(middles - middle(quad), axis=1).min() < 0.25 * size(quad)) for quad in quads]
