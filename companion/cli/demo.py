"""`companion demo`"""

from typing import Annotated

import typer

from companion.cli import options
from companion.cli.referee import referee_in_terminal
from companion.cli.window import open_window
from companion.rules.options import GameKind


def demo(
    game: options.GameChoice = None,
    in_terminal: Annotated[
        bool, typer.Option("--terminal", help="Tell the game in the terminal, as where there is no display.")
    ] = False,
    log: options.NewLog = None,
    as_json: options.AsJson = False,
) -> None:
    """Watch the referee call a built-in game. It needs no camera."""
    from companion.log.database import check_new_log
    from companion.simulate.demo import demo_film, demo_source
    from companion.ui.start import Start, has_display

    kind = game or GameKind.MEMORY
    if has_display() and not (in_terminal or as_json):
        if log is not None:
            check_new_log(log)
        source, chosen = demo_source(kind)
        open_window(Start(camera=source, options=chosen, log=log))
    else:
        from companion.pipeline.batch import Logging

        film = demo_film(kind)
        referee_in_terminal(film, "the demo", film.options, as_json, None if log is None else Logging(log))
