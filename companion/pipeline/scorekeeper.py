"""One game from frames to calls and into the log, the same for a camera and a file."""

import math
from collections.abc import Sequence
from functools import partial

from companion.arrays import Image
from companion.home.decks import add_taught, load_deck, load_taught
from companion.log.game_log import GameLog
from companion.pipeline.evidence import Evidence, table_crop
from companion.referee.corrections import Correction, SetDeck, SetFace
from companion.referee.replay import call_game, check_correction
from companion.rules.options import GameKind, GameOptions, Match
from companion.table.events import Dealt, DeckKind, DeckSeen, Looked, Point, TableEvent, TurnedUp
from companion.table.eyes import Eyes
from companion.table.faces import Faces, NewAlbum
from companion.table.play import BLIND_SECONDS
from companion.table.tracker import Tracker
from companion.table.view import TableView
from companion.video.frame import Frame
from companion.vision.album import PictureAlbum
from companion.vision.finder import Finder
from companion.vision.inspector import Inspector
from companion.vision.loot import LootAlbum
from companion.vision.reader import FACES, Reader
from companion.vision.taught import TaughtFaces


class Scorekeeper:
    def __init__(
        self, options: GameOptions, log: GameLog | None = None, deck_name: str | None = None
    ) -> None:
        """A log that holds events is resumed."""
        self._options, self._log = options, log
        self.events: list[TableEvent] = list(log.events) if log else []
        self._corrections: list[Correction] = list(log.corrections) if log else []
        self.game = call_game(options, self.events, self._corrections)
        self.time = log.time if log else 0.0
        # However soon a game is resumed, anything may have happened meanwhile.
        self._first_time = self.time + 2 * BLIND_SECONDS if self.events or self._corrections else 0.0
        self.saw_cards = bool(self.events)
        self._play_area: Sequence[Point] | None = None
        self._evidence = Evidence(log)
        self._deck_seen = next((e.deck for e in reversed(self.events) if isinstance(e, DeckSeen)), None)
        self._detects = options.detect_deck and options.game is not GameKind.EXTREME
        self._new_album: NewAlbum = partial(PictureAlbum, load_deck(deck_name) if deck_name else None)
        if options.game is GameKind.EXTREME:
            self._new_album = LootAlbum
        self._taught = TaughtFaces()
        self._eyes, self._faces = Eyes(Finder(), Inspector(), None), Faces(None, self._taught)
        self._suit_deck()
        self._recall_faces()
        self._tracker = Tracker(self._eyes, self._faces, self.events)
        self.view: TableView = self._tracker.view

    def wants(self, time: float) -> bool:
        """Whether a frame of this time is worth converting."""
        return self._tracker.wants(self._first_time + time)

    def see(self, frame: Frame) -> None:
        self._evidence.store()
        time = round(self._first_time + frame.time, 3)
        self.time = max(self.time, time)
        happened = self._tracker.see(time, frame.image)
        self.view = self._tracker.view
        self.saw_cards |= bool(self.view.outlines)
        if happened:
            self._note_evidence(happened, frame.image)
            self._record([*self._deck_news(time), *happened], [])

    def finish(self) -> None:
        """Store the last photos."""
        self._evidence.store()

    def correct(self, correction: Correction) -> None:
        check_correction(self.game, correction)
        self.time = max(self.time, correction.time)
        self._record([], [correction])
        if isinstance(correction, SetFace) and correction.face in FACES:
            photo = self.card_photo(correction.card)
            if photo is not None:
                self._taught.teach(photo, correction.face)
                add_taught(correction.face, photo)

    def add_card(self, point: Point) -> None:
        self._edit(self._tracker.add_card(point))

    def remove_card(self, point: Point) -> None:
        self._edit(self._tracker.remove_card(point))

    def set_play_area(self, points: Sequence[Point] | None) -> None:
        self._play_area = points
        self._edit(self._tracker.set_play_area(points))

    def card_photo(self, card: int) -> Image | None:
        return self._evidence.card(card)

    def table_photo(self, time: float) -> Image | None:
        return self._evidence.table(time)

    def _edit(self, happened: list[TableEvent]) -> None:
        self.view = self._tracker.view
        if happened:
            self._record(happened, [])

    def _record(self, happened: list[TableEvent], corrections: list[Correction]) -> None:
        self.events += happened
        self._corrections += corrections
        game = call_game(self._options, self.events, self._corrections)
        if self._log:
            self._log.append(happened, corrections, game)
        self.game = game
        self._suit_deck()

    def _suit_deck(self) -> None:
        """Read playing cards, pictures, or both where the kind of deck has been in question."""
        both = self._detects or any(isinstance(correction, SetDeck) for correction in self._corrections)
        standard = self.game.kind is GameKind.MEMORY
        if (both or standard) and self._eyes.reader is None:
            self._eyes.reader = Reader()
            for face, photo in load_taught():
                self._taught.teach(photo, face)
        if both or not standard:
            self._faces.use_album(self._new_album)
        in_doubt = self._detects and self._deck_seen is None
        self._eyes.only_playing_cards = standard and not in_doubt and self._options.match is not Match.PLAYERS

    def _deck_news(self, time: float) -> list[TableEvent]:
        deck: DeckKind | None = self._faces.deck
        if not self._detects or deck is None or deck is self._deck_seen:
            return []
        self._deck_seen = deck
        return [DeckSeen(time, deck)]

    def _recall_faces(self) -> None:
        dealt = max((event.time for event in self.events if isinstance(event, Dealt)), default=math.inf)
        cards = {e.place.card: None for e in self.events if isinstance(e, TurnedUp) and e.time >= dealt}
        for card in cards:
            photo = self.card_photo(card)
            if photo is not None:
                self._faces.recall(card, photo)

    def _note_evidence(self, happened: list[TableEvent], image: Image) -> None:
        dealt = any(isinstance(event, Dealt) for event in happened)
        if dealt:
            self._evidence.new_deal()
        turned = [event.place.card for event in happened if isinstance(event, TurnedUp)]
        for card in turned + [event.card for event in happened if isinstance(event, Looked)]:
            if card in self._faces.photos:  # A new deal in the same frame has cleared the others.
                self._evidence.note_card(card, self._faces.photos[card])
        # In Memory a first card alone is no call yet.
        called = (
            sum(outline.face_up for outline in self.view.outlines) > 1 or self.game.kind is GameKind.EXTREME
        )
        layout = self._tracker.layout
        if layout and ((turned and called) or dealt):
            self._evidence.note_table(self.time, table_crop(image, layout, self._play_area))
