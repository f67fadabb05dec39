"""Which card to turn next, from nothing but the cards that have lain face up.

A choice is a pure function of what was seen and of a seed. So it stands still while the robot waits, and is
the same after a resume.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import combinations

PERFECT = math.inf


@dataclass(frozen=True)
class Knowledge:
    centre: Collection[int]
    turned: Sequence[int]
    """Every card that has been turned up and read in this game, in order, as often as it was."""
    matches: Callable[[int, int], bool]
    """Is asked only about cards in `turned`."""
    first: int | None = None
    """The first card of this turn, once it is up."""
    just_played: Collection[int] = ()
    """The cards of the turn before, which may still lie face up."""


def choose(knowledge: Knowledge, span: float, seed: int) -> int | None:
    """A pair that it knows, or else a card that it does not. None where no card is left to turn.

    `span` is the number of cards that can be turned before it has forgotten half of what it knew.
    """
    first = knowledge.first

    def preference(card: int) -> tuple[bool, float]:
        return card in knowledge.just_played, _luck(seed, "pick", len(knowledge.turned), card)

    cards = sorted((card for card in knowledge.centre if card != first), key=preference)
    in_mind = remembered(knowledge.turned, span, seed)
    known = [card for card in cards if card in in_mind]
    if first is None:
        wanted = (a for a, b in combinations(known, 2) if knowledge.matches(a, b))
    else:
        wanted = (card for card in known if first in knowledge.turned and knowledge.matches(first, card))
    new = (card for card in cards if card not in in_mind)
    return next(wanted, next(new, next(iter(cards), None)))


def remembered(turned: Sequence[int], span: float, seed: int) -> set[int]:
    """Each look at a card lasts for a time of its own, so a card that is forgotten stays forgotten."""
    last_seen = {card: position for position, card in enumerate(turned)}
    return {
        card
        for card, position in last_seen.items()
        if _luck(seed, "keep", position, card) < chance_to_recall(len(turned) - position, span)
    }


def chance_to_recall(cards_ago: int, span: float) -> float:
    return float(0.5 ** (cards_ago / span))


def _luck(seed: int, purpose: str, position: int, card: int) -> float:
    """From 0 to below 1, and the same on every computer."""
    digest = blake2b(f"{seed} {purpose} {position} {card}".encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48
