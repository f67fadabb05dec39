"""The card that the robot or a hint points at, as it is shown and said. No Qt."""

from dataclasses import dataclass

from companion.language import tr
from companion.pipeline.snapshot import Snapshot
from companion.referee.game import Game
from companion.review.asked import cards_this_turn
from companion.robot.directions import upright, where
from companion.robot.playing import cards_in_play, hinted_card, robot_wish
from companion.table.events import Place
from companion.ui.looks import look_of
from companion.ui.status import is_blind
from companion.ui.wording import capital


@dataclass(frozen=True)
class Pointer:
    card: int
    places: tuple[Place, ...]
    """The cards in play, as the family sees them."""
    face_up: frozenset[int]
    title: str
    words: str
    spoken: str
    look: int
    map_turns: int


class PointerFinder:
    """Snapshots come with every picture, so it works only when the game or the cards' places have changed."""

    def __init__(self) -> None:
        self._game: Game | None = None
        self._seen: object = None
        self._found: Pointer | None = None

    def find(self, snapshot: Snapshot, map_turns: int) -> Pointer | None:
        game = snapshot.game
        if game is None or not (game.options.robot or game.hints) or is_blind(snapshot):
            return None
        places = [each.place for each in snapshot.table.outlines]
        if game is not self._game or (places, map_turns) != self._seen:
            self._game, self._seen, self._found = game, (places, map_turns), _pointer(game, places, map_turns)
        return self._found


def _pointer(game: Game, places: list[Place], map_turns: int) -> Pointer | None:
    wish = robot_wish(game)
    card = hinted_card(game) if wish is None else wish
    in_play = cards_in_play(game)
    places = upright([place for place in places if place.card in in_play], map_turns)
    if game.to_play is None or card is None or card not in {place.card for place in places}:
        return None
    words, look = where(card, places), look_of(game.options, game.to_play)
    title = tr("Please turn this card for {robot}.", robot=game.to_play)
    if wish is None:
        title, spoken = tr("A hint: try this card."), tr("Try this one: {where}.", where=words)
    elif cards_this_turn(game):
        spoken = tr("And now: {where}.", where=words)
    elif all(turn.player != game.to_play for turn in game.turns):
        spoken = tr("Please turn this card over: {where}.", where=words)
    else:
        spoken = f"{capital(words)}."
    return Pointer(
        card, tuple(places), frozenset(game.face_up), title, capital(words), spoken, look, map_turns
    )
