"""What earlier games mean for the one that is being played: the evening's tally, and the records to beat."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from companion.referee.game import Game
from companion.review.analysis import longest_run
from companion.review.records import SoloResult, solo_bests, solo_result
from companion.rules.options import GameOptions, name_key

LONGEST_BREAK = timedelta(hours=3)
"""Games that start further apart than this are not of one evening."""


@dataclass(frozen=True)
class Earlier:
    games: int = 0
    wins: Mapping[str, int] = field(default_factory=dict)
    """Both of this evening, between these players."""
    runs: Mapping[str, int] = field(default_factory=dict)
    """Each player's longest ever."""
    solo: Mapping[int, SoloResult] = field(default_factory=dict)

    def tally(self, game: Game) -> dict[str, int]:
        """With this game, once it is won. Empty in the evening's first game."""
        players = game.options.players if self.games and len(game.options.players) > 1 else ()
        return {name: self.wins.get(name, 0) + (name in game.winners) for name in players}

    def to_beat(self, game: Game) -> SoloResult | None:
        round_ = game.rounds[0]
        pairs = sum(round_.scores.values()) if game.finished else len(round_.cards_laid) // 2
        return self.solo.get(pairs) if len(game.options.players) == 1 else None

    def is_beaten(self, game: Game) -> bool:
        best, result = self.to_beat(game), solo_result(game)
        return best is not None and result is not None and result < best


def earlier(options: GameOptions, past: Iterable[tuple[datetime, Game]], now: datetime) -> Earlier:
    """`past` has the newest game first."""
    names = {name_key(name): name for name in options.players}
    games, wins, runs, alone = 0, Counter[str](), Counter[str](), []
    for started, game in past:
        is_tonight = now - started < LONGEST_BREAK
        now = started if is_tonight else now
        here = {then: names[name_key(then)] for then in game.options.players if name_key(then) in names}
        for then, name in here.items():
            runs[name] = max(runs[name], longest_run(t.result for t in game.turns if t.player == then))
        if game.finished and len(here) == len(names) == len(game.options.players):
            alone += [game] if len(names) == 1 else []
            games += is_tonight
            wins.update(here[winner] for winner in game.winners if is_tonight)
    return Earlier(games, wins, runs, solo_bests(alone))
