"""Whole games as a fallible camera would report them: noisy readings, noisy reaches and late events.

`python -m tests.referee.random_games FIRST_SEED COUNT` says how many come out right.
"""

import math
import random
import sys
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import NamedTuple

from companion.cards import JOKER, LOOT_DECK_CARDS, RANKS, SUITS
from companion.referee.corrections import Correction, SetVictim
from companion.referee.game import Asks, Game, Result
from companion.referee.replay import call_game
from companion.rules.extreme import ExtremeRound, Heist
from companion.rules.matching import is_pair, share_loot
from companion.rules.memory import MemoryRound
from companion.rules.options import GameKind, GameOptions, Match
from companion.rules.round import RoundState
from companion.table import events as table
from tests.referee.script import NAMES, place


class TrueTurn(NamedTuple):
    player: str
    result: Result
    cards: frozenset[int]
    victim: str | None = None


@dataclass
class RandomGame:
    options: GameOptions
    events: list[table.TableEvent] = field(default_factory=list)
    turns: list[TrueTurn] = field(default_factory=list)
    fouls: list[tuple[str, str]] = field(default_factory=list)
    scores: list[tuple[int, ...]] = field(default_factory=list)
    winners: tuple[str, ...] = ()
    faces: dict[int, str] = field(default_factory=dict)
    ambiguous_steals: int = 0


def random_game(seed: int, kind: GameKind, cards: int | None = None) -> RandomGame:
    return _Family(random.Random(f"{kind}{seed}"), kind, cards).play()


def with_pairs_left_up(truth: RandomGame) -> RandomGame:
    """The same game of Memory in a family that takes no pair away."""
    back = {e.place.card: e.time for e in truth.events if isinstance(e, table.Returned)}
    events = [e for e in truth.events if not isinstance(e, table.Taken) or e.time < back.get(e.card, 0)]
    return replace(truth, events=events)


def faults(truth: RandomGame) -> list[str]:
    """How the referee's game differs from the truth, once its questions about victims are answered."""
    game, answers = _answered(truth)
    called = [TrueTurn(t.player, t.result, frozenset(c.card for c in t.cards), t.victim) for t in game.turns]
    found = [
        f"turn {n}: {a}, called {b}"
        for n, (a, b) in enumerate(zip(truth.turns, called, strict=False), 1)
        if a != b
    ]
    checks = {
        "turns": (len(truth.turns), len(called)),
        "fouls": (truth.fouls, [(foul.kind, foul.player) for foul in game.fouls]),
        "scores": (truth.scores, [tuple(round_.scores.values()) for round_ in game.rounds]),
        "winners": (truth.winners, game.winners),
    }
    found += [f"{name}: {true}, called {got}" for name, (true, got) in checks.items() if true != got]
    if game.kind == GameKind.MEMORY:
        found += [
            f"{c} is {truth.faces[c.card]}"
            for t in game.turns
            for c in t.cards
            if c.face != truth.faces[c.card]
        ]
    if answers + sum(bool(turn.question) for turn in game.turns) > truth.ambiguous_steals + 2:
        found.append("too many questions")
    return found


def _answered(truth: RandomGame) -> tuple[Game, int]:
    answers: list[Correction] = []
    while True:
        game = call_game(truth.options, truth.events, answers)
        for turn, true in zip(game.turns, truth.turns, strict=False):
            question = turn.question
            if question and question.asks == Asks.VICTIM and true.victim in question.options:
                answers.append(SetVictim(truth.events[-1].time, turn.key, true.victim))
                break
        else:
            return game, len(answers)


class _Family:
    def __init__(self, rng: random.Random, kind: GameKind, cards: int | None) -> None:
        self.rng, self.kind = rng, kind
        self.size = cards or 4 * rng.randint(4, 13)
        names = NAMES[: rng.randint(2, 4)]
        match = rng.choice((Match.RANK, Match.COLOUR, Match.ZEBRA)) if self.size <= 52 else Match.IDENTICAL
        self.game = RandomGame(GameOptions(names, kind, match if kind == GameKind.MEMORY else Match.RANK))
        first = rng.uniform(0, math.tau)
        self.seats = [first + math.tau * seat / len(names) + rng.gauss(0, 0.1) for seat in range(len(names))]
        self.faces = self.game.faces
        self.seen: list[int] = []
        self.ends: dict[int, table.TurnedDown] = {}
        self.time = 0.0
        self.misread: dict[int, str] = {}

    def play(self) -> RandomGame:
        options = self.game.options
        if self.kind == GameKind.EXTREME:
            heist = Heist.begin(options)
            while not heist.master_thieves:
                state = self._round(ExtremeRound.deal(options, self._deal(), heist.starter))
                heist = heist.after(state.leaders, heist.starter)
            winners = heist.master_thieves
        else:
            winners = self._round(MemoryRound.deal(options, self._deal())).leaders
        self.game.winners = tuple(options.players[seat] for seat in winners)
        self.game.events.sort(key=lambda event: event.time)
        return self.game

    def _deal(self) -> list[int]:
        first = len(self.faces)
        if self.kind == GameKind.EXTREME:
            faces = [f"p{first + n}+p{first + (n + 1) % LOOT_DECK_CARDS}" for n in range(LOOT_DECK_CARDS)]
        elif self.kind == GameKind.PICTURES:
            faces = [f"p{n // 2}" for n in range(self.size)]
        else:
            faces = [rank + suit for rank in RANKS * 2 for suit in SUITS][: self.size]
        self.rng.shuffle(faces)
        self.faces.update(enumerate(faces, first))
        cards = list(range(first, len(self.faces)))
        # One card is ornate: the reader leans to the same wrong face every time.
        ornate = self.rng.choice(cards)
        self.misread = {ornate: self.rng.choice([face for face in faces if face != self.faces[ornate]])}
        self.time += 20
        self.game.events.append(table.Dealt(self.time, tuple(map(place, cards))))
        self.seen = []
        return cards

    def _matches(self, a: int, b: int) -> bool:
        if self.kind == GameKind.MEMORY:
            return is_pair(self.faces[a], self.faces[b], self.game.options.match)
        return share_loot(self.faces[a], self.faces[b])

    def _round(self, state: RoundState) -> RoundState:
        while state.centre:
            self.time += self.rng.uniform(2, 5)
            may_steal = isinstance(state, ExtremeRound) and state.victims(state.to_play)
            if may_steal and (len(state.centre) == 1 or self.rng.random() < 0.35):
                state = self._steal(state)
            else:
                if self.kind != GameKind.EXTREME and self.rng.random() < 0.02:
                    self._peek(state)
                state = self._two_cards(state)
        self.game.scores.append(state.scores)
        return state

    def _peek(self, state: RoundState) -> None:
        self.time += 3
        card = self.rng.choice(sorted(state.centre))
        self._up(card, state.to_play)
        self.time += 1.5
        self.game.events.append(table.TurnedDown(self.time, card))
        self.game.fouls.append(("peek", NAMES[state.to_play]))
        self.time += 3

    def _two_cards(self, state: RoundState) -> RoundState:
        rng, seat, centre = self.rng, state.to_play, sorted(state.centre)
        known = [(a, b) for a, b in combinations(centre, 2) if a in self.seen and self._matches(a, b)]
        cards = rng.choice(known) if known and rng.random() < 0.6 else tuple(rng.sample(centre, 2))
        self._up(cards[0], seat)
        self.time += rng.choice((0, 1.2, 1.5, 2, 2, 6))
        self._up(cards[1], seat)
        self.time += rng.uniform(0.7, 3)
        pair = self._matches(*cards) and (len(centre) == 2 or rng.random() > 0.02)
        self.game.turns.append(TrueTurn(NAMES[seat], Result.PAIR if pair else Result.MISS, frozenset(cards)))
        plain = not self._matches(*cards) and self.misread.keys().isdisjoint(cards)
        if plain and len(centre) > 4 and rng.random() < 0.02:
            self._false_pair(cards, seat)
        else:
            for card in cards:
                self._end(card, seat, taken=pair)
        return state.pair(*cards) if pair else state.miss()

    def _false_pair(self, cards: tuple[int, ...], seat: int) -> None:
        self.game.fouls.append(("false-pair", NAMES[seat]))
        self.game.events += [table.Taken(self.time, card, self._reach(seat)) for card in cards]
        self.time += 5
        self.game.events += [table.Returned(self.time, place(card)) for card in cards]
        self.seen = [card for card in self.seen if card not in cards]

    def _steal(self, state: ExtremeRound) -> RoundState:
        seat, card = state.to_play, self.rng.choice(sorted(state.centre))
        fits = [
            (v, held)
            for v in state.victims(seat)
            for held in sorted(state.piles[v])
            if self._matches(card, held)
        ]
        self._up(card, seat)
        self.time += self.rng.uniform(2, 8)
        succeeds = bool(fits) and self.rng.random() < 0.8
        self._end(card, seat, taken=succeeds)
        if not succeeds:
            self.game.turns.append(TrueTurn(NAMES[seat], Result.FAILED_STEAL, frozenset((card,))))
            return state.miss()
        victim, held = self.rng.choice(fits)
        self.game.ambiguous_steals += len(dict(fits)) > 1
        self.game.turns.append(TrueTurn(NAMES[seat], Result.STEAL, frozenset((card,)), NAMES[victim]))
        return state.steal(card, victim, held)

    def _up(self, card: int, seat: int) -> None:
        late = self.ends.pop(card, None)
        if late and late.time > self.time - 0.2:
            self.game.events.remove(late)
            self.game.events.append(table.TurnedDown(self.time - 0.2, card))
        self.game.events.append(table.TurnedUp(self.time, place(card), self._look(card), self._reach(seat)))
        if self.rng.random() < 0.3:
            self.game.events.append(table.Looked(self.time + 0.3, card, self._look(card)))
        if card not in self.seen:
            self.seen.append(card)

    def _end(self, card: int, seat: int, taken: bool) -> None:
        under_an_arm = self.rng.random() < 0.08
        time = self.time + self.rng.uniform(0, 3.5 if under_an_arm else 0.8)
        if taken:
            self.game.events.append(table.Taken(time, card, self._reach(seat)))
        else:
            self.ends[card] = table.TurnedDown(time, card, self._reach(self.rng.randrange(len(self.seats))))
            self.game.events.append(self.ends[card])

    def _reach(self, seat: int) -> float | None:
        luck = self.rng.random()
        if luck < 0.1:
            return None
        return self.seats[self.rng.randrange(len(self.seats)) if luck < 0.15 else seat] + self.rng.gauss(
            0, 0.3
        )

    def _look(self, card: int) -> table.Look:
        rng, face = self.rng, self.faces[card]
        poor = rng.random() < 0.05
        quality = rng.uniform(0.2, 0.5) if poor else rng.uniform(0.8, 1)
        if self.kind == GameKind.MEMORY:
            if poor or card in self.misread:
                faces = [*(rank + suit for suit in SUITS for rank in RANKS), JOKER]
                wrong = self.misread.get(card) or rng.choice([other for other in faces if other != face])
                return table.Look(((wrong, 0.6), (face, 0.3)), quality=quality)
            return table.Look(((face, rng.uniform(0.9, 1)),), quality=quality)
        likeness = [
            (other, rng.uniform(0.3, 0.8) if poor else rng.uniform(0.9, 1))
            for other in self.seen
            if other != card and self._matches(card, other)
        ]
        if poor and (other := rng.choice([card, *self.seen])) not in (card, *dict(likeness)):
            likeness.append((other, 0.3))
        return table.Look(picture=face, likeness=tuple(likeness), quality=quality)


if __name__ == "__main__":
    first_seed, count = map(int, sys.argv[1:])
    for each_kind in GameKind:
        clean = sum(
            not faults(random_game(seed, each_kind)) for seed in range(first_seed, first_seed + count)
        )
        print(f"{each_kind}: {clean} of {count} games clean")
