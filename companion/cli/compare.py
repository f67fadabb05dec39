"""`companion compare`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli import options, terminal

if TYPE_CHECKING:
    from companion.referee.comparing import Difference
    from companion.referee.game import Game

DIFFERENT = 1


def compare(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", help="A recording of a game.")],
    log: options.ExistingLog,
    as_json: options.AsJson = False,
) -> None:
    """Referee a recording, and list the turns that differ from its corrected log.

    The exit status is 1 if a turn or a score differs.
    """
    from companion.log.game_log import GameLog
    from companion.pipeline.batch import referee_footage
    from companion.referee.comparing import differences
    from companion.referee.document import turn_document
    from companion.video.recording import Recording

    with GameLog.open(log) as opened:
        played = opened.game
    recording = Recording(video)
    with terminal.progress(video.name, recording.seconds) as advance:
        outcome = referee_footage(recording, video.name, played.options, on_frame=lambda k: advance(k.time))
    found = differences(played, outcome.game)
    scores = {"log": _scores(played), "video": _scores(outcome.game)}
    same = not found and scores["log"] == scores["video"]
    if as_json:
        turns = [{"log": a and turn_document(a), "video": b and turn_document(b)} for a, b in found]
        terminal.print_json({"same": same, "differences": turns, "scores": scores})
    else:
        terminal.say(*(line for difference in found for line in _lines(difference)))
        terminal.say(f"Turns that differ: {len(found)}. The log has {len(played.turns)}.")
        for source, rounds in scores.items():
            listed = (", ".join(f"{name} {score}" for name, score in each.items()) for each in rounds)
            terminal.say(f"Score in the {source}: {'; '.join(listed)}")
    terminal.warn(*outcome.warnings)
    if not same:
        raise typer.Exit(DIFFERENT)


def _scores(game: "Game") -> list[dict[str, int]]:
    return [dict(round_.scores) for round_ in game.rounds]


def _lines(difference: "Difference") -> list[str]:
    from companion.cli.commentary import clock, turn_line

    played, called = difference
    return [
        f"log:    {turn_line(played) if played else 'no such turn'}",
        f"video:  {f'{turn_line(called)} at {clock(called.called).strip()}' if called else 'no such turn'}",
        "",
    ]
