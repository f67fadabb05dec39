"""A snapshot as the pages show it. The words are the window's own, which name no face."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache, partial

from PySide6.QtCore import QRectF

from companion.language import retold, tr, tr_n
from companion.phone.shown import Aim, Badge, Board, Button, Seat
from companion.pipeline.snapshot import Sight, Snapshot
from companion.referee.corrections import Pause, Redo, RemoveTurn, SetPlayer, Undo
from companion.referee.game import Game
from companion.ui import standing, wording
from companion.ui.correcting import MakeCorrection
from companion.ui.looks import look_of
from companion.ui.play.actions import Action, answers, overrule
from companion.ui.pointer import Pointer
from companion.ui.status import status_of, troubles
from companion.ui.theme import player_colour, player_ink, player_symbol

REMATCH = "rematch"
"""The id of the one button that is no correction."""


def idle_board() -> Board:
    return Board(wording.TITLE, tr("Start a game on the computer."))


def aim_of(snapshot: Snapshot, placement: str) -> Aim:
    if snapshot.sight is not Sight.SEEING:  # The page asks by sending a picture, so this is about to change.
        return Aim(tr("One moment…"))
    status, problems = status_of(snapshot), troubles(snapshot)
    is_playing = snapshot.game is not None and standing.is_dealt(snapshot.game)
    advice = problems[:1] if is_playing else (*problems[:1], placement)
    return Aim(status.text, "warning" if problems else status.level.value, " ".join(advice))


def board_of(
    game: Game, snapshot: Snapshot, revision: int, pointer: Pointer | None = None
) -> tuple[Board, dict[str, MakeCorrection]]:
    """With what each button does. `revision` must change whenever the game does."""
    corrections: dict[str, MakeCorrection] = {}

    def buttons(actions: Iterable[Action]) -> tuple[Button, ...]:
        found = []
        for action in actions:
            name = _id_of(action, revision)
            corrections[name] = action.make
            badge = _badge(look_of(game.options, action.player)) if action.player else None
            found.append(Button(name, action.text, badge))
        return tuple(found)

    by_hand = snapshot.sight is Sight.NONE
    headline = standing.headline(game, by_hand, pointer)
    asked = standing.open_questions(game)
    title, detail, look = headline.text, headline.detail, headline.look
    if pointer:  # The screen has no map, so the words must find the card.
        detail = f"{detail} {pointer.words}."
    if game.finished:
        title, detail, winners = (
            wording.winner_text(game),
            wording.result_text(game),
            standing.winning_looks(game),
        )
        look = winners[0] if len(winners) == 1 else None
    board = Board(
        title,
        detail,
        None if look is None else _badge(look),
        tuple(
            Seat(
                each.name, _badge(each.look), each.score, each.bags or 0, each.to_play, each.leads, each.text
            )
            for each in standing.seats(game, by_hand)
        ),
        call=standing.last_call(game, snapshot.time, by_hand),
        trouble=next(iter(troubles(snapshot)), ""),
        question=_question_text(game),
        answers=buttons(answers(asked[0]) if asked else ()),
        buttons=buttons(_usual_actions(game)) + (Button(REMATCH, tr("Play again")),) * game.finished,
        more_buttons=buttons(_rarer_actions(game)),
    )
    return board, corrections


def _question_text(game: Game) -> str:
    turns = standing.open_questions(game)
    if not turns or turns[0].question is None:
        return ""
    text = tr("Turn {number}: {question}", number=turns[0].number, question=retold(turns[0].question.text))
    more = tr_n("({count} more to come)", "({count} more to come)", len(turns) - 1)
    return f"{text} {more}" if len(turns) > 1 else text


def _usual_actions(game: Game) -> Iterator[Action]:
    if game.paused:
        yield Action(tr("Play on"), partial(Pause, paused=False))
    if game.turns:
        yield overrule(game.turns[-1])
    if game.can_undo:
        yield Action(tr("Undo"), Undo)


def _rarer_actions(game: Game) -> Iterator[Action]:
    for turn in game.turns[-1:]:
        for name in game.options.players:
            if name != turn.player:
                text = tr("{player} played that", player=name)
                yield Action(text, partial(SetPlayer, turn=turn.key, player=name), name)
        yield Action(tr("That was no turn"), partial(RemoveTurn, turn=turn.key))
    if game.can_redo:
        yield Action(tr("Redo"), Redo)
    if not (game.finished or game.paused):
        yield Action(tr("Pause"), partial(Pause, paused=True))


def _id_of(action: Action, revision: int) -> str:
    """The same for as long as it means the same. A digest, since a turn's key tells which card was turned."""
    correction = action.make(0.0)
    meaning = (correction, revision) if isinstance(correction, Undo | Redo) else correction
    return hashlib.blake2s(repr(meaning).encode(), digest_size=8).hexdigest()


@cache
def _badge(look: int) -> Badge:
    outlines = player_symbol(look, QRectF(0, 0, 1000, 1000)).toSubpathPolygons()
    path = "".join(
        "M" + " ".join(f"{point.x() / 10:.1f} {point.y() / 10:.1f}" for point in outline.toList()) + "Z"
        for outline in outlines
    )
    return Badge(player_colour(look).name(), player_ink(look).name(), path)
