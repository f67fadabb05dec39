"""The table as a plain map, and where a card lies in words."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from companion.language import later, tr
from companion.table.events import Place

_ROW_GAP = 0.45
"""In card heights: a larger step up or down begins another row."""
_LEAST_PITCH = 0.6
"""In card widths: two cards that are closer across lie above each other, and so in no one row."""
_FROM_TOP = (
    later("top row"),
    later("second row from the top"),
    later("third row from the top"),
    later("fourth row from the top"),
)
_FROM_BOTTOM = (
    later("bottom row"),
    later("second row from the bottom"),
    later("third row from the bottom"),
    later("fourth row from the bottom"),
)
# Translators: these are said of a card.
_FROM_LEFT = (
    later("first on the left"),
    later("second from the left"),
    later("third from the left"),
    later("fourth from the left"),
    later("fifth from the left"),
    later("sixth from the left"),
    later("seventh from the left"),
)
_FROM_RIGHT = (
    later("first on the right"),
    later("second from the right"),
    later("third from the right"),
    later("fourth from the right"),
    later("fifth from the right"),
    later("sixth from the right"),
    later("seventh from the right"),
)
_REGIONS = (
    (later("near the top left"), later("near the top"), later("near the top right")),
    (later("on the left"), later("near the middle"), later("on the right")),
    (later("near the bottom left"), later("near the bottom"), later("near the bottom right")),
)


def upright(places: Sequence[Place], quarter_turns: int = 0) -> list[Place]:
    """Turned so that rows run level, and then clockwise to suit where the family sits."""
    edges = [complex(*b) - complex(*a) for place in places for a, b in pairwise(place.corners)]
    # The fourth power makes a card's four edges point one way. Scattered cards cancel out.
    agreed = sum((edge / abs(edge)) ** 4 for edge in edges if edge)
    slant = cmath.phase(agreed) / 4 if abs(agreed) > 0.7 * len(edges) else 0.0
    turn = cmath.rect(1, quarter_turns * math.pi / 2 - slant)
    turned = ((place.card, [complex(*corner) * turn for corner in place.corners]) for place in places)
    return [Place(card, tuple((each.real, each.imag) for each in corners)) for card, corners in turned]


def where(card: int, places: Sequence[Place]) -> str:
    """Such as "top row, second from the left", counting the cards that are still there."""
    rows = [[place.card for place in row] for row in _rows(places)]
    for number, row in enumerate(rows):
        if card in row:
            down = _counted(number, len(rows), _FROM_TOP, _FROM_BOTTOM)
            down = tr("middle row") if (number, len(rows)) == (1, 3) else down
            across = _counted(row.index(card), len(row), _FROM_LEFT, _FROM_RIGHT)
            across = across if len(row) > 1 else tr("the only card")
            if down and across:
                # Translators: for example "top row, second from the left".
                return tr("{row}, {place}", row=down, place=across) if len(rows) > 1 else across
    return _region(card, places)


def _counted(position: int, count: int, from_start: Sequence[str], from_end: Sequence[str]) -> str | None:
    from_other_end = count - 1 - position
    steps, words = (position, from_start) if position <= from_other_end else (from_other_end, from_end)
    return tr(words[steps]) if steps < len(words) else None


def _rows(places: Sequence[Place]) -> list[list[Place]]:
    """From the top, each from the left. There are none where the cards are scattered."""
    width, height = (median(_extent(place, axis) for place in places) for axis in (0, 1))
    rows: list[list[Place]] = []
    for place in sorted(places, key=lambda place: place.at[1]):
        if not rows or place.at[1] - rows[-1][-1].at[1] > _ROW_GAP * height:
            rows.append([])
        rows[-1].append(place)
    rows = [sorted(row, key=lambda place: place.at[0]) for row in rows]
    steps = [(b.at[0] - a.at[0], abs(b.at[1] - a.at[1])) for row in rows for a, b in pairwise(row)]
    level = all(across > _LEAST_PITCH * width and down < _ROW_GAP * height for across, down in steps)
    return rows if level else []


def _extent(place: Place, axis: int) -> float:
    values = [corner[axis] for corner in place.corners]
    return max(values) - min(values)


def _region(card: int, places: Sequence[Place]) -> str:
    own = next(place for place in places if place.card == card)

    def third(axis: int) -> int:
        values = [corner[axis] for place in places for corner in place.corners]
        return min(2, int(3 * (own.at[axis] - min(values)) / max(1.0, max(values) - min(values))))

    return tr(_REGIONS[third(1)][third(0)])
