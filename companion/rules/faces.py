"""The faces of a standard deck, and which of them make a pair."""

from companion.rules.options import Match

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
JOKER = "joker"
UNKNOWN = "unknown"
ALL_FACES = (*(rank + suit for suit in SUITS for rank in RANKS), JOKER)

_RED_SUITS = ("D", "H")


def is_pair(a: str, b: str, match: Match) -> bool:
    """Whether two of `ALL_FACES` make a pair. Where the players decide, any two can."""
    if match == Match.PLAYERS:
        return True
    if JOKER in (a, b) or match == Match.IDENTICAL:
        return a == b
    if a[:-1] != b[:-1]:
        return False
    same_colour = (a[-1] in _RED_SUITS) == (b[-1] in _RED_SUITS)
    return match == Match.RANK or same_colour == (match == Match.COLOUR)


def share_loot(a: str, b: str) -> bool:
    """Whether two Memo Extreme faces, named like "ring+watch", have a piece in common."""
    return not set(a.split("+")).isdisjoint(b.split("+"))
