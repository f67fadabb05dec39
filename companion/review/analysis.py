"""What each player remembered, found by luck and forgot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from statistics import median

from companion.referee.game import SUCCESSES, FoulKind, Game, Result, Round, Turn
from companion.review.asked import had_hint
from companion.review.deck import Partners, deck_groups
from companion.review.identity import as_dealt
from companion.review.perfect import expected_turns


class Recall(StrEnum):
    """What a turn says about the player's memory."""

    REMEMBERED = "remembered"
    """A pair whose second card had been turned before."""
    LUCKY = "lucky"
    """A pair whose second card had not."""
    FORGOTTEN = "forgotten"
    """A miss, although a partner of the first card had been turned and still lay in the centre."""
    HINTED = "hinted"
    """The player had a hint, so the turn says nothing about their memory or their luck."""
    NOTHING = "nothing"


@dataclass(frozen=True)
class Sighting:
    """The last time that a card lay face up."""

    turn_number: int
    time: float


@dataclass(frozen=True)
class TurnInsight:
    turn: Turn
    recall: Recall
    partner: int | None = None
    """The card that was remembered or forgotten."""
    partner_seen: Sighting | None = None
    thinking_seconds: float | None = None


@dataclass(frozen=True)
class LongestMemory:
    card: int
    face: str
    turns: int
    seconds: float


@dataclass(frozen=True)
class PlayerStats:
    turns: int
    pairs: int
    memory_pairs: int
    lucky_pairs: int
    forgotten: int
    longest_run: int
    """The most pairs and steals in a row of the player's own turns."""
    longest_memory: LongestMemory | None
    thinking_seconds: float | None
    """The median time from the call before to the player's last card."""
    steals: int
    steals_tried: int
    stolen_from: int
    hints: int = 0

    @property
    def recall(self) -> float | None:
        """Of the turns in which a partner could be known, the share in which it was found."""
        chances = self.memory_pairs + self.forgotten
        return self.memory_pairs / chances if chances else None


@dataclass(frozen=True)
class Analysis:
    perfect_memory_turns: float | None
    players: Mapping[str, PlayerStats]
    insights: tuple[TurnInsight, ...]


def analyse(game: Game) -> Analysis:
    groups = deck_groups(game)
    insights = turn_insights(game)
    return Analysis(expected_turns(groups) if groups else None, player_stats(game, insights), insights)


def turn_insights(game: Game) -> tuple[TurnInsight, ...]:
    game = as_dealt(game)
    partners = Partners(game)
    return tuple(insight for round_ in game.rounds for insight in _follow(game, round_, partners))


def player_stats(game: Game, insights: Sequence[TurnInsight]) -> dict[str, PlayerStats]:
    return {player: _stats_of(player, insights) for player in game.options.players}


def longest_run(results: Iterable[Result]) -> int:
    return max(
        (len(list(run)) for success, run in groupby(results, SUCCESSES.__contains__) if success), default=0
    )


def _follow(game: Game, round_: Round, partners: Partners) -> Iterator[TurnInsight]:
    seen: dict[int, Sighting] = {}
    gone: set[int] = set()
    glimpses = [foul for foul in game.fouls if foul.time >= round_.dealt]
    since = round_.dealt
    for turn in round_.turns:
        if not turn.cards:
            since = max(since, turn.called)
            yield TurnInsight(turn, Recall.NOTHING)
            continue
        last_shown = max(card.shown for card in turn.cards)
        # A peek or a third card shows a face to everyone, just as a turn does.
        for foul in [foul for foul in glimpses if foul.time <= last_shown]:
            if foul.turn != turn.key or foul.kind in (FoulKind.PEEK, FoulKind.EARLY_STEAL):
                glimpses.remove(foul)
                seen |= dict.fromkeys(set(foul.cards) - gone, Sighting(turn.number - 1, foul.time))
        recall, partner = (Recall.HINTED, None) if had_hint(game, turn) else _recall(turn, seen, partners)
        partner_seen = None if partner is None else seen[partner]
        yield TurnInsight(turn, recall, partner, partner_seen, max(0.0, last_shown - since))
        since = turn.called
        for card in turn.cards:
            seen[card.card] = Sighting(turn.number, card.shown)
            if turn.result in SUCCESSES:
                gone.add(card.card)
                del seen[card.card]


def _recall(turn: Turn, seen: Mapping[int, Sighting], partners: Partners) -> tuple[Recall, int | None]:
    if turn.result is Result.PAIR and len(turn.cards) > 1:
        second = turn.cards[1].card
        return (Recall.REMEMBERED, second) if second in seen else (Recall.LUCKY, None)
    if turn.result is Result.MISS:
        known = [card for card in seen if partners.match(turn.cards[0].card, card)]
        if known:
            return Recall.FORGOTTEN, max(known, key=lambda card: seen[card].time)
    return Recall.NOTHING, None


def _stats_of(player: str, insights: Sequence[TurnInsight]) -> PlayerStats:
    own = [insight for insight in insights if insight.turn.player == player]
    results = [insight.turn.result for insight in own]
    recalls = [insight.recall for insight in own]
    thinking = [insight.thinking_seconds for insight in own if insight.thinking_seconds is not None]
    steals = [insight.turn for insight in insights if insight.turn.result is Result.STEAL]
    return PlayerStats(
        turns=len(own),
        pairs=results.count(Result.PAIR),
        memory_pairs=recalls.count(Recall.REMEMBERED),
        lucky_pairs=recalls.count(Recall.LUCKY),
        forgotten=recalls.count(Recall.FORGOTTEN),
        longest_run=longest_run(results),
        longest_memory=max(_memories(own), key=lambda kept: (kept.turns, kept.seconds), default=None),
        thinking_seconds=median(thinking) if thinking else None,
        steals=results.count(Result.STEAL),
        steals_tried=results.count(Result.STEAL) + results.count(Result.FAILED_STEAL),
        stolen_from=sum(steal.victim == player for steal in steals),
        hints=recalls.count(Recall.HINTED),
    )


def _memories(insights: Sequence[TurnInsight]) -> Iterator[LongestMemory]:
    for insight in insights:
        if insight.recall is Recall.REMEMBERED and (seen := insight.partner_seen):
            second = insight.turn.cards[1]
            turns = insight.turn.number - seen.turn_number
            yield LongestMemory(second.card, second.face, turns, second.shown - seen.time)
