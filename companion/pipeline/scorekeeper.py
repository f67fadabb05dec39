"""One game from frames to calls and into the log, the same for a camera and a file."""

import math
from collections.abc import Sequence

from companion.arrays import Image
from companion.log.game_log import GameLog
from companion.pipeline.blind_spells import BlindSpells
from companion.pipeline.freezes import Freezes
from companion.pipeline.photos import Photos, table_crop
from companion.pipeline.watching import RESUME_GAP_SECONDS, Watcher
from companion.referee.corrections import AddTurn, Correction, EndRound, SetDeck, SetFace
from companion.referee.game import Game
from companion.referee.incremental import Referee
from companion.referee.replay import check_correction
from companion.robot.playing import new_choice
from companion.rules.options import GameKind, GameOptions
from companion.table.events import Dealt, Looked, Point, TableEvent, TurnedUp
from companion.table.play import BLIND_SECONDS
from companion.table.view import Phase, TableView
from companion.video.frame import Frame


class Scorekeeper:
    def __init__(
        self, options: GameOptions, log: GameLog | None = None, deck_name: str | None = None
    ) -> None:
        """A log that holds events is resumed."""
        self._log = log
        self._referee = Referee(options, log.events, log.corrections, log.scored) if log else Referee(options)
        self.game = self._referee.game
        self.time = log.time if log else 0.0
        # However soon a game is resumed, anything may have happened meanwhile.
        self._first_time = self.time + RESUME_GAP_SECONDS if self.events or self._referee.corrections else 0.0
        self.saw_cards = any(isinstance(event, Dealt) for event in self.events)
        self._seen = -math.inf
        self._play_area: Sequence[Point] | None = None
        self._photos = Photos(log)
        self._watcher = Watcher(options, deck_name, self.events)
        self._blind_spells, self._freezes = BlindSpells(self.events), Freezes()
        self._suit_deck()
        self._recall_faces()
        self.view: TableView = self._watcher.view

    @property
    def events(self) -> list[TableEvent]:
        return self._referee.events

    @property
    def warnings(self) -> tuple[str, ...]:
        return self._watcher.warnings

    def wants(self, time: float) -> bool:
        """Whether a frame of this time is worth converting."""
        return self._watcher.wants(self._first_time + time)

    def see(self, frame: Frame) -> None:
        self._photos.store()
        time = round(self._first_time + frame.time, 3)
        if self._is_blind(time) and self._round_ended_by_hand():
            self._watcher.forget_layout()
        self.time, self._seen = max(self.time, time), time
        happened = self._watcher.see(time, frame.image, self._freezes.frozen_since(time, frame.image))
        self.view = self._watcher.view
        happened = self._blind_spells.see(time, self.view, happened) + happened
        self.saw_cards |= bool(self.view.outlines)
        if happened:
            self._note_photos(happened, frame.image)
            self._record(happened, [])

    def finish(self) -> None:
        """Store the last photos, and the faces that later looks have shown in older turns."""
        if (game := self._referee.review()) != self.game:
            self._publish([], [], game)
        self._photos.store()

    def correct(self, correction: Correction) -> None:
        check_correction(self.game, correction)
        self.time = max(self.time, correction.time)
        by_hand = isinstance(correction, AddTurn) and not correction.before and self._is_blind(self.time)
        # Otherwise it would be taken for a turn that was missed at the end of the last round.
        opens_round = by_hand and self.game.awaiting_deal and self.game.rounds[-1].layout
        self._record([], [EndRound(correction.time), correction] if opens_round else [correction])
        if isinstance(correction, SetFace) and (photo := self.card_photo(correction.card)) is not None:
            self._watcher.teach(photo, correction.face)

    def add_card(self, point: Point) -> None:
        self._edit(self._watcher.add_card(point))

    def remove_card(self, point: Point) -> None:
        self._edit(self._watcher.remove_card(point))

    def set_play_area(self, points: Sequence[Point] | None) -> None:
        self._play_area = points
        self._edit(self._watcher.set_play_area(points))

    def card_photo(self, card: int) -> Image | None:
        return self._photos.card(card)

    def table_photo(self, since: float, until: float) -> Image | None:
        return self._photos.table(since, until)

    def _is_blind(self, time: float) -> bool:
        return time - self._seen > BLIND_SECONDS or self.view.phase is Phase.LOST

    def _round_ended_by_hand(self) -> bool:
        """Whether the players have gone on to a round of which the camera has seen nothing."""
        last = self.game.rounds[-1]
        by_hand = last.counted or any(turn.added for turn in last.turns[-1:])
        return by_hand and (self.game.awaiting_deal or not last.layout)

    def _edit(self, happened: list[TableEvent]) -> None:
        self.view = self._watcher.view
        if happened:
            self._record(happened, [])

    def _record(self, happened: list[TableEvent], corrections: list[Correction]) -> None:
        game = self._referee.add(happened, corrections)
        if choice := new_choice(game, self.time):
            corrections, game = [*corrections, choice], self._referee.add([], [choice])
        self._publish(happened, corrections, game)

    def _publish(self, happened: list[TableEvent], corrections: list[Correction], game: Game) -> None:
        if self._log:
            self._log.append(happened, corrections, game)
        self.game = game
        self._suit_deck()

    def _suit_deck(self) -> None:
        overruled = any(isinstance(correction, SetDeck) for correction in self._referee.corrections)
        self._watcher.suit_deck(self.game.kind, overruled)

    def _recall_faces(self) -> None:
        dealt = max((event.time for event in self.events if isinstance(event, Dealt)), default=math.inf)
        cards = {e.place.card: None for e in self.events if isinstance(e, TurnedUp) and e.time >= dealt}
        for card in cards:
            photo = self.card_photo(card)
            if photo is not None:
                self._watcher.recall(card, photo)

    def _note_photos(self, happened: list[TableEvent], image: Image) -> None:
        dealt = any(isinstance(event, Dealt) for event in happened)
        if dealt:
            self._photos.new_deal()
        turned = [event.place.card for event in happened if isinstance(event, TurnedUp)]
        for card in turned + [event.card for event in happened if isinstance(event, Looked)]:
            # A new deal in the same frame has cleared the photos.
            if (photo := self._watcher.card_photo(card)) is not None:
                self._photos.note_card(card, photo)
        # In Memory a first card alone is no call yet.
        called = (
            sum(outline.face_up for outline in self.view.outlines) > 1 or self.game.kind is GameKind.EXTREME
        )
        extent = self._watcher.extent
        if extent and ((turned and called) or dealt):
            self._photos.note_table(self.time, table_crop(image, extent, self._play_area))
