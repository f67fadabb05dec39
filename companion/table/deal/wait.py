"""Waits for a layout of backs that stays as it is."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.deal.before import TableBefore
from companion.table.deal.begun import Glimpses
from companion.table.deal.choose import (
    FACE_SHARE,
    FEWEST_CARDS,
    Deal,
    choose_deal,
    clear_cards,
    median_certainty,
)
from companion.table.deal.faint import APART_CARD_WIDTHS
from companion.table.deal.pointing import card_at
from companion.table.deal.survey import CERTAIN, Surveyor
from companion.table.events import Point
from companion.table.motion.scene import Scene
from companion.table.motion.stencils import window_around
from companion.table.motion.thumbnail import differs, in_light_of, thumbnail
from companion.table.plane.layout import Layout
from companion.table.plane.outline import middle, one_card, share_under, size
from companion.vision.finder import FAVOURITE_WIDTH
from companion.vision.inspector import Inspected
from companion.vision.place_net import PlaceNet

# Longer than a dealer's pause between two cards. Cards that come later still join the deal.
STILL_SECONDS = 1.0
# A search at every size costs ten surveys, and is needed only until the size of the cards is known.
SURVEY_SECONDS, SEARCH_SECONDS = 0.5, 2.0
# The search is strict. For a faint deck that it refuses, this is the first guess of size.
USUAL_CARDS_ACROSS = 16
GLANCE_SIZE = (160, 120)


class DealWatch:
    def __init__(self, surveyor: Surveyor, net: PlaceNet, emptied: Scene | None = None) -> None:
        """`emptied` shows the table after the last round. What lay there then is no part of the next."""
        self._surveyor, self._net, self._before = surveyor, net, TableBefore(emptied)
        self.clear: list[Inspected] = []
        """The clear cards of the layout."""
        self.found: list[Inspected] = []
        """All that passes for a card."""
        self._card_width: float | None = None
        self._surveyed = self._searched = self._stirred = self._given = -math.inf
        self._same: tuple[list[Inspected], list[Inspected]] = [], []
        """The clear cards, and all that was found, when the layout last changed."""
        self._same_since = 0.0
        self._picture: Array | None = None
        self._answered, self._refused, self._unsearched = False, False, True
        self._pointed: list[Inspected] = []
        self._glimpses = Glimpses()

    def begun_since(self, deal: Deal) -> float | None:
        """When play began, if that was before this deal was given. Faces that were studied are no play."""
        return None if self._refused else self._glimpses.begun_since(deal, self._net)

    def point_at(self, image: Image, point: Point) -> None:
        """A player says that a card lies there."""
        self.point_away(point)
        self._pointed.append(card_at(self._surveyor.inspector, image, point))

    def point_away(self, point: Point) -> None:
        self._pointed = [
            card for card in self._pointed if math.dist(middle(card.corners), point) > size(card.corners) / 2
        ]
        self.look_again()

    def look_again(self) -> None:
        self._picture, self._answered, self._given = None, False, -math.inf

    def see(self, time: float, image: Image) -> Deal | None:
        """Each layout is given once."""
        if time - self._surveyed < SURVEY_SECONDS:
            return None
        self._surveyed = time
        self._survey(time, image)
        if self._answered or time - self._same_since < STILL_SECONDS or self._card_width is None:
            return None
        # An arm that moves about a layout that was just given is seldom adding to it.
        if self._stirred == time and self._given >= max(self._same_since, time - SEARCH_SECONDS):
            return None
        self._answered = True
        # At a size that was only guessed, the emblems may pass for the cards.
        if self._searched < self._same_since:
            self._search(time, image)
        founds = self._clearest(self._card_width, time, image)
        laid = self._before.were_laid([found.corners for found in clear_cards(image, founds)])
        deal = choose_deal(self._surveyor, self._net, image, founds, laid)
        if deal:
            cards = tuple(card for card in deal.cards if not self._before.is_pattern(card))
            deal = replace(deal, cards=cards, bare=self._before.bare_picture(self._surveyor.inspector, cards))
        self._refused |= deal is None and median_certainty(self.clear) >= CERTAIN
        if deal and self._refused and self._is_half_turned_down(deal, time):
            self._answered = False
            return None
        self._given = time if deal else -math.inf
        return deal

    def _is_half_turned_down(self, deal: Deal, time: float) -> bool:
        """After the faces have been studied. A few that are alike, or the first backs, pass for a deal."""
        if deal.has_faces and time - self._same_since < 3 * STILL_SECONDS:
            return True
        if not deal.cards or time - self._stirred >= STILL_SECONDS:
            return False
        layout = Layout(deal.cards)
        outlines = (found.corners for found in self.found if found.certainty >= CERTAIN / 2)
        among = sum(layout.fits(one) and layout.holds(middle(one), APART_CARD_WIDTHS / 2) for one in outlines)
        return deal.has_faces or len(deal.cards) < (1 - FACE_SHARE) * among

    def _clearest(self, card_width: float, time: float, image: Image) -> list[Inspected]:
        """Thin gaps between finely printed backs show only in more pixels, and plain backs best in fewer."""
        best, clear = self.found, self.clear
        for zoom in (1.4, 1.9, 0.75):
            if median_certainty(clear) >= CERTAIN or card_width / zoom < FAVOURITE_WIDTH:
                continue
            closer = self._find(time, image, card_width / zoom)
            clearer = clear_cards(image, closer)
            gain = len(clearer) * median_certainty(clearer) - len(clear) * (median_certainty(clear) + 1.5)
            if (
                gain > 0
                and len(clearer) >= len(clear)
                and median_certainty(clearer) > median_certainty(clear)
            ):
                best, clear = closer, clearer
        return best

    def _survey(self, time: float, image: Image) -> None:
        picture, known = thumbnail(image, GLANCE_SIZE), self._picture
        changed = None if known is None else differs(in_light_of(picture, known), known) > 0
        # A pattern can pass for a layout of another size, so the search goes on until the cards are certain.
        search = (
            median_certainty(self.clear[: 2 * FEWEST_CARDS]) < CERTAIN
            and time - self._searched >= SEARCH_SECONDS
        )
        if changed is None or changed.mean() >= 0.002:
            self._stirred = time
        elif not (search and self._unsearched):
            return
        self._unsearched, self._picture = not search, picture
        if search:
            self._search(time, image)
        else:
            self._look(time, image, self._card_width)
        clear = self.clear
        if clear and self._card_width and not self._refused:
            self._glimpses.note(time, image, self.found, self._card_width)
        # The outlines of a faint deck come and go although nothing moves.
        quiet = changed is not None and _untouched([*self._same[0], *clear], changed, image)
        if not (quiet or (_still_there(self._same[0], self.found) and _still_there(clear, self._same[1]))):
            self._same, self._same_since = (clear, self.found), self._stirred
        self._answered = False

    def _search(self, time: float, image: Image) -> None:
        """Tries the size of the clearest cards, and the next if those may be the dots of the cloth."""
        self._searched, founds = time, self._find(time, image, None)
        width = _width(clear_cards(image, founds))
        self._look(time, image, width or self._card_width)
        if width and median_certainty(self.clear) < CERTAIN:
            others = [found for found in founds if not 0.7 < size(found.corners) / width < 1.4]
            if other := _width(clear_cards(image, others)):
                founds = self._find(time, image, other)
                rivals = clear_cards(image, founds)
                clearer = median_certainty(rivals) > median_certainty(self.clear)
                if _is_print(self.clear, rivals) or (clearer and not _is_print(rivals, self.clear)):
                    self._keep(image, founds)

    def _look(self, time: float, image: Image, card_width: float | None) -> None:
        self._card_width = card_width
        self._keep(image, self._find(time, image, card_width or max(image.shape) / USUAL_CARDS_ACROSS))

    def _keep(self, image: Image, founds: list[Inspected]) -> None:
        self.found, self.clear = founds, clear_cards(image, founds)
        self._card_width = _width(self.clear) or self._card_width

    def _find(self, time: float, image: Image, card_width: float | None) -> list[Inspected]:
        """Without what lay there before the deal, and with the cards that were pointed at."""
        founds = self._surveyor.survey(image, card_width)
        founds = self._before.sift(time, image, founds, max(image.shape) / USUAL_CARDS_ACROSS)
        pointed = [card.corners for card in self._pointed]
        return self._pointed + [
            one for one in founds if not any(one_card(card, one.corners) for card in pointed)
        ]


def _width(cards: Sequence[Inspected]) -> float | None:
    return float(np.median([size(card.corners) for card in cards[:12]])) if cards else None


def _is_print(figures: Sequence[Inspected], backs: Sequence[Inspected]) -> bool:
    """Rows of squares on a back can be clearer than the back. But a deal does not lie on several trays."""
    held = [sum(share_under(figure.corners, back.corners) > 0.9 for figure in figures) for back in backs]
    return sum(count >= 2 for count in held) >= FEWEST_CARDS - 1 and 2 * sum(held) > len(figures)


def _still_there(cards: Sequence[Inspected], founds: Sequence[Inspected]) -> bool:
    """Whether the cards are among the others. A passing arm may hide or uncover one in ten."""
    if not cards or not founds:
        return False
    middles = np.mean([found.corners for found in founds], axis=1)
    return sum(_among(card.corners, middles) for card in cards) >= 0.9 * len(cards)


def _among(outline: Quad, middles: Array) -> bool:
    return bool(np.linalg.norm(middles - middle(outline), axis=1).min() < size(outline) / 4)


def _untouched(cards: Sequence[Inspected], changed: Array, image: Image) -> bool:
    """Whether there is a layout, and none of its cards has changed in the glance."""
    zoom = np.divide(GLANCE_SIZE, image.shape[1::-1])
    places = (changed[window_around(card.corners * zoom)] for card in cards)
    return len(cards) >= 2 * FEWEST_CARDS and all(place.sum() <= place.size / 10 for place in places)
