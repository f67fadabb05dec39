"""Which of the robot's choices, and which hints, belong to a turn."""

from companion.referee.game import Game, Turn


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
