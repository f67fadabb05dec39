"""What is kept between games in the user's own folders: settings, camera profiles and decks.

Private to the program.
"""
