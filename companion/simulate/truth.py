"""What really happened in a film, as the JSON document that a referee's calls are compared with."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from companion.referee.game import FoulKind, Result
from companion.rules.options import GameKind, GameOptions, Match
from companion.simulate.choreography import Acted
from companion.simulate.deck import Deck
from companion.simulate.moves import Move, Script
from companion.simulate.stage import Showing
from companion.simulate.tracks import Pose

Document: TypeAlias = dict[str, Any]
Locate: TypeAlias = Callable[[Pose, float], tuple[float, float]]


def write_truth(
    options: GameOptions, deck: Deck, script: Script, acted: list[list[Acted]], locate: Locate
) -> Document:
    def named(players: Iterable[int]) -> list[str]:
        return [options.players[player] for player in players]

    def card(showing: Showing) -> Document:
        at, *via = (
            [float(round(x)) for x in locate(pose, showing.time)] for pose in (showing.pose, *showing.via)
        )
        told = {"face": deck.cards[showing.card].face, "at": at, "shown": round(showing.time, 2)}
        return told | ({"via": via} if via else {}) | ({"in_hand": True} if showing.holder else {})

    def turn(one: Acted) -> Document:
        move = one.move
        told: Document = {
            "player": options.players[move.player],
            "cards": [card(showing) for showing in one.showings],
            "clear": round(one.clear, 2),
        }
        told["result"] = str(move.result)
        if move.result is Result.STEAL and move.named is not None:
            told |= {"from": options.players[move.named], "could_be_from": named(move.could_be_from)}
        return told | ({"overlooked": True} if move.overlooked else {})

    return {
        "options": _arguments(options),
        "faces": options.game is GameKind.MEMORY and deck.readable,
        "winners": named(script.winners),
        "questions": sum(_is_questioned(one.move, deck) for moves in acted for one in moves),
        "fouls": [
            {
                "kind": str(one.move.foul),
                "player": options.players[one.move.player],
                "time": round(one.clear, 2),
            }
            for moves in acted
            for one in moves
            if one.move.foul
        ],
        "rounds": [
            {
                "scores": dict(zip(options.players, round_.scores, strict=True)),
                "winners": named(round_.winners),
                "turns": [turn(one) for one in moves if one.move.result],
            }
            for round_, moves in zip(script.rounds, acted, strict=True)
        ],
    }


def _is_questioned(move: Move, deck: Deck) -> bool:
    """Whether the rules let a referee that saw everything ask about this move."""
    false_pair_kept = move.result is Result.PAIR and not deck.match(*move.cards)
    unclear_victim = move.result is Result.STEAL and len(move.could_be_from) != 1
    return false_pair_kept or unclear_victim or move.foul is FoulKind.OUT_OF_TURN


def _arguments(options: GameOptions) -> list[str]:
    """The options as `companion referee` takes them."""
    arguments = ["--game", str(options.game), "--players", ",".join(options.players)]
    if options.match is not Match.RANK:
        arguments += ["--match", str(options.match)]
    if options.no_extra_turn:
        arguments += ["--no-extra-turn", ",".join(sorted(options.no_extra_turn))]
    return arguments + ["--success-plays-again"] * options.success_plays_again
