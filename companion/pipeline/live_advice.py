"""Runs the live check now and then, and passes on only what lasts."""

import math

import numpy as np

from companion.calibrate.advice import Advice, AdviceKind
from companion.calibrate.check import check_view
from companion.table.view import Phase, TableView
from companion.video.frame import Frame

_SETTING_UP_SECONDS = 1.0
# In play a sleeve or a refocusing lens comes and goes, and nobody wants to be told.
_PLAYING_SECONDS = 3.0


class LiveAdvice:
    def __init__(self) -> None:
        self.advice: tuple[Advice, ...] = ()
        self._checked = -math.inf
        self._last_kinds: set[AdviceKind] = set()

    def offer(self, frame: Frame, table: TableView) -> None:
        playing = table.phase is Phase.PLAYING
        if frame.time - self._checked < (_PLAYING_SECONDS if playing else _SETTING_UP_SECONDS):
            return
        self._checked = frame.time
        clear = [
            np.array(outline.place.corners, np.float32)
            for outline in table.outlines
            if not (outline.covered or outline.face_up)
        ]
        found = check_view(frame.image, clear, covered=len(table.outlines) - len(clear))
        if playing:  # The centre empties as the game goes.
            found = tuple(advice for advice in found if advice.kind is not AdviceKind.NO_CARDS)
        lasting = self._last_kinds | {AdviceKind.COUNT, AdviceKind.NO_CARDS}
        self.advice = tuple(advice for advice in found if advice.kind in lasting)
        self._last_kinds = {advice.kind for advice in found}
