"""The pages for looking back: the review of one game, and the past games. Private to the program."""
