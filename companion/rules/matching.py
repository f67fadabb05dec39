"""Which faces make a pair."""

from companion.cards import JOKER, RED_SUITS
from companion.rules.options import Match


def is_pair(a: str, b: str, match: Match) -> bool:
    """Whether two of `FACES` make a pair. Where the players decide, any two can."""
    if match == Match.PLAYERS:
        return True
    if JOKER in (a, b) or match == Match.IDENTICAL:
        return a == b
    if a[:-1] != b[:-1]:
        return False
    same_colour = (a[-1] in RED_SUITS) == (b[-1] in RED_SUITS)
    return match == Match.RANK or same_colour == (match == Match.COLOUR)


def share_loot(a: str, b: str) -> bool:
    """Whether two Memo Extreme faces, named like "ring+watch", have a piece in common."""
    return not set(a.split("+")).isdisjoint(b.split("+"))
