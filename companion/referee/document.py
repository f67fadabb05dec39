"""The game as the JSON document of `referee --json`."""

from typing import Any

from companion.referee.game import Call, Game, Round, Turn
from companion.rules.options import GameKind


def game_document(game: Game) -> dict[str, Any]:
    document: dict[str, Any] = {
        "game": game.kind.value,
        "match": game.options.match.value,
        "players": list(game.options.players),
        "finished": game.finished,
        "winners": list(game.winners),
        "to_play": game.to_play,
        "fouls": [
            {"kind": foul.kind.value, "player": foul.player, "time": round(foul.time, 3)}
            for foul in game.fouls
        ],
        "doubts": [{"kind": doubt.kind.value, "text": doubt.text} for doubt in game.doubts],
        "rounds": [_round(round_) for round_ in game.rounds],
    }
    if robot := game.options.robot:
        choices = [{"time": round(each.time, 3), "card": each.card} for each in game.robot_choices]
        document["robot"] = {"name": robot.name, "level": robot.level.value, "choices": choices}
    if game.hints:
        document["hints"] = [{"time": round(hint.time, 3), "player": hint.player} for hint in game.hints]
    return document | {"bags": dict(game.bags)} if game.kind == GameKind.EXTREME else document


def _round(round_: Round) -> dict[str, Any]:
    document = {
        "scores": dict(round_.scores),
        "winners": list(round_.winners),
        "turns": [turn_document(turn) for turn in round_.turns],
    }
    return document | {"counted": True} if round_.counted else document


def turn_document(turn: Turn) -> dict[str, Any]:
    document = {
        "number": turn.number,
        **_call(turn),
        "called": round(turn.called, 3),
        "cards": [{"face": card.face, "at": [round(float(x), 1) for x in card.at]} for card in turn.cards],
    }
    if question := turn.question:
        document["question"] = {
            "options": list(question.options),
            "asks": question.asks.value,
            "text": question.text,
        }
    if turn.first_call:
        document["first_call"] = _call(turn.first_call)
    if not turn.settled:
        document["provisional"] = True
    if turn.added:
        document["added"] = True
    return document


def _call(call: Turn | Call) -> dict[str, Any]:
    document = {"player": call.player, "result": call.result.value}
    return document if call.victim is None else document | {"from": call.victim}
