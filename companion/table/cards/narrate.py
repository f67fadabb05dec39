"""Completes the centre's news with what needs pixels: the face that a card shows, and whose arm it was."""

from collections.abc import Iterator
from dataclasses import replace

from companion.table import events
from companion.table.cards.associate import CARRIED_REACH, UNMOVED
from companion.table.cards.centre import Centre, News
from companion.table.cards.faces import Faces
from companion.table.cards.observe import TOUCHED
from companion.table.cards.suspects import Suspects
from companion.table.cards.track import Observation, Sighting, Track
from companion.table.events import TableEvent
from companion.table.motion.reach import arm_direction
from companion.table.motion.scene import Scene
from companion.table.plane.outline import middle, place, share_under, widths_apart
from companion.table.plane.shot import Shot

# One visit of a hand to a pile is told once.
PILE_SECONDS = 2.0


class Narrator:
    def __init__(self, centre: Centre, faces: Faces) -> None:
        self._centre, self._faces = centre, faces
        self._reaches: dict[Track, float | None] = {}
        """Whose arm took each missing card or brought each stray. It has gone when that is told."""
        self._visited: dict[Track, float] = {}
        self._suspects = Suspects()

    @property
    def unread(self) -> list[Track]:
        return [
            t
            for t in self._centre.tracks
            if t.face_up and t.card is not None and self._faces.is_unread(t.card)
        ]

    def unlike(self, shot: Shot, seen: Observation) -> set[tuple[Track, Sighting]]:
        """A figure of the cloth that a face has uncovered, or the next face, would pass for that face."""
        cards = self._centre.cards
        lifted = any(card.belief.away for card in cards)

        def may_be_another(card: Track, sighting: Sighting) -> bool:
            if sighting.raised:
                return widths_apart(card.outline, sighting.outline) < CARRIED_REACH
            moved = widths_apart(card.outline, sighting.outline) > UNMOVED
            return (lifted or moved) and share_under(card.outline, sighting.outline) > 0

        return {
            (card, sighting)
            for card in cards
            if card.face_up
            for sighting in seen.sightings
            if sighting.face_up and sighting.clear
            if card.belief.away or (sighting.novel and may_be_another(card, sighting))
            if self._faces.rules_out(card.place.card, shot.image, sighting)
        }

    def tell(self, shot: Shot, scene: Scene, seen: Observation) -> Iterator[TableEvent]:
        centre, all_news = self._centre, self._centre.news()
        self._suspects.note(seen, centre.tracks)
        for news in all_news:
            yield from self._completed(news, shot, scene)
        told = {news.track for news in all_news}
        for track in centre.tracks:
            in_view = track.face_up and track not in told
            if in_view and track.card is not None and track.sighting and track.sighting.face_up:
                look = self._faces.again(track.card, shot.image, track.sighting)
                yield from [events.Looked(shot.time, track.card, look)] if look else []
        self._reaches = {
            track: self._reaches[track] if track in self._reaches else self._reach(track, scene)
            for track in centre.tracks
            if track.belief.away or track.card is None
        }
        for pile in centre.strays.piles:
            rested = shot.time - self._visited.setdefault(pile, shot.time) >= PILE_SECONDS
            if rested and scene.share_of(scene.moving, pile.outline) >= TOUCHED:
                self._visited[pile] = shot.time
                yield events.PileChanged(shot.time, centre.layout.bearing(middle(pile.outline)))

    def _completed(self, news: News, shot: Shot, scene: Scene) -> Iterator[TableEvent]:
        event, track, faces = news.event, news.track, self._faces
        if track is None or isinstance(event, events.Added):
            yield event
        elif isinstance(event, events.TurnedUp):
            sighting = track.sighting
            assert sighting is not None
            if faces.contradicts(event.place.card, shot.image, sighting):
                faces.forget(event.place.card)
                yield from self._centre.renumber(track)
            look = faces.first(track.place.card, shot.image, sighting)
            # After a knock, the cards are placed anew only once the camera has come to rest.
            at = place(track.place.card, shot.in_image(track.shown_at))
            yield events.TurnedUp(shot.time, at, look, self._reach(track, scene))
        elif isinstance(event, events.Shown):
            if track.sighting:
                look = faces.first(event.place.card, shot.image, track.sighting)
                faces.forget(event.place.card)
                yield replace(event, look=look, reach=self._reaches.get(track))
        elif isinstance(event, events.TurnedDown):
            suspect = self._suspects.beside(track, self._centre.cards)
            yield replace(event, reach=self._reach(track, scene), suspect=suspect)
        elif isinstance(event, events.Taken | events.Returned):
            if isinstance(event, events.Returned):
                faces.forget(event.place.card)  # It may as well be the other card of the pair.
            yield replace(event, reach=self._reaches.get(track))

    def _reach(self, track: Track, scene: Scene) -> float | None:
        direction = arm_direction(scene, track.outline)
        return None if direction is None else self._centre.layout.seat(middle(track.outline), direction)
