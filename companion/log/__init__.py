"""One SQLite file for each game: its table events, corrections, calls and photos. Private to the program."""
