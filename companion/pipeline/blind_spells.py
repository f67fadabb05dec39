"""Notices the stretches in which a turn could go unseen, beyond those that the tracker reports itself."""

import math
from collections.abc import Sequence
from dataclasses import replace

from companion.table.deal.begun import TURN_SECONDS
from companion.table.deal.choose import FEWEST_CARDS
from companion.table.events import HIDDEN_SECONDS, Blind, Dealt, Hidden, TableEvent
from companion.table.play import BLIND_SECONDS
from companion.table.view import Outline, Phase, TableView

# More than a resting arm hides. It may lie on fewer cards than this, but the fewer, the longer it takes.
HIDDEN_SHARE, HIDDEN_CARDS = 0.4, 4
# Play may begin while no pictures come, before the deal was ever seen.
NO_PICTURE_SECONDS = 2.0
# Cards that have been in view for this long without a game starting are worth a word.
NO_DEAL_SECONDS = 30.0


class BlindSpells:
    def __init__(self, logged: Sequence[TableEvent] = ()) -> None:
        self._dealt = any(isinstance(event, Dealt) for event in logged)
        self._stalls: float | None = None
        """When the first deal is overdue."""
        last = next((e for e in reversed(logged) if isinstance(e, Blind | Hidden | Dealt)), None)
        self._told = self._dealt and isinstance(last, Hidden)
        self._since = last.time if last and self._told else None
        self._time: float | None = None
        self._screened: float | None = None
        """Until when, if it was for long enough for a turn."""
        self._behind: dict[int, Outline] = {}
        """How each card lay when it was hidden in this spell."""

    def see(self, time: float, view: TableView, happened: Sequence[TableEvent]) -> list[TableEvent]:
        """The events to record before those that `happened` in this frame."""
        before, self._time = self._time, time
        if self._is_overdue(time, view):
            return [Hidden(time)]
        patience = _patience(view)
        if patience < math.inf and not any(isinstance(event, Blind) for event in happened):
            if self._since is None:  # It is called lost or screened only after it has been so for a while.
                self._since = time - BLIND_SECONDS * (view.screened or view.phase is Phase.LOST)
            self._behind = {one.place.card: one for one in view.outlines if one.covered} | self._behind
            if view.screened and time - self._since > TURN_SECONDS:
                self._screened = time
            if self._told or time - self._since < patience:
                return []
            self._told = True
            return [Hidden(time)]
        since, missed = self._since, self._told
        if self._screened is not None and not missed:
            # A turn takes two cards, and they do not come to lie just as they did.
            self._behind = {
                card: one
                for card, one in self._behind.items()
                if replace(one, covered=False) not in view.outlines
            }
            missed = len(self._behind) >= 2
            if missed and time - self._screened < BLIND_SECONDS:
                return []  # They have yet to be looked at, or the next arm is over them.
        self._since, self._told, self._screened, self._behind = None, False, None, {}
        if missed and since is not None:
            return [Blind(time, since)]
        waits_for_deal = view.phase in (Phase.SEARCHING, Phase.DEALING)
        if waits_for_deal and before is not None and time - before >= NO_PICTURE_SECONDS:
            return [Blind(time, before)]
        return []

    def _is_overdue(self, time: float, view: TableView) -> bool:
        """True once, if the first deal does not come although cards have been seen."""
        self._dealt |= view.phase in (Phase.PLAYING, Phase.LOST)
        if self._stalls is None and len(view.outlines) >= FEWEST_CARDS:
            self._stalls = time + NO_DEAL_SECONDS
        if self._dealt or view.too_many_cards or self._stalls is None or time < self._stalls:
            return False
        self._stalls = math.inf
        return True


def _patience(view: TableView) -> float:
    """For how many seconds the table may be like this before it counts as hidden."""
    if view.screened or view.phase is Phase.LOST:
        return HIDDEN_SECONDS
    covered = sum(outline.covered for outline in view.outlines)
    if view.phase is Phase.PLAYING and covered >= max(HIDDEN_SHARE * len(view.outlines), 1):
        return HIDDEN_SECONDS * max(HIDDEN_CARDS / covered, 1)
    return math.inf
