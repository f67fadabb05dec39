"""Picks the few cards that stand for a deck's back."""

from collections.abc import Sequence

import numpy as np

from companion.arrays import Image, Quad
from companion.vision.back_bank import BackBank
from companion.vision.deal_backs import DealBacks
from companion.vision.deck_back import DeckBack
from companion.vision.inspector import Inspector
from companion.vision.place_net import Answer, PlaceNet, Shows, card_square

# Enough for the light to differ across the table.
BACKS_KEPT = 5
# A second design needs more cards than any one picture has.
SECOND_PACK_CARDS = 5


def learn_backs(net: PlaceNet, inspector: Inspector, image: Image, cards: Sequence[Quad]) -> DealBacks:
    """The commonest design among the cards, and the next if nearly all the others show it: two packs."""
    backs, alike, others = _commonest(net, image, cards)
    packs = [alike or list(cards)]
    if len(others) >= SECOND_PACK_CARDS:
        second, more, rest = _commonest(net, image, others)
        if len(more) >= max(SECOND_PACK_CARDS, 4 * len(rest)):
            backs, alike, packs = backs + second, alike + more, [*packs, more]
    design = DeckBack(*(inspector.inspect(image, pack[:: len(pack) // 12 + 1]) for pack in packs))
    return DealBacks(BackBank(backs), [card_square(image, outline) for outline in alike], design)


def _commonest(
    net: PlaceNet, image: Image, cards: Sequence[Quad]
) -> tuple[list[Image], list[Quad], list[Quad]]:
    """A few cards with the design, and the outlines of all that have it and of those with another."""
    squares = np.stack([card_square(image, outline) for outline in cards])
    distances = np.stack([BackBank([square]).distances(squares) for square in squares[:16]])
    typical = int(np.quantile(distances, 0.3, axis=1).argmin())
    kept = [squares[typical]]
    bank = BackBank(kept)
    answers = net.follow(image, cards, bank)
    while len(kept) < BACKS_KEPT:
        sure = [i for i, one in enumerate(answers) if _is_back(one)]
        if len(sure) <= len(kept):
            break
        kept.append(squares[sure[int(bank.distances(squares[sure]).argmax())]])
        bank = BackBank(kept)
        # A plain back in glare passes for the table, until one from the edge of that glare is known.
        bare = [i for i, one in enumerate(answers) if one.shows[Shows.EMPTY] > 0.1]
        again = net.follow(image, [cards[i] for i in bare], bank)
        for index, answer in zip(bare, again, strict=True):
            answers[index] = answer
    alike = [answer.corners for answer in answers if answer.shows[Shows.BACK] > 0.5]
    return kept, alike, [answer.corners for answer in answers if answer.shows[Shows.FACE] > 0.5]


def _is_back(answer: Answer) -> bool:
    """It may half pass for the table, but not for a face."""
    return bool(answer.shows[Shows.BACK] > 0.5 and max(answer.shows[Shows.FACE], answer.cover) < 0.1)
