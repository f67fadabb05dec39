"""Each player's statistics in words. Everyone gets one true and friendly line."""

from dataclasses import dataclass

from companion.referee.game import Game
from companion.review.analysis import Analysis, PlayerStats
from companion.review.deck import cleared_table
from companion.review.wording import counted, duration
from companion.rules.options import GameKind

WORTH_PRAISE = 2
"""One pair in a row is no run, and one turn is no long memory."""


@dataclass(frozen=True)
class Fact:
    name: str
    value: str
    card: int | None = None
    """A card to show beside it."""


def compliment(stats: PlayerStats) -> str:
    if stats.steals >= WORTH_PRAISE and stats.steals >= stats.pairs:
        return f"A cunning thief, with {counted(stats.steals, 'steal')}!"
    if stats.memory_pairs >= WORTH_PRAISE and not stats.forgotten:
        return "Did not forget a single partner!"
    if stats.longest_run > WORTH_PRAISE:
        return f"What a run: {stats.longest_run} in a row!"
    if stats.longest_memory and stats.longest_memory.turns > WORTH_PRAISE:
        return f"Kept a card in mind for {stats.longest_memory.turns} turns!"
    if stats.memory_pairs:
        return f"Found {counted(stats.memory_pairs, 'pair')} from memory!"
    if stats.lucky_pairs:
        return "Has lucky fingers!"
    if stats.pairs or stats.steals:
        return "Well played!"
    return "A brave explorer!" if stats.turns else "Still to play."


def facts(game: Game, stats: PlayerStats) -> list[Fact]:
    """A game that was kept by hand has no cards to remember, and so fewer facts."""
    seen = any(turn.cards for turn in game.turns)
    found = [Fact("Turns", str(stats.turns))]
    if seen:
        found += [
            Fact("Pairs from memory", str(stats.memory_pairs)),
            Fact("Lucky pairs", str(stats.lucky_pairs)),
            Fact("Partners that slipped away", str(stats.forgotten)),
        ]
    else:
        found.append(Fact("Pairs", str(stats.pairs)))
    found.append(Fact("Longest run", run_text(stats.longest_run)))
    if game.kind is GameKind.EXTREME:
        found.append(Fact("Steals", f"{stats.steals} of {stats.steals_tried}" if stats.steals_tried else "0"))
        found.append(Fact("Cards handed over", str(stats.stolen_from)))
    if stats.thinking_seconds is not None:
        found.append(Fact("Thinking time", f"{duration(stats.thinking_seconds)} a turn"))
    if kept := stats.longest_memory:
        found.append(Fact("Remembered longest", counted(kept.turns, "turn"), kept.card))
    return found


def run_text(run: int) -> str:
    return f"{run} in a row" if run >= WORTH_PRAISE else str(run)


def comparison(game: Game, analysis: Analysis) -> str | None:
    perfect, turns = analysis.perfect_memory_turns, len(game.turns)
    if perfect is None:
        return None
    opening = f"A robot that forgets nothing needs {perfect:.1f} turns for these cards, on average."
    you = "You" if len(game.options.players) == 1 else "Together you"
    if not cleared_table(game):
        return f"{opening} {you} played {counted(turns, 'turn')}, and cards were left."
    if turns < perfect:
        return f"{opening} {you} took only {turns}, and beat the robot!"
    if turns <= 1.5 * perfect:
        return f"{opening} {you} took {turns}: very close!"
    return f"{opening} {you} took {turns}, and had more fun than the robot."
