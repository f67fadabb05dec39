"""`companion play`"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.api import DEFAULT_PLAYERS
from companion.cli import options, terminal
from companion.cli.cameras import choose_camera
from companion.cli.languages import Language
from companion.cli.window import open_window, require_display
from companion.errors import CompanionError
from companion.rules.options import GameKind, GameOptions, OptionsError, RobotLevel

if TYPE_CHECKING:
    from companion.phone.link import Link

_WITHOUT_WINDOW = "`companion referee VIDEO` referees a recording without one."


def play(
    camera: options.Camera = None,
    game: options.GameChoice = None,
    players: options.Players = None,
    match: options.MatchChoice = None,
    no_extra_turn: options.NoExtraTurn = None,
    success_plays_again: options.SuccessPlaysAgain = False,
    robot: Annotated[
        RobotLevel | None, typer.Option(help="In Memory, the robot takes the last seat, with this memory.")
    ] = None,
    deck: options.SavedDeck = None,
    log: options.NewLog = None,
    no_photos: options.NoPhotos = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Record this game to a new .mkv, .mp4 or .mov file.")
    ] = None,
    resume: Annotated[Path | None, typer.Option(metavar="LOG", help="Go on with a logged game.")] = None,
    language: Language = None,
    quit_when_done: Annotated[
        bool, typer.Option("--quit-when-done", help="Close the window when the game or the video is over.")
    ] = False,
    listen: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS[:PORT]",
            help="Serve the scoreboard, and with --camera phone the camera's page, at this local address.",
        ),
    ] = None,
) -> None:
    """Go straight to a live game in the window.

    Without --players, the players of the last game play again. Without --game, the referee tells playing
    cards from picture cards by itself.
    """
    from companion.home.settings import load_settings
    from companion.log.database import check_new_log
    from companion.log.game_log import GameLog
    from companion.pipeline.recorder import check_new_recording
    from companion.ui.start import Start

    chosen = None
    if resume is None:
        settings = load_settings()
        if settings.damage:
            terminal.warn(f"No photos are kept until you choose again in Settings. {settings.damage}")
        names = _default_players(settings.players, game)
        chosen = options.game_options(game, players, match, no_extra_turn, success_plays_again, deck, names)
        chosen = replace(chosen, detect_deck=game is None and deck is None)
        chosen = _seat_robot(chosen, robot) if robot else chosen
        if log is not None:
            check_new_log(log)
    else:
        rules = {"--game": game, "--players": players, "--match": match, "--no-extra-turn": no_extra_turn}
        others = {"--success-plays-again": success_plays_again, "--log": log, "--no-photos": no_photos}
        if clashing := options.given({**rules, "--robot": robot, **others}):
            raise CompanionError(f"--resume goes on with the log as it is, so it takes no {clashing[0]}.")
        GameLog.open(resume, writable=True).close()
        if deck is not None:
            terminal.warn("--deck is not used: a resumed game keeps the deck that it began with.")
    if record is not None:
        check_new_recording(record, log)
    if resume is None or camera is not None:
        camera = choose_camera(camera)
    start = Start(
        camera=camera,
        options=chosen,
        log=log,
        resume=resume,
        record=record,
        deck_name=deck,
        keep_photos=False if no_photos else None,
        quit_when_done=quit_when_done,
        language=language,
    )
    with _serving(camera, listen) as link:
        open_window(replace(start, link=link), _WITHOUT_WINDOW)


@contextmanager
def _serving(camera: str | None, listen: str | None) -> Iterator["Link | None"]:
    """Before the window opens, so that a bad address is refused like any other bad option."""
    from companion.video.phone import PHONE

    if camera != PHONE and listen is None:
        yield None
        return
    from companion.phone.link import Link
    from companion.phone.network import parse_listen

    require_display(_WITHOUT_WINDOW)
    try:
        link = Link(None if listen is None else parse_listen(listen))
        invitation = link.open()
    except CompanionError as error:
        raise CompanionError(f"{'--camera' if listen is None else '--listen'}: {error}") from error
    with closing(link):
        if camera == PHONE:
            terminal.note(f"camera: {invitation.camera}")
        terminal.note(f"scoreboard: {invitation.scoreboard}")
        yield link


def _seat_robot(chosen: GameOptions, level: RobotLevel) -> GameOptions:
    from companion.robot.levels import with_robot

    try:
        return with_robot(chosen, level)
    except OptionsError as error:
        raise CompanionError(f"--robot: {error}") from error


def _default_players(remembered: tuple[str, ...], game: GameKind | None) -> tuple[str, ...]:
    try:
        return GameOptions(remembered, game or GameKind.MEMORY).players
    except OptionsError:  # There was no last game, or this one takes another number of players.
        return DEFAULT_PLAYERS
