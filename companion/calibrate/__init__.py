"""Whether a camera's picture is good enough, and how its lens bends it. Private to the program."""
