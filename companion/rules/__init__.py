"""The games themselves: faces, moves, scores and winners, as immutable values.

Imports only the standard library. Private to the program.
"""
