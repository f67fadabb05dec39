"""Each player's statistics in words. Everyone gets one true and friendly line."""

from dataclasses import dataclass

from companion.language import decimal_text, tr, tr_n
from companion.referee.game import Game
from companion.review.analysis import Analysis, PlayerStats
from companion.review.deck import cleared_table
from companion.review.wording import ROBOT_LEVELS, duration, turns_text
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
        return tr_n(
            "A cunning thief, with {count} steal!", "A cunning thief, with {count} steals!", stats.steals
        )
    if stats.memory_pairs >= WORTH_PRAISE and not stats.forgotten:
        return tr("Did not forget a single partner!")
    if stats.longest_run > WORTH_PRAISE:
        return tr("What a run: {number} in a row!", number=stats.longest_run)
    if (kept := stats.longest_memory) and kept.turns > WORTH_PRAISE:
        return tr_n(
            "Kept a card in mind for {count} turn!", "Kept a card in mind for {count} turns!", kept.turns
        )
    if pairs := stats.memory_pairs:
        return tr_n("Found {count} pair from memory!", "Found {count} pairs from memory!", pairs)
    if stats.lucky_pairs:
        return tr("Has lucky fingers!")
    if stats.pairs or stats.steals:
        return tr("Well played!")
    return tr("A brave explorer!") if stats.turns else tr("Still to play.")


def facts(game: Game, player: str, stats: PlayerStats) -> list[Fact]:
    """A game that was kept by hand has no cards to remember, and so fewer facts."""
    seen = any(turn.cards for turn in game.turns)
    robot = game.options.robot if game.options.robot and game.options.robot.name == player else None
    found = [Fact(tr("Level"), tr(ROBOT_LEVELS[robot.level]))] if robot else []
    found.append(Fact(tr("Turns"), str(stats.turns)))
    if seen:
        found += [
            Fact(tr("Pairs from memory"), str(stats.memory_pairs)),
            Fact(tr("Lucky pairs"), str(stats.lucky_pairs)),
            Fact(tr("Partners that slipped away"), str(stats.forgotten)),
        ]
    else:
        found.append(Fact(tr("Pairs"), str(stats.pairs)))
    if stats.hints:
        found.append(Fact(tr("Turns with a hint"), str(stats.hints)))
    found.append(Fact(tr("Longest run"), run_text(stats.longest_run)))
    if game.kind is GameKind.EXTREME:
        steals = tr("{number} of {total}", number=stats.steals, total=stats.steals_tried)
        found.append(Fact(tr("Steals"), steals if stats.steals_tried else "0"))
        found.append(Fact(tr("Cards handed over"), str(stats.stolen_from)))
    if stats.thinking_seconds is not None and not robot:
        found.append(Fact(tr("Thinking time"), tr("{time} a turn", time=duration(stats.thinking_seconds))))
    if kept := stats.longest_memory:
        found.append(Fact(tr("Remembered longest"), turns_text(kept.turns), kept.card))
    return found


def run_text(run: int) -> str:
    return tr("{number} in a row", number=run) if run >= WORTH_PRAISE else str(run)


def comparison(game: Game, analysis: Analysis) -> str | None:
    perfect, turns = analysis.perfect_memory_turns, len(game.turns)
    if perfect is None:
        return None
    opening = tr(
        "A perfect memory needs {turns} turns for these cards, on average.", turns=decimal_text(perfect)
    )
    if not cleared_table(game):
        verdict = tr_n(
            "This game had {count} turn, and cards were left.",
            "This game had {count} turns, and cards were left.",
            turns,
        )
    elif turns < perfect:
        verdict = tr("This game took only {number}: even better!", number=turns)
    elif turns <= 1.5 * perfect:
        verdict = tr("This game took {number}: very close!", number=turns)
    else:
        verdict = tr("This game took {number}, so the fun lasted longer.", number=turns)
    return f"{opening} {verdict}"


def comparison_labels(turns: int, perfect: float) -> tuple[str, str]:
    return tr("This game: {number}", number=turns), tr(
        "A perfect memory: {number}", number=decimal_text(perfect)
    )
