"""The entry point: lists the commands, and turns bad input into a message and exit status 2."""

import gc
import os
import sys
from itertools import pairwise
from typing import Annotated

import typer

from companion.cli import (
    calibrate,
    cameras,
    compare,
    correct,
    demo,
    play,
    print_deck,
    referee,
    review,
    scan,
    terminal,
)
from companion.cli.window import open_window
from companion.errors import CompanionError
from companion.video.addresses import scheme_of, without_secrets

DISTRIBUTION = "memory-table-companion"
BAD_INPUT = 2
# The program leaves hardly any cycles. At Python's usual 700, the imports alone are searched many times over.
OBJECTS_BETWEEN_COLLECTIONS = 20_000

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for _command in (
    demo.demo,
    play.play,
    referee.referee,
    scan.scan,
    review.review,
    correct.correct,
    compare.compare,
    cameras.cameras,
    calibrate.calibrate,
    print_deck.print_deck,
):
    app.command()(_command)


@app.callback(invoke_without_command=True)
def companion(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Watches a table through a camera and referees games of Memory and Memo Extreme.

    With no command it opens the window: new game, resume, past games.
    """
    if version:
        from importlib import metadata

        terminal.say(f"Table Companion {metadata.version(DISTRIBUTION)}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_window(None)


def main(arguments: list[str] | None = None) -> None:
    use_one_thread()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    terminal.tolerate_any_text()
    try:
        app(_without_stray_passwords(sys.argv[1:] if arguments is None else arguments), prog_name="companion")
    except CompanionError as error:
        terminal.note(f"Error: {error}")
        sys.exit(BAD_INPUT)


def use_one_thread() -> None:
    """Read by the libraries as they are imported. Set here, so that users of the API keep their own."""
    # The arrays are small: waking and spinning a pool of threads costs more CPU than it saves time.
    for threads in (
        "OPENBLAS_NUM_THREADS",
        "OMP_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "OPENCV_FOR_THREADS_NUM",
    ):
        os.environ.setdefault(threads, "1")


def _without_stray_passwords(arguments: list[str]) -> list[str]:
    """A stream's address anywhere but after --camera is a mistake, which a message will quote."""
    return [
        without_secrets(argument) if scheme_of(argument) and before != "--camera" else argument
        for before, argument in pairwise(["", *arguments])
    ]
