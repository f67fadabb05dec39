"""`companion correct`"""

from typing import Annotated

import typer

from companion.cli import options, terminal
from companion.errors import CompanionError
from companion.referee.game import Result
from companion.rules.options import Match
from companion.table.events import DeckKind


def correct(
    log: options.ExistingLog,
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="The turn's number, as review shows it.")
    ] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Who played the turn.")] = None,
    result: Annotated[Result | None, typer.Option(help="How the turn ended.")] = None,
    victim: Annotated[str | None, typer.Option("--from", metavar="NAME", help="Who was robbed.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="The turn never happened.")] = False,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="The call is right: close its question.")
    ] = False,
    face: Annotated[
        str | None,
        typer.Option("--face", metavar="FACE", help="What the turn's --card is, such as 10S or joker."),
    ] = None,
    card: Annotated[int | None, typer.Option(metavar="1|2", help="The turn's first or second card.")] = None,
    add: Annotated[
        Result | None,
        typer.Option(help="Add a turn that was not seen, before --turn or last. Takes --player and --from."),
    ] = None,
    whose_turn: Annotated[str | None, typer.Option(metavar="NAME", help="Who is to play now.")] = None,
    deck: Annotated[DeckKind | None, typer.Option(help="The kind of deck on the table.")] = None,
    match: Annotated[Match | None, typer.Option(help="What makes a pair, for the whole game.")] = None,
    order: Annotated[
        str | None, typer.Option(metavar="NAME,NAME", help="The order of play, for the whole game.")
    ] = None,
    count: Annotated[
        str | None, typer.Option(metavar="N,N", help="The piles as you counted them, in the players' order.")
    ] = None,
    round_: Annotated[
        int | None, typer.Option("--round", metavar="N", help="The round for --count, if not the last.")
    ] = None,
    pause: Annotated[bool, typer.Option("--pause", help="Make no calls when the game is resumed.")] = False,
    unpause: Annotated[bool, typer.Option("--unpause", help="End a pause.")] = False,
    end_round: Annotated[bool, typer.Option("--end-round", help="The round is over as it stands.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the latest correction.")] = False,
    redo: Annotated[bool, typer.Option("--redo", help="Make an undone correction again.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Change a call in a log. Everything after it is worked out again."""
    from companion.cli.commentary import standing, turn_line
    from companion.cli.correction_flags import CorrectionFlags
    from companion.log.game_log import GameLog
    from companion.log.teaching import teach_corrected_faces
    from companion.referee.checks import surplus_warning
    from companion.referee.corrections import SetCount
    from companion.referee.document import game_document

    flags = CorrectionFlags(
        turn=turn,
        player=player,
        result=result,
        victim=victim,
        remove=remove,
        confirm=confirm,
        face=face,
        card=card,
        add=add,
        whose_turn=whose_turn,
        deck=deck,
        match=match,
        order=order,
        count=count,
        round=round_,
        pause=pause,
        unpause=unpause,
        end_round=end_round,
        undo=undo,
        redo=redo,
    )
    action = flags.action()
    with GameLog.open(log, writable=True) as opened:
        before = opened.game
        correction = flags.correction(before, opened.time)
        try:
            game = opened.correct(correction)
        except CompanionError as error:
            raise CompanionError(f"{action}: {error}") from error
        if opened.warning:
            raise CompanionError(f"{opened.warning} The correction was not saved.")
        try:
            teach_corrected_faces(opened, before)
        except CompanionError as error:
            terminal.warn(f"The card is corrected in this game only. {error}")
    if isinstance(correction, SetCount):
        total = sum(score for _, score in correction.scores)
        if warning := surplus_warning(before, correction.round, total):
            terminal.warn(f"{warning} --undo takes the count back.")
    if as_json:
        terminal.print_json(game_document(game))
    else:
        old = set(map(turn_line, before.turns))
        terminal.say(*(line for line in map(turn_line, game.turns) if line not in old), *standing(game))
