"""A game as the referee has called it: one immutable value for the window, the log and the review."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from companion.rules.options import GameKind, GameOptions
from companion.table.events import Place, Point


class Result(StrEnum):
    PAIR = "pair"
    MISS = "miss"
    STEAL = "steal"
    FAILED_STEAL = "failed-steal"


SUCCESSES = (Result.PAIR, Result.STEAL)
CARDS_WON: Mapping[Result | None, int] = {Result.PAIR: 2, Result.STEAL: 1}


class FoulKind(StrEnum):
    FALSE_PAIR = "false-pair"
    THIRD_CARD = "third-card"
    PEEK = "peek"
    OUT_OF_TURN = "out-of-turn"
    EARLY_STEAL = "early-steal"


class Asks(StrEnum):
    """What a question wants to know, and so which correction answers it."""

    VICTIM = "victim"
    PLAYER = "player"
    RESULT = "result"


@dataclass(frozen=True)
class Question:
    asks: Asks
    options: tuple[str, ...]
    """Names of players, or values of `Result`."""
    text: str
    """One kind sentence that names no face."""


class DoubtKind(StrEnum):
    COUNT = "count"
    ENDED_EARLY = "ended-early"
    FACES_UNSEEN = "faces-unseen"
    TABLE_HIDDEN = "table-hidden"
    NO_DEAL = "no-deal"
    LOST_CORRECTION = "lost-correction"


@dataclass(frozen=True)
class Doubt:
    """A reason why the result may be wrong that belongs to no one turn."""

    kind: DoubtKind
    text: str


@dataclass(frozen=True)
class RobotChoice:
    """The robot has asked for this card to be turned."""

    time: float
    card: int


@dataclass(frozen=True)
class Hint:
    """A player was shown where this card lies."""

    time: float
    player: str
    card: int


@dataclass(frozen=True)
class Foul:
    kind: FoulKind
    player: str
    time: float
    turn: str | None = None
    """The key of the turn that it belongs to, or that followed it."""
    cards: tuple[int, ...] = ()


@dataclass(frozen=True)
class TurnCard:
    card: int
    face: str
    """The best belief, from all looks so far, or "unknown"."""
    at: Point
    shown: float
    seen: bool = True
    """False if its face was not seen: it only left, or seemed to be turned."""


@dataclass(frozen=True)
class Call:
    player: str
    result: Result
    victim: str | None = None


@dataclass(frozen=True)
class Turn:
    key: str
    """Stays the same whatever is corrected."""
    number: int
    player: str
    result: Result
    called: float
    cards: tuple[TurnCard, ...]
    victim: str | None = None
    handed_over: int | None = None
    """In a steal, the likeliest card that the victim gave."""
    question: Question | None = None
    settled: bool = True
    """False while the cards still lie face up, and the call is provisional."""
    sure: bool = True
    """False while the call waits for what the players do. It is not announced until then."""
    first_call: Call | None = None
    """What the referee called before the players corrected it."""
    added: bool = False

    @property
    def photo_times(self) -> tuple[float, float] | None:
        """When its first and its last card came up. A photo of the table from outside is of another turn."""
        shown = [card.shown for card in self.cards if card.seen]
        return (min(shown), max(shown)) if shown else None


@dataclass(frozen=True)
class Round:
    turns: tuple[Turn, ...]
    scores: Mapping[str, int]
    """Pairs in Memory, cards in Memo Extreme, provisional calls included."""
    taken: Mapping[str, int]
    """The same without provisional calls: the stacks on screen."""
    winners: tuple[str, ...] = ()
    """Empty until the round is over."""
    dealt: float = 0.0
    ended: float | None = None
    layout: tuple[Place, ...] = ()
    """Every card of the round, where it first lay."""
    put_back: Mapping[int, int | None] = field(default_factory=dict)
    """For backs in `layout` that appeared during play: the taken card that each most likely is, or None.

    A card that was turned and then removed is here too, since it does not count for the deal either.
    """
    cards: int | None = None
    """How many cards are in the deal, where that is known."""
    counted: bool = False
    """Whether `scores` are the players' own count of their piles."""
    pauses: tuple[tuple[float, float | None], ...] = ()
    """From when until when the game was paused. The last may have no end yet."""

    def seconds_played(self, until: float) -> float:
        """From the deal to that time, less the pauses."""
        ended = ((since, until if end is None else min(end, until)) for since, end in self.pauses)
        paused = sum(max(end - max(since, self.dealt), 0) for since, end in ended)
        return max(0.0, until - self.dealt - paused)

    @property
    def cards_laid(self) -> set[int]:
        """Without those that only came back, or went on under another number."""
        return {place.card for place in self.layout} - set(self.put_back)

    @property
    def leaders(self) -> tuple[str, ...]:
        best = max(self.scores.values(), default=0)
        return tuple(player for player, score in self.scores.items() if score == best > 0)


@dataclass(frozen=True)
class Game:
    options: GameOptions
    """With the rule and the order of play that are in force."""
    kind: GameKind
    """As in the options, unless the deck was detected or overruled."""
    rounds: tuple[Round, ...]
    """Never empty: before the deal there is one round with no layout."""
    to_play: str | None
    faces: Mapping[int, str]
    """Every face that is known. For review only: during play it would spoil."""
    bags: Mapping[str, int]
    fouls: tuple[Foul, ...] = ()
    winners: tuple[str, ...] = ()
    finished: bool = False
    paused: bool = False
    awaiting_deal: bool = False
    cards_owed: int = 0
    """The cards of a false pair that are still to be put back."""
    removed: tuple[Turn, ...] = ()
    can_undo: bool = False
    can_redo: bool = False
    doubts: tuple[Doubt, ...] = ()
    centre: frozenset[int] = frozenset()
    """The cards that are still in play."""
    face_up: tuple[int, ...] = ()
    """Those of them that lie face up, in the order in which they were turned."""
    unreadable_since: float | None = None
    """When it became clear that the deck's faces cannot be read, so that the players decide."""
    robot_choices: tuple[RobotChoice, ...] = ()
    hints: tuple[Hint, ...] = ()
    called_by: int = 1
    """The version of the referee."""

    @property
    def certain(self) -> bool:
        """Whether the referee stands by the score: it has no doubt, and no open question."""
        return not self.doubts and not any(turn.question for turn in self.turns)

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(turn for round_ in self.rounds for turn in round_.turns)
