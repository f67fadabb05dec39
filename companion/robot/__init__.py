"""The robot that plays Memory with real cards, and the hints that it gives. Private to the program."""
