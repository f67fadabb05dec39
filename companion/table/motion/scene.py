"""Keeps a thumbnail of the table as last trusted, and says cheaply what moves and what differs from it."""

from collections import deque
from collections.abc import Iterable

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.motion.repeats import is_repeated
from companion.table.motion.stencils import paint, pixels_at, small_outline, stencil, window_around
from companion.table.motion.thumbnail import (
    DIFFERENT,
    change,
    defocused,
    detail,
    differs,
    exceeds,
    is_relit,
    light_between,
    lit,
    mean_colour,
    share_in_place,
    spoils_more_than_it_mends,
    thumbnail,
    zooming,
)
from companion.vision.levels import hue_gap

# A card this wide still shows a finger. The limits bound the cost, and the detail lost to large cards.
CARD_PIXELS = 14
LONG_SIDE_PIXELS = (240, 400)
# With lone pixels changing in this share of the picture, the grain is too strong for the motion test.
GRAINY = 0.004
# An arm's way to a card is remembered for this long.
HISTORY_SECONDS = 2.0
# What has not moved for this long is part of the table: a cup, a shadow, a resting arm.
RESTED_SECONDS = 1.5
# Whether it has left again is asked this often.
UNCOVER_SECONDS = 0.5
# A shadow leaves a pattern this much of its correlation, and a card that lies on it next to none.
SAME_PATTERN = 0.55
# A pattern that is this many times deeper than all that has changed in it has had nothing laid on it.
CLOTH_OVER_CHANGE = 3

_AGE_STEPS_A_SECOND = 20
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Scene:
    def __init__(self, time: float, image: Image, card_width: float) -> None:
        self.shape = image.shape
        long_side = max(image.shape[:2])
        self.scale = float(np.clip(CARD_PIXELS * long_side / card_width, *LONG_SIDE_PIXELS)) / long_side
        self.size = round(image.shape[1] * self.scale), round(image.shape[0] * self.scale)
        self.card_pixels = card_width * self.scale
        self.time = time
        self.current = self._previous = thumbnail(image, self.size)
        self.reference = self.current.copy()
        """The table as last trusted, without arms."""
        self._beneath = self.current.copy()
        """The same without all that has merely come to rest on it."""
        self.unhidden = self.current.copy()
        """The reference as it last was with no card hidden."""
        self._dealt = self.current.copy()
        self.bare: Array | None = None
        """The table before the cards were laid, if that was seen."""
        self.looked = self.current.copy()
        """Each part as it was when it was last looked at closely."""
        self.moving = self.foreign = self.unseen = self._age = self.blank()
        """Masks of what differs from the last frame, from `reference`, and from `looked`."""
        self.history: deque[tuple[float, Array]] = deque()
        """For the last frames, how far each pixel was from the reference."""
        self.light = np.zeros(3, np.int16)
        self._specks = 0.0

    def blank(self) -> Array:
        return np.zeros(self.size[::-1], np.uint8)

    def see(self, time: float, small: Array) -> None:
        self.light = light_between(small, self.reference, self.light)
        self._previous, self.current = self.current, lit(small, self.light)
        gaps = cv2.absdiff(self.current, self.reference)
        self.moving, self.foreign = differs(self.current, self._previous), exceeds(gaps)
        self.unseen = differs(self.current, self.looked)
        self._remove_grain()
        if int(time / UNCOVER_SECONDS) != int(self.time / UNCOVER_SECONDS):
            self._uncover()
        steps = int(time * _AGE_STEPS_A_SECOND) - int(self.time * _AGE_STEPS_A_SECOND)
        self._age = cv2.subtract(cv2.add(self._age, (min(steps, 10), 0, 0, 0)), self.moving)
        self.time = time
        self.history.append((time, gaps))
        while self.history[0][0] < time - HISTORY_SECONDS:
            self.history.popleft()

    def _remove_grain(self) -> None:
        """A dark table in dim light twinkles. That costs the thinnest lines, so it is done only if needed."""
        solid = cv2.medianBlur(self.moving, 3)
        specks = self.share(cv2.subtract(self.moving, cv2.dilate(solid, _NEIGHBOURS)))
        # It falls faster than it rises, because a bump or a refocusing lens also leaves specks.
        self._specks += (specks - self._specks) * (0.3 if specks < self._specks else 0.1)
        if self._specks > GRAINY:
            self.moving = solid
            self.foreign, self.unseen = cv2.medianBlur(self.foreign, 3), cv2.medianBlur(self.unseen, 3)

    def travels(self) -> bool:
        """Whether the whole picture has moved since the last frame. Arms leave much of it in place."""
        return share_in_place(self._previous, self.current) < 1 / 6

    def is_upside_down(self) -> bool:
        """Whether the picture has turned by half since the last frame, as a phone's does by itself."""
        turned = cv2.rotate(self._previous, cv2.ROTATE_180)
        return 2 * cv2.norm(self.current, turned) < cv2.norm(self.current, self._previous)

    def stands(self) -> bool:
        """Whether much of the trusted table's grain is where it was, as it is under any shadow."""
        return share_in_place(self.reference, self.current, of_both=False) > 1 / 3

    def change(self) -> Array:
        return change(self.current, self.reference)

    def share(self, mask: Array) -> float:
        return cv2.countNonZero(mask) / int(mask.size)

    def within(self, picture: Array, outline: Quad, grown: float = 0.75) -> Array:
        """The pixels of a thumbnail that lie on a card, clear of its edge unless it is grown."""
        return pixels_at(picture, stencil(outline, self.scale, self.size, grown))

    def _around(self, picture: Array, outline: Quad) -> Array:
        """The same for a band of the table around it, clear of its edge and of its shadow."""
        return pixels_at(picture, stencil(outline, self.scale, self.size, 1.7, hole=1.3))

    def share_of(self, mask: Array, outline: Quad) -> float:
        part = self.within(mask, outline)
        return int(np.count_nonzero(part)) / max(len(part), 1)

    def colour_of(self, outline: Quad) -> Array:
        pixels = self.within(self.current, outline)
        return mean_colour(pixels) if len(pixels) else np.zeros(3)

    def table_colour(self, cards: Array) -> Array:
        """The usual one off the mask of the cards. The picture's corner stands in if they fill it."""
        off = cards[::4, ::4] == 0
        off[0, 0] = True
        return np.asarray(np.median(self.reference[::4, ::4][off], axis=0))

    def shows_through(self, outline: Quad, earlier: Array | None = None) -> bool:
        """Whether the trusted pattern, or an earlier one, is to be seen there in whatever light."""
        now = self.within(self.current, outline)
        then = self.within(self.reference if earlier is None else earlier, outline)
        if len(now) < 2:
            return False
        colour, was = mean_colour(now), mean_colour(then)
        # The light slopes across a plain card as it did across the table, but it does not change the hue.
        if hue_gap(colour, was) > 2 * DIFFERENT:
            return False
        now, then = (now - colour).ravel(), (then - was).ravel()
        return bool(now @ then > SAME_PATTERN * (max(now @ now, then @ then) + len(now)))

    def figure_share(self, outline: Quad, grown: float) -> float:
        """How much of the trusted card stands out from its mean colour, and so cannot vanish unnoticed."""
        pixels = self.within(self.reference, outline, grown)
        return (
            float((np.abs(pixels - mean_colour(pixels)) > DIFFERENT).any(axis=1).mean()) if len(pixels) else 0
        )

    def is_crossed(self, outline: Quad, share: float = 1 / 8) -> bool:
        """Whether that share of a ring around the outline is foreign, as under an arm that hides a card."""
        # An arm is solid. Where a shadow has come or gone, specks are left.
        solid = self._around(cv2.medianBlur(self.foreign, 3), outline)
        return bool(np.count_nonzero(solid) > share * len(solid))

    def is_shaded(self, outline: Quad) -> bool:
        """Whether only the light on it has changed in places, and a shadow lies on the table around it."""
        inside, around = (
            [part(picture, outline) for picture in (self.current, self.reference)]
            for part in (self.within, self._around)
        )
        gaps, beside = (now.astype(np.int16) - then for now, then in (inside, around))
        if not len(gaps):
            return False
        shadow = is_relit(*around) & (beside[:, 1] < -DIFFERENT / 2)
        # It is no darker than that shadow. But it may have been trusted under one, which has moved on.
        explained = gaps[:, 1] > beside[shadow, 1].min(initial=0) - DIFFERENT
        # That leaves it no lighter than it was dealt, or than most of it was. A white face on a grey back is.
        was = np.maximum(inside[1], self.within(self._dealt, outline))[:, 1]
        explained &= inside[0][:, 1] < np.maximum(was, np.median(was)) + 2.0 * DIFFERENT
        relit = is_relit(*inside) & explained & (np.abs(gaps[:, 1]) > DIFFERENT / 2)
        other = (np.abs(gaps).max(axis=1) > DIFFERENT) & ~relit
        shaded = all(10 * int(part.sum()) > len(part) for part in (relit, shadow))
        return shaded and 50 * int(other.sum()) < len(gaps)

    def is_blurred(self, outline: Quad) -> bool:
        """Whether a lens that hunts for its focus explains most of what has changed there."""
        window, inside = window_around(self.small(outline, 2)), self.blank()
        paint(inside, self.small(outline, 1.3), 255)
        now, sharp, inside = self.current[window], self.reference[window], inside[window]
        if not inside.any():
            return False
        soft = min(cv2.norm(now, defocused(sharp, blur), mask=inside) for blur in (0.7, 1.4))
        return 2 * soft < cv2.norm(now, sharp, mask=inside)

    def has_new_colours(self, outline: Quad, cards: Array) -> bool:
        """Whether a figure lies there in colours that neither its past nor the table off the cards has."""
        known = np.vstack([self.current[cards == 0], self.within(self.reference, outline)])
        # Each colour once, in 32 steps. Packed into one number, they sort far faster than as rows.
        palette = np.unique(known // 8 @ (1, 32, 1024))[:, None] // (1, 32, 1024) % 32 * 8 + 4
        gaps = np.abs(self.within(self.current, outline)[:, None] - palette).max(axis=2).min(axis=1)
        return 10 * int(np.count_nonzero(gaps > DIFFERENT)) > len(gaps)

    def is_cloth(self, outline: Quad, cards: Array) -> bool:
        """Whether a good part of it lies off the mask of the cards, where a pattern is as it was."""
        off = self.within(cards, outline) == 0
        return 5 * int(np.count_nonzero(off)) > len(off) and _is_same_pattern(
            self.within(self.current, outline)[off], self.within(self.reference, outline)[off]
        )

    def recurs(self, outline: Quad, cards: Array) -> bool:
        """Whether it shows a pattern that the table has elsewhere too, off the mask of the cards."""
        core, inside = self.small(outline, 0.7), self.blank()
        paint(inside, core, 255)
        window = window_around(core)
        return is_repeated(self.current[window], inside[window], self.reference, cards)

    def note_bare(self, image: Image, cards: Iterable[Quad]) -> None:
        """The table before the deal. Any of the cards that lay there already is left out."""
        self.bare = thumbnail(image, self.size)
        for card in [card for card in cards if self.shows_through(card, self.bare)]:
            paint(self.bare, self.small(card, 1.2), 0)

    def is_as_before_the_deal(self, outline: Quad) -> bool:
        """By its pattern, or by its very colours if the card that was dealt there had others."""
        if self.bare is None:
            return False
        now, bare, dealt = (self.within(one, outline) for one in (self.current, self.bare, self._dealt))
        left, laid = ((np.abs(one.astype(np.int16) - bare) > DIFFERENT).any(axis=1) for one in (now, dealt))
        return (not left.any() and 4 * int(laid.sum()) > len(now)) or _is_same_pattern(now, bare)

    def unlike_the_deal(self) -> Array:
        """By the camera's own exposure. Where a long shadow has left, the table is as it was at first."""
        return differs(lit(self.current, -self.light), self._dealt)

    def was_laid(self, outline: Quad) -> bool:
        """Whether something has come there since the first picture, and not just a shadow."""
        changed = self.share_of(differs(self.current, self._dealt), outline) > 1 / 2
        return changed and not self.shows_through(outline, self._dealt)

    def note_all_in_view(self) -> None:
        np.copyto(self.unhidden, self.reference)

    def blends_in(self, outline: Quad) -> bool:
        """Whether all within the outline has the colour of the table around it, in whatever light."""
        inside = self.within(self.current, outline)
        if not len(inside):
            return False
        grain = np.abs(inside - (colour := mean_colour(inside))).max(axis=1)
        leeway = DIFFERENT + min(grain.mean(), DIFFERENT / 2)
        if grain.max() > leeway:
            return False
        now, then = (
            self._around(picture, outline).astype(np.int16) for picture in (self.current, self.reference)
        )
        alike, gaps = np.abs(now - colour).max(axis=1) <= leeway, now - then
        unchanged = np.abs(gaps).max(axis=1) <= DIFFERENT
        if self.bare is not None:  # The dealer's arm may have lain there when the table was first trusted.
            unchanged |= np.abs(now - self._around(self.bare, outline)).max(axis=1) <= DIFFERENT
        relit = is_relit(now, then)  # An arm may seem so too, but that hides less of the ring.
        return bool(len(now) and ((alike & unchanged).mean() > 1 / 2 or (alike & relit).mean() > 3 / 4))

    def still_for(self, seconds: float) -> Array:
        return cv2.threshold(self._age, seconds * _AGE_STEPS_A_SECOND - 1, 255, cv2.THRESH_BINARY)[1]

    def rested_seconds(self, outline: Quad) -> float:
        """For how long nothing but grain has moved within the outline."""
        ages = np.sort(self.within(self._age, outline))
        return float(ages[len(ages) // 10]) / _AGE_STEPS_A_SECOND if len(ages) else 0.0

    def small(self, outline: Quad, grown: float = 1.0) -> Array:
        """An outline in the thumbnail, grown about its middle."""
        return small_outline(outline, self.scale, grown)

    def note_looked(self, outline: Quad) -> None:
        mask = self.blank()
        paint(mask, self.small(outline, 1.1), 255)
        cv2.copyTo(self.current, mask, self.looked)

    def trust(self, outline: Quad, spared: Iterable[Quad] = ()) -> None:
        """What lies there now is part of the table, except within the outlines to be spared."""
        mask = self.blank()
        paint(mask, self.small(outline, 1.2), 255)
        for other in spared:
            paint(mask, self.small(other, 0.9), 0)
        for picture in (self.reference, self._beneath, self.looked):
            cv2.copyTo(self.current, mask, picture)

    def rested(self, cards: Array, unsure: Iterable[Quad]) -> Array:
        """What has come to rest outside the mask of the cards, unless it may hide an unsure one."""
        return self._clear_of(cv2.subtract(self.still_for(RESTED_SECONDS), cards), unsure)

    def _uncover(self) -> None:
        """Where something that had come to rest has left again, the table is known at once."""
        settled = cv2.subtract(self.foreign, self.moving)
        bare = cv2.subtract(settled, differs(self.current, self._beneath))
        cv2.copyTo(self.current, bare, self.reference)
        self.foreign = cv2.subtract(self.foreign, bare)

    def absorb(self, rested: Array, unsure: Iterable[Quad]) -> None:
        rested = self._clear_of(rested, unsure)
        cv2.copyTo(self.current, rested, self.reference)
        cv2.copyTo(self.current, cv2.subtract(rested, differs(self.current, self._beneath)), self._beneath)

    def _clear_of(self, mask: Array, outlines: Iterable[Quad]) -> Array:
        for outline in outlines:
            paint(mask, self.small(outline, 1.8), 0)
        return mask

    def inherit(self, old: "Scene", warp: Array) -> None:
        """Take over what was trusted before the camera moved by this homography."""
        self._dealt = old._moved(old._dealt, warp, self.scale, self.current)
        reference = old._moved(old.reference, warp, self.scale, lit(self.current, old.light))
        self.light = light_between(self.current, reference, old.light)
        self.current = lit(self.current, self.light)
        self.reference = old._moved(old.reference, warp, self.scale, self.current)
        self._beneath = old._moved(old._beneath, warp, self.scale, self.current)
        self.unhidden = old._moved(old.unhidden, warp, self.scale, self.current)
        if old.bare is not None:
            self.bare = old._moved(old.bare, warp, self.scale, np.zeros_like(self.current))
        self.looked = self.reference.copy()
        self.moving = old._moved(old.moving, warp, self.scale, self.moving)
        self.foreign = differs(self.current, self.reference)
        unchanged = np.zeros_like(self.current)
        self.history.extend(
            (time, old._moved(gaps, warp, self.scale, unchanged)) for time, gaps in old.history
        )

    def _moved(self, picture: Array, warp: Array, scale: float, background: Array) -> Array:
        """A picture of this scene, moved by a homography of the image, over a thumbnail of that scale."""
        small = zooming(scale, scale) @ warp @ zooming(1 / self.scale, 1 / self.scale)
        size = background.shape[1::-1]
        return cv2.warpPerspective(picture, small, size, background.copy(), borderMode=cv2.BORDER_TRANSPARENT)

    def agreement(self, small: Array, warp: Array) -> float:
        """From -1 to 1: how well the trusted table, moved by a homography, fits a thumbnail."""
        moved = self._moved(self.reference, warp, self.scale, cv2.blur(small, (15, 15)))
        old, new = (detail(picture).ravel() - np.float32(128) for picture in (moved, small))
        return float(old @ new / (np.linalg.norm(old) * np.linalg.norm(new) + 1e-6))

    def belies(self, small: Array, warp: Array) -> bool:
        """Whether the trusted table fits more of a thumbnail where it is than moved by a homography."""
        if small.shape != self.reference.shape:
            return False
        moved = self._moved(self.reference, warp, self.scale, cv2.blur(small, (15, 15)))
        return spoils_more_than_it_mends(detail(self.reference), detail(moved), detail(small))


def _is_same_pattern(now: Array, then: Array) -> bool:
    return bool(
        len(now)
        and then.std(axis=0).max() > CLOTH_OVER_CHANGE * ((now - then.astype(float)).std(0).max() + 1)
    )
