"""`companion print-deck`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from companion.cli import terminal
from companion.cli.languages import Language, use_stored_language


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def print_deck(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The PDF to write, which must be new.")] = Path(
        "memo-extreme.pdf"
    ),
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The printer's paper.")] = Paper.A4,
    language: Language = None,
) -> None:
    """Write a Memo Extreme game to print and cut out."""
    from companion.printing.deck import write_deck

    use_stored_language(language)
    write_deck(file, paper.value)
    terminal.say(f"Wrote {file}. Print it at actual size and double-sided, flipped on the long edge.")
