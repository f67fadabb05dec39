"""A close look at part of the picture: which cards lie there, and which way up."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.arrays import Array, Image, Quad
from companion.table.choose import Deal
from companion.table.events import Point
from companion.table.track import PLAIN_VIEW_COVER, STILL_SHARE, Side, Sighting, middle, one_card, size
from companion.vision.backs import Backs
from companion.vision.edges import snap
from companion.vision.finder import THRESHOLD, VISIBLE_CELLS, Finder, Found
from companion.vision.reader import FACES, Reader, Reading

# Room around a card for it to have been turned over its edge, and for the finder to see its surroundings.
WINDOW_MARGIN_CARD_WIDTHS = 0.8
# A faint edge shows better in more pixels, and where a card is expected less certainty will do.
CLOSER_ZOOM = 1.4
CLOSER_THRESHOLD = 0.25
# The learned back and the reader are believed from here on.
SURE = 0.9
LIKELY = 0.7
# The reader names a face that it is unsure of with at least this, and spreads anything else more thinly.
READ_FACE = 0.35
SURE_COURT = 0.85
# A face that the reader cannot vouch for needs this share of the score that the dealt cards had.
CARD_SCORE = 0.6
# With more of it hidden, a card's side is not called. Only the reader can tell a hand from a face, so
# a face that it cannot vouch for must be freer.
BACK_COVER = 0.55
READ_FACE_COVER = 0.45
OTHER_FACE_COVER = 0.35
# Cards in a heap hide more of each other than this.
FREE_COVER = 0.3


class Eyes:
    def __init__(self, finder: Finder, reader: Reader | None) -> None:
        self.finder = finder
        self.reader = reader
        """None for a deck that has no playing cards."""
        self.only_playing_cards = False
        """Whether a face that the reader does not know is more likely a trick of the light."""
        self.backs: Backs | None = None
        self._least_score = CARD_SCORE
        self._blind_spots: Array = np.zeros((VISIBLE_CELLS, VISIBLE_CELLS), np.float32)
        self._play_area: Quad | None = None

    def learn(self, deal: Deal) -> None:
        self.backs, self._blind_spots = deal.backs, deal.blind_spots.astype(np.float32)
        self._least_score = max(deal.clutter_score, CARD_SCORE * deal.usual_score)

    def set_play_area(self, points: Sequence[Point] | None) -> None:
        self._play_area = np.array(points, np.float32) if points else None

    def in_play_area(self, point: Point) -> bool:
        return self._play_area is None or cv2.pointPolygonTest(self._play_area, point, False) >= 0

    def survey(self, image: Image, card_width: float | None) -> list[Found]:
        """The cards in the whole picture, of about this width or of any."""
        founds = self.finder.find(image) if card_width is None else self.finder.find_near(image, card_width)
        return self._in_play(founds)

    def around(self, image: Image, outline: Quad, card_width: float, closer: bool = False) -> list[Found]:
        margin = WINDOW_MARGIN_CARD_WIDTHS * card_width
        (x0, y0), (x1, y1) = outline.min(axis=0) - margin, outline.max(axis=0) + margin
        zoom, least = (CLOSER_ZOOM, CLOSER_THRESHOLD) if closer else (1, THRESHOLD)
        return self._in_play(self.finder.find_near(image, card_width / zoom, (x0, y0, x1, y1), least))

    def sight(
        self, image: Image, found: Found, moving: float = 0.0, touched: bool = False, changed: bool = False
    ) -> Sighting:
        """`changed` says that this was a back, and looks different now."""
        assert self.backs is not None
        found = replace(found, visible=np.minimum(found.visible + self._blind_spots, 1))
        if not touched and moving < STILL_SHARE:
            found = replace(found, corners=snap(image, found.corners))
        sighting = Sighting(found, Side.UNCLEAR, None, moving, touched)
        if found.cover > BACK_COVER:
            return sighting
        back = self.backs.likeness(image, found)
        # A low card is mostly white, and so is many a back.
        if back >= SURE and not (changed and self.only_playing_cards):
            return replace(sighting, side=Side.BACK)
        if self.reader:
            reading = self.reader.read(image, [found.corners])[0]
            doubtful = found.score < SURE or found.cover > 2 * PLAIN_VIEW_COVER
            sighting = replace(sighting, reading=reading, read=self.vouches(reading, doubtful))
        return replace(sighting, side=self._side(sighting, back, changed))

    def vouches(self, reading: Reading, doubtful: bool = False) -> bool:
        """`doubtful` says that the finder is not sure of a whole card there."""
        if doubtful and reading.face[0] in "JQK":
            # Half a back beside a sleeve looks like a court card, though like none in particular.
            jack_or_queen = sum(reading.faces[FACES.index(rank + reading.face[-1])] for rank in "JQ")
            return bool(reading.face_up * max(jack_or_queen, reading.faces.max()) >= SURE_COURT)
        if reading.face == "joker":  # To the reader, so is any picture.
            return self.only_playing_cards and reading.face_up * float(reading.faces.max()) >= LIKELY
        return reading.face_up >= LIKELY and float(reading.faces.max()) >= READ_FACE

    def _side(self, sighting: Sighting, back: float, changed: bool) -> Side:
        reading, cover = sighting.reading, sighting.found.cover
        if (
            reading
            and sighting.read
            and (back < 0.5 or (self.only_playing_cards and reading.face_up >= SURE))
        ):
            return Side.FACE if cover <= READ_FACE_COVER else Side.UNCLEAR
        if reading and self.only_playing_cards:
            if reading.back >= LIKELY or (back >= LIKELY and reading.face_up < 0.5):
                return Side.BACK
            if sighting.touched or cover > 2 * PLAIN_VIEW_COVER or reading.face_up < reading.back:
                return Side.UNCLEAR
        if back >= LIKELY:
            return Side.BACK
        if reading and reading.back >= SURE and sighting.touched and cover > 2 * PLAIN_VIEW_COVER:
            return Side.UNCLEAR
        if sighting.found.score < self._least_score:
            return Side.UNCLEAR
        # A faint picture is only half unlike the back, but no back changes by itself.
        faint = changed and not sighting.touched and not self.only_playing_cards
        return Side.FACE if (back <= 1 - SURE or faint) and cover <= OTHER_FACE_COVER else Side.UNCLEAR

    def _in_play(self, founds: list[Found]) -> list[Found]:
        """Without those outside the play area, and without a second outline around one card."""
        kept: list[Found] = []
        middles: list[Point] = []
        for found in sorted(founds, key=lambda found: -found.score):
            at, reach = middle(found.corners), 1.5 * size(found.corners)
            near = (other for other, point in zip(kept, middles, strict=True) if math.dist(at, point) < reach)
            if self.in_play_area(at) and not any(one_card(found.corners, other.corners) for other in near):
                kept.append(found)
                middles.append(at)
        return kept
