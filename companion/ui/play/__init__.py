"""The page of a live game, and its parts. Private to the program."""
