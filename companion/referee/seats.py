"""Learns where each player sits, from the whole game.

Seats follow from who played, and who played from the seats. Fitting them to the plain list order fails
after one unseen miss, so guesses from where most arms come in are tried too, and the best explanation wins.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, combinations, product
from typing import NamedTuple

import numpy as np

from companion.arrays import Array
from companion.referee.order import Order, Seats, Step
from companion.rules.options import GameOptions
from companion.rules.round import next_seat

SCATTER_RADIANS = 0.35
# About one reach in twenty is someone else's arm, so none counts for more than this.
WRONG_ARM_COST = 3.0
# An arm that rests on the table can spoil all the reaches of a turn.
WRONG_TURN_COST = 7.0
# Where the players have named the player, it takes two such turns to change a seat's name.
NAMED_TURN_COST = 3.0
UNKNOWN_SEAT_COST = 1.0
# A seat is known from one whole turn on, as long as most reaches agree with it.
KNOWN_WEIGHT = 2.0
KNOWN_MISFIT = 1.6
# The list is trusted for this many moves in a row to say whose seat is whose.
NAMING_MOVES = 8
APART_RADIANS = 2 * SCATTER_RADIANS
# If the two reaches of a turn agree less often than this, the camera cannot see the arms well enough.
AGREEING_SHARE = 0.6
AGREE_RADIANS = 1.0
# The misfit of one turn from which on other seatings are tried.
SUSPECT_COST = 4.0

_BEARINGS = np.linspace(0, math.tau, 48, endpoint=False)


class Seating(NamedTuple):
    seats: Seats
    orders: tuple[Order, ...]
    """One for each round."""


@lru_cache(maxsize=4)
def seat_players(options: GameOptions, rounds: tuple[tuple[Step, ...], ...]) -> Seating:
    fitter = _Fitter(options, rounds)
    by_list = fitter.try_seats((None,) * len(options.players))
    people = [seat for seat in range(len(options.players)) if seat != options.robot_seat]
    if len(people) == 1 or not _arms_are_seen(fitter.steps):
        return by_list.seating
    best = fitter.try_seats(fitter.fit(by_list.path))
    if best.path == by_list.path and best.worst_misfit < SUSPECT_COST:
        return best.seating
    guesses = [best, *map(fitter.try_seats, fitter.first_come(by_list.path, people))]
    best = min(map(fitter.improve, guesses), key=lambda trial: trial.cost)
    taken = [best.slots[seat] for seat in people]
    shifted = (dict(zip(people, taken[n:] + taken[:n], strict=True)) for n in range(len(people)))
    turned = [tuple(map(slots.get, range(len(options.players)))) for slots in shifted]
    return min(map(fitter.try_seats, turned), key=lambda trial: trial.cost).seating


def keep_seats(options: GameOptions, rounds: tuple[tuple[Step, ...], ...], seats: Seats) -> Seating:
    slots = tuple(None if at is None else int(np.abs(_BEARINGS - at).argmin()) for at in seats.bearings)
    return _Fitter(options, rounds).try_seats(slots).seating


def nearest_seat(seats: Seats, bearing: float | None, within: float) -> int | None:
    """The player who sits at this bearing, if there is one and no doubt about it."""
    if bearing is None:
        return None
    away = sorted(
        (abs(math.remainder(bearing - seat, math.tau)), player)
        for player, seat in enumerate(seats.bearings)
        if seat is not None
    )
    if not away or away[0][0] > within or (len(away) > 1 and away[1][0] - away[0][0] < SCATTER_RADIANS):
        return None
    return away[0][1]


def reach_misfit(reach: float | None, seat: float | None) -> float:
    if reach is None:
        return 0.0
    if seat is None:
        return UNKNOWN_SEAT_COST
    return min(0.5 * (math.remainder(reach - seat, math.tau) / SCATTER_RADIANS) ** 2, WRONG_ARM_COST)


class _Trial(NamedTuple):
    slots: tuple[int | None, ...]
    """Each player's place in `_BEARINGS`."""
    seating: Seating
    path: list[int]
    cost: float
    worst_misfit: float


class _Fitter:
    def __init__(self, options: GameOptions, rounds: tuple[tuple[Step, ...], ...]) -> None:
        self._options, self._rounds = options, rounds
        self.steps = [step for steps in rounds for step in steps]
        self._weights = np.array([sum(weight for _, weight in step.reaches) for step in self.steps])
        self._misfits = _misfits(self.steps, self._weights)
        self._trials: dict[tuple[int | None, ...], _Trial] = {}

    def fit(self, path: Sequence[int]) -> tuple[int | None, ...]:
        """The best seats if these players made the first moves."""
        own = np.arange(len(self._options.players))[:, None] == np.array(path, dtype=int)
        costs, weights = own @ self._misfits[: len(path), :-1], own @ self._weights[: len(path)]
        if self._options.robot_seat is not None:
            weights[self._options.robot_seat] = 0  # Anyone may turn its cards, so it has no seat.
        return tuple(
            int(cost.argmin()) if weight >= KNOWN_WEIGHT and cost.min() <= KNOWN_MISFIT * weight else None
            for cost, weight in zip(costs, weights, strict=True)
        )

    def first_come(self, path: Sequence[int], people: Sequence[int]) -> Iterator[tuple[int | None, ...]]:
        """The slots that most arms come from, each for the player of the path who first reached from it.

        A player's first turn may have been seen wrongly, so there is also a guess without each of those.
        """
        busiest = self._busiest(len(people))
        nearest = self._misfits[:, [-1, *busiest]].argmin(axis=1).tolist()
        reached = [
            (player, busiest[at - 1])
            for player, at in zip(path, nearest, strict=True)
            if at and player in people
        ]
        players = [player for player, _ in reached]
        for skipped in [len(reached), *map(players.index, sorted(set(players)))]:
            slots: dict[int, int] = {}
            for player, slot in [*reached[:skipped], *reached[skipped + 1 :], *product(people, busiest)]:
                if slot not in slots.values():
                    slots.setdefault(player, slot)
            yield tuple(map(slots.get, range(len(self._options.players))))

    def _busiest(self, most: int) -> list[int]:
        """Each next slot explains the most of the moves that the others leave."""
        gains, slots = np.maximum(self._misfits[:, -1:] - self._misfits[:, :-1], 0), list[int]()
        while len(slots) < most and gains.any():
            slots.append(int(gains.sum(axis=0).argmax()))
            gains[self._misfits[:, slots[-1]] < KNOWN_MISFIT * self._weights] = 0
        return slots

    def improve(self, trial: _Trial) -> _Trial:
        return self.try_seats(self.fit(trial.path))

    def try_seats(self, slots: tuple[int | None, ...]) -> _Trial:
        if slots not in self._trials:
            self._trials[slots] = self._try(slots)
        return self._trials[slots]

    def _try(self, slots: tuple[int | None, ...]) -> _Trial:
        seats = _seats(slots, self._are_named(slots))
        misfits = self._misfits[:, [-1 if slot is None else slot for slot in slots]].tolist()
        starts = accumulate(map(len, self._rounds), initial=0)
        orders, path, cost, starter = [], [], 0.0, 0
        for steps, start in zip(self._rounds, starts, strict=False):
            orders.append(Order(self._options, steps, misfits[start : start + len(steps)], seats))
            cost += orders[-1].cost(starter)
            path += orders[-1].path(starter)
            starter = ((path[start] if steps else starter) + 1) % len(slots)
        worst = max((misfit[player] for misfit, player in zip(misfits, path, strict=True)), default=0.0)
        seatless = {seat for seat, slot in enumerate(slots) if slot is None} - {self._options.robot_seat}
        unexplained = any(player in seatless and self._weights[i] for i, player in enumerate(path[:-1]))
        # A seat that has yet to be learnt is cheap. One whose reaches come from anywhere explains nothing.
        own = (self._weights[np.array(path) == seat].sum() for seat in seatless)
        cost += sum(UNKNOWN_SEAT_COST * max(weight - KNOWN_WEIGHT, 0) for weight in own)
        return _Trial(slots, Seating(seats, tuple(orders)), path, cost, math.inf if unexplained else worst)

    def _are_named(self, slots: tuple[int | None, ...]) -> bool:
        """Whether these seats fit the moves whose players are known without any arm.

        One seat can be named by elimination. Of two, either may be that of a turn that went unseen.
        One turn is not enough, since all its reaches may be another player's.
        """
        support = [0.0] * len(slots)
        for player, step in self._known_moves:
            if (slot := slots[player]) is not None:
                for bearing, weight in step.reaches:
                    fits = reach_misfit(bearing, _BEARINGS[slot]) < KNOWN_MISFIT
                    support[player] += weight if fits else -weight
        return sum(support) > 1.5 * KNOWN_WEIGHT and sum(each <= 0 for each in support) <= 1

    @cached_property
    def _known_moves(self) -> list[tuple[int, Step]]:
        """Those that follow from the list, or from what the players said, with no blind spell between."""
        if not any(step.after_blind_spell for step in self.steps):
            return []
        known: list[tuple[int, Step]] = []
        player: int | None = 0
        for steps in self._rounds:
            for step in steps:
                said = step.whose_turn if step.player is None else step.player
                player = said if said is not None else None if step.after_blind_spell else player
                if player is not None:
                    known.append((player, step))
                    player = player if step.stays else next_seat(self._options, player, step.success)
                    player = None if len(known) % NAMING_MOVES == 0 else player
            player = None
        return known


def _misfits(steps: Sequence[Step], weights: Array) -> Array:
    """Steps × bearings, and a last column for a player whose seat is not known."""
    misfits = np.zeros((len(steps), len(_BEARINGS) + 1))
    for index, step in enumerate(steps):
        misfits[index, :-1] = _step_misfit(step.reaches, step.player is not None)
    misfits[:, -1] = UNKNOWN_SEAT_COST * weights
    return misfits


@lru_cache(maxsize=1024)
def _step_misfit(reaches: tuple[tuple[float, float], ...], named: bool) -> Array:
    total = np.zeros(len(_BEARINGS))
    for bearing, weight in reaches:
        total += weight * np.array([reach_misfit(bearing, seat) for seat in _BEARINGS.tolist()])
    return np.minimum(total, NAMED_TURN_COST if named else WRONG_TURN_COST)


def _seats(slots: tuple[int | None, ...], named: bool) -> Seats:
    bearings = tuple(None if slot is None else float(_BEARINGS[slot]) for slot in slots)

    def apart(a: float | None, b: float | None) -> bool:
        return a is not None and b is not None and abs(math.remainder(a - b, math.tau)) >= APART_RADIANS

    # Two names on one seat are what is left when a turn went unseen, and neighbours were taken for one.
    known = [bearing for bearing in bearings if bearing is not None]
    named = named and all(apart(a, b) for a, b in combinations(known, 2))
    return Seats(bearings, tuple(tuple(apart(a, b) for b in bearings) for a in bearings), named)


def _arms_are_seen(steps: Sequence[Step]) -> bool:
    agree = [
        abs(math.remainder(step.reaches[0][0] - step.reaches[1][0], math.tau)) < AGREE_RADIANS
        for step in steps
        if len(step.reaches) >= 2
    ]
    return any(step.reaches for step in steps) and sum(agree) >= AGREEING_SHARE * len(agree)
