"""The rules of each game, short enough for one screen."""

from companion.rules.options import GameKind

_MEMORY_TURN = (
    ("Turn two", "The youngest starts. On your turn, turn two cards face up."),
    ("A pair!", "Keep both cards, and play again."),
    ("No pair", "Turn both back where they lay. The next player goes."),
    ("The winner", "When no card is left, the most pairs win. Alone, try for the fewest turns."),
)

RULES = {
    GameKind.MEMORY: (
        ("Deal", "One to eight players. Lay a deck, or part of one, face down with gaps between the cards."),
        (
            "What matches",
            "The same rank: any two jacks. Jokers match each other. You can choose a harder rule.",
        ),
        *_MEMORY_TURN,
    ),
    GameKind.PICTURES: (
        ("Deal", "One to eight players. Lay any picture deck face down with gaps between the cards."),
        (
            "What matches",
            "The same picture. If your pairs are two different pictures, let the players decide.",
        ),
        *_MEMORY_TURN,
    ),
    GameKind.EXTREME: (
        ("Deal", "Two to four players. Scatter the 21 blue cards face down. Each shows two pieces of loot."),
        ("Turn two…", "If they share a piece of loot, keep both, face down. If not, turn them back."),
        ("…or steal", "Turn one, point at a piece and name a player. Who has it hands it over: keep both."),
        ("Pass it on", "The next player goes, also after a success. No steals until someone else has cards."),
        (
            "Win a bag",
            "When the centre is empty, the most cards win a bag of loot. Then deal the other deck.",
        ),
        ("Master thief", "The first with two bags wins. Players who get there together share the win."),
    ),
}
