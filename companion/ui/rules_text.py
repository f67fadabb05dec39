"""The rules of each game, short enough for one screen."""

from dataclasses import dataclass

from companion.rules.options import GameKind


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    picture: tuple[str, ...]
    """Two cards ("back", or the symbols that a face shows, joined by +), or "crown" or "bag"."""


_MEMORY_TURN = (
    Step("Turn two", "The youngest starts. On your turn, turn two cards face up.", ("star", "back")),
    Step("A pair!", "Keep both cards, and play again.", ("star", "star")),
    Step("No pair", "Turn both back where they lay. The next player goes.", ("star", "moon")),
    Step(
        "The winner", "When no card is left, the most pairs win. Alone, try for the fewest turns.", ("crown",)
    ),
)
_BACKS = ("back", "back")

RULES = {
    GameKind.MEMORY: (
        Step("Deal", "One to eight players. Lay a deck, or a part, face down and not touching.", _BACKS),
        Step(
            "What matches",
            "The same rank, like any two jacks. Or choose a harder rule.",
            ("flower", "flower"),
        ),
        *_MEMORY_TURN,
    ),
    GameKind.PICTURES: (
        Step("Deal", "One to eight players. Lay any picture deck face down and not touching.", _BACKS),
        Step("What matches", "The same picture. For other pairs, let the players decide.", ("fish", "fish")),
        *_MEMORY_TURN,
    ),
    GameKind.EXTREME: (
        Step(
            "Deal", "Two to four players. Scatter the 21 blue cards. Each shows two pieces of loot.", _BACKS
        ),
        Step(
            "Turn two…",
            "If they share a piece, keep both, face down. If not, turn them back.",
            ("star+fish", "moon+star"),
        ),
        Step(
            "…or steal",
            "Turn one, point at a piece and name a player. If they have it, you get both cards.",
            ("moon+fish", "back"),
        ),
        Step(
            "Pass it on", "The next player goes, also after a success. You can’t rob an empty pile.", _BACKS
        ),
        Step("Win a bag", "When the centre is empty, the most cards win a bag. Then swap decks.", ("bag",)),
        Step("Master thief", "The first with two bags wins. A tie is shared.", ("bag", "bag")),
    ),
}
