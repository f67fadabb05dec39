"""Groups the flips of Memo Extreme again, once the seats are known.

There, two cards in a row may be one turn or two steals, and a wrong cut shows as a break in the order of
play. This follows whose turn it is while it cuts, which costs too much to do when nothing is amiss.
"""

from collections.abc import Iterator, Sequence

from companion.referee.evidence import Evidence
from companion.referee.flips import Flip, Play
from companion.referee.grouping import OTHER_SEAT_COST, Cut, cuts, is_glint, other_seat
from companion.referee.order import Seats
from companion.referee.seats import reach_misfit
from companion.referee.steps import HALF_SEEN_MISS_COST, OUT_OF_TURN_COST
from companion.rules.options import GameOptions
from companion.rules.round import next_seat


def regroup_flips(
    flips: Sequence[Flip], evidence: Evidence, options: GameOptions, seats: Seats
) -> list[Play]:
    players = range(len(options.players))
    rest = {len(flips): [0.0 for _ in players]}
    best: dict[int, list[tuple[float, Cut, int]]] = {}
    for index in reversed(range(len(flips))):
        ways = cuts(flips[index : index + 3], evidence, steals=True)
        by_player = [
            min(
                (
                    (
                        _cost(cut, seats.bearings[player]) + extra + rest[index + cut.length][following],
                        cut,
                        following,
                    )
                    for cut in ways
                    for extra, following in _followers(cut, player, options)
                ),
                key=_total,
            )
            for player in players
        ]
        cheapest, cut, following = min(by_player, key=_total)
        jump = (cheapest + (OUT_OF_TURN_COST if index else 0.0), cut, following)
        best[index] = [min(own, jump, key=_total) for own in by_player]
        rest[index] = [_total(way) for way in best[index]]
    plays, index, player = [], 0, 0
    while index < len(flips):
        _, cut, player = best[index][player]
        plays.append(Play(flips[index].key, cut.flips))
        index += cut.length
    return plays


def _total(way: tuple[float, Cut, int]) -> float:
    return way[0]


def _cost(cut: Cut, seat: float | None) -> float:
    """Comparing each reach with the seat takes the place of comparing the two with each other."""
    compared = OTHER_SEAT_COST * other_seat(cut.flips[0], cut.flips[-1])
    return cut.cost - compared + sum(reach_misfit(flip.reach, seat) for flip in cut.flips)


def _followers(cut: Cut, player: int, options: GameOptions) -> Iterator[tuple[float, int]]:
    """Who may play next, and at what cost. A flicker or a foul leaves the turn where it is."""
    yield 0.0, next_seat(options, player, success=all(flip.taken for flip in cut.flips))
    flip = cut.flips[0]
    if cut.length == 1 and not flip.taken:
        yield 0.0 if is_glint(flip) or flip.echo_of else HALF_SEEN_MISS_COST, player
