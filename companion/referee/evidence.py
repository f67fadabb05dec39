"""What the referee asks of the readings, whatever the deck, and how sure an answer has to be."""

from collections.abc import Sequence
from typing import Protocol

from companion.cards import JOKER
from companion.referee.flips import Card

# A provisional call costs little if it is wrong, and a late call is a cost on every turn.
SURE_TO_ANNOUNCE = 0.85
# Below this chance of a match, cards surely differ: enough to ask a child for them back, or to end a game.
SURELY_DIFFER = 0.02
NO_IDEA = 0.5
# Glare can spoil a turn. Two whole turns, and most cards so far, mean a deck that the reader does not know.
UNREAD_CARDS = 4


class Evidence(Protocol):
    def chance(self, a: Card, b: Card) -> float:
        """That two cards match, from every look at them and at the rest of the deck."""

    def chance_at(self, a: Card, b: Card, time: float) -> float:
        """The same from the looks at these two until `time`, so that it never changes afterwards."""

    def resemblance(self, a: Card, b: Card) -> float:
        """That they could be one card, as far as the game's rule tells cards apart."""

    def faces(self, kept: Sequence[tuple[Card, Card]]) -> dict[Card, str]:
        """The likeliest face of each card that was read, given the pairs that the players kept."""


def unread_cards(cards: Sequence[Card]) -> list[Card]:
    """The cards whose faces could not be read, if that is at least every second one."""
    turned = sorted((card for card in cards if card.flips), key=lambda card: card.flips[0].up)
    # The last two may still be waiting for a better look.
    shown = turned[:-2] + [card for card in turned[-2:] if not card.flips[0].open]
    unread = [card for card in shown if not _was_recognised(card)]
    return unread if 2 * len(unread) >= len(shown) else []


def kept_without_twins(cards: Sequence[Card]) -> list[Card]:
    """The cards that were kept, if hardly any card so far has looked like another.

    Such are foreign playing cards that passed for pictures, and that the family matches by their rank.
    """
    shown = [card for card in cards if card.flips]
    alike = {
        number
        for card in shown
        for other, chance in card.flips[-1].looks[-1].look.likeness
        if chance >= SURE_TO_ANNOUNCE and other != card.number
        for number in (other, card.number)
    }
    kept = [card for card in shown if card.flips[-1].taken and card.number not in alike]
    put_back = any(card.returned is not None for card in cards)
    return [] if put_back or len(alike) >= len(kept) else kept


def _was_recognised(card: Card) -> bool:
    """Any picture can pass for a joker, and no deck has many."""
    looks = (flip.looks[-1].look for flip in card.flips)
    return any(look.picture is not None or (look.faces and look.faces[0][0] != JOKER) for look in looks)
