"""Gestures that involve a pile: keeping cards, giving them back, and searching for loot."""

import cmath
from collections.abc import Sequence
from dataclasses import replace

from companion.simulate.art.paint import pick
from companion.simulate.scenario import Hazard
from companion.simulate.stage import Stage
from companion.simulate.tracks import Hand, Pose

_ROOM_MM = 5.0


def keep(stage: Stage, player: int, cards: Sequence[int]) -> None:
    """Pick up the cards, one after the other or with a hand for each, and add them to the player's pile."""
    seat, flip = stage.seats[player], float(Hazard.PILES_FACE_UP in stage.scenario)
    if len(cards) == 2 and stage.chance(Hazard.SNATCHING, 0.5):
        grips = both_hands(stage, player, cards)
        stage.touch(*grips)
        stage.now = max(stage.carry(hand, (card, stage.on_top_of(seat.pile, flip))) for hand, card in grips)
        stage.withdraw(*seat.hands)
    else:
        held = sorted(cards, key=lambda card: abs(stage.cards[card].last.at - seat.right.tip(stage.now)))
        stage.touch((seat.right, held[0]))
        for card in held[1:]:
            stage.wait(0.05, 0.15)
            stage.now = stage.carry(seat.right, (held[0], stage.on_top_of(stage.cards[card].last, 1.0)))
        stage.wait(0.05, 0.2)
        stage.now = stage.carry(
            seat.right, *((card, stage.on_top_of(seat.pile, flip)) for card in held[::-1])
        )
        stage.withdraw(seat.right)
    stage.lying -= set(cards)
    stage.raised.clear()
    stage.piles[player] += cards


def both_hands(stage: Stage, player: int, cards: Sequence[int]) -> list[tuple[Hand, int]]:
    """A hand for each of two cards, such that the arms do not cross."""
    seat = stage.seats[player]
    first, second = (stage.cards[card].last.at for card in cards)
    first_is_right = ((first - second) / (seat.right.shoulder - seat.left.shoulder)).real > 0
    return list(zip(seat.hands if first_is_right else seat.hands[::-1], cards, strict=True))


def put_back(stage: Stage, player: int, cards: Sequence[int], vacated: list[Pose]) -> None:
    """Return a false pair, face down, to any free places."""
    hand = stage.seats[player].right
    for card in cards:
        stage.touch((hand, card))
        stage.now = stage.carry(hand, (card, free_place(stage, vacated) or vacated[-1]))
        stage.piles[player].remove(card)
        stage.lying.add(card)
    stage.withdraw(hand)


def free_place(stage: Stage, vacated: list[Pose]) -> Pose | None:
    others = stage.others()
    free = [replace(pose, flip=0.0) for pose in vacated if stage.centre.fits(pose, others, 1.0)]
    return pick(stage.rng, free) if free else stage.centre.free_spot(stage.rng, others, _ROOM_MM)


def look_through(stage: Stage, player: int) -> None:
    """Draw the pile nearer, fan it out, and put it down again a little differently."""
    seat, pile = stage.seats[player], stage.piles[player]
    back = seat.right.back_from(seat.pile.at)
    stage.touch((seat.right, pile[-1]))
    for _ in range(2):
        nearer = seat.pile.at + back * stage.rng.uniform(25, 60)
        turns = [(index / len(pile) - 0.5) * stage.rng.uniform(0.7, 1.1) for index in range(len(pile))]
        fan = [
            Pose(nearer + back * 35 * (1 - cmath.rect(1, turn)), seat.pile.angle + turn, 0.2)
            for turn in turns
        ]
        stage.now = stage.carry(seat.right, *zip(pile, fan, strict=True))
        stage.wait(0.2, 0.7)
    stage.now = stage.carry(seat.right, *((card, stage.on_top_of(seat.pile)) for card in pile))
    stage.withdraw(seat.right)


def hand_over(stage: Stage, victim: int, card: int, place: Pose) -> None:
    hand = stage.seats[victim].right
    stage.touch((hand, card))
    stage.piles[victim].remove(card)
    stage.now = stage.carry(hand, (card, place))
    stage.withdraw(hand)
