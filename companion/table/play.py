"""One layout from its deal until it is gone, through knocks, changes of light and blind spells."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from companion.arrays import Array, Image
from companion.table.cards.centre import Centre
from companion.table.cards.faces import Faces
from companion.table.cards.narrate import Narrator
from companion.table.cards.observe import Observer
from companion.table.cards.overlooked import RestedTable
from companion.table.cards.places import Places
from companion.table.cards.screen import Screen
from companion.table.cards.search import Search
from companion.table.cards.track import Track
from companion.table.deal.backs import learn_backs
from companion.table.deal.survey import Surveyor
from companion.table.events import TableEvent
from companion.table.motion.pace import Activity
from companion.table.motion.scene import Scene
from companion.table.motion.steady import Steadier
from companion.table.plane.register import picture_turns
from companion.table.plane.shot import Shot
from companion.table.refind import find_table
from companion.vision.deal_backs import DealBacks
from companion.vision.place_net import PlaceNet, Shows

# No card can be turned and turned back in less.
BLIND_SECONDS = 1.5
# While the picture keeps changing as a whole, the table is sought this often. It is sought less often once
# it has not been found in any view.
SEEK_SECONDS, LOST_SEEK_SECONDS = 0.25, 1.0
# This share of the picture moves when a hand does. Noise stays far below it.
STIRRING = 0.001
# On a plain table with fewer cards, arms have most of the grain, and seem to move the whole picture.
LANDMARK_CARDS = 10
# A camera that has not swayed for this long has come to rest, and the cards are placed anew.
# That is done sooner if it is so far off that a card would be reported on its neighbour's place.
SETTLED_SECONDS, KNOCKED_SECONDS, KNOCKED_CARD_WIDTHS = 3.0, 0.4, 0.3


@dataclass(frozen=True)
class _Viewpoint:
    """All that holds only while the camera stays where it is."""

    scene: Scene
    steadier: Steadier
    observer: Observer


class Play:
    def __init__(self, time: float, centre: Centre, surveyor: Surveyor, net: PlaceNet, faces: Faces) -> None:
        """Unless it is given its deal, the table has yet to be found again."""
        self.centre, self._surveyor, self._net = centre, surveyor, net
        self._narrator = Narrator(centre, faces)
        self._backs: DealBacks | None = None
        self._rested: RestedTable | None = None
        self._screen = Screen()
        self._viewpoint: _Viewpoint | None = None
        self.last_seen, self.activity = time, Activity.HANDLING
        self._sought, self._found = -math.inf, False
        self._carried = -math.inf
        """When the camera was last on the move."""

    def deal(self, time: float, image: Image, backs: DealBacks, bare: Image | None) -> None:
        """`bare` is a picture of the table before the cards were laid."""
        self._backs, self._found = backs, True
        counted = [card.outline for card in self.centre.cards]
        self._rested = RestedTable(self._net, self._surveyor.inspector, backs, image, counted)
        scene = Scene(time, image, self.centre.layout.card_width)
        if bare is not None:
            scene.note_bare(bare, counted)
        self._look_from(scene, dict.fromkeys(self.centre.cards, Shows.BACK))

    @property
    def scene(self) -> Scene | None:
        return self._viewpoint.scene if self._viewpoint else None

    @property
    def screened(self) -> bool:
        return self.scene is not None and self._screen.has_stood(self.scene, BLIND_SECONDS)

    def lost_seconds(self, time: float) -> float:
        return 0.0 if self._found else time - self.last_seen

    def see(self, time: float, image: Image) -> list[TableEvent]:
        in_place = self._measure(time, image)
        lost = time - self.last_seen > BLIND_SECONDS
        # A blurred view that is on its way somewhere fits a row of cards to its neighbour.
        if (
            not (in_place or lost)
            and (scene := self.scene)
            and scene.shape == image.shape
            and scene.travels()
        ):
            self._found, self._carried = False, time
            return []
        sought_everywhere = self._sought - self.last_seen > BLIND_SECONDS
        if in_place or time - self._sought >= (LOST_SEEK_SECONDS if sought_everywhere else SEEK_SECONDS):
            self._found = in_place or self._find(time, image, lost or self._carried > self.last_seen)
        if not self._found or self._viewpoint is None:
            return []
        if lost:
            self.centre.saw_again(time, self.last_seen)
        self.last_seen, centre, viewpoint = time, self.centre, self._viewpoint
        shot = Shot(time, image, viewpoint.steadier.sway)
        seen = viewpoint.observer.look(shot, centre.layout, self._narrator.unread, centre.taken)
        seen.unlike = self._narrator.unlike(shot, seen)
        centre.update(seen)
        self._screen.note(viewpoint.scene, centre.cards)
        if self._rested:
            for face in self._rested.overlooked(centre):
                centre.add(face.outline, face)
            self._rested.renew(shot, viewpoint.scene, centre)
        viewpoint.observer.settle(seen, centre.tracks)
        if any(card.belief.doubt and card.sighting for card in centre.cards):
            self.activity = Activity.DECIDING
        return list(self._narrator.tell(shot, viewpoint.scene, seen))

    def _measure(self, time: float, image: Image) -> bool:
        """Run the motion test. Returns whether the table is where it is thought to be."""
        viewpoint = self._viewpoint
        if viewpoint is None or viewpoint.scene.shape != image.shape:
            self._found = False
            return False
        scene, steadier, observer = viewpoint.scene, viewpoint.steadier, viewpoint.observer
        scene.see(time, steadier.thumbnail(time, image))
        observer.measure(self.centre.tracks)
        stirring = Activity.HANDLING if observer.handled else Activity.STIRRING
        moving = scene.share(scene.moving)
        self.activity = stirring if moving > STIRRING else Activity.STILL
        sway = np.eye(3) if steadier.sway is None else np.vstack([steadier.sway, (0, 0, 1)])
        # Plain backs in even rows, or a few on a plain table, would seem to lie where they did.
        if moving > STIRRING and scene.is_upside_down():
            self._move(time, image, picture_turns(image.shape[1::-1], image.shape[1::-1])[0] @ sway)
            return True
        if (
            steadier.sway is not None
            and steadier.sure
            and time - steadier.swayed > self._settling(steadier.sway)
        ):
            self._move(time, image, sway)
        # Faint marks seem undisturbed in any view, so they do not bring back a table that was lost.
        # If the last faces are all that stands out, their leaving looks like a move of the camera.
        if (steadier.sure and self._found) or all(card.face_up for card in self.centre.cards):
            return True
        # Unchanged cards would vouch for any view of a plain table, after a gap or if the camera only paused.
        unsettled = time - self.last_seen > BLIND_SECONDS or time - self._carried < BLIND_SECONDS
        unsettled |= moving > STIRRING and len(self.centre.cards) >= LANDMARK_CARDS and scene.travels()
        return not (unsettled or observer.upset) or scene.stands()

    def _settling(self, sway: Array) -> float:
        layout = self.centre.layout
        moved = np.abs(layout.outline @ sway[:, :2].T + sway[:, 2] - layout.outline).max()
        return KNOCKED_SECONDS if moved > KNOCKED_CARD_WIDTHS * layout.card_width else SETTLED_SECONDS

    def _find(self, time: float, image: Image, any_view: bool) -> bool:
        self._sought = time
        back = self._backs.design if self._backs else None
        found = find_table(self._surveyor, image, self.centre, self.scene, any_view, back)
        if found is None:
            return False
        warp, cards = found
        if self._backs is None:
            self._backs = learn_backs(self._net, self._surveyor.inspector, image, cards)
        old = self._viewpoint
        same_frame = old and old.steadier.sway is None and old.scene.shape == image.shape
        if not (same_frame and np.array_equal(warp, np.eye(3))):
            self._move(time, image, warp)
        return True

    def _move(self, time: float, image: Image, warp: Array) -> None:
        self.centre.camera_moved(time, warp)
        if self._rested:
            self._rested.camera_moved(warp)
        scene, old = Scene(time, image, self.centre.layout.card_width), self._viewpoint
        if old:
            scene.inherit(old.scene, warp)
        self._look_from(scene, old.observer.shown if old else {})

    def _look_from(self, scene: Scene, shown: Mapping[Track, Shows]) -> None:
        assert self._backs is not None
        places = Places(self._net, self._surveyor.inspector, self._backs, scene, self._screen)
        observer = Observer(scene, places, Search(self._surveyor, scene), shown)
        observer.measure(self.centre.tracks)
        self._viewpoint = _Viewpoint(scene, Steadier(scene), observer)
