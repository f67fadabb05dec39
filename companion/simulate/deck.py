"""The cards of a simulated game: what they are, what they match and how they look.

Matching is worked out here and not taken from `rules`, so that the truth does not share the referee's errors.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.arrays import Image
from companion.cards import RANKS
from companion.rules.options import Match
from companion.simulate.art.backs import draw_back
from companion.simulate.art.faces import DeckStyle, draw_face
from companion.simulate.art.paint import Rng, pick
from companion.simulate.scenario import Scenario

PIXELS_PER_MM = 3
"""The fineness of the drawn faces and backs."""


@dataclass(frozen=True)
class Card:
    face: str
    shows: frozenset[str]
    seeks: frozenset[str]
    """A card matches those that show something it seeks."""
    draw: Callable[[], Image]
    pack: int = 0
    draw_back: Callable[[], Image] | None = None
    """Where the back is not exactly that of its pack."""


@dataclass(frozen=True)
class Deck:
    """A card is known everywhere by its index in `cards`. Memo Extreme has two packs, each with its back."""

    size_mm: tuple[float, float]
    cards: tuple[Card, ...]
    backs: tuple[Image, ...]
    corner_share: float = 0.06
    readable: bool = True
    """False for a deck of Memory that has no standard faces, so that only the players know a pair."""

    def match(self, first: int, second: int) -> bool:
        return first != second and bool(self.cards[first].seeks & self.cards[second].shows)

    def pack(self, round_index: int) -> list[int]:
        return [index for index, card in enumerate(self.cards) if card.pack == round_index % len(self.backs)]


def pixels(size_mm: tuple[float, float]) -> tuple[int, int]:
    return round(size_mm[0] * PIXELS_PER_MM), round(size_mm[1] * PIXELS_PER_MM)


_SUIT_PAIRS: dict[Match, list[tuple[str, ...]]] = {
    Match.COLOUR: [("SC", "HD")],
    Match.ZEBRA: [("SH", "CD"), ("SD", "CH")],
    Match.IDENTICAL: [("SS", "CC", "HH", "DD")],
}
_ANY_SUITS = _SUIT_PAIRS[Match.COLOUR] + _SUIT_PAIRS[Match.ZEBRA]


def playing_cards(scenario: Scenario) -> Deck:
    rng, match = scenario.random("deck"), scenario.options.match
    size_mm = pick(rng, [(63, 88), (57, 88)])
    style = _any_style(rng) if scenario.hazards else DeckStyle()

    def draw(face: str) -> Image:
        return draw_face(scenario.random(face), face, pixels(size_mm), style)

    faces = [face for pair in _pairs(rng, match, scenario.cards // 2) for face in pair]
    cards = tuple(Card(face, *_marks(face, match), partial(draw, face)) for face in faces)
    return Deck(size_mm, cards, (draw_back(rng, pixels(size_mm), pick(rng, ["ornate"] * 5 + ["logo"])),))


def _any_style(rng: Rng) -> DeckStyle:
    letters = pick(rng, ["AJQK"] * 5 + ["1VDR", "ABDK", "ABVH"])
    return DeckStyle(letters=letters, four_corners=letters != "AJQK" or rng.random() < 0.3)


def _pairs(rng: Rng, match: Match, count: int) -> list[tuple[str, str]]:
    """Whole pairs, so that the game can be played out: from one deck, and a second when that runs out."""
    pairs = [("joker", "joker")] if rng.random() < 0.15 else []
    while len(pairs) < count:
        deck = [
            (rank + suits[0], rank + suits[1])
            for rank in RANKS
            for suits in pick(rng, _SUIT_PAIRS.get(match, _ANY_SUITS))
        ]
        pairs += [deck[index] for index in rng.permutation(len(deck))]
    return pairs[:count]


def _marks(face: str, match: Match) -> tuple[frozenset[str], frozenset[str]]:
    rank, red = face[:-1], face[-1] in "DH"
    if face == "joker" or match is Match.IDENTICAL:
        shows = seeks = face
    elif match in (Match.COLOUR, Match.ZEBRA):
        shows, seeks = f"{rank} {red}", f"{rank} {red != (match is Match.ZEBRA)}"
    else:
        shows = seeks = rank
    return frozenset({shows}), frozenset({seeks})
