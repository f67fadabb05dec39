"""Rendered tables and games, with their truth, for the demo, tests and training. Private to the program.

A `scenario` gives a `deck` and a script of `moves`; `choreography` turns those into the `tracks` of hands and
cards in millimetres; the `camera` and the `painter` make pictures of them; `film` ties it together.
"""
