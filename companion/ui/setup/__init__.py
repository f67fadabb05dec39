"""The two steps before a game: who plays what, and which camera sees it. Private to the program."""
