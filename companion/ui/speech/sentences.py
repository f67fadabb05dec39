"""What is to be said, and how it travels to the process that says it. No Qt."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from enum import StrEnum, auto
from typing import Protocol


class Cue(StrEnum):
    """The gist of a sentence, for the sound that stands in where there is no voice."""

    START = auto()
    SUCCESS = auto()
    MISS = auto()
    FOUL = auto()
    QUESTION = auto()
    WIN = auto()
    TURN = auto()
    TROUBLE = auto()


@dataclass(frozen=True)
class Sentence:
    text: str
    cue: Cue
    seat: int | None = None
    """The player whose turn or win it tells."""


class Speaker(Protocol):
    def play(self, sentences: Sequence[Sentence]) -> None: ...

    def stop(self) -> None: ...


def encode(sentences: Sequence[Sentence]) -> bytes:
    """One line of ASCII. With no sentences it asks for silence."""
    return json.dumps([astuple(sentence) for sentence in sentences]).encode() + b"\n"


def decode(line: str) -> list[Sentence]:
    return [Sentence(text, Cue(cue), seat) for text, cue, seat in json.loads(line)]
