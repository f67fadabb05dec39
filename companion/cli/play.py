"""`companion play`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from companion.api import DEFAULT_PLAYERS
from companion.cli import options
from companion.cli.cameras import choose_camera
from companion.cli.window import open_window
from companion.errors import CompanionError
from companion.rules.options import GameKind, GameOptions, OptionsError


def play(
    camera: options.Camera = None,
    game: options.GameChoice = None,
    players: options.Players = None,
    match: options.MatchChoice = None,
    no_extra_turn: options.NoExtraTurn = None,
    success_plays_again: options.SuccessPlaysAgain = False,
    deck: options.SavedDeck = None,
    log: options.NewLog = None,
    no_photos: options.NoPhotos = False,
    resume: Annotated[Path | None, typer.Option(metavar="LOG", help="Go on with a logged game.")] = None,
    quit_when_done: Annotated[
        bool, typer.Option("--quit-when-done", help="Close the window when the game or the video is over.")
    ] = False,
) -> None:
    """Go straight to a live game in the window.

    Without --players, the players of the last game play again. Without --game, the referee tells playing
    cards from picture cards by itself.
    """
    from companion.home.settings import load_settings
    from companion.log.database import check_new_log
    from companion.log.game_log import GameLog
    from companion.ui.start import Start

    chosen = None
    if resume is None:
        names = _default_players(load_settings().players, game)
        chosen = options.game_options(game, players, match, no_extra_turn, success_plays_again, deck, names)
        chosen = replace(chosen, detect_deck=game is None and deck is None)
        if log is not None:
            check_new_log(log)
    else:
        rules = {"--game": game, "--players": players, "--match": match, "--no-extra-turn": no_extra_turn}
        others = {"--success-plays-again": success_plays_again, "--log": log, "--no-photos": no_photos}
        if clashing := options.given({**rules, **others}):
            raise CompanionError(f"--resume goes on with the log as it is, so it takes no {clashing[0]}.")
        GameLog.open(resume, writable=True).close()
    if resume is None or camera is not None:
        camera = choose_camera(camera)
    start = Start(
        camera=camera,
        options=chosen,
        log=log,
        resume=resume,
        deck_name=deck,
        keep_photos=False if no_photos else None,
        quit_when_done=quit_when_done,
    )
    open_window(start, instead="`companion referee VIDEO` referees a recording without one.")


def _default_players(remembered: tuple[str, ...], game: GameKind | None) -> tuple[str, ...]:
    try:
        return GameOptions(remembered, game or GameKind.MEMORY).players
    except OptionsError:  # There was no last game, or this one takes another number of players.
        return DEFAULT_PLAYERS
