"""Picks the dealt cards out of all that the finder sees, which on a patterned table is far more."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.arrays import Array, Image
from companion.table.layout import Layout
from companion.table.scene import Scene
from companion.table.shade import shade, shades_agree, usual_shade
from companion.table.track import middle, size
from companion.vision.backs import Backs
from companion.vision.finder import Found

FEWEST_CARDS = 4
MOST_CARDS = 112
"""Two packs with their jokers, and a few to spare."""
# A card lies apart, like the box or the rest of the pack, if this far from any other.
APART_CARD_WIDTHS = 4.5
# The nearest and farthest card of a slanted view stay within this factor of the typical width.
WIDTH_FACTOR = 1.8
# How well the finder sees a deck depends on the deck, so merits are measured from its clearest cards down:
# those to learn the back from, those that are surely cards, and those that are if they look like the back.
MODEL_WITHIN = 0.1
CLEAR_WITHIN = 0.18
DOUBTFUL_WITHIN = 0.6
LEAST_MERIT = 0.3
# A card or two on their own count from this merit on.
SURE_CARD = 0.86
BACKS_SHARE = 0.7
# With more outlines beside the layout than hands and piles explain, the table has a pattern.
CLUTTER_CARDS = 6
MOST_CLUTTER_SCORE = 0.9
AT_THE_EDGE_CARD_WIDTHS = 0.1


@dataclass(frozen=True)
class Deal:
    cards: tuple[Found, ...]
    backs: Backs
    clutter_score: float = 0.0
    """How sure the finder gets of things on this table that are no cards, such as a floor's tiles."""

    @property
    def usual_score(self) -> float:
        return float(np.median([card.score for card in self.cards]))

    @property
    def blind_spots(self) -> Array:
        """What the finder takes for hidden on every card, such as the corners of round ones."""
        hidden = 1 - np.median([card.visible for card in self.cards], axis=0)
        return np.asarray(np.mean([np.rot90(hidden, turns) for turns in range(4)], axis=0))


def clear_cards(founds: Sequence[Found]) -> list[Found]:
    """Those that are plainly cards, of one size and together. The clearest come first."""
    ranked = sorted(founds, key=_merit, reverse=True)
    if not ranked or _best(ranked) < LEAST_MERIT:
        return [found for found in ranked if _merit(found) >= SURE_CARD]
    return _together([found for found in ranked if _merit(found) >= _best(ranked) - CLEAR_WITHIN])


def choose_deal(image: Image, founds: Sequence[Found]) -> Deal | None:
    """The layout, if the picture shows one that lies mostly face down."""
    clear = clear_cards(founds)
    if not FEWEST_CARDS <= len(clear) <= MOST_CARDS:
        return None
    best = _best(clear)
    models = [found for found in clear if _merit(found) >= best - MODEL_WITHIN]
    backs = Backs.learn(image, models)
    alike = [found for found in founds if backs.likeness(image, found) >= 0.5]
    sure = [found for found in alike if _merit(found) >= best - MODEL_WITHIN]
    if len(sure) < max(FEWEST_CARDS - 1, BACKS_SHARE * len(models)):
        return None
    layout = Layout([found.corners for found in sure])
    scene = Scene(0, image, layout.card_width)
    usual = usual_shade(scene, [found.corners for found in sure])
    shaded = [found for found in founds if shades_agree(shade(scene, scene.current, found.corners), usual)]
    if _runs_off_the_picture([found for found in shaded if any(found is other for other in alike)], image):
        rest = choose_deal(image, [found for found in founds if not any(found is other for other in shaded)])
        return rest and replace(rest, clutter_score=MOST_CLUTTER_SCORE)
    chosen = {id(found) for found in sure} | {
        id(found)
        for found in alike
        if (
            _merit(found) >= best - DOUBTFUL_WITHIN
            and shades_agree(shade(scene, scene.current, found.corners), usual)
        )
        or (_merit(found) >= best - DOUBTFUL_WITHIN / 2 and layout.holds(middle(found.corners)))
    }
    others = [found for found in founds if id(found) not in chosen]
    beside = [found for found in others if not layout.borders(middle(found.corners))]
    scores = [found.score for found in beside if _merit(found) < best - MODEL_WITHIN]
    patterned = len(scores) >= CLUTTER_CARDS
    # In glare a back may pass for none. Beside the others and as clear as they, it is a card all the same.
    least = best - (MODEL_WITHIN if patterned else CLEAR_WITHIN)
    chosen |= {
        id(found) for found in others if _merit(found) >= least and layout.borders(middle(found.corners))
    }
    cards = tuple(_together([found for found in founds if id(found) in chosen]))
    if not FEWEST_CARDS <= len(cards) <= MOST_CARDS:
        return None
    return Deal(
        cards, backs, min(float(np.quantile(scores, 0.9)), best, MOST_CLUTTER_SCORE) if patterned else 0.0
    )


def _merit(found: Found) -> float:
    """The finder gives a pattern a lower score than a card, and sees less of a card's surface on it."""
    return found.score - found.cover


def _best(ranked: Sequence[Found]) -> float:
    return _merit(ranked[:FEWEST_CARDS][-1])


def _runs_off_the_picture(founds: Sequence[Found], image: Image) -> bool:
    """Whether these are the tiles of a floor or the checks of a cloth, which do not stop at the edges."""
    if not founds:
        return False
    corners = np.stack([found.corners for found in founds])
    margins = np.hstack([corners.min(axis=1), np.array(image.shape[1::-1]) - corners.max(axis=1)])
    cut = margins < AT_THE_EDGE_CARD_WIDTHS * size(corners[0])
    return bool(cut.any(axis=1).sum() >= CLUTTER_CARDS and cut.any(axis=0).sum() >= 2)


def _together(founds: Sequence[Found]) -> list[Found]:
    """The cards that are of one size and lie together."""
    if len(founds) < 2:
        return list(founds)
    widths = np.array([size(found.corners) for found in founds])
    middles = np.array([middle(found.corners) for found in founds])
    gaps = np.linalg.norm(middles[:, None] - middles, axis=2) / widths[:, None]
    np.fill_diagonal(gaps, np.inf)
    nearest = gaps.min(axis=1)
    together = nearest <= max(APART_CARD_WIDTHS, 2 * float(np.median(nearest)))
    alike = np.abs(np.log(widths / np.median(widths))) <= math.log(WIDTH_FACTOR)
    return [found for found, kept in zip(founds, together & alike, strict=True) if kept]
