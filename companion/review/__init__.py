"""Statistics, the story and the reports of a game that has been played. No Qt. Private to the program."""
