"""`companion referee`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from companion.cli import options, terminal
from companion.rules.options import GameOptions

if TYPE_CHECKING:
    from companion.pipeline.batch import Footage, Logging
    from companion.pipeline.scorekeeper import Scorekeeper


def referee(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", help="A recording of a game.")],
    game: options.GameChoice = None,
    players: options.Players = None,
    match: options.MatchChoice = None,
    no_extra_turn: options.NoExtraTurn = None,
    success_plays_again: options.SuccessPlaysAgain = False,
    deck: options.SavedDeck = None,
    log: options.NewLog = None,
    no_photos: options.NoPhotos = False,
    as_json: options.AsJson = False,
) -> None:
    """Referee a recording, as fast as possible and with no window."""
    chosen = options.game_options(game, players, match, no_extra_turn, success_plays_again, deck)
    from companion.pipeline.batch import Logging
    from companion.video.recording import Recording

    logging = None if log is None else Logging(log, keep_photos=not no_photos)
    referee_in_terminal(Recording(video), video.name, chosen, as_json, logging, deck)


def referee_in_terminal(
    footage: "Footage",
    name: str,
    chosen: GameOptions,
    as_json: bool,
    logging: "Logging | None" = None,
    deck: str | None = None,
) -> None:
    from companion.cli.commentary import Commentary, standing
    from companion.pipeline.batch import referee_footage
    from companion.referee.document import game_document

    commentary = Commentary()
    with terminal.gentle_interrupt() as interrupted, terminal.progress(name, footage.seconds) as advance:

        def on_frame(keeper: "Scorekeeper") -> None:
            advance(keeper.time)
            if not as_json:
                terminal.say(*commentary.news(keeper.game))

        outcome = referee_footage(footage, name, chosen, logging, deck, on_frame, interrupted)
    if as_json:
        terminal.print_json(game_document(outcome.game))
    else:
        terminal.say(*commentary.rest(outcome.game), "", *standing(outcome.game))
    terminal.warn(*outcome.warnings)
    if interrupted():
        raise typer.Exit(terminal.INTERRUPTED)
