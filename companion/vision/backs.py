"""Learns a deck's back from the dealt table, and tells it from any face."""

from collections.abc import Sequence

import numpy as np

from companion.arrays import Image
from companion.vision.back_design import INK_LIMIT, SHIFTS, SIDE, Design, Sample
from companion.vision.deck_back import DeckBack
from companion.vision.inspector import Inspected
from companion.vision.patch import cut, is_blank, looks_round, probability

# Backs as uneven as wood raise the limit to this multiple of the ink that they themselves show.
UNEVEN_FACTOR = 2.2
# The log odds for each doubling of the unexplained ink.
STEEPNESS = 5.0
# With less of the card in view than this, the answer fades to one half.
ENOUGH_SEEN = 0.3
# Enough cards to learn from, and to try as the model of a back.
MOST_CARDS = 48
MOST_TRIED = 8
# The inspector forgives blur, a bad outline and a fingertip, but can overlook a faint picture, which ink
# shows. Between the first log odds ink is asked too, and adds no more than the second.
INSPECTOR_SURE = (-9.0, 6.0)
INK_LOG_ODDS = (-4.0, 2.5)
# No picture is that faint beside a printed back, so there ink is more often a finger that was overlooked.
PRINTED_INK_LOG_ODDS = -2.5
PLAINLY_BACK = 3.0
# Bare table has no ink either. But what is surely a card and has none is a back, though of another shade.
SURELY_A_CARD, NO_INK = 0.96, 4.0
# The edge and the shadow of a finger are ink too, so from this cover on, ink no longer speaks for a face.
FINGER_COVER = 0.2
# So is the table inside a bad outline. Between these scores ink comes to count.
WELL_OUTLINED = (0.8, 0.95)


class Backs:
    def __init__(self, back: DeckBack, cards: Sequence[tuple[Image, Inspected]]) -> None:
        """`cards` are one or more from a table on which most lie face down."""
        self._back = back
        cards = _spread(cards, MOST_CARDS)
        self.round_cards = round_cards = sum(looks_round(*card) for card in cards) > len(cards) / 2
        plain = sum(is_blank(*card) for card in cards[:MOST_TRIED]) >= len(cards[:MOST_TRIED]) / 4
        self._least_by_ink = INK_LOG_ODDS[0] if plain else PRINTED_INK_LOG_ODDS
        patches = [cut(image, found, SIDE, round_cards) for image, found in cards]
        clearest = max(patch.share for patch in patches)
        samples = [Sample.of(patch) for patch in patches if patch.share >= 0.8 * clearest]
        design, limit, others = _commonest(samples, round_cards)
        self._designs = [(design, limit)]
        if back.packs > 1 and others:
            self._designs.append(_commonest(others, round_cards)[:2])

    def likeness(self, image: Image, found: Inspected) -> float:
        """The probability that the visible part of the card is this deck's back."""
        log_odds = self._back.log_odds(found)
        if not INSPECTOR_SURE[0] < log_odds < INSPECTOR_SURE[1]:
            return probability(log_odds)
        ink = self._by_ink(image, found)
        if ink >= NO_INK and found.score >= SURELY_A_CARD:
            log_odds = max(log_odds, 0)
        least = self._least_by_ink * max(1 - found.cover / FINGER_COVER, 0)
        least *= float(np.interp(found.score, WELL_OUTLINED, (0, 1)))
        return probability(log_odds + min(max(ink, least), INK_LOG_ODDS[1]))

    def is_plainly_back(self, found: Inspected) -> bool:
        return self._back.log_odds(found) >= PLAINLY_BACK

    def is_plainly_none(self, found: Inspected) -> bool:
        return self._back.log_odds(found) <= INSPECTOR_SURE[0]

    def _by_ink(self, image: Image, found: Inspected) -> float:
        """The log odds of a back."""
        patch = cut(image, found, SIDE, self.round_cards)
        sample = Sample.of(patch)
        ink = min(design.unexplained(sample) / limit for design, limit in self._designs)
        return float(-STEEPNESS * np.log2(max(ink, 0.25)) * min(patch.share / ENOUGH_SEEN, 1) ** 2)


def _spread(cards: Sequence[tuple[Image, Inspected]], most: int) -> list[tuple[Image, Inspected]]:
    return [cards[index] for index in np.random.default_rng(0).permutation(len(cards))[:most]]


def _commonest(samples: list[Sample], round_card: bool) -> tuple[Design, float, list[Sample]]:
    """The design that most cards show, the ink that makes a face, and the cards that show something else."""
    tried = [Design(sample.colours, round_card, SHIFTS[:3]) for sample in samples[:MOST_TRIED]]
    voters = samples[-2 * MOST_TRIED :]
    inks = np.array([[design.unexplained(sample) for sample in voters] for design in tried])
    design = tried[int(np.minimum(inks, 2 * INK_LIMIT).sum(axis=1).argmin())]
    ink = np.array([design.unexplained(sample) for sample in samples])
    alike = ink <= max(design.limit, 1.5 * np.quantile(ink, 0.3))
    aligned = [design.aligned(sample) for sample, kept in zip(samples, alike, strict=True) if kept]
    design = Design(np.median(aligned, axis=0), round_card)
    ink = np.array([design.unexplained(sample) for sample in samples])
    limit = max(design.limit, UNEVEN_FACTOR * float(np.median(ink[alike])))
    return design, limit, [sample for sample, amount in zip(samples, ink, strict=True) if amount > limit]
