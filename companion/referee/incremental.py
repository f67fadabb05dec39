"""Calls a game event by event, without replaying all of it each time.

Most events are ordinary turns, which change nothing before the last few. So the older turns of a game of
Memory are kept in a checkpoint, and only those after it are called again. Whatever could reach further back
has the whole game called: a correction, a foul, a question, a card that vanishes or comes back, a pair
that is left lying, the end. So does every event of Memo Extreme, whose rounds are short and whose steals
do reach back.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.referee.calling import call_rest
from companion.referee.corrections import Correction, Remark
from companion.referee.deals import DealRecorder
from companion.referee.edits import holding
from companion.referee.game import Game, Hint, Result, RobotChoice, Turn
from companion.referee.order import Seats
from companion.referee.replay import Scored, call_whole
from companion.rules.options import GameKind, GameOptions
from companion.table import events as table

# Later cards and arms can change how a turn is cut and whose it was, for about this many turns.
OPEN_TURNS = 4


@dataclass(frozen=True)
class _Checkpoint:
    """A moment between two turns."""

    recorder: DealRecorder
    centre: frozenset[int]
    turns: tuple[Turn, ...]
    pairs: Counter[str]
    to_play: str


class Referee:
    def __init__(
        self,
        options: GameOptions,
        events: Sequence[table.TableEvent] = (),
        corrections: Sequence[Correction] = (),
        scored: Scored | None = None,
    ) -> None:
        self._options, self._scored = options, scored
        self.events, self.corrections = list(events), list(corrections)
        self.game: Game
        self._seats: Seats
        self._checkpoint: _Checkpoint | None = None
        self._is_whole, self._turns_at_whole_call = True, 0
        self._call_whole()

    def add(self, events: Sequence[table.TableEvent], corrections: Sequence[Correction] = ()) -> Game:
        self.events += events
        self.corrections += corrections
        only_remarks = all(isinstance(each, Remark) for each in corrections)
        if only_remarks and not events:
            self.game = _with_remarks(self.game, corrections)
            return self.game
        checkpoint = self._checkpoint
        # Seats are learned again whenever the game has doubled, which costs each turn the same.
        if checkpoint is None or len(self.game.turns) >= 2 * self._turns_at_whole_call:
            return self._call_whole()
        game = self._call_from(checkpoint) if only_remarks else None
        if game is None:
            return self._call_whole()
        self.game, self._is_whole = _with_remarks(game, corrections), False
        if len(game.turns) - len(checkpoint.turns) >= 2 * OPEN_TURNS:
            self._checkpoint = self._new_checkpoint(checkpoint.recorder.fork(checkpoint.centre)) or checkpoint
        return self.game

    def review(self) -> Game:
        """The game exactly as `call_game` gives it: older turns get the faces that later looks have shown."""
        return self.game if self._is_whole else self._call_whole()

    def _call_whole(self) -> Game:
        game, self._seats = call_whole(self._options, self.events, self.corrections, self._scored)
        self.game, self._is_whole, self._turns_at_whole_call = game, True, len(game.turns)
        self._checkpoint = None
        in_play = game.kind != GameKind.EXTREME and not (game.finished or game.paused or game.doubts)
        if in_play and not self._scored and not any(turn.question for turn in game.turns[-2 * OPEN_TURNS :]):
            held, _ = holding(self.corrections)
            spoke = max([0.0, *(each.time for each in held), *(foul.time for foul in game.fouls)])
            self._checkpoint = self._new_checkpoint(DealRecorder(held, in_rounds=False), after=spoke)
        return game

    def _new_checkpoint(self, recorder: DealRecorder, after: float = 0.0) -> _Checkpoint | None:
        """The earliest among the open turns from which the game comes out as it stands."""
        turns = self.game.turns
        for index in range(max(len(turns) - OPEN_TURNS, OPEN_TURNS), len(turns)):
            # The turn after a peek may yet be asked about, so that one stays open too.
            if not all(turn.cards and turn.cards[0].shown > after for turn in turns[index - 1 : index + 1]):
                continue
            start = bisect_left(self.events, turns[index].cards[0].shown, key=lambda event: event.time)
            recorder.read(self.events, max(start, recorder.events_read))
            centre = self.game.centre | {card.card for turn in turns[index:] for card in turn.cards}
            # Pairs that are left lying show a habit, which bears on every later turn.
            cards = recorder.deals[0].centre.values()
            if len(recorder.deals) > 1 or any(card.flips and card.flips[-1].open for card in cards):
                continue
            pairs = Counter(turn.player for turn in turns[:index] if turn.result == Result.PAIR)
            found = _Checkpoint(recorder, centre, turns[:index], pairs, turns[index].player)
            game = self._call_from(found)
            if game and _gist(game, index) == _gist(self.game, index):
                return found
        return None

    def _call_from(self, checkpoint: _Checkpoint) -> Game | None:
        """None if anything but ordinary turns has happened since."""
        if not all(
            _is_ordinary(e, checkpoint.centre) for e in self.events[checkpoint.recorder.events_read :]
        ):
            return None
        recorder, game = checkpoint.recorder.fork(checkpoint.centre), self.game
        recorder.read(self.events)
        (deal,) = recorder.deals
        if deal.vanished or deal.returned:
            return None
        rest = call_rest(game.options, game.kind, deal, self._seats, checkpoint.to_play)
        as_before = (rest.unreadable_since is None) == (game.unreadable_since is None)
        if not (as_before and rest.certain and rest.turns and rest.turns[0].player == checkpoint.to_play):
            return None
        return None if rest.fouls or rest.finished else _joined(game, checkpoint, rest)


def _is_ordinary(event: table.TableEvent, centre: frozenset[int]) -> bool:
    if isinstance(event, table.TurnedUp):
        return event.place.card in centre
    if isinstance(event, table.Looked | table.TurnedDown | table.Taken):
        return event.card in centre
    return isinstance(event, table.Moved | table.PileChanged)


def _joined(game: Game, checkpoint: _Checkpoint, rest: Game) -> Game:
    (last,), before = rest.rounds, checkpoint.turns
    round_ = replace(
        game.rounds[0],
        turns=(*before, *(replace(turn, number=len(before) + turn.number) for turn in last.turns)),
        scores={name: checkpoint.pairs[name] + pairs for name, pairs in last.scores.items()},
        taken={name: checkpoint.pairs[name] + pairs for name, pairs in last.taken.items()},
    )
    faces = {**game.faces, **{card: face for card, face in rest.faces.items() if card in checkpoint.centre}}
    return replace(
        game, rounds=(round_,), faces=faces, to_play=rest.to_play, centre=rest.centre, face_up=rest.face_up
    )


def _gist(game: Game, first: int) -> tuple[object, ...]:
    calls = [(turn.key, turn.player, turn.result, turn.settled, turn.sure) for turn in game.turns[first:]]
    return calls, game.rounds[0].scores, game.to_play, game.centre


def _with_remarks(game: Game, remarks: Sequence[Correction]) -> Game:
    choices = (each for each in remarks if isinstance(each, RobotChoice))
    hints = (each for each in remarks if isinstance(each, Hint))
    return replace(game, robot_choices=(*game.robot_choices, *choices), hints=(*game.hints, *hints))
