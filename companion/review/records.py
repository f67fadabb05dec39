"""Wins, personal bests and recall, across games."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from companion.referee.game import Game
from companion.review.analysis import PlayerStats, player_stats, turn_insights
from companion.review.deck import cleared_table
from companion.review.praise import Fact, run_text
from companion.review.wording import counted


@dataclass(frozen=True)
class Played:
    started: datetime
    game: Game
    stats: PlayerStats


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    seat: int
    """In the latest game, which gives the player's colour."""
    games: int
    wins: int
    """Shared wins count; games played alone do not."""
    bests: tuple[Fact, ...]
    recall: tuple[tuple[datetime, float], ...]
    """For each game that tested it, the oldest first."""


def player_records(games: Iterable[tuple[datetime, Game]]) -> list[PlayerRecord]:
    """Of finished games. "ann" and "Ann" are one player; those who play most come first."""
    played: dict[str, list[tuple[str, Played]]] = {}
    for started, game in sorted(games, key=lambda dated: dated[0]):
        if game.finished and game.turns:
            for name, stats in player_stats(game, turn_insights(game)).items():
                played.setdefault(name.casefold(), []).append((name, Played(started, game, stats)))
    return sorted(map(_record, played.values()), key=lambda record: (-record.games, record.name.casefold()))


def _record(history: list[tuple[str, Played]]) -> PlayerRecord:
    name, latest = history[-1]
    games = [played for _, played in history]
    return PlayerRecord(
        name=name,
        seat=latest.game.options.players.index(name),
        games=len(games),
        wins=sum(then in each.game.winners and len(each.game.options.players) > 1 for then, each in history),
        bests=(*_bests([each.stats for each in games]), *_solo_bests([each.game for each in games])),
        recall=tuple((each.started, each.stats.recall) for each in games if each.stats.recall is not None),
    )


def _bests(games: list[PlayerStats]) -> list[Fact]:
    memory = max((stats.longest_memory.turns for stats in games if stats.longest_memory), default=0)
    run = max(stats.longest_run for stats in games)
    pairs, steals = max(stats.pairs for stats in games), max(stats.steals for stats in games)
    candidates = (
        (pairs, Fact("Most pairs", str(pairs))),
        (run, Fact("Longest run", run_text(run))),
        (memory, Fact("Longest memory", counted(memory, "turn"))),
        (steals, Fact("Most steals", str(steals))),
    )
    return [fact for number, fact in candidates if number]


def _solo_bests(games: list[Game]) -> list[Fact]:
    """Turns compare only for the same number of cards."""
    turns: dict[int, list[int]] = {}
    for game in games:
        if len(game.options.players) == 1 and cleared_table(game):
            turns.setdefault(sum(game.rounds[0].scores.values()), []).append(len(game.turns))
    return [
        Fact(f"{counted(pairs, 'pair')} alone", counted(min(taken), "turn"))
        for pairs, taken in sorted(turns.items())
    ]
