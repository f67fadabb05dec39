"""The models and the tracker, set up for one game: pictures in, table events out."""

from collections.abc import Sequence
from functools import partial

from companion.arrays import Image
from companion.cards import FACES
from companion.errors import CompanionError
from companion.home.decks import add_taught, load_deck, load_taught
from companion.home.stored import DamagedFileError
from companion.language import tr
from companion.pipeline.photos import Extent
from companion.rules.options import GameKind, GameOptions
from companion.table.cards.faces import Faces, NewAlbum
from companion.table.deal.survey import Surveyor
from companion.table.events import DeckKind, DeckSeen, Point, TableEvent
from companion.table.play import BLIND_SECONDS
from companion.table.tracker import Tracker
from companion.table.view import TableView
from companion.vision.album import PictureAlbum
from companion.vision.finder import Finder
from companion.vision.inspector import Inspector
from companion.vision.loot import LootAlbum
from companion.vision.place_net import PlaceNet
from companion.vision.reader import Reader
from companion.vision.taught import TaughtFaces

RESUME_GAP_SECONDS = 2 * BLIND_SECONDS
"""A gap in time after which the tracker takes it that anything may have happened."""


class Watcher:
    def __init__(self, options: GameOptions, deck_name: str | None, logged: Sequence[TableEvent]) -> None:
        """Call `suit_deck` before the first picture."""
        self.warnings: tuple[str, ...] = ()
        self._deck_seen = next((e.deck for e in reversed(logged) if isinstance(e, DeckSeen)), None)
        self._detects = options.detect_deck and options.game is not GameKind.EXTREME
        self._new_album: NewAlbum = partial(PictureAlbum, load_deck(deck_name) if deck_name else None)
        if options.game is GameKind.EXTREME:
            self._new_album = LootAlbum
        self._taught = TaughtFaces()
        self._faces = Faces(None, None, self._taught)
        self._tracker = Tracker(Surveyor(Finder(), Inspector()), PlaceNet(), self._faces, logged)

    @property
    def view(self) -> TableView:
        return self._tracker.view

    @property
    def extent(self) -> Extent | None:
        """Where the game lies in the picture, while there is one."""
        layout = self._tracker.layout
        return Extent(layout.outline, layout.card_width) if layout else None

    def wants(self, time: float) -> bool:
        return self._tracker.wants(time)

    def see(self, time: float, image: Image, frozen_since: float | None = None) -> list[TableEvent]:
        missed = [] if frozen_since is None else self._tracker.saw_nothing(frozen_since, time)
        happened = missed + self._tracker.see(time, image)
        return [*self._deck_news(time), *happened] if happened else []

    def forget_layout(self) -> None:
        self._tracker.forget_layout()

    def add_card(self, point: Point) -> list[TableEvent]:
        return self._tracker.add_card(point)

    def remove_card(self, point: Point) -> list[TableEvent]:
        return self._tracker.remove_card(point)

    def set_play_area(self, points: Sequence[Point] | None) -> list[TableEvent]:
        return self._tracker.set_play_area(points)

    def card_photo(self, card: int) -> Image | None:
        """The best photo of a face of this deal. It is the same object until there is a better one."""
        return self._faces.photos.get(card)

    def recall(self, card: int, photo: Image) -> None:
        """Knows a face again that was seen before the game was resumed."""
        self._faces.recall(card, photo)

    def teach(self, photo: Image, face: str) -> None:
        """Reads a playing card as the players have named it, in this game and the next."""
        if face in FACES:
            self._taught.teach(photo, face)
            add_taught(face, photo)

    def suit_deck(self, kind: GameKind, overruled: bool) -> None:
        """Read playing cards, pictures, or both where the kind of deck has been in question."""
        both = self._detects or overruled
        standard = kind is GameKind.MEMORY
        if (both or standard) and self._faces.reader is None:
            self._faces.reader = Reader()
            self._load_taught()
        if both or not standard:
            self._faces.use_album(self._new_album)

    def _load_taught(self) -> None:
        try:
            for face, photo in load_taught():
                self._taught.teach(photo, face)
        except CompanionError as error:
            text = tr("The faces that you corrected in earlier games are not used. {error}", error=error)
            advice = tr("Delete that file to start afresh.") if isinstance(error, DamagedFileError) else ""
            self.warnings += (f"{text} {advice}".strip(),)

    def _deck_news(self, time: float) -> list[TableEvent]:
        deck: DeckKind | None = self._faces.deck
        if not self._detects or deck is None or deck is self._deck_seen:
            return []
        self._deck_seen = deck
        return [DeckSeen(time, deck)]
