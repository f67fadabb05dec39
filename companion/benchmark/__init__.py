"""Measures the program's speed and memory beside its targets, for scripts/benchmark.py. Each measurement
is a process of its own. Not installed with the program. Private to the program."""
