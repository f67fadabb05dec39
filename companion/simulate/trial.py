"""Puts a film before the real referee, and says how that went."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.errors import CompanionError
from companion.log.game_log import GameLog
from companion.pipeline.recorded import referee_frames
from companion.referee.corrections import SetVictim
from companion.referee.game import Game
from companion.referee.replay import call_game
from companion.simulate.difficulty import MISHAPS
from companion.simulate.film import Film
from companion.simulate.scoring import (
    Fault,
    Outcome,
    answer_questions,
    judge_result,
    score,
    unexplained_questions,
)
from companion.table.events import TableEvent


@dataclass(frozen=True)
class Verdict:
    game: Game
    faults: list[Fault]
    outcome: Outcome
    blind: bool
    """Turns may have gone unseen, so that only the outcome counts."""
    bothered: bool
    """Every call was right and nothing was hidden, yet there is a doubt or a question without a cause."""

    @property
    def passed(self) -> bool:
        return self.outcome is not Outcome.SILENTLY_WRONG if self.blind else not self.faults


def watch(film: Film, log: Path | None = None) -> Sequence[TableEvent]:
    """What the tracker sees in the film, which is kept in a new log if a path is given."""
    if log is None:
        return referee_frames(film.frames, film.options).events
    with GameLog.create(log, film.options, film.truth["about"], keep_photos=False, sync=False) as kept:
        return referee_frames(film.frames, film.options, kept).events


def watched(film: Film, log: Path) -> Sequence[TableEvent]:
    """What `watch` kept. No frame is painted and no model is run."""
    with GameLog.open(log) as kept:
        if kept.source != film.truth["about"]:
            raise CompanionError(f"{log} is of another game: {kept.source}")
        return kept.events


def judge_events(film: Film, events: Sequence[TableEvent]) -> Verdict:
    answers: list[SetVictim] = []

    def correct(answer: SetVictim) -> Game:
        answers.append(answer)
        return call_game(film.options, events, answers)

    truth, blind = film.truth, not film.scenario.hazards.isdisjoint(MISHAPS)
    game, answered = answer_questions(truth, call_game(film.options, events), correct)
    faults = score(truth, game, answered)
    words = any(fault.only_words for fault in faults) or unexplained_questions(truth, game, answered) > 0
    bothered = words and not blind and all(fault.only_words for fault in faults)
    return Verdict(game, faults, judge_result(truth, game), blind, bothered)
