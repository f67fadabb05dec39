"""What the referee says aloud, and the voice or sounds that say it. Private to the program."""
