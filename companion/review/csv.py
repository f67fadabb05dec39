"""Exports for other programs: a table of turns for spreadsheets, and the JSON document."""

import csv
import io
import json
from pathlib import Path

from companion.log.game_log import GameLog
from companion.referee.game import Game, Turn
from companion.review.analysis import Recall, analyse
from companion.review.document import review_document
from companion.review.files import write_report
from companion.review.steps import Step, game_steps

COLUMNS = (
    *("round", "turn", "seconds", "player", "result", "first_card", "second_card", "from", "recall"),
    *("thinking_seconds", "fouls", "question", "corrected", "first_player", "first_result", "first_from"),
)
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(log: GameLog, path: Path) -> None:
    # Without the byte order mark, Excel reads "Zoë" in the system's code page.
    write_report(path, turns_csv(log.game).encode("utf-8-sig"), log.path)


def write_json(log: GameLog, path: Path) -> None:
    text = json.dumps(review_document(log.game), indent=2, ensure_ascii=False)
    write_report(path, f"{text}\n".encode(), log.path)


def turns_csv(game: Game) -> str:
    text = io.StringIO()
    # Quoted, so that a name with a semicolon stays one cell where that is the separator.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*COLUMNS, *(f"score {player}" for player in game.options.players)])
    for step in game_steps(game, analyse(game)):
        if step.turn:
            cells = [*_cells(step, step.turn), *(step.scores[player] for player in game.options.players)]
            writer.writerow([_as_text(cell) if isinstance(cell, str) else cell for cell in cells])
    return text.getvalue()


def _cells(step: Step, turn: Turn) -> list[str | float | None]:
    assert step.insight
    faces = [*(card.face for card in turn.cards), "", ""]
    recall, thinking, first = step.insight.recall, step.insight.thinking_seconds, turn.first_call
    return [
        *(step.round_number, turn.number, round(turn.called, 1), turn.player, turn.result.value),
        *(*faces[:2], turn.victim),
        "" if recall is Recall.NOTHING else recall.value,
        None if thinking is None else round(thinking, 1),
        " ".join(foul.kind.value for foul in step.fouls),
        turn.question.text if turn.question else "",
        "added" if turn.added else "changed" if first else "",
        *((first.player, first.result.value, first.victim) if first else ("", "", "")),
    ]


def _as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name such as "=Max" as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) or cell[:1] in ("\t", "\r") else cell
