"""The benchmark's child processes. Each is run with `python -m` and prints one JSON value.
Private to the program."""

from companion.cli.main import use_one_thread

use_one_thread()
