"""Tells a card that is gone from one that is covered.

Nobody has seen the table under a dealt card, so there is no picture to compare its place with. But an arm
that hides a card has to cross the ring of table around it, and bare table has that ring's colours.
"""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from companion.arrays import Array
from companion.table.scene import DIFFERENT, Scene
from companion.table.stencils import Window, filled, window_around
from companion.table.track import Track

RING = (1.2, 1.7)
"""The ring's inner and outer outline, as multiples of the card's."""
# A wrist crosses about a fifth of the ring.
CALM_RING = 0.1
# A hand that rested beside the card has become part of the reference, and leaves this much behind.
STIRRED_RING = 0.5
TABLE_LIKE = 0.85
PLAIN_TABLE = 0.95
MOVING = 0.04
# A shadow dims all colours alike, by up to a half.
DEEPEST_SHADOW = 60
SHADOW_TINT = 9


class Spot(Enum):
    """What the place of a card that cannot be found looks like."""

    BARE = auto()
    PERHAPS_BARE = auto()
    """Like the table, but its surroundings have changed."""
    UNTOUCHED = auto()
    """No arm is near, but it does not look like the table: an odd patch of it, or a card that was missed."""
    INKED = auto()
    """The same, on a table so plain that only a card can look like that."""
    COVERED = auto()
    """Its surroundings have changed, and it does not look like the table."""
    STIRRING = auto()


def _zones(scene: Scene, track: Track, tracks: Sequence[Track]) -> tuple[Window, Array, Array, Array]:
    """A window on the card's place, and masks in it: all around it, the place itself, and the ring."""
    window = window_around(scene.outline(track.corners, RING[1]))
    shape = scene.moving[window].shape

    def area_of(other: Track, grown: float) -> Array:
        return filled(shape, scene.outline(other.corners, grown), window)

    zone, inside = area_of(track, RING[1]), area_of(track, 0.85)
    ring = zone & ~area_of(track, RING[0])
    for other in tracks:
        if other is not track and track.widths_from(other.at) < 3:
            theirs = area_of(other, 1.15)
            ring &= ~theirs
            if other.hidden_since is None:
                inside &= ~theirs
                zone &= ~theirs
    return window, zone, inside, ring


def shows_pattern(scene: Scene, track: Track, tracks: Sequence[Track]) -> bool:
    """Whether the table has a pattern, and the card's place has only its colours, whatever moves nearby."""
    window, _, inside, ring = _zones(scene, track, tracks)
    table = scene.reference[window][ring].astype(np.int16)
    if len(table) < 4 or _is_plain(table):
        return False
    return _share_like(scene.current[window][inside].astype(np.int16), table) >= TABLE_LIKE


def inspect_spot(scene: Scene, track: Track, tracks: Sequence[Track]) -> Spot:
    window, zone, inside, ring = _zones(scene, track, tracks)
    current, reference = scene.current[window].astype(np.int16), scene.reference[window]
    if ring.sum() < 4:
        return Spot.COVERED
    if (scene.moving[window][zone] > 0).mean() > MOVING:
        return Spot.STIRRING
    gaps = current[ring] - reference[ring]
    changed = np.abs(gaps - _shadow(gaps)).max(axis=1) > DIFFERENT
    if changed.mean() > STIRRED_RING:
        return Spot.COVERED
    table = current[ring][~changed]
    like_table = _share_like(current[inside], table) >= TABLE_LIKE
    if changed.mean() <= CALM_RING:
        if like_table:
            return Spot.BARE
        inked = _share_like(current[inside], table, 2 * DIFFERENT) < TABLE_LIKE
        return Spot.INKED if inked and _is_plain(table) else Spot.UNTOUCHED
    cleared = like_table and _share_like(current[ring], table) >= 1 - CALM_RING
    return Spot.PERHAPS_BARE if cleared else Spot.COVERED


def _is_plain(table: Array) -> bool:
    return _share_like(table, np.median(table, axis=0)[None], 2 * DIFFERENT) >= PLAIN_TABLE


def _shadow(gaps: Array) -> Array:
    """The dimming or brightening that most of the ring shares, if light alone can explain it."""
    shift = np.sort(gaps, axis=0)[len(gaps) // 2]
    plausible = np.ptp(shift) <= SHADOW_TINT and np.abs(shift).max() <= DEEPEST_SHADOW
    return np.asarray(shift if plausible else 0 * shift)


def _share_like(pixels: Array, palette: Array, tolerance: int = DIFFERENT) -> float:
    if not len(pixels):
        return 1.0
    pixels, palette = pixels[:: len(pixels) // 48 + 1], palette[:: len(palette) // 48 + 1]
    return float((np.abs(pixels[:, None] - palette).max(axis=2).min(axis=1) <= tolerance).mean())
