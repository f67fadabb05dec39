"""A face that is corrected in a log is read rightly in the deck's next game."""

from companion.cards import FACES
from companion.log.game_log import GameLog
from companion.referee.corrections import SetFace
from companion.referee.game import Game


def teach_corrected_faces(log: GameLog, before: Game) -> None:
    """Call it after any correction: an undo teaches the old face back, so that a slip misleads no game."""
    corrected = {correction.card for correction in log.corrections if isinstance(correction, SetFace)}
    for card in sorted(corrected):
        face = log.game.faces.get(card, "unknown")
        changed = face in FACES and face != before.faces.get(card)
        if changed and (photo := log.card_photo(card)) is not None:
            from companion.home.decks import add_taught  # Late, as it loads OpenCV.

            add_taught(face, photo)
