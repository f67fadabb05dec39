"""Picks the dealt cards out of all that looks like a card, which on a patterned table is far more.

How well a deck can be seen depends on the deck, so certainties are measured from its own clearest cards.
"""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.arrays import Image
from companion.table.layout import Layout
from companion.table.pattern import NO_PATTERN
from companion.table.track import SIZE_RANGE, middle, size
from companion.vision.deck_back import DeckBack
from companion.vision.geometry import area, shared_area
from companion.vision.inspector import Inspected
from companion.vision.patch import is_blank

FEWEST_CARDS = 4
MOST_CARDS = 112
"""Two packs with their jokers, and a few to spare."""
LEAST_CERTAINTY = 2.0
# From this share of the clearest cards' certainty on, a card is clear. The back is learned from a few more.
CLEAR_SHARE = 0.6
MODEL_WITHIN = 3.0
# A card lies apart, like the box or the rest of the pack, if this far from any other.
APART_CARD_WIDTHS = 4.5
# Much smaller or larger than its neighbours, it is part of a card or of the table's pattern.
NEIGHBOURS = 5
NEIGHBOUR_SIZES = (0.72, 1.5)
AS_LIKE_WITHIN = 2.0
# This much fainter than a clear card, and less like the back, it is a gap on a cloth of the cards' colour.
FAINTER = 4.0
STRADDLES = 0.4
FACES_FOR_EACH_BACK = 0.4
# In glare a back may hardly pass for one. Beside the others and as clear as they, it is a card all the same.
ODD_BACK = 0.1
# A second design needs more cards than any one picture has, and few of its kind elsewhere on the table.
SECOND_PACK_CARDS = 5
SECOND_PACK_MIXED = 0.8
# With more outlines at the picture's edge than hands and piles explain, the table has a pattern.
CLUTTER_CARDS = 4
AT_THE_EDGE_CARD_WIDTHS = 0.3


@dataclass(frozen=True)
class Deal:
    cards: tuple[Inspected, ...]
    back: DeckBack
    clutter: tuple[Inspected, ...]
    """What else on the table passes for a card."""

    @cached_property
    def certainty(self) -> float:
        return statistics.median(card.certainty for card in self.cards)

    @cached_property
    def least_log_odds(self) -> float:
        """What a further card needs, to be about as like the back as these."""
        return statistics.median(map(self.back.log_odds, self.cards)) - 2 * AS_LIKE_WITHIN


def clear_cards(image: Image, founds: Sequence[Inspected]) -> list[Inspected]:
    """The clear cards of the clearest design, best first."""
    ranked = sorted(founds, key=lambda found: -found.certainty)
    if len(ranked) < FEWEST_CARDS or (best := ranked[FEWEST_CARDS - 1].certainty) < LEAST_CERTAINTY:
        return [found for found in ranked if found.certainty >= NO_PATTERN]
    models = [found for found in ranked if found.certainty >= best - MODEL_WITHIN]
    back = DeckBack(models)
    alike = _showing(back, ranked)
    if best < NO_PATTERN and _runs_off_the_picture(_as_like(back, _showing(back, models), alike), image):
        return clear_cards(image, [found for found in ranked if back.likeness(found) < 0.5])
    return _together([found for found in alike if found.certainty >= CLEAR_SHARE * best])


def choose_deal(image: Image, founds: Sequence[Inspected]) -> Deal | None:
    """The layout, if the picture shows one that lies mostly face down."""
    clear = clear_cards(image, founds)
    if len(clear) < FEWEST_CARDS - 1:
        return None
    back, layout = DeckBack(clear), Layout([found.corners for found in clear])
    least = CLEAR_SHARE * statistics.median(found.certainty for found in clear)
    others = [
        found
        for found in founds
        if found.certainty >= least and back.likeness(found) < 0.5 and _belongs(found, layout)
    ]
    if _second_pack(others, founds):
        back = DeckBack(clear, others)
    elif _faces_among(image, others, layout) > FACES_FOR_EACH_BACK * len(clear):
        return None
    backs = _showing(back, founds)
    chosen = {id(found) for found in clear}
    chosen |= {id(found) for found in others if back.likeness(found) >= ODD_BACK}
    chosen |= {id(found) for found in backs if found.certainty >= least}
    if is_blank(image, clear[0]):  # Wooden tiles come in many shades.
        chosen |= {id(found) for found in others if found.certainty >= NO_PATTERN and is_blank(image, found)}
    # Faint backs are cards too, unless the table's pattern also passes for the back.
    faint = [found for found in backs if id(found) not in chosen and _belongs(found, layout)]
    chosen |= {id(found) for found in _as_like(back, clear, faint)}
    if not _runs_off_the_picture(backs, image):
        chosen |= {id(found) for found in faint if found.certainty >= least - FAINTER}
    cards = _together(_side_by_side([found for found in founds if id(found) in chosen]))
    if not FEWEST_CARDS <= len(cards) <= MOST_CARDS:
        return None
    return Deal(tuple(cards), back, tuple(found for found in founds if back.likeness(found) < ODD_BACK))


def _showing(back: DeckBack, founds: Sequence[Inspected]) -> list[Inspected]:
    return [found for found in founds if back.likeness(found) >= 0.5]


def _as_like(back: DeckBack, models: Sequence[Inspected], founds: Sequence[Inspected]) -> list[Inspected]:
    """Those that are about as like the back as the cards that it was learned from."""
    usual = statistics.median([back.log_odds(found) for found in models] or [0])
    return [found for found in founds if back.log_odds(found) >= usual - AS_LIKE_WITHIN]


def _belongs(found: Inspected, layout: Layout) -> bool:
    at = middle(found.corners)
    return (
        layout.borders(at)
        and SIZE_RANGE[0] ** 2 < size(found.corners) / layout.width_at(at) < SIZE_RANGE[1] ** 2
    )


def _faces_among(image: Image, others: Sequence[Inspected], layout: Layout) -> int:
    return sum(layout.holds(middle(found.corners)) and not is_blank(image, found) for found in others)


def _second_pack(others: Sequence[Inspected], founds: Sequence[Inspected]) -> bool:
    """Whether the other cards have a back of their own, and lie mixed with the first pack."""
    if len(others) < SECOND_PACK_CARDS:
        return False
    back = DeckBack(others)
    return len(_showing(back, others)) >= max(
        SECOND_PACK_CARDS, SECOND_PACK_MIXED * len(_showing(back, founds))
    )


def _runs_off_the_picture(founds: Sequence[Inspected], image: Image) -> bool:
    """Whether these are the tiles of a floor or the checks of a cloth, which do not stop at the edges."""
    if not founds:
        return False
    corners = np.stack([found.corners for found in founds])
    margins = np.hstack([corners.min(axis=1), np.array(image.shape[1::-1]) - corners.max(axis=1)])
    cut = margins < AT_THE_EDGE_CARD_WIDTHS * size(corners[0])
    return bool(cut.any(axis=1).sum() >= CLUTTER_CARDS and cut.any(axis=0).sum() >= 2)


def _side_by_side(founds: Sequence[Inspected]) -> list[Inspected]:
    """Without the outlines that straddle clearer cards."""
    kept: list[Inspected] = []
    for found in sorted(founds, key=lambda found: -found.certainty):
        if sum(shared_area(found.corners, other.corners) for other in kept) < STRADDLES * area(found.corners):
            kept.append(found)
    chosen = set(map(id, kept))
    return [found for found in founds if id(found) in chosen]


def _together(founds: Sequence[Inspected]) -> list[Inspected]:
    """The cards that are of one size and lie together."""
    if len(founds) < 2:
        return list(founds)
    widths = np.array([size(found.corners) for found in founds])
    middles = np.array([middle(found.corners) for found in founds])
    gaps = np.linalg.norm(middles[:, None] - middles, axis=2) / widths[:, None]
    order = gaps.argsort(axis=1)[:, 1 : NEIGHBOURS + 1]
    nearest = gaps[np.arange(len(founds)), order[:, 0]]
    together = nearest <= max(APART_CARD_WIDTHS, 2 * float(np.median(nearest)))
    sizes = widths / np.median(widths[order], axis=1)
    alike = (sizes > NEIGHBOUR_SIZES[0]) & (sizes < NEIGHBOUR_SIZES[1])
    return [found for found, kept in zip(founds, together & alike, strict=True) if kept]
