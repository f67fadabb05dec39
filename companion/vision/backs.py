"""Learns a deck's back from the dealt table, and tells it from any face."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from companion.arrays import Array, Image
from companion.errors import CompanionError
from companion.vision import embedder
from companion.vision.back_design import INK_LIMIT, SHIFTS, SIDE, Design, Sample
from companion.vision.finder import Found
from companion.vision.geometry import sides
from companion.vision.patch import cut, looks_round, probability

# Backs as uneven as wood raise the limit to this multiple of the ink that they themselves show.
UNEVEN_FACTOR = 2.2
# The log odds for each doubling of the unexplained ink.
STEEPNESS = 5.0
# With less of the card in view than this, the answer fades to one half.
ENOUGH_SEEN = 0.3
# A second design, as when two packs are mixed, needs more cards than any one picture has.
SECOND_DESIGN_SHARE = 0.25
SECOND_DESIGN_CARDS = 5
# Enough cards to learn from, and to try as the model of a back.
MOST_CARDS = 48
MOST_TRIED = 8
# Below these log odds the embedding is asked too. It forgives a bad outline or a stray fingertip, and
# speaks for a back from this cosine on, by so much for each unit. Faces stay below about 0.75.
SECOND_OPINION_BELOW = 2.5
BACK_COSINE = 0.75
COSINE_LOG_ODDS = 25.0
# It never turns a back into a face, but below this cosine it firms up a doubtful one, such as an ace.
FACE_COSINE = 0.55
FACE_LOG_ODDS = 2.0


class Backs:
    def __init__(self, designs: Sequence[tuple[Design, float]], aspect: float, round_cards: bool) -> None:
        self._designs = designs
        self.aspect = aspect
        """The long side over the short one, as the camera sees most cards."""
        self.round_cards = round_cards
        self._embedder = embedder.Embedder()
        self._vectors: list[Array] = []

    @staticmethod
    def learn(image: Image, founds: Sequence[Found]) -> "Backs":
        """From a table on which most cards lie face down."""
        return Backs.learn_from([(image, found) for found in founds])

    @staticmethod
    def learn_from(cards: Sequence[tuple[Image, Found]]) -> "Backs":
        """The same, from cards in several images."""
        if not cards:
            raise CompanionError("There are no cards to learn the back from.")
        cards = _spread(cards, MOST_CARDS)
        round_cards = sum(looks_round(*card) for card in cards) > len(cards) / 2
        patches = [cut(image, found, SIDE, round_cards) for image, found in cards]
        clearest = max(patch.share for patch in patches)
        samples = [Sample.of(patch) for patch in patches if patch.share >= 0.8 * clearest]
        design, limit, others = _commonest(samples, round_cards)
        designs = [(design, limit)]
        needed = max(SECOND_DESIGN_CARDS, SECOND_DESIGN_SHARE * len(samples))
        if len(others) >= needed:
            design, limit, rest = _commonest(others, round_cards)
            if len(others) - len(rest) >= needed and limit == design.limit:
                designs.append((design, limit))
        aspect = np.median([max(sides(found.corners)) / min(sides(found.corners)) for _, found in cards])
        backs = Backs(designs, float(aspect), round_cards)
        plainest = (card for card in cards if backs._by_ink(*card) > SECOND_OPINION_BELOW)
        backs._vectors = [backs._embed(*card) for card in islice(plainest, MOST_TRIED)]
        return backs

    def likeness(self, image: Image, found: Found) -> float:
        """The probability that the visible part of the card is this deck's back."""
        log_odds = self._by_ink(image, found)
        if log_odds < SECOND_OPINION_BELOW and self._vectors:
            cosine = float((np.array(self._vectors) @ self._embed(image, found)).max())
            log_odds += COSINE_LOG_ODDS * max(cosine - BACK_COSINE, 0)
            log_odds -= FACE_LOG_ODDS * (cosine < FACE_COSINE and log_odds < 0)
        return probability(log_odds)

    def _embed(self, image: Image, found: Found) -> Array:
        patch = cut(image, found, embedder.SIDE, self.round_cards)
        return self._embedder.embed(patch.pixels, patch.seen)

    def _by_ink(self, image: Image, found: Found) -> float:
        """The log odds of a back."""
        patch = cut(image, found, SIDE, self.round_cards)
        sample = Sample.of(patch)
        ink = min(design.unexplained(sample) / limit for design, limit in self._designs)
        return float(-STEEPNESS * np.log2(max(ink, 0.25)) * min(patch.share / ENOUGH_SEEN, 1) ** 2)


def _spread(cards: Sequence[tuple[Image, Found]], most: int) -> list[tuple[Image, Found]]:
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
