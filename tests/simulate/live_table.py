"""A simulated table with no script: its cards are turned, put back and taken on demand."""

import math
from collections.abc import Iterator

from companion.simulate import dealing, piles
from companion.simulate.held_out_decks import make_deck
from companion.simulate.scenario import Scenario
from companion.simulate.studio import Studio
from companion.video.frame import Frame, Wanted


class LiveTable:
    """A dealt table. Gestures queue up, and `frames` plays those that have not been seen yet.

    A card is its index in `deck.cards`, and a seat is the index of the player whose arm does the work.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.deck, self._fps = make_deck(scenario), scenario.fps
        self._studio = Studio(scenario, self.deck, deals=1)
        self._stage, self._frame = self._studio.stage, 0
        dealing.set_out(self._stage, self.deck.pack(0), self._studio.layouts[0])

    @property
    def centre(self) -> list[int]:
        return sorted(self._stage.lying)

    def where(self, card: int) -> tuple[float, float]:
        """The card's middle in the picture."""
        return self._studio.locate(self._stage.cards[card].last, self._stage.now)

    def card_at(self, point: tuple[float, float]) -> int:
        """The card of the centre that is nearest to a point of the picture."""
        return min(self.centre, key=lambda card: math.dist(self.where(card), point))

    def turn(self, card: int, seat: int = 0) -> None:
        """Turn a card up, and leave it in plain view."""
        self._check(card, face_up=False)
        hand = self._stage.seats[seat].right
        showings = self._stage.turn_over((hand, card))
        self._stage.withdraw(hand)
        self._stage.let_be_seen(*showings)

    def put_back(self, *cards: int, seat: int = 0) -> None:
        self._check(*cards, face_up=True)
        hand = self._stage.seats[seat].right
        for card in cards:
            self._stage.turn_over((hand, card))
        self._stage.withdraw(hand)

    def take(self, *cards: int, seat: int = 0) -> None:
        self._check(*cards, face_up=True)
        piles.keep(self._stage, seat, cards)

    def frames(self, seconds: float = 1.0, wanted: Wanted | None = None) -> Iterator[Frame]:
        """The frames of the gestures since the last call, and of that many seconds more."""
        self._stage.now += seconds
        first, self._frame = self._frame, math.ceil(self._stage.now * self._fps)
        times = (index / self._fps for index in range(first, self._frame))
        return (Frame(time, self._studio.picture(time)) for time in times if wanted is None or wanted(time))

    def _check(self, *cards: int, face_up: bool) -> None:
        for card in cards:
            if card not in self._stage.lying or bool(self._stage.cards[card].last.flip) != face_up:
                raise ValueError(
                    f"Card {card} does not lie face {'up' if face_up else 'down'} in the centre."
                )
