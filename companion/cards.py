"""What the decks hold, in the names that the models, the rules and the log all use."""

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
RED_SUITS = ("D", "H")
JOKER = "joker"
FACES = (*(rank + suit for rank in RANKS for suit in SUITS), JOKER)
"""The faces of French-suited playing cards. The reader model's outputs come in this order."""
UNKNOWN = "unknown"
"""A face that was not seen, or that is no French-suited playing card's."""

LOOT_DECK_CARDS = 21
"""In one deck of Memo Extreme."""
