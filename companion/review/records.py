"""Wins, personal bests and recall, across games."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from companion.language import tr, tr_n
from companion.referee.game import Game
from companion.review.analysis import PlayerStats, player_stats, turn_insights
from companion.review.deck import cleared_table
from companion.review.praise import Fact, run_text
from companion.review.wording import duration, solo_seconds, turns_text
from companion.rules.options import GameKind, name_key


@dataclass(frozen=True)
class Played:
    started: datetime
    game: Game
    stats: PlayerStats


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    games: int
    """Against others. A game played alone is neither won nor lost."""
    wins: int
    """Shared wins count."""
    alone: int
    bests: tuple[Fact, ...]
    recall: tuple[tuple[datetime, float], ...]
    """For each game that tested it, the oldest first."""

    @property
    def text(self) -> str:
        if self.wins:
            won = tr_n(
                "Won {wins} of {count} game.", "Won {wins} of {count} games.", self.games, wins=self.wins
            )
        else:
            won = tr_n("Has played {count} game.", "Has played {count} games.", self.games)
        alone = tr_n("Played {count} game alone.", "Played {count} games alone.", self.alone)
        return " ".join(text for text, count in ((won, self.games), (alone, self.alone)) if count)


@dataclass(frozen=True, order=True)
class SoloResult:
    """The better one is the lesser."""

    turns: int
    seconds: float


def player_records(games: Iterable[tuple[datetime, Game]]) -> list[PlayerRecord]:
    """Of the people in finished games. "ann" and "Ann" are one; those who play most come first."""
    played: dict[str, list[tuple[str, Played]]] = {}
    for started, game in sorted(games, key=lambda dated: dated[0]):
        if game.finished and game.turns:
            for name, stats in player_stats(game, turn_insights(game)).items():
                if game.kind is not GameKind.EXTREME:  # The players may have counted their piles.
                    stats = replace(stats, pairs=game.rounds[0].scores[name])
                if not game.options.robot or name != game.options.robot.name:
                    played.setdefault(name_key(name), []).append((name, Played(started, game, stats)))
    records = map(_record, played.values())
    return sorted(records, key=lambda record: (-record.games - record.alone, name_key(record.name)))


def solo_result(game: Game) -> SoloResult | None:
    """Of a game that one player has played out with no hint."""
    if len(game.options.players) > 1 or game.hints or not cleared_table(game):
        return None
    return SoloResult(len(game.turns), solo_seconds(game))


def solo_bests(games: Iterable[Game]) -> dict[int, SoloResult]:
    """By the number of pairs, since turns compare only for the same number of cards."""
    bests: dict[int, SoloResult] = {}
    for game in games:
        if result := solo_result(game):
            pairs = sum(game.rounds[0].scores.values())
            bests[pairs] = min(result, bests.get(pairs, result))
    return bests


def _record(history: list[tuple[str, Played]]) -> PlayerRecord:
    games = [played for _, played in history]
    contests = [(name, each.game) for name, each in history if len(each.game.options.players) > 1]
    alone = (
        Fact(
            tr_n("{count} pair alone", "{count} pairs alone", pairs),
            f"{turns_text(best.turns)}, {duration(best.seconds)}",
        )
        for pairs, best in sorted(solo_bests(each.game for each in games).items())
    )
    return PlayerRecord(
        name=history[-1][0],
        games=len(contests),
        wins=sum(name in game.winners for name, game in contests),
        alone=len(games) - len(contests),
        bests=(*_bests([each.stats for each in games]), *alone),
        recall=tuple((each.started, each.stats.recall) for each in games if each.stats.recall is not None),
    )


def _bests(games: list[PlayerStats]) -> list[Fact]:
    memory = max((stats.longest_memory.turns for stats in games if stats.longest_memory), default=0)
    run = max(stats.longest_run for stats in games)
    pairs, steals = max(stats.pairs for stats in games), max(stats.steals for stats in games)
    candidates = (
        (pairs, Fact(tr("Most pairs"), str(pairs))),
        (run, Fact(tr("Longest run"), run_text(run))),
        (memory, Fact(tr("Longest memory"), turns_text(memory))),
        (steals, Fact(tr("Most steals"), str(steals))),
    )
    return [fact for number, fact in candidates if number]
