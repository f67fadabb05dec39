"""The games themselves: pairs, moves, scores and winners, as immutable values.

Imports only the standard library and `companion.cards`. Private to the program.
"""
