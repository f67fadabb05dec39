"""Which cards, choices of the robot and hints belong to a turn."""

from companion.referee.game import Game, Turn


def cards_this_turn(game: Game) -> list[int]:
    """The cards that are up in a turn that has no call yet."""
    called = {card.card for turn in game.turns[-2:] if not turn.settled for card in turn.cards}
    return [card for card in game.face_up if card not in called]


def choices_in(game: Game, turn: Turn) -> list[int]:
    """The cards that the robot asked for."""
    if not game.options.robot or turn.player != game.options.robot.name:
        return []
    return [choice.card for choice in game.robot_choices if _began(game, turn) <= choice.time < turn.called]


def had_hint(game: Game, turn: Turn) -> bool:
    own = (hint for hint in game.hints if hint.player == turn.player)
    return any(_began(game, turn) <= hint.time < turn.called for hint in own)


def _began(game: Game, turn: Turn) -> float:
    return max((other.called for other in game.turns if other.number < turn.number), default=0.0)
