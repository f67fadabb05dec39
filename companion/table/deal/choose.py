"""Picks the dealt cards out of all that looks like a card, which on a patterned table is far more.

The clearest cards give the deck's size and its back. With those, the place network says what else is one.
"""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from companion.arrays import Image, Quad
from companion.table.deal.backs import learn_backs
from companion.table.deal.cloth import (
    colours_go_on,
    fill_the_picture,
    lie_in_a_pattern,
    of_another_size,
    run_off_the_picture,
)
from companion.table.deal.faint import APART_CARD_WIDTHS, FaintBacks
from companion.table.deal.survey import CERTAIN, Surveyor
from companion.table.plane.layout import Layout
from companion.table.plane.outline import middle, side_by_side
from companion.vision.deal_backs import DealBacks
from companion.vision.deck_back import DeckBack
from companion.vision.inspector import Inspected
from companion.vision.place_net import Answer, PlaceNet, Shows

FEWEST_CARDS = 4
MOST_CARDS = 112
"""Two packs with their jokers, and a few to spare."""
# Some decks are fainter than others, so a card is clear from this share of the clearest cards' certainty.
CLEAR_SHARE = 0.6
# With more than this share of them face up, the cards are being studied or sorted.
FACE_SHARE = 0.2


@dataclass(frozen=True)
class Deal:
    cards: tuple[Quad, ...]
    backs: DealBacks
    certainty: float = CERTAIN
    has_faces: bool = False
    bare: Image | None = None
    """The table before these cards were laid."""


def clear_cards(image: Image, founds: Sequence[Inspected]) -> list[Inspected]:
    """The clear cards of the clearest design, best first."""
    return _off_the_cloth(image, founds)[0]


def median_certainty(cards: Sequence[Inspected]) -> float:
    """0 for fewer than a deal."""
    return statistics.median(card.certainty for card in cards) if len(cards) >= FEWEST_CARDS else 0.0


def _off_the_cloth(image: Image, founds: Sequence[Inspected]) -> tuple[list[Inspected], Sequence[Inspected]]:
    """The clear cards, and all that was found but for the figures of a cloth."""
    ranked = sorted(founds, key=lambda found: -found.certainty)
    if len(ranked) < FEWEST_CARDS or (best := ranked[FEWEST_CARDS - 1].certainty) < CERTAIN / 5:
        return [found for found in ranked if found.certainty >= CERTAIN], founds
    back = DeckBack([found for found in ranked if found.certainty >= best - 3])
    alike = [found for found in ranked if back.matches(found)]
    others = [found for found in ranked if not back.matches(found)]
    clear = [found for found in alike if found.certainty >= CLEAR_SHARE * best]
    # Figures that fill the picture are the cloth, if a deal's worth of another design lies among them.
    rivals = sum(found.certainty >= CLEAR_SHARE * best for found in others)
    overlaid = FEWEST_CARDS <= rivals < len(clear) and clear[len(clear) // 2].certainty < CERTAIN
    if (overlaid and fill_the_picture([found.corners for found in clear], image)) or (
        best < CERTAIN and run_off_the_picture([found.corners for found in alike], image)
    ):
        odd = list(compress(alike, of_another_size([found.corners for found in alike], image)))
        # Each pass must leave something out, or it would never end.
        return _off_the_cloth(image, others + odd if len(odd) < len(alike) else others)
    # Fainter figures that go on beyond the picture are no second pack.
    if clear and run_off_the_picture([found.corners for found in others], image):
        founds = alike + [found for found in others if found.certainty >= clear[len(clear) // 2].certainty]
    return [clear[index] for index in _together([found.corners for found in clear])], founds


def choose_deal(
    surveyor: Surveyor, net: PlaceNet, image: Image, founds: Sequence[Inspected], laid: bool = False
) -> Deal | None:
    """The layout, if the picture shows one that lies face down. What was seen to be `laid` may be faint."""
    clear, founds = _off_the_cloth(image, founds)
    if len(clear) < FEWEST_CARDS - 1:
        return None
    certainty = statistics.median(found.certainty for found in clear)
    if certainty < CERTAIN / 3 and not laid:
        return None
    layout = Layout([found.corners for found in clear])
    least = CLEAR_SHARE * certainty
    sure = clear + [
        found
        for found in founds
        if found.certainty >= least and layout.fits(found.corners) and not any(found is one for one in clear)
        if layout.holds(middle(found.corners), APART_CARD_WIDTHS)
    ]
    outlines = [found.corners for found in sure]
    backs = learn_backs(net, surveyor.inspector, image, outlines)
    answers = net.follow(image, outlines, backs.bank)
    up = [_is_face(answer, image, backs) for answer in answers]
    # The place network takes a plain toy for a plain back, but the inspector sees another design.
    down = [
        not up[index]
        and answer.shows[Shows.BACK] > 0.3
        and (index < len(clear) or backs.design.matches(found))
        for index, (found, answer) in enumerate(zip(sure, answers, strict=True))
    ]
    if len(cards := list(compress(outlines, down))) < FEWEST_CARDS - 1:
        return None
    layout = Layout(cards)
    faces = [face for face in compress(outlines, up) if layout.holds(middle(face), APART_CARD_WIDTHS / 2)]
    if len(faces) > len(cards):
        return None
    # Among backs, an odd one is in glare or has just been turned. Beside them it is a dot or a biscuit.
    cards += [
        outline
        for index, outline in enumerate(outlines)
        if not down[index] and (index < len(clear) or answers[index].score > 0.5)
        if layout.holds(middle(outline), 0.5 * (index < len(clear)))
    ]
    cards = side_by_side(cards)
    cards += FaintBacks(surveyor, net, image, backs).beside(cards, founds)
    cards = [cards[index] for index in _together(cards)]
    # A sheen can make a face of a back for the place network, but the inspector still knows the design.
    unlike = [face for face in faces if not any(face is found.corners for found in clear)]
    if not FEWEST_CARDS <= len(cards) <= MOST_CARDS or len(unlike) > FACE_SHARE * len(cards):
        return None
    if certainty < CERTAIN and not laid:
        things = [
            one.corners for one in surveyor.propose(image, layout.card_width) if layout.fits(one.corners)
        ]
        floor = certainty < CERTAIN / 2 and fill_the_picture(cards, image) and colours_go_on(cards, image)
        if floor or lie_in_a_pattern(cards, things):
            return None
    # An outline that has run on to a square of the cloth would make half a face of its back.
    return Deal(tuple(map(Layout(cards).flattened, cards)), backs, certainty, bool(faces))


def _is_face(answer: Answer, image: Image, backs: DealBacks) -> bool:
    """The network can take a sheen for another picture, but the back's figure shows through it."""
    return answer.shows[Shows.FACE] > 0.5 and backs.face_evidence(image, answer) > -1


def _together(outlines: Sequence[Quad]) -> list[int]:
    """The indices of the cards that are of one size and lie together."""
    if len(outlines) < 2:
        return list(range(len(outlines)))
    layout, middles = Layout(outlines), np.mean(outlines, axis=1)
    nearest = np.sort(np.linalg.norm(middles[:, None] - middles, axis=2), axis=1)[:, 1]
    most = max(APART_CARD_WIDTHS * layout.card_width, 2 * float(np.median(nearest)))
    return [i for i, outline in enumerate(outlines) if nearest[i] <= most and layout.fits(outline)]
