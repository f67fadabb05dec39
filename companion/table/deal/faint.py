"""Finds the backs of a deal that were not clear: those in glare, on a bold cloth, or far from the camera."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.arrays import Image, Quad
from companion.table.deal.cloth import run_off_the_picture
from companion.table.deal.colours import DealColours
from companion.table.deal.survey import Surveyor, in_view
from companion.table.plane.layout import Layout
from companion.table.plane.outline import middle, scaled, side_by_side, widths_apart
from companion.vision.deal_backs import SUREST_PLACE, DealBacks
from companion.vision.inspector import Inspected, log_odds
from companion.vision.place_net import Answer, PlaceNet, Shows

# A card lies apart, like the box or the rest of the pack, if this far from any other.
APART_CARD_WIDTHS = 4.5
# The log odds of a back among the others, their fall with each card's width beyond them, and the weights of
# its colour and of its edges, which a cloth has too. Rounded from logistic regressions on simulated deals.
AMONG_LOG_ODDS, APART_LOG_ODDS, COLOUR_WEIGHT, EDGES_WEIGHT = 0.5, 2.0, 1.5, 0.5


class FaintBacks:
    def __init__(self, surveyor: Surveyor, net: PlaceNet, image: Image, backs: DealBacks) -> None:
        self._surveyor, self._net, self._image, self._backs = surveyor, net, image, backs

    def beside(self, cards: Sequence[Quad], founds: Sequence[Inspected]) -> list[Quad]:
        """Each that is found tells better how large the next would look, so the search goes on from it."""
        width, known = Layout(cards).card_width, list(cards)
        proposals = [found.corners for found in founds]
        proposals += [
            one.corners for zoom in (1, 0.7) for one in self._surveyor.propose(self._image, zoom * width)
        ]
        proposals += _holes(cards, width)
        new, reach, colours = known, APART_CARD_WIDTHS, DealColours(self._image, cards)
        while new:
            layout = Layout(known)
            near = [one for one in proposals if _distance(one, new) < reach * layout.width_at(middle(one))]
            guesses = _guesses([*near, *_next_in_their_rows(new, known)], known, layout)
            found = self._backs_among(guesses, layout, colours)
            new, reach = side_by_side([*known, *found])[len(known) :], APART_CARD_WIDTHS / 2
            known += new
            if run_off_the_picture(known[len(cards) :], self._image):
                return []
        return known[len(cards) :]

    def _backs_among(self, guesses: Sequence[Quad], layout: Layout, colours: DealColours) -> list[Quad]:
        """The likeliest first. A cloth or a glare can fool the place network, so the inspector votes too."""
        answers = self._net.follow(self._image, guesses, self._backs.bank)
        answers = [
            answer for answer in answers if answer.shows[Shows.BACK] > max(answer.shows[Shows.FACE], 0.05)
        ]
        looks = self._surveyor.inspector.inspect(self._image, [answer.corners for answer in answers])
        odds = [
            self._log_odds(answer, look, layout) + COLOUR_WEIGHT * colours.evidence(answer.corners)
            for answer, look in zip(answers, looks, strict=True)
        ]
        outlines = (answers[index].corners for index in np.argsort(odds)[::-1] if odds[index] > 0)
        return [one for one in outlines if layout.fits(one) and in_view(one, self._image)]

    def _log_odds(self, answer: Answer, look: Inspected, layout: Layout) -> float:
        at = middle(answer.corners)
        prior = AMONG_LOG_ODDS - APART_LOG_ODDS * layout.distance(at) / layout.width_at(at)
        votes = min(log_odds(answer.score), SUREST_PLACE) + EDGES_WEIGHT * log_odds(look.score)
        return prior + votes - self._backs.design.shortfall(look)


def _next_in_their_rows(ends: Sequence[Quad], cards: Sequence[Quad]) -> list[Quad]:
    """Where each would have a neighbour, opposite one that it has. The finder may propose nothing there."""
    middles, places = np.mean(cards, axis=1), []
    for card in ends:
        steps = card.mean(axis=0) - middles
        places += [card + step for step in steps[np.argsort(np.linalg.norm(steps, axis=1))[1:3]]]
    return places


def _holes(cards: Sequence[Quad], width: float) -> list[Quad]:
    """Halfway between two that leave room for a third. Among scattered cards, a hole is in no row."""
    middles = np.mean(cards, axis=1)
    steps = middles - middles[:, None]
    apart = np.linalg.norm(steps, axis=2)
    pairs = np.argwhere(np.triu((apart > 2 * width) & (apart < 4 * width)))
    halfway = (cards[one] + steps[one, other] / 2 for one, other in pairs)
    return [place for place in halfway if np.linalg.norm(middles - middle(place), axis=1).min() > width]


def _guesses(proposals: Sequence[Quad], cards: Sequence[Quad], layout: Layout) -> list[Quad]:
    """The finder may propose just an emblem or a half, so the nearest card's outline is laid there too."""
    tried: list[Quad] = []
    guesses: list[Quad] = []
    for proposal in proposals:
        at = middle(proposal)
        if any(cv2.pointPolygonTest(card, at, False) >= 0 for card in cards):
            continue
        if any(widths_apart(other, proposal) < 0.15 for other in tried):
            continue
        tried.append(proposal)
        like = min(cards, key=lambda card: abs(card.mean(axis=0) - at).sum())
        like = scaled(like, layout.width_at(at) / layout.width_at(middle(like))) - like.mean(axis=0)
        turns = (cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2] for degrees in (0, 45, 90, 135))
        laid = [np.asarray(like @ turn + at, np.float32) for turn in turns]
        guesses += [proposal, laid[0]] if layout.fits(proposal) else laid
    return guesses[:400]


def _distance(outline: Quad, cards: Sequence[Quad]) -> float:
    return float(np.linalg.norm(np.mean(cards, axis=1) - middle(outline), axis=1).min())
