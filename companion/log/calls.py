"""A called game in parts, so that an event rewrites one turn and not the whole game."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count, takewhile

from companion.log.records import from_json
from companion.referee.game import Game, Round, Turn
from companion.table.events import Place


def split_game(game: Game) -> dict[str, object]:
    parts: dict[str, object] = {"game": replace(game, rounds=())}
    for index, round_ in enumerate(game.rounds):
        parts[f"round/{index}"] = replace(round_, turns=(), layout=())
        parts[f"layout/{index}"] = round_.layout
        parts.update((f"turn/{index}/{position}", turn) for position, turn in enumerate(round_.turns))
    return parts


def join_game(parts: Mapping[str, str]) -> Game:
    """From the parts as JSON. Raises KeyError or ValueError if they make no game."""
    rounds = tuple(
        replace(
            from_json(Round, parts[name]),
            layout=from_json(tuple[Place, ...], parts[f"layout/{index}"]),
            turns=tuple(from_json(Turn, parts[turn]) for turn in _numbered(parts, f"turn/{index}")),
        )
        for index, name in enumerate(_numbered(parts, "round"))
    )
    game = replace(from_json(Game, parts["game"]), rounds=rounds)
    if not rounds or split_game(game).keys() != parts.keys():
        raise ValueError("some calls are missing")
    return game


def _numbered(parts: Mapping[str, str], prefix: str) -> list[str]:
    return list(takewhile(parts.__contains__, (f"{prefix}/{number}" for number in count())))
