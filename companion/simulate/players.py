"""Players who remember some cards, forget others and now and then break a rule."""

from collections.abc import Iterable
from dataclasses import replace

from companion.referee.game import FoulKind, Result
from companion.rules.options import GameKind, Match
from companion.simulate.art.paint import Rng, pick
from companion.simulate.deck import Deck
from companion.simulate.moves import Move, RoundScript, Script
from companion.simulate.scenario import Hazard, Scenario

_SLIP_CHANCE = 0.2  # At each opportunity. A slip is made once in a game, and most games get theirs.
_FORGETTING = 0.12  # For each card and turn, times the share of cards that the player fails to take in.
_TURNS_TO_LEARN_A_SEAT = 2
_MOST_DISTINCT_SEATS = 4  # With more players, a neighbour's seat is not clearly another.
_GUESSED_STEALS = 0.2
_STUDIED_SHARE = 0.25  # Of a layout that lay face up, a player remembers this much.
_BAGS_TO_WIN = 2
_QUESTIONED = {Hazard.OUT_OF_TURN, Hazard.FALSE_PAIR_KEPT, Hazard.WRONG_LOOT}
"""The rules answer these with a question. A game has one at most, as a clean game may have few questions."""


def write_script(scenario: Scenario, deck: Deck) -> Script:
    rng, count = scenario.random("players"), len(scenario.options.players)
    slips = set(scenario.hazards)
    if scenario.leaves_pairs_up:
        slips -= {Hazard.FALSE_PAIR, Hazard.FALSE_PAIR_KEPT}
    if scenario.options.match is Match.PLAYERS or not deck.readable:
        slips -= {Hazard.FALSE_PAIR, Hazard.FALSE_PAIR_KEPT, Hazard.OVERLOOKED_PAIR}
    if scenario.options.game is not GameKind.EXTREME:
        only = _MemoryRound(scenario, deck, rng, 0, slips).play()
        return Script((only,), only.winners)
    rounds: list[RoundScript] = []
    winners: tuple[int, ...] = ()
    while not winners and len(rounds) != scenario.most_rounds:
        rounds.append(_ExtremeRound(scenario, deck, rng, len(rounds), slips).play())
        bags = [player for round_ in rounds for player in round_.winners]
        winners = tuple(player for player in range(count) if bags.count(player) >= _BAGS_TO_WIN)
    return Script(tuple(rounds), winners)


class _Round:
    """What the two games share: memory, turning two cards, and the slips that go with it."""

    def __init__(self, scenario: Scenario, deck: Deck, rng: Rng, index: int, slips_left: set[Hazard]) -> None:
        self.scenario, self.deck, self.rng = scenario, deck, rng
        self.count = len(scenario.options.players)
        self.centre = deck.pack(index)
        self.piles: list[list[int]] = [[] for _ in range(self.count)]
        self.memories: list[set[int]] = [set() for _ in range(self.count)]
        self.seen: set[int] = set()
        self.moves: list[Move] = []
        self.player = index % self.count
        self.slips_left = slips_left

    def choose(self) -> Move:
        raise NotImplementedError

    def plays_again(self) -> bool:
        raise NotImplementedError

    def score(self, pile: list[int]) -> int:
        return len(pile)

    def play(self) -> RoundScript:
        dealt = tuple(self.centre)
        if Hazard.STUDIED in self.scenario:
            for memory in self.memories:
                memory.update(card for card in dealt if self.rng.random() < _STUDIED_SHARE)
        while self._can_go_on():
            if self._seats_are_known() and self.slips(Hazard.OUT_OF_TURN):
                self.player = (self.player + int(self.rng.integers(1, self.count))) % self.count
                self._make(replace(self.two_cards(self.first_card()), foul=FoulKind.OUT_OF_TURN))
            else:
                self._make(self.choose())
        return RoundScript(dealt, tuple(self.moves), tuple(map(self.score, self.piles)))

    def slips(self, hazard: Hazard) -> bool:
        """Whether to make this slip now. Two in a row, or one at the very end, could be read in two ways."""
        after_slip = not self.moves or self.moves[-1].foul or self.moves[-1].overlooked
        if after_slip or hazard not in self.slips_left or len(self.centre) < 5:
            return False
        if self.rng.random() >= _SLIP_CHANCE:
            return False
        self.slips_left -= _QUESTIONED if hazard in _QUESTIONED else {hazard}
        return True

    def partners(self, card: int, among: Iterable[int]) -> list[int]:
        """Those that the player remembers to match the card."""
        known = self.memories[self.player]
        return [other for other in among if other in known and self.deck.match(card, other)]

    def first_card(self) -> int:
        known = [card for card in self.centre if card in self.memories[self.player]]
        promising = [card for card in known if self.partners(card, known)]
        return pick(self.rng, promising) if promising else self.new_card()

    def new_card(self, *turned: int) -> int:
        left = [card for card in self.centre if card not in turned]
        return pick(self.rng, [card for card in left if card not in self.memories[self.player]] or left)

    def two_cards(self, first: int) -> Move:
        second = pick(self.rng, self.partners(first, self.centre) or [self.new_card(first)])
        return Move(
            self.player, (first, second), Result.PAIR if self.deck.match(first, second) else Result.MISS
        )

    def with_slip(self, move: Move) -> Move:
        if move.result is Result.PAIR:
            overlooked = self.slips(Hazard.OVERLOOKED_PAIR)
            return replace(move, result=Result.MISS, overlooked=True) if overlooked else move
        if self.slips(Hazard.THIRD_CARD):
            return replace(move, foul=FoulKind.THIRD_CARD, third=self.new_card(*move.cards))
        if self.slips(Hazard.FALSE_PAIR):
            return replace(move, foul=FoulKind.FALSE_PAIR)
        return replace(move, result=Result.PAIR) if self.slips(Hazard.FALSE_PAIR_KEPT) else move

    def _can_go_on(self) -> bool:
        in_play = self.centre + [card for pile in self.piles for card in pile if self.can_be_stolen]
        return any(
            card not in self.seen or any(self.deck.match(card, other) for other in in_play)
            for card in self.centre
        )

    @property
    def can_be_stolen(self) -> bool:
        return self.scenario.options.game is GameKind.EXTREME

    def _seats_are_known(self) -> bool:
        turns = [move.player for move in self.moves if move.result]
        enough = all(turns.count(player) >= _TURNS_TO_LEARN_A_SEAT for player in range(self.count))
        return enough and 1 < self.count <= _MOST_DISTINCT_SEATS

    def _make(self, move: Move) -> None:
        self.moves.append(move)
        self._watch([card for card in (*move.cards, move.third) if card is not None])
        success = move.result in (Result.PAIR, Result.STEAL)
        if success:
            self.centre = [card for card in self.centre if card not in move.cards]
            self.piles[move.player] += move.cards
        if move.named is not None and move.handed_over is not None:
            self.piles[move.named].remove(move.handed_over)
            self.piles[move.player].append(move.handed_over)
        if move.result and not (success and self.plays_again()):
            self.player = (self.player + 1) % self.count

    def _watch(self, cards: list[int]) -> None:
        recall = self.scenario.recall
        self.seen.update(cards)
        for memory in self.memories:
            memory -= {card for card in sorted(memory) if self.rng.random() < _FORGETTING * (1 - recall)}
            memory.update(card for card in cards if self.rng.random() < recall)


class _MemoryRound(_Round):
    def choose(self) -> Move:
        if self.slips(Hazard.PEEK):
            return Move(self.player, (self.new_card(),), None, FoulKind.PEEK)
        return self.with_slip(self.two_cards(self.first_card()))

    def plays_again(self) -> bool:
        options = self.scenario.options
        return options.players[self.player] not in options.no_extra_turn

    def score(self, pile: list[int]) -> int:
        return len(pile) // 2


class _ExtremeRound(_Round):
    def choose(self) -> Move:
        if len(self.centre) == 1 and not self._holders():  # No legal move: the player is skipped.
            self.player = (self.player + 1) % self.count
        holders = self._holders()
        if not holders and self.slips(Hazard.EARLY_STEAL):
            return Move(self.player, (self.new_card(),), None, FoulKind.EARLY_STEAL)
        first = self.first_card()
        if not self.partners(first, self.centre) and holders:
            if remembered := [holder for holder in holders if self.partners(first, self.piles[holder])]:
                victim = pick(self.rng, remembered)
                return self._steal(first, victim, self.partners(first, self.piles[victim]))
            if len(self.centre) == 1 or self.rng.random() < _GUESSED_STEALS:
                return self._guess(first, pick(self.rng, holders))
        return self.with_slip(self.two_cards(first))

    def plays_again(self) -> bool:
        return self.scenario.options.success_plays_again

    def _holders(self) -> list[int]:
        return [player for player, pile in enumerate(self.piles) if pile and player != self.player]

    def _could_give(self, card: int) -> tuple[int, ...]:
        return tuple(
            holder
            for holder in self._holders()
            if any(self.deck.match(card, held) for held in self.piles[holder])
        )

    def _guess(self, card: int, victim: int) -> Move:
        # Only as a round's last move: earlier, nobody could know what the piles hold afterwards.
        if Hazard.WRONG_LOOT in self.slips_left and len(self.centre) == 1 and not self._could_give(card):
            self.slips_left -= _QUESTIONED
            return self._steal(card, victim, self.piles[victim])
        loot = pick(self.rng, sorted(self.deck.cards[card].seeks))
        return self._steal(
            card, victim, [held for held in self.piles[victim] if loot in self.deck.cards[held].shows]
        )

    def _steal(self, card: int, victim: int, fitting: list[int]) -> Move:
        if not fitting:
            return Move(self.player, (card,), Result.FAILED_STEAL, named=victim)
        given, could = pick(self.rng, fitting), self._could_give(card)
        return Move(self.player, (card,), Result.STEAL, named=victim, handed_over=given, could_be_from=could)
