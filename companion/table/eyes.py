"""A close look at part of the picture: which cards lie there, and which way up."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.arrays import Image, Quad
from companion.table.events import Point
from companion.table.pattern import NO_PATTERN, Pattern
from companion.table.track import (
    PLAIN_VIEW_COVER,
    SIZE_RANGE,
    STILL_SHARE,
    UNTOUCHED_COVER,
    Side,
    Sighting,
    middle,
    one_card,
    size,
)
from companion.vision.backs import Backs
from companion.vision.edges import snap
from companion.vision.finder import Finder, Found
from companion.vision.geometry import area, shared_area
from companion.vision.inspector import Inspected, Inspector
from companion.vision.patch import is_blank
from companion.vision.reader import FACES, Reader, Reading

# Room around a card for it to have been turned over its edge, and for the finder to see its surroundings.
WINDOW_MARGIN_CARD_WIDTHS = 0.8
# The finder only proposes, and the inspector decides.
PROPOSED = 0.2
CARD_SCORE = 0.5
BEYOND_DOUBT = 0.998
# A tiled floor can give thousands of proposals.
MOST_PROPOSALS = 160
# A search for cards of any size.
SMALLEST_CARD_PIXELS, MOST_CARDS_ACROSS, SIZE_STEP = 40, 40, 1.6
PROPOSALS_OF_EACH_SIZE = 32
CLOSER_ZOOM = 1.35
SAME_PLACE = 0.2
# A card is preferred to the emblem on it, by this much merit for each doubling of the width.
LARGER_MERIT = 0.2
# Beyond the size of the deck's cards it is the other way round: that is a card with a piece of the table.
OVERSIZE_FAULT = 1.0
CARDS_ON_A_TRAY = 3
# Two are enough if they are more certain than the tray by this much. The halves of one card are not.
CLEARER_THAN_TRAY = 4.0
# With less of it in the picture, an outline is mostly guesswork.
IN_VIEW = 0.6
# The learned back and the reader are believed from here on.
SURE = 0.9
LIKELY = 0.7
# The reader names a face that it is unsure of with at least this, and spreads anything else more thinly.
READ_FACE = 0.35
SURE_COURT = 0.85
# With more of it hidden, a card's side is not called. A face that the reader cannot vouch for must be freer.
BACK_COVER = 0.55
READ_FACE_COVER = 0.45
OTHER_FACE_COVER = 0.35
COVERED_FACE_BACK = 0.015
COVERED_FACE_CERTAINTY = 6.0
# Cards in a heap hide more of each other than this.
FREE_COVER = 0.3


class Eyes:
    def __init__(self, finder: Finder, inspector: Inspector, reader: Reader | None) -> None:
        self._finder, self._inspector = finder, inspector
        self.reader = reader
        """None for a deck that has no playing cards."""
        self.only_playing_cards = False
        """Whether a face that the reader does not know is more likely a trick of the light."""
        self.backs: Backs | None = None
        self.pattern = Pattern()
        self._play_area: Quad | None = None

    def set_play_area(self, points: Sequence[Point] | None) -> None:
        self._play_area = np.array(points, np.float32) if points else None

    def in_play_area(self, point: Point) -> bool:
        return self._play_area is None or cv2.pointPolygonTest(self._play_area, point, False) >= 0

    def survey(self, image: Image, card_width: float | None) -> list[Inspected]:
        """The cards in the whole picture, of about this width or of any."""
        if card_width is not None:
            return self.confirm(image, self.propose(image, card_width))
        proposals: list[Found] = []
        width = max(SMALLEST_CARD_PIXELS, max(image.shape) / MOST_CARDS_ACROSS)
        while width < min(image.shape[:2]) / 2:
            proposals += self.propose(image, width)[:PROPOSALS_OF_EACH_SIZE]
            width *= SIZE_STEP
        return self.confirm(image, proposals)

    def survey_closer(self, image: Image, card_width: float, founds: Sequence[Inspected]) -> list[Inspected]:
        """With the cards that this survey has missed: a faint edge shows better in more pixels."""
        known = np.array([middle(found.corners) for found in founds]).reshape(-1, 2)
        proposals = [
            found
            for found in self.propose(image, card_width / CLOSER_ZOOM)
            if not (np.abs(known - middle(found.corners)).max(axis=1) < SAME_PLACE * card_width).any()
        ]
        return _distinct([*founds, *self.confirm(image, proposals)])

    def propose(self, image: Image, card_width: float, around: Quad | None = None) -> list[Found]:
        """What may be cards, in the whole picture or around an outline."""
        box = None
        if around is not None:
            margin = WINDOW_MARGIN_CARD_WIDTHS * card_width
            (x0, y0), (x1, y1) = around.min(axis=0) - margin, around.max(axis=0) + margin
            box = x0, y0, x1, y1
        return self._finder.find_near(image, card_width, box, PROPOSED)

    def confirm(self, image: Image, proposals: Sequence[Found], usual: float = math.inf) -> list[Inspected]:
        """Those that are cards and lie in the play area, each once. `usual` is a card's width, if known."""
        proposals = [found for found in proposals if self.in_play_area(middle(found.corners))][
            :MOST_PROPOSALS
        ]
        seen = zip(
            self._inspector.inspect(image, [found.corners for found in proposals]), proposals, strict=True
        )
        cards = [replace(card, proposed=found.score) for card, found in seen if card.score >= CARD_SCORE]
        return _distinct(_without_trays([card for card in cards if _in_view(card.corners, image)]), usual)

    def inspect(self, image: Image, corners: Quad) -> Inspected:
        return self._inspector.inspect(image, [corners])[0]

    def look_within(self, image: Image, founds: Sequence[Inspected], usual: float) -> list[Inspected]:
        """The cards inside outlines that are too large: a tile of the floor can pass for a card's border."""
        within = []
        for found in founds:
            if (width := size(found.corners)) > SIZE_RANGE[1] * usual:
                at = found.corners.mean(axis=0)
                seen = self.inspect(
                    image, at + (found.corners - at) * np.float32(SIZE_RANGE[0] * usual / width)
                )
                if seen.score >= SURE and SIZE_RANGE[0] <= size(seen.corners) / usual <= SIZE_RANGE[1]:
                    within.append(replace(seen, proposed=found.proposed))
        return within

    def is_sure_of(self, seen: Inspected) -> bool:
        """Whether it is a card without the finder's word for it."""
        assert self.backs is not None
        return seen.score >= BEYOND_DOUBT or (seen.score >= SURE and self.backs.is_plainly_back(seen))

    def sight(self, image: Image, found: Inspected, moving: float = 0.0, touched: bool = False) -> Sighting:
        assert self.backs is not None
        if found.cover < PLAIN_VIEW_COVER and moving < STILL_SHARE:
            found = replace(found, corners=snap(image, found.corners))
        sighting = Sighting(found, Side.UNCLEAR, None, moving, touched)
        if found.cover > BACK_COVER:
            return sighting
        back = self.backs.likeness(image, found)
        sighting = replace(sighting, back=back)
        if back >= SURE:
            return replace(sighting, side=Side.BACK)
        if self.reader:
            reading = self.reader.read(image, [found.corners])[0]
            doubtful = found.score < SURE or found.cover > 2 * PLAIN_VIEW_COVER
            sighting = replace(sighting, reading=reading, read=self.vouches(reading, doubtful))
            if sighting.read and sighting.found.cover < PLAIN_VIEW_COVER and reading.faces.max() < SURE:
                sighting = replace(sighting, reading=self.reader.read_closer(image, reading))
        side = self._side(sighting)
        if side is Side.FACE and not sighting.read and is_blank(image, found):
            return replace(sighting, found=replace(found, score=0.0))
        return replace(sighting, side=side)

    def vouches(self, reading: Reading, doubtful: bool = False) -> bool:
        """`doubtful` says that the inspector is not sure of a whole card there."""
        if doubtful and reading.face[0] in "JQK":
            # Half a back beside a sleeve looks like a court card, though like none in particular.
            jack_or_queen = sum(reading.faces[FACES.index(rank + reading.face[-1])] for rank in "JQ")
            return bool(reading.face_up * max(jack_or_queen, reading.faces.max()) >= SURE_COURT)
        if reading.face == "joker":  # To the reader, so is any picture.
            return self.only_playing_cards and reading.face_up * float(reading.faces.max()) >= LIKELY
        return reading.face_up >= LIKELY and float(reading.faces.max()) >= READ_FACE

    def _side(self, sighting: Sighting) -> Side:
        reading, cover, back = sighting.reading, sighting.found.cover, sighting.back
        if (
            reading
            and sighting.read
            and (back < 0.5 or (self.only_playing_cards and reading.face_up >= SURE))
        ):
            return Side.FACE if cover <= READ_FACE_COVER else Side.UNCLEAR
        if reading and self.only_playing_cards:
            # To the reader any pattern is a back, so it only settles a doubt.
            if reading.back >= LIKELY and back >= 0.5:
                return Side.BACK
            if sighting.touched or cover > 2 * PLAIN_VIEW_COVER or reading.face_up < reading.back:
                return Side.UNCLEAR
        if back >= LIKELY:
            return Side.BACK
        most = 1 - SURE if cover <= 2 * PLAIN_VIEW_COVER else COVERED_FACE_BACK
        is_face = back <= most and cover <= OTHER_FACE_COVER and sighting.found.score >= LIKELY
        # A hand with the corner of a back beside it passes for a covered picture, though not to the finder.
        is_face &= cover <= UNTOUCHED_COVER or sighting.found.certainty >= COVERED_FACE_CERTAINTY
        return Side.FACE if is_face else Side.UNCLEAR


def _in_view(corners: Quad, image: Image) -> bool:
    rows, columns = image.shape[:2]
    picture = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32)
    return shared_area(corners, picture) >= IN_VIEW * area(corners)


def merit(found: Inspected, usual: float) -> float:
    """To choose between outlines of one card, where cards have the `usual` width."""
    oversize = max(size(found.corners) / (SIZE_RANGE[1] * usual), 1)
    return found.score - found.cover - OVERSIZE_FAULT * math.log2(oversize)


def _without_trays(founds: list[Inspected]) -> list[Inspected]:
    """A tray, a mat or a tidy layout as a whole can pass for one large card."""
    if len(founds) <= CARDS_ON_A_TRAY:
        return founds
    clear = [(size(found.corners), found) for found in founds if found.certainty >= NO_PATTERN]

    def holds_cards(large: Inspected) -> bool:
        whole = size(large.corners)
        within = [
            (width, found)
            for width, found in clear
            if width < whole / SIZE_RANGE[1]
            and cv2.pointPolygonTest(large.corners, middle(found.corners), False) > 0
        ]
        small = [found for width, found in within if width < whole / 2]
        clearer = [found for _, found in within if found.certainty >= large.certainty + CLEARER_THAN_TRAY]
        return len(_distinct(small)) >= CARDS_ON_A_TRAY or len(_distinct(clearer)) >= 2

    return [found for found in founds if not holds_cards(found)]


def _distinct(founds: list[Inspected], usual: float = math.inf) -> list[Inspected]:
    def rank(found: Inspected) -> float:
        return merit(found, usual) + LARGER_MERIT * math.log2(size(found.corners) + 1)

    kept: list[Inspected] = []
    middles: list[Point] = []
    for found in sorted(founds, key=rank, reverse=True):
        at, reach = middle(found.corners), 2.5 * size(found.corners)
        near = (other for other, point in zip(kept, middles, strict=True) if math.dist(at, point) < reach)
        if not any(one_card(found.corners, other.corners) for other in near):
            kept.append(found)
            middles.append(at)
    return kept
