"""Refuses corrections that make no sense, before they are stored."""

from companion.errors import CompanionError
from companion.referee import corrections as told
from companion.referee.edits import TurnCorrection, find_turn
from companion.referee.game import Game, Result, Turn
from companion.rules.faces import ALL_FACES
from companion.rules.options import GameKind

_STEALS = (Result.STEAL, Result.FAILED_STEAL)


def check_correction(game: Game, correction: told.Correction) -> None:
    if isinstance(correction, TurnCorrection):
        _check_turn_correction(game, correction, _turn(game, correction.turn))
    match correction:
        case told.AddTurn():
            _check_added(game, correction)
        case told.SetWhoseTurn():
            _check_player(game, correction.player)
        case told.SetFace():
            _check_face(game, correction)
        case told.SetDeck() if game.kind == GameKind.EXTREME:
            raise CompanionError("Memo Extreme is played with its own decks.")
        case told.EndRound() if game.rounds[-1].ended is not None:
            raise CompanionError("The round is already over.")
        case told.EndRound() if game.kind == GameKind.EXTREME and not game.rounds[-1].turns:
            raise CompanionError("No turn has been played in this round.")
        case told.Undo() if not game.can_undo:
            raise CompanionError("There is no correction to undo.")
        case told.Redo() if not game.can_redo:
            raise CompanionError("There is no correction to redo.")


def _turn(game: Game, key: str) -> Turn:
    turn = find_turn(game, key)
    if turn is None:
        raise CompanionError("That turn is no longer part of the game.")
    return turn


def _check_turn_correction(game: Game, correction: TurnCorrection, turn: Turn) -> None:
    match correction:
        case told.SetResult():
            _check_result(game, correction.result)
        case told.SetPlayer():
            _check_player(game, correction.player)
        case told.SetVictim():
            _check_victim(game, correction.victim, turn.player)
            if turn.result not in _STEALS:
                raise CompanionError(f"Turn {turn.number} is a {turn.result}, so nobody was robbed in it.")


def _check_added(game: Game, turn: told.AddTurn) -> None:
    _check_result(game, turn.result)
    if turn.before is not None:
        _turn(game, turn.before)
    if turn.player is not None:
        _check_player(game, turn.player)
    if turn.victim is not None:
        _check_victim(game, turn.victim, turn.player or (None if turn.before else game.to_play))


def _check_player(game: Game, name: str) -> None:
    if name not in game.options.players:
        raise CompanionError(
            f"{name!r} is not in this game; the players are {', '.join(game.options.players)}."
        )


def _check_result(game: Game, result: Result) -> None:
    if result in _STEALS and game.kind != GameKind.EXTREME:
        raise CompanionError(f"A turn in Memory is a pair or a miss, not a {result}.")


def _check_victim(game: Game, victim: str, thief: str | None) -> None:
    if game.kind != GameKind.EXTREME:
        raise CompanionError("Nobody steals in Memory.")
    _check_player(game, victim)
    if victim == thief:
        raise CompanionError(f"{victim} played that turn, and can only steal from another player.")


def _check_face(game: Game, correction: told.SetFace) -> None:
    cards = {place.card for round_ in game.rounds for place in round_.layout}
    if correction.card not in cards:
        raise CompanionError(f"There is no card {correction.card} in this game.")
    if game.kind == GameKind.MEMORY and correction.face not in ALL_FACES:
        raise CompanionError(f"{correction.face!r} is no face; write it like 10S, QH or joker.")
    if not correction.face.strip():
        raise CompanionError("The picture's name is empty.")
