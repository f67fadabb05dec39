"""What one more call costs in a long game against a short one, from the table's events into the log."""

import random
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from companion.benchmark.clips import Clip
from companion.benchmark.report import Row
from companion.cards import RANKS, SUITS
from companion.log.game_log import GameLog
from companion.referee.incremental import Referee
from companion.rules.matching import is_pair
from companion.rules.options import GameOptions
from companion.table import events as table

SHORT_TURNS, LONG_TURNS, TIMED_TURNS = 30, 300, 20
MOST_RATIO = 2.0
RUNS = 3
# At this rate a whole deck lasts for the long game.
PAIR_EVERY_TURNS = 14

_OPTIONS = GameOptions(("Ann", "Ben", "Cleo"))


def calls(_: Sequence[Clip]) -> Iterator[Row]:
    runs = [list(_turn_seconds(seed)) for seed in range(RUNS)]
    short, long = (
        statistics.median(statistics.mean(run[turn - TIMED_TURNS // 2 :][:TIMED_TURNS]) for run in runs)
        for turn in (SHORT_TURNS, LONG_TURNS)
    )
    yield Row(
        f"one more call in a game of {LONG_TURNS} turns, against one of {SHORT_TURNS}",
        f"{long / short:.2f} × ({1000 * long:.1f} ms against {1000 * short:.1f} ms for a turn's four events)",
        f"{MOST_RATIO:.0f} × or less",
        long <= MOST_RATIO * short,
    )


def _turn_seconds(seed: int) -> Iterator[float]:
    referee = Referee(_OPTIONS)
    with (
        tempfile.TemporaryDirectory() as folder,
        GameLog.create(Path(folder) / "log", _OPTIONS, "benchmark", sync=False) as log,
    ):
        for events in _turns(random.Random(seed)):
            start = time.process_time()
            for event in events:
                log.append([event], [], referee.add([event]))
            yield time.process_time() - start


def _turns(rng: random.Random) -> Iterator[list[table.TableEvent]]:
    """The deal, and then the events of each turn."""
    centre = dict(enumerate(rank + suit for suit in SUITS for rank in RANKS))
    yield [table.Dealt(0.0, tuple(map(_place, centre)))]
    player = 0
    for turn in range(1, LONG_TURNS + TIMED_TURNS):
        pair, first = turn % PAIR_EVERY_TURNS == 0, rng.choice(list(centre))
        fits = [card for card in centre if is_pair(centre[first], centre[card], _OPTIONS.match) == pair]
        cards = list(enumerate((first, rng.choice([card for card in fits if card != first]))))
        start, reach = 8.0 * turn, 2.0 * player + rng.gauss(0, 0.2)
        end = table.Taken if pair else table.TurnedDown
        looks = [table.Look(((centre[card], rng.uniform(0.95, 1)),)) for _, card in cards]
        yield [
            *(table.TurnedUp(start + n, _place(card), looks[n], reach) for n, card in cards),
            *(end(start + 4 + n / 2, card, reach) for n, card in cards),
        ]
        if pair:
            centre = {card: face for card, face in centre.items() if card not in dict(cards).values()}
        else:
            player = (player + 1) % len(_OPTIONS.players)


def _place(card: int) -> table.Place:
    x, y = 80.0 * (card % 13), 110.0 * (card // 13)
    return table.Place(card, ((x, y), (x + 60, y), (x + 60, y + 84), (x, y + 84)))
