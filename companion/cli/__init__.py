"""The `companion` command, a file for each of its commands. Private to the program.

A command imports the rest of the program only when it runs, which keeps `--help` quick.
"""
