"""Turns frames into table events: waits for a deal, follows its cards, and waits for the next."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from companion.arrays import Image, Quad
from companion.table import events
from companion.table.cards.centre import Centre
from companion.table.cards.faces import Faces
from companion.table.cards.track import Track
from companion.table.deal.choose import CLEAR_SHARE, FEWEST_CARDS, MOST_CARDS, Deal
from companion.table.deal.survey import CERTAIN, Surveyor
from companion.table.deal.wait import DealWatch
from companion.table.events import Point, TableEvent
from companion.table.motion.pace import Activity, Pace
from companion.table.motion.scene import Scene
from companion.table.plane.layout import Layout
from companion.table.plane.outline import middle, one_card, place, size
from companion.table.play import BLIND_SECONDS, Play
from companion.table.resume import remember
from companion.table.view import Outline, Phase, TableView
from companion.vision.place_net import PlaceNet

# After this long without the known table, a still layout is taken as it lies.
GIVE_UP_SECONDS = 8.0


class Tracker:
    def __init__(
        self, surveyor: Surveyor, net: PlaceNet, faces: Faces, logged: Sequence[TableEvent] = ()
    ) -> None:
        self._surveyor, self._net, self._faces = surveyor, net, faces
        self._deal_watch = DealWatch(surveyor, net)
        self._image: Image | None = None
        self._time = logged[-1].time if logged else -math.inf
        self._unwanted: list[Point] = []
        table = remember(logged)
        self._numbers = itertools.count(table.next_number)
        self._play: Play | None = None
        self._certainty, self._pace = CERTAIN, Pace()
        self._awaits_first_turn = not logged
        if table.played and table.places:
            centre = Centre(self._time, table.cards, self._numbers, table.taken)
            self._play = Play(self._time, centre, surveyor, net, faces)

    def wants(self, time: float) -> bool:
        return self._pace.wants(time)

    def see(self, time: float, image: Image) -> list[TableEvent]:
        self._time, self._image = time, image
        was_dealing = self._dealing
        happened = self._play.see(time, image) if self._play else []
        if was_dealing and not self._dealing:
            self._awaits_first_turn = False
            self._deal_watch = DealWatch(self._surveyor, self._net)
        if (play := self._play) and play.centre.over:
            self._await_deal(play.scene if play.centre.played and not play.centre.cards else None)
        self._pace.saw(time, self._play.activity if self._play else Activity.STILL)
        least = self._least_certainty(time)
        deal = self._deal_watch.see(time, image) if self._dealing or least < math.inf else None
        if deal and (self._replaces(deal, least) or self._adds_cards(deal)):
            happened += self._begin(deal, time, image)
        elif math.isfinite(least) and self._is_dealt_over(least):
            self._play = None
            happened.append(events.Gathered(time))
        return happened

    def _is_dealt_over(self, least: float) -> bool:
        """Whether far clearer cards are being laid on a faint deal. Its dots would soon seem to be won."""
        return self._are_others([one.corners for one in self._deal_watch.clear if one.certainty >= least])

    def _replaces(self, deal: Deal, least: float) -> bool:
        """A faint deck seems clearer once its first faces show, but is still the same deal."""
        if least == -math.inf or (deal.certainty >= least and self._are_others(deal.cards)):
            return True
        # Cards that were laid since need be no clearer. A pattern was there all along.
        scene = self._play.scene if self._play else None
        laid = [card for card in deal.cards if scene and scene.was_laid(card)]
        return least < math.inf and self._is_as_clear(deal) and self._are_others(laid)

    def _is_as_clear(self, deal: Deal) -> bool:
        """The more cards there are, the fainter the median one may be."""
        return deal.certainty >= CLEAR_SHARE * self._certainty

    def _are_others(self, outlines: Sequence[Quad]) -> bool:
        """Whether a deal's worth of them are none of the known cards."""
        layout, known = self.layout, [card.outline for card in self._cards]
        assert layout is not None
        own = (layout.fits(one) and any(one_card(card, one) for card in known) for one in outlines)
        return sum(not is_own for is_own in own) >= FEWEST_CARDS

    @property
    def _dealing(self) -> bool:
        return self._play is not None and not self._play.centre.played

    def _adds_cards(self, deal: Deal) -> bool:
        """Strays miss cards that are dealt late if they have the table's own colour, or lie in glare.

        A face among them may be the first turn, which a new deal would lose.
        """
        known = len(self._cards) + len(self._unwanted)
        return self._dealing and self._is_as_clear(deal) and len(deal.cards) > known and not deal.has_faces

    def saw_nothing(self, since: float, until: float) -> list[TableEvent]:
        """The frames of that time were not of the table as it was. Call this before the next is seen."""
        if self._play is None:
            return [events.Blind(until, since)]
        self._play.last_seen = min(self._play.last_seen, since)
        return []

    def forget_layout(self) -> None:
        """Its round is over, so it is not sought again: the next deal may lie on the same places."""
        if self._play:
            self._await_deal(emptied=None)

    def _await_deal(self, emptied: Scene | None) -> None:
        self._play, self._unwanted = None, []
        self._deal_watch = DealWatch(self._surveyor, self._net, emptied)

    def _least_certainty(self, time: float) -> float:
        """What it takes for a still layout to be the deal."""
        if self._play is None or self._play.lost_seconds(time) > GIVE_UP_SECONDS:
            return -math.inf
        # Faces that are much alike pass for backs while they are studied, and are then all turned over.
        if self._play.centre.turned_over:
            return -math.inf
        # Faint cards may be the pattern of the cloth, and what is dealt onto them passes for their faces.
        doubtful = self._certainty < CERTAIN and not self._play.centre.handled
        return self._certainty + CERTAIN / 3 if doubtful else math.inf

    @property
    def view(self) -> TableView:
        if (play := self._play) is None:
            outlines = tuple(Outline(place(-1, found.corners)) for found in self._deal_watch.clear)
            return TableView(
                Phase.DEALING if outlines else Phase.SEARCHING, outlines, len(outlines) > MOST_CARDS
            )
        if play.lost_seconds(self._time) > BLIND_SECONDS:
            return TableView(Phase.LOST)
        outlines = tuple(Outline(card.place, card.face_up, card.belief.covered) for card in play.centre.cards)
        return TableView(Phase.PLAYING, outlines, screened=play.screened)

    @property
    def layout(self) -> Layout | None:
        return self._play.centre.layout if self._play else None

    def set_play_area(self, points: Sequence[Point] | None) -> list[TableEvent]:
        self._surveyor.set_play_area(points)
        self._deal_watch.look_again()
        return self._disown([card for card in self._cards if not self._surveyor.in_play_area(card.outline)])

    def remove_card(self, point: Point) -> list[TableEvent]:
        self._unwanted.append(point)
        self._deal_watch.point_away(point)
        return self._disown([card for card in self._nearest(point) if _is_at(card.outline, point)])

    def add_card(self, point: Point) -> list[TableEvent]:
        """Count what lies there as a card, even if the finder sees none."""
        if self._play is None and self._image is not None:
            self._unwanted = []
            self._deal_watch.point_at(self._image, point)
        for like in self._nearest(point):
            if self._play and not _is_at(like.outline, point):
                removed = (
                    t.outline for t in self._play.centre.tracks if t.disowned and _is_at(t.outline, point)
                )
                outline = next(removed, (like.outline - middle(like.outline) + point).astype(np.float32))
                self._unwanted = [other for other in self._unwanted if not _is_at(outline, other)]
                self._play.centre.add(outline)
        return self._news()

    @property
    def _cards(self) -> list[Track]:
        return self._play.centre.cards if self._play else []

    def _nearest(self, point: Point) -> list[Track]:
        return sorted(self._cards, key=lambda card: math.dist(middle(card.outline), point))[:1]

    def _disown(self, cards: Sequence[Track]) -> list[TableEvent]:
        for card in cards:
            assert self._play is not None
            self._play.centre.disown(card)
        return self._news()

    def _news(self) -> list[TableEvent]:
        return [news.event for news in self._play.centre.news()] if self._play else []

    def _begin(self, deal: Deal, time: float, image: Image) -> list[TableEvent]:
        wanted = [card for card in deal.cards if not any(_is_at(card, point) for point in self._unwanted)]
        if not wanted:
            return []
        cards = [Track(outline, next(self._numbers), seen=time) for outline in wanted]
        places = tuple(card.place for card in cards)
        lost = self._play if self._play and self._play.centre.played else None
        goes_on = lost and lost.lost_seconds(time) and len(cards) <= len(lost.centre.cards)
        centre = Centre(time, cards, self._numbers, [] if goes_on else None)
        self._play = Play(time, centre, self._surveyor, self._net, self._faces)
        self._play.deal(time, image, deal.backs, deal.bare)
        self._certainty = deal.certainty
        if lost and goes_on:  # The same game from a view that could not be fitted, with no card known.
            self._deal_watch = DealWatch(self._surveyor, self._net)
            return [
                events.Blind(time, time - lost.lost_seconds(time)),
                *(events.Added(time, place) for place in places),
                *(events.Removed(time, card.place.card) for card in lost.centre.cards),
            ]
        self._faces.new_deck()
        # Seats get their names from the first turn, so the referee must know if that may have been missed.
        since = self._deal_watch.begun_since(deal) if self._awaits_first_turn else None
        missed = [] if since is None else [events.Blind(time, since)]
        return [*([events.Gathered(time)] if lost else []), *missed, events.Dealt(time, places)]


def _is_at(outline: Quad, point: Point) -> bool:
    return math.dist(middle(outline), point) < 0.75 * size(outline)
