"""What is to be said, and how it travels to the process that says it. No Qt."""

import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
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
    look: int | None = None
    """The look of the player whose turn or win it tells."""


@dataclass(frozen=True)
class Manner:
    """How to speak."""

    language: str = "en"
    voice: str | None = None
    speed: float = 0.0
    """From -1 to 1."""
    sounds_only: bool = False


class Speaker(Protocol):
    def play(self, sentences: Sequence[Sentence]) -> None: ...

    def stop(self) -> None: ...


def encode(sentences: Sequence[Sentence], manner: Manner) -> bytes:
    """One line of ASCII. With no sentences it asks for silence."""
    return json.dumps([asdict(manner), [astuple(sentence) for sentence in sentences]]).encode() + b"\n"


def decode(line: str | bytes) -> tuple[list[Sentence], Manner]:
    manner, sentences = json.loads(line)
    return [Sentence(text, Cue(cue), look) for text, cue, look in sentences], Manner(**manner)
