"""Acts out a script: each move becomes gestures of hands and cards, and is timed for the truth."""

from dataclasses import dataclass, replace

from companion.referee.game import FoulKind, Result
from companion.simulate import dealing, habits, piles
from companion.simulate.art.paint import pick
from companion.simulate.moves import Move, RoundScript, Script
from companion.simulate.scenario import DOTTED, Hazard
from companion.simulate.stage import UPSET_SECONDS, Showing, Stage, Upset
from companion.simulate.tracks import Pose, Reach

_UPSETS = {
    Hazard.BUMP: [Upset.BUMP],
    Hazard.REFOCUS: [Upset.REFOCUS] * 2,
    Hazard.LAMP: [Upset.LAMP],
    Hazard.SHADOW: [Upset.SHADOW] * 3,
    Hazard.CAMERA_MOVED: [Upset.MOVE],
    Hazard.ROTATED_90: [Upset.QUARTER_TURN],
    Hazard.ROTATED_180: [Upset.HALF_TURN],
}
_HANDLED = {Upset.MOVE, Upset.QUARTER_TURN, Upset.HALF_TURN}
"""Someone has the camera in their hands, and play waits a little."""


@dataclass(frozen=True)
class Acted:
    move: Move
    showings: tuple[Showing, ...]
    clear: float
    """When the last of its cards came into plain view."""


def act(stage: Stage, script: Script, layouts: list[list[Pose]]) -> list[list[Acted]]:
    """Fill the stage's tracks with the whole game. `layouts` has one more deal than there are rounds."""
    acted, count = [], len(stage.seats)
    scenario = stage.scenario
    if Hazard.ANY_WAY_UP in scenario:
        layouts = [[stage.centre.any_way_up(stage.rng, pose) for pose in layout] for layout in layouts]
    if Hazard.TOYS in scenario:
        habits.leave_toys_beside(stage)
    for index, round_ in enumerate(script.rounds):
        places = [replace(pose, flip=float(Hazard.STUDIED in scenario)) for pose in layouts[index]]
        if index:
            habits.clear_toys(stage, index % count)
            dealing.gather(stage, index % count)
        if index or Hazard.DEALT_ON_CAMERA in scenario:
            # Bare dots get time to pass for cards.
            stage.now += 5.0 if scenario.table == DOTTED else 1.0
            dealing.deal(stage, index % count, round_.cards, places)
        else:
            dealing.set_out(stage, round_.cards, places)
        if Hazard.STUDIED in scenario:
            habits.study(stage)
        stage.now += stage.rng.uniform(1.8, 2.6)
        acted.append(_Round(stage, round_, upsets=index == 0).act())
        stage.withdraw(*stage.hands)
        stage.now += 3.0
    if Hazard.GATHERED_AFTERWARDS in scenario and script.winners and not scenario.leaves_pairs_up:
        habits.clear_toys(stage, 0)
        dealing.gather(stage, 0)
        dealing.deal(stage, 0, script.rounds[-1].cards, layouts[-1])
        stage.now += 3.0
    return acted


class _Round:
    def __init__(self, stage: Stage, script: RoundScript, upsets: bool) -> None:
        self.stage, self.moves = stage, script.moves
        kinds = [
            kind for hazard, kinds in _UPSETS.items() if upsets and hazard in stage.scenario for kind in kinds
        ]
        self.upsets = [(int(stage.rng.integers(len(self.moves))), kind) for kind in kinds]
        self.vacated: list[Pose] = []
        self.early: Showing | None = None
        """The first card of the next move, if it is already up."""

    def act(self) -> list[Acted]:
        acted = []
        for index, move in enumerate(self.moves):
            if self.early is None:
                self._between_turns(move)
            self._upset(index)
            showings = self._turn_up(move)
            acted.append(Acted(move, tuple(showings), self.stage.let_be_seen(*showings)))
            if len(move.cards) == 2:
                self._finish_two(move, self.moves[index + 1] if index + 1 < len(self.moves) else None)
            else:
                self._finish_one(move)
        return acted

    def _upset(self, index: int) -> None:
        stage = self.stage
        for kind in (kind for when, kind in self.upsets if when == index):
            if kind is not Upset.BUMP and kind not in _HANDLED:
                stage.upsets.append((stage.now + stage.rng.uniform(0, 2.5), kind))
                continue
            # This changes where cards are in the picture, so it is over before one is turned.
            stage.upsets.append((stage.now, kind))
            stage.now += UPSET_SECONDS[kind] + (stage.rng.uniform(1, 2.5) if kind in _HANDLED else 0)

    def _between_turns(self, move: Move) -> None:
        stage = self.stage
        stage.wait(0.4, 1.1)
        if self.vacated and stage.chance(Hazard.SLIDING, 0.15):
            self._close_gaps(move.player)
        if len(stage.seats) > 1 and stage.chance(Hazard.LEANING, 0.3):
            self._lean(self._someone_but(move.player))
        if stage.chance(Hazard.TOYS, 0.25):
            habits.put_toy_down(stage, int(stage.rng.integers(len(stage.seats))), self.vacated)
        if stage.chance(Hazard.HEADS, 0.25):
            habits.lean_over(stage, int(stage.rng.integers(len(stage.seats))))
        if stage.chance(Hazard.FIDGETING, 0.3):
            undecided = Reach(pick(stage.rng, stage.others()).at, pick(stage.rng, ["flat", "pointing"]), 14.0)
            stage.now = stage.send(stage.seats[move.player].right, undecided)
            stage.wait(0.2, 1.2)

    def _someone_but(self, player: int) -> int:
        return pick(self.stage.rng, [other for other in range(len(self.stage.seats)) if other != player])

    def _lean(self, player: int) -> None:
        """Lay an arm on the nearest cards, until it is in someone's way, or take it off again."""
        hand = self.stage.seats[player].left
        nearest = min((pose.at for pose in self.stage.others()), key=lambda at: abs(at - hand.shoulder))
        leaning = Reach(nearest - hand.back_from(nearest) * self.stage.rng.uniform(0, 60), "flat", 1.5)
        self.stage.send(hand, leaning if hand.track.last is hand.home else hand.home)

    def _close_gaps(self, player: int) -> None:
        stage, hand, slid = self.stage, self.stage.seats[player].right, 0
        for card in sorted(stage.lying, key=lambda card: abs(stage.cards[card].last.at)):
            before = stage.cards[card].last
            after = stage.centre.slid_inwards(before, stage.others(card))
            if slid < 3 and abs(after.at - before.at) > 0.5 * stage.centre.card_mm[0]:
                stage.touch((hand, card))
                stage.cards[card].go(stage.now, 0.5, after)
                hand.track.go(stage.now, 0.5, Reach(hand.track.last.tip + after.at - before.at, "pinch"))
                stage.now, slid = stage.now + 0.55, slid + 1
        stage.withdraw(hand)
        stage.wait(0.8, 1.5)

    def _turn_up(self, move: Move) -> list[Showing]:
        stage, seat = self.stage, self.stage.seats[move.player]
        if self.early is None and len(move.cards) == 2 and stage.chance(Hazard.BOTH_AT_ONCE, 0.35):
            showings = stage.turn_over(*piles.both_hands(stage, move.player, move.cards))
            stage.withdraw(*seat.hands)
            return showings
        showings = [self.early] if self.early else self._show(move.player, move.cards[0])
        self.early = None
        if len(move.cards) == 2:
            slow = stage.chance(Hazard.SLOW_SECOND_CARD, 0.2)
            stage.wait(
                *((3.5, 8.0) if slow else (0.0, 0.6) if Hazard.BRIEF_LOOKS in stage.scenario else (0.6, 1.0))
            )
            stays_up = move.result is Result.PAIR and stage.scenario.leaves_pairs_up
            if move.third is None and not stays_up and stage.chance(Hazard.SHOWN_IN_HAND, 0.45):
                stage.let_be_seen(*showings)
                return [*showings, stage.show_in_hand(seat.right, move.cards[1])]
            showings += self._show(move.player, move.cards[1])
        return showings

    def _show(self, player: int, card: int) -> list[Showing]:
        stage, hand = self.stage, self.stage.seats[player].right
        showings = stage.turn_over((hand, card))
        if stage.chance(Hazard.FINGER_STAYS, 0.5):
            stage.keep_finger_on(hand, card)
        else:
            stage.withdraw(hand)
        return showings

    def _finish_two(self, move: Move, following: Move | None) -> None:
        stage = self.stage
        kept = move.result is Result.PAIR or move.foul is FoulKind.FALSE_PAIR
        if move.cards[1] in stage.raised and not kept:
            stage.lay_down((stage.seats[move.player].right, move.cards[1]), flip=0.0)
            self._turn_down(move.player, [move.cards[0]])
            return
        if kept and stage.scenario.leaves_pairs_up:
            stage.withdraw(*stage.seats[move.player].hands)
            stage.lying -= set(move.cards)
            stage.in_the_way |= set(move.cards)
            stage.wait(0.6, 1.6)
            return
        if not stage.chance(Hazard.BRIEF_LOOKS, 0.6) and not (kept and stage.chance(Hazard.SNATCHING, 0.7)):
            stage.wait(0.3, 0.9)
        if kept:
            self._keep(move.player, move.cards)
            if move.foul is FoulKind.FALSE_PAIR:
                stage.wait(2.0, 4.0)
                piles.put_back(stage, move.player, move.cards, self.vacated)
                stage.wait(0.8, 1.5)
            return
        if move.third is not None:
            stage.let_be_seen(*self._show(move.player, move.third))
        elif following and _may_start_early(move, following) and stage.chance(Hazard.EARLY_START, 0.3):
            stage.withdraw(*stage.seats[move.player].hands)
            self.early = self._show(following.player, following.cards[0])[0]
        self._turn_down(move.player, [card for card in (*move.cards, move.third) if card is not None])

    def _finish_one(self, move: Move) -> None:
        stage, card = self.stage, move.cards[0]
        if move.foul is not FoulKind.PEEK:  # The player points at a piece of loot and names an opponent.
            stage.keep_finger_on(stage.seats[move.player].right, card)
            stage.wait(0.9, 1.6)
            stage.withdraw(stage.seats[move.player].right)
        if move.named is not None:
            piles.look_through(stage, move.named)
        if move.named is None or move.handed_over is None:
            self._turn_down(move.player, [card])
            return
        place = piles.free_place(stage, self.vacated) if stage.chance(Hazard.HANDOVER_SHOWN, 0.5) else None
        if place:
            piles.hand_over(stage, move.named, move.handed_over, replace(place, flip=1.0))
            stage.wait(0.9, 1.6)
            self._keep(move.player, (card, move.handed_over))
        else:
            piles.hand_over(
                stage, move.named, move.handed_over, stage.on_top_of(stage.seats[move.player].pile)
            )
            stage.piles[move.player].append(move.handed_over)
            self._keep(move.player, (card,))

    def _keep(self, player: int, cards: tuple[int, ...]) -> None:
        self.vacated += [replace(self.stage.place(card), flip=0.0) for card in cards]
        piles.keep(self.stage, player, cards)

    def _turn_down(self, player: int, cards: list[int]) -> None:
        stage = self.stage
        if len(stage.seats) > 1 and len(cards) == 2 and stage.chance(Hazard.OTHERS_TURN_BACK, 0.3):
            stage.withdraw(*stage.seats[player].hands)
            player = self._someone_but(player)
        seat = stage.seats[player]
        if len(cards) == 2 and stage.chance(Hazard.SWAPPING, 0.25):
            stage.swap_down(*piles.both_hands(stage, player, cards))
            stage.withdraw(*seat.hands)
            return
        if len(cards) == 2 and (not stage.scenario.hazards or stage.chance(Hazard.BOTH_AT_ONCE, 0.5)):
            stage.turn_over(*piles.both_hands(stage, player, cards))
            stage.withdraw(*seat.hands)
            return
        for card in stage.rng.permutation(cards).tolist():
            stage.turn_over((seat.right, card))
        stage.withdraw(seat.right)


def _may_start_early(move: Move, following: Move) -> bool:
    lawful = move.foul is None and following.foul is None and following.player != move.player
    return lawful and len(following.cards) == 2 and following.cards[0] not in move.cards
