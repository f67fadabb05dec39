"""What a face is called. The names that the program makes up for pictures are never shown."""

import re

from companion.cards import FACES, JOKER, RANKS, UNKNOWN
from companion.language import later, tr

_MADE_UP = re.compile(r"(?:p|Picture )(\d+)(?:\+p(\d+))?")
_RANKS = dict(
    zip(
        RANKS,
        (later("ace"), *RANKS[1:10], later("jack"), later("queen"), later("king")),
        strict=True,
    )
)
_SUITS = {
    "C": later("{rank} of clubs"),
    "D": later("{rank} of diamonds"),
    "H": later("{rank} of hearts"),
    "S": later("{rank} of spades"),
}


def unnamed_picture(number: int) -> str:
    """What a saved deck calls a picture that the family gave no name."""
    return f"Picture {number}"


def family_name(face: str) -> str | None:
    """The name that the family gave this picture, if they did."""
    return None if face in FACES or face == UNKNOWN or _MADE_UP.fullmatch(face) else face


def picture_numbers(face: str) -> tuple[str, ...]:
    """One for a picture without a name, two for a card of loot, and none for any other face."""
    found = _MADE_UP.fullmatch(face)
    return tuple(filter(None, found.groups())) if found else ()


def face_name(face: str) -> str:
    if face == UNKNOWN:
        return tr("a card that could not be read")
    if face == JOKER:
        return tr("joker")
    if face in FACES:
        return tr(_SUITS[face[-1]], rank=tr(_RANKS[face[:-1]]))
    match picture_numbers(face):
        case (number,):
            return tr("picture {number}", number=number)
        case (first, second):
            return tr("loot {first} and {second}", first=first, second=second)
    return face
