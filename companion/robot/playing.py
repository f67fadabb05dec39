"""The robot at a real table: what it may know of a game, and the card that it or a hint points at."""

from companion.cards import UNKNOWN
from companion.referee.game import Game, Hint, Result, RobotChoice
from companion.review.asked import cards_this_turn, choices_in
from companion.review.deck import Partners
from companion.robot.levels import span_of
from companion.robot.mind import PERFECT, Knowledge, choose
from companion.rules.options import GameKind, Match

HINTS_PER_GAME = 3


def new_choice(game: Game, time: float) -> RobotChoice | None:
    """What is to be logged after the game has changed."""
    card, logged = robot_wish(game), _choices_this_turn(game)
    return None if card is None or (logged and logged[-1] == card) else RobotChoice(time, card)


def robot_wish(game: Game) -> int | None:
    """The card that the robot wants to have turned now."""
    robot = game.options.robot
    if robot is None or game.to_play != robot.name:
        return None
    return _next_card(game, span_of(robot), robot.seed)


def got_another_card(game: Game) -> bool:
    """Whether the card that was turned last, in the robot's turn, is none that it had asked for."""
    robot, turns = game.options.robot, game.turns
    if robot is None:
        return False
    if cards := cards_this_turn(game):
        asked = _choices_this_turn(game)
        return game.to_play == robot.name and bool(asked) and cards[-1] not in asked
    if not (turns and turns[-1].cards and turns[-1].player == robot.name):
        return False
    asked = choices_in(game, turns[-1])
    return bool(asked) and turns[-1].cards[-1].card not in asked


def hints_left(game: Game, player: str | None) -> int:
    used = sum(hint.player == player for hint in game.hints)
    return max(0, HINTS_PER_GAME - used) if player in game.options.hints else 0


def new_hint(game: Game, time: float) -> Hint | None:
    """For whoever is to play, if they may have one now."""
    card = _next_card(game, PERFECT, 0) if hints_left(game, game.to_play) else None
    return None if card is None or not game.to_play or _has_hint(game) else Hint(time, game.to_play, card)


def hinted_card(game: Game) -> int | None:
    """One hint lasts for both cards of its turn."""
    return _next_card(game, PERFECT, 0) if _has_hint(game) else None


def cards_in_play(game: Game) -> frozenset[int]:
    """Without a pair that has been called and is still to be taken."""
    turns = game.rounds[-1].turns
    return game.centre - {card.card for turn in turns if turn.result is Result.PAIR for card in turn.cards}


def _has_hint(game: Game) -> bool:
    return any(hint.player == game.to_play and hint.time >= _turn_began(game) for hint in game.hints)


def _next_card(game: Game, span: float, seed: int) -> int | None:
    cannot_match = game.kind is GameKind.EXTREME or game.options.match is Match.PLAYERS
    is_waiting = (
        game.paused or game.awaiting_deal or game.cards_owed or not all(t.sure for t in game.turns[-1:])
    )
    if cannot_match or is_waiting or game.finished or len(cards_this_turn(game)) > 1:
        return None
    card = choose(_knowledge(game), span, seed)
    return None if card in game.face_up else card


def _knowledge(game: Game) -> Knowledge:
    turns, up = game.rounds[-1].turns, cards_this_turn(game)
    shown = [(card.shown, card.card) for turn in turns for card in turn.cards]
    in_turns = {(turn.key, card.card) for turn in turns for card in turn.cards}
    shown += [(f.time, card) for f in game.fouls for card in f.cards if (f.turn, card) not in in_turns]
    turned = [*(card for _, card in sorted(shown)), *up]
    # Two cards that the camera takes for a pair, and the family does not, would be asked for again and again.
    refused = {
        frozenset(card.card for card in turn.cards)
        for turn in turns
        if turn.result is Result.MISS and turn.player == game.to_play
    }
    partners = Partners(game)
    return Knowledge(
        centre=cards_in_play(game),
        turned=[card for card in turned if game.faces.get(card, UNKNOWN) != UNKNOWN],
        matches=lambda a, b: partners.match(a, b) and frozenset((a, b)) not in refused,
        first=up[0] if up else None,
        just_played=[card.card for turn in turns[-1:] for card in turn.cards],
    )


def _choices_this_turn(game: Game) -> list[int]:
    return [choice.card for choice in game.robot_choices if choice.time >= _turn_began(game)]


def _turn_began(game: Game) -> float:
    return max([game.rounds[-1].dealt, *(turn.called for turn in game.turns[-1:])])
