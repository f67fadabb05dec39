"""Finds, reads and compares the cards in one picture, with the ONNX models.

It knows nothing of time, players or rules. Private to the program.
"""
