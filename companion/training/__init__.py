"""Draws the models' training pictures, trains them with PyTorch and exports them, for scripts/train.py.

Not installed with the program. Private to the program.
"""
