"""The window: it shows snapshots of the game, speaks them, and passes on what the players ask for. It is
the only package that imports Qt. Private to the program."""
