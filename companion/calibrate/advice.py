"""What the live check has to say."""

from dataclasses import dataclass
from enum import StrEnum


class AdviceKind(StrEnum):
    NO_CARDS = "no-cards"
    TOO_DARK = "too-dark"
    TOO_SMALL = "too-small"
    CUT_OFF = "cut-off"
    BLURRED = "blurred"
    GLARE = "glare"
    COUNT = "count"
    """How many cards are in view. The only kind that is no problem."""


@dataclass(frozen=True)
class Advice:
    kind: AdviceKind
    text: str

    @property
    def is_problem(self) -> bool:
        return self.kind is not AdviceKind.COUNT
