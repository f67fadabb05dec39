"""The card that the robot or a hint points at, as it is shown and said. No Qt."""

from dataclasses import dataclass

from companion.language import tr
from companion.pipeline.snapshot import Snapshot
from companion.referee.game import Result
from companion.robot.directions import upright, where
from companion.robot.playing import hinted_card, robot_wish
from companion.table.events import Place
from companion.ui.looks import look_of


@dataclass(frozen=True)
class Pointer:
    card: int
    places: tuple[Place, ...]
    """The cards in play, as the family sees them."""
    face_up: frozenset[int]
    title: str
    words: str
    look: int


def pointer(snapshot: Snapshot, map_turns: int) -> Pointer | None:
    game = snapshot.game
    if game is None or game.to_play is None:
        return None
    wish = robot_wish(game)
    card = hinted_card(game) if wish is None else wish
    won = {each.card for turn in game.turns if turn.result is Result.PAIR for each in turn.cards}
    places = [each.place for each in snapshot.table.outlines if each.place.card in game.centre - won]
    if card is None or card not in {place.card for place in places}:
        return None
    places = upright(places, map_turns)
    if wish is None:
        title = tr("A hint for {player}: try this card.", player=game.to_play)
    else:
        title = tr("Please turn this card for {robot}.", robot=game.to_play)
    words = where(card, places)
    look = look_of(game.options, game.to_play)
    return Pointer(card, tuple(places), frozenset(game.face_up), title, words[0].upper() + words[1:], look)
