"""The live picture and its check with no game, for setting up."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np

from companion.arrays import Image
from companion.pipeline.live_worker import LiveWorker
from companion.pipeline.snapshot import Snapshot
from companion.table.deal.survey import CERTAIN, Surveyor
from companion.table.deal.wait import STILL_SECONDS, DealWatch
from companion.table.events import Place, Point
from companion.table.view import Outline, Phase, TableView
from companion.video.frame import Frame
from companion.video.source import Source
from companion.vision.finder import Finder, Found
from companion.vision.inspector import Inspector
from companion.vision.place_net import PlaceNet

# A search at every scale is dear, so it is repeated only after movement, or rarely for slow changes of light.
_AFTER_MOVEMENT_SECONDS = 1.0
_STILL_SECONDS = 10.0
# More of a card than this under a hand, and it says nothing about the picture's quality.
_COVERED_SHARE = 0.3

Find = Callable[[Image, Sequence[Point] | None], Sequence[Found]]


class CardCounter:
    """Gives the cards that a game would start with. If none would, it gives those that surely are cards."""

    def __init__(self) -> None:
        self._surveyor, self._net = Surveyor(Finder(), Inspector()), PlaceNet()

    def __call__(self, image: Image, play_area: Sequence[Point] | None = None) -> Sequence[Found]:
        self._surveyor.set_play_area(play_area)
        watch = DealWatch(self._surveyor, self._net)
        if deal := watch.see(0, image) or watch.see(STILL_SECONDS, image):
            return self._surveyor.inspector.inspect(image, deal.cards)
        return [found for found in watch.found if found.certainty >= CERTAIN]


class Preview(LiveWorker):
    """Without `check` it loads no model and only shows the picture, as for a live thumbnail."""

    def __init__(
        self,
        camera: str | Source | None,
        on_snapshot: Callable[[Snapshot], None],
        check: bool = True,
        make_find: Callable[[], Find] = CardCounter,
    ) -> None:
        super().__init__(camera, on_snapshot)
        self._make_find = make_find if check else None
        self._find: Find | None = None
        # On a thread of its own, so that the picture stays fluid while someone aims the camera.
        self._searcher = ThreadPoolExecutor(1, thread_name_prefix="Preview search")
        self._search: tuple[Frame, Future[Sequence[Found]]] | None = None
        self._searched = -math.inf
        self._found: Sequence[Found] | None = None
        self._table = TableView()
        self._time = 0.0

    def _open(self) -> None:
        self._find = self._make_find() if self._make_find else None

    def _wants(self, time: float) -> bool:
        return False

    def _see(self, frame: Frame) -> None:
        self._time = frame.time
        if self._search and self._search[1].done():
            (searched, search), self._search = self._search, None
            self._found = search.result()
            self._outline()
            self._advice.offer(searched, self._table)
        elif self._found is not None and self._picture.moved <= self._searched:
            self._advice.offer(frame, self._table)
        pause = _AFTER_MOVEMENT_SECONDS if self._picture.moved >= self._searched else _STILL_SECONDS
        if self._find and self._search is None and frame.time - self._searched >= pause:
            search = self._searcher.submit(self._find, frame.image, self._play_area)
            self._searched, self._search = frame.time, (frame, search)

    def _swap(self, camera: str | Source | None) -> None:
        self._search, self._searched, self._found, self._table = None, -math.inf, None, TableView()
        super()._swap(camera)

    def _use_play_area(self, points: tuple[Point, ...] | None) -> None:
        self._searched = -math.inf
        self._outline()

    def _outline(self) -> None:
        outlines = tuple(
            Outline(
                Place(number, tuple(map(tuple, found.corners.tolist()))), covered=found.cover > _COVERED_SHARE
            )
            for number, found in enumerate(self._found or ())
            if self._is_in_play_area(found)
        )
        self._table = TableView(Phase.DEALING if outlines else Phase.SEARCHING, outlines)

    def _is_in_play_area(self, found: Found) -> bool:
        if self._play_area is None:
            return True
        middle = found.corners.mean(axis=0).tolist()
        return cv2.pointPolygonTest(np.array(self._play_area, np.float32), middle, False) >= 0

    def _complete(self, snapshot: Snapshot) -> Snapshot:
        return replace(snapshot, time=self._time, table=self._table)

    def _close(self) -> None:
        self._camera.close()  # First, for a game may be waiting for it.
        self._searcher.shutdown(cancel_futures=True)
