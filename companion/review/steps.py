"""A game as the steps that a review goes through: each round's deal, and then each of its turns."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.referee.game import SUCCESSES, Foul, Game, Result, Round, Turn
from companion.review.analysis import Analysis, TurnInsight
from companion.review.identity import as_dealt
from companion.rules.options import GameKind


@dataclass(frozen=True)
class Step:
    """How the game stood just after a deal or a turn."""

    round_number: int
    round: Round
    scores: Mapping[str, int]
    piles: Mapping[str, tuple[int, ...]]
    """The cards that each player holds, as far as the camera saw them."""
    insight: TurnInsight | None = None
    """None for the deal."""
    fouls: tuple[Foul, ...] = ()
    removed: tuple[Turn, ...] = ()
    """Turns that the players struck out between this step and the next."""
    ends_round: bool = False

    @property
    def turn(self) -> Turn | None:
        return self.insight.turn if self.insight else None

    @property
    def cards(self) -> tuple[int, ...]:
        """The cards that were turned, and the one that was handed over."""
        if not self.turn:
            return ()
        handed = () if self.turn.handed_over is None else (self.turn.handed_over,)
        return (*(card.card for card in self.turn.cards), *handed)

    @property
    def time(self) -> float:
        return self.turn.called if self.turn else self.round.dealt

    @property
    def photo_time(self) -> float | None:
        """None where the camera took no photo: the one from the turn before would mislead."""
        seen = self.turn.photo_times if self.turn else self.round.layout
        return self.time if seen else None

    @property
    def photo_since(self) -> float:
        return self.turn.photo_times[0] if self.turn and self.turn.photo_times else -math.inf


def game_steps(game: Game, analysis: Analysis) -> tuple[Step, ...]:
    insights = {insight.turn.key: insight for insight in analysis.insights}
    steps = [
        step
        for number, round_ in enumerate(as_dealt(game).rounds, start=1)
        if number == 1 or round_.layout or round_.turns
        for step in _round_steps(game, number, round_, insights)
    ]
    index_of = {step.turn.key: index for index, step in enumerate(steps) if step.turn}
    for foul in game.fouls:
        index = index_of.get(foul.turn or "", _index_at(steps, foul.time))
        steps[index] = replace(steps[index], fouls=(*steps[index].fouls, foul))
    for turn in game.removed:
        index = _index_at(steps, turn.called)
        steps[index] = replace(steps[index], removed=(*steps[index].removed, turn))
    return tuple(steps)


def _index_at(steps: list[Step], time: float) -> int:
    return max((index for index, step in enumerate(steps) if step.time <= time), default=0)


def _round_steps(
    game: Game, number: int, round_: Round, insights: Mapping[str, TurnInsight]
) -> Iterator[Step]:
    scores = dict.fromkeys(game.options.players, 0)
    piles: dict[str, tuple[int, ...]] = dict.fromkeys(game.options.players, ())
    yield Step(number, round_, dict(scores), dict(piles))
    for turn in round_.turns:
        if turn.result in SUCCESSES:
            scores[turn.player] += 2 if game.kind is GameKind.EXTREME else 1
            piles[turn.player] += tuple(card.card for card in turn.cards)
        if turn.result is Result.STEAL:
            _hand_over(turn, scores, piles)
        is_last = turn is round_.turns[-1]
        # The referee's own count has the last word, for steals that nobody could account for.
        standing = dict(round_.scores if is_last else scores)
        ends_round = is_last and bool(round_.winners)
        yield Step(number, round_, standing, dict(piles), insights[turn.key], ends_round=ends_round)


def _hand_over(steal: Turn, scores: dict[str, int], piles: dict[str, tuple[int, ...]]) -> None:
    if steal.victim is not None:
        scores[steal.victim] = max(0, scores[steal.victim] - 1)
    if steal.handed_over is not None:
        for player, pile in piles.items():
            piles[player] = tuple(card for card in pile if card != steal.handed_over)
        piles[steal.player] += (steal.handed_over,)


def card_way(step: Step, card: int) -> tuple[Turn, ...]:
    """The turns up to this step in which the card was won or stolen."""
    last = step.turn.number if step.turn else 0
    return tuple(
        turn
        for turn in step.round.turns
        if turn.number <= last
        and turn.result in SUCCESSES
        and card in (turn.handed_over, *(own.card for own in turn.cards))
    )


def stolen_cards(step: Step) -> tuple[int, ...]:
    """The cards that have changed piles in this round, up to this step."""
    held = (card for pile in step.piles.values() for card in pile)
    return tuple(card for card in held if any(turn.handed_over == card for turn in card_way(step, card)))


def step_to_show(before: Sequence[Step], after: Sequence[Step], index: int) -> int:
    """Where to stand after a correction: on a turn that is new, or else on the same turn as before."""
    old = [step.turn.key if step.turn else None for step in before]
    new = [step.turn.key if step.turn else None for step in after]
    for key in (*(key for key in new if key not in old), old[index]):
        if key is not None and key in new:
            return new.index(key)
    return min(index, len(after) - 1)
