"""The JSON document of `companion review --json`."""

from dataclasses import asdict
from typing import Any

from companion.referee.document import game_document
from companion.referee.game import Game
from companion.review.analysis import PlayerStats, analyse

DECIMALS = 6


def review_document(game: Game) -> dict[str, Any]:
    analysis = analyse(game)
    players = {player: _player_document(stats) for player, stats in analysis.players.items()}
    perfect = _rounded(analysis.perfect_memory_turns, DECIMALS)
    return {**game_document(game), "analysis": {"perfect_memory_turns": perfect, "players": players}}


def _player_document(stats: PlayerStats) -> dict[str, Any]:
    document = asdict(stats)
    document["thinking_seconds"] = _rounded(stats.thinking_seconds, 1)
    document["recall"] = _rounded(stats.recall, 3)
    if kept := stats.longest_memory:
        seconds = round(kept.seconds, 1)
        document["longest_memory"] = {"face": kept.face, "turns": kept.turns, "seconds": seconds}
    return document


def _rounded(value: float | None, decimals: int) -> float | None:
    return None if value is None else round(value, decimals)
