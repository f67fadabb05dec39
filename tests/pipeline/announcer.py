"""Plays a film as a live game, and prints each state of the calls as the window would get it."""

import json
import sys
import threading
from pathlib import Path

from companion.pipeline.live import LiveGame
from companion.pipeline.snapshot import Snapshot
from companion.referee.game import Game
from companion.rules.options import GameOptions


def calls_of(game: Game) -> list[list[str]]:
    return [[turn.player, turn.result.value] for turn in game.turns]


def announce(snapshot: Snapshot) -> None:
    calls = calls_of(snapshot.game) if snapshot.game else []
    print(json.dumps({"calls": calls, "time": snapshot.time, "sight": snapshot.sight}), flush=True)


if __name__ == "__main__":
    film, log, *players = sys.argv[1:]
    LiveGame(film, GameOptions(tuple(players)), Path(log), announce).start()
    threading.Event().wait(120)
