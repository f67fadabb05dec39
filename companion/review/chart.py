"""The chart of the scores, as points in the unit square with y down. Window and report both draw it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from companion.review.steps import Step
from companion.table.events import Point

MOST_TICKS = 5
TIE_GAP = 0.016
"""Lines of equal scores lie this far apart, so that none hides another."""


@dataclass(frozen=True)
class Line:
    seat: int
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Tick:
    position: float
    text: str


@dataclass(frozen=True)
class Chart:
    lines: tuple[Line, ...]
    """One for each player and round."""
    score_ticks: tuple[Tick, ...]
    turn_ticks: tuple[Tick, ...]
    later_deals: tuple[float, ...]


def score_chart(steps: Sequence[Step], players: Sequence[str]) -> Chart:
    best = max(1, *(score for step in steps for score in step.scores.values()))
    across = [(index / max(1, len(steps) - 1), step) for index, step in enumerate(steps)]
    lines = []
    for _, in_round in groupby(across, lambda placed: placed[1].round_number):
        placed = list(in_round)
        for seat, player in enumerate(players):
            offset = (seat - (len(players) - 1) / 2) * TIE_GAP
            lines.append(
                Line(seat, tuple((x, 1 - step.scores[player] / best + offset) for x, step in placed))
            )
    turns = [(x, step.turn.number) for x, step in across if step.turn]
    return Chart(
        lines=tuple(lines),
        score_ticks=tuple(Tick(1 - score / best, str(score)) for score in range(0, best + 1, _stride(best))),
        turn_ticks=tuple(Tick(x, str(number)) for x, number in turns if number % _stride(len(turns)) == 0),
        later_deals=tuple(x for x, step in across[1:] if not step.turn),
    )


def spread(heights: Sequence[float], gap: float) -> list[float]:
    """Moves the marks at the lines' ends apart, by as little as keeps them within 0 to 1."""
    gap = min(gap, 1 / max(1, len(heights) - 1))
    order = sorted(range(len(heights)), key=heights.__getitem__)
    moved, floor = list(heights), 0.0
    for rank, index in enumerate(order):
        moved[index] = min(max(heights[index], floor), 1 - gap * (len(order) - 1 - rank))
        floor = moved[index] + gap
    return moved


def _stride(highest: int) -> int:
    strides: Iterator[int] = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    return next(stride for stride in strides if highest // stride <= MOST_TICKS)
