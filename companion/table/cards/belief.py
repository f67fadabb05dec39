"""The filter for one card: whether it lies face down, lies face up or is gone."""

import math
from dataclasses import dataclass, replace

# Looks at one card share their faults. So each counts for no more than the first of these log odds, less the
# second, and a card is turned at the third: by two sure looks, by several fair ones, and never by weak ones.
SUREST_LOOK, WEAKEST_LOOK, TURNED = 4.0, 0.6, 5.0


@dataclass(frozen=True)
class Belief:
    face_up: bool = False
    doubt: float = 0.0
    """The log odds gathered so far that it lies the other way up."""
    covered: bool = False
    """Whether the last look found neither the card nor the bare table."""
    away: bool = False
    """Whether its place has been seen without it since it last lay there."""
    gone_seconds: float = 0.0
    """For how long, since it was last seen anywhere. A passing arm only pauses this."""
    cover: float = 0.0
    """The share of it that was hidden when it was last seen."""

    def after_card(self, face_odds: float, held: bool, cover: float = 0.0, moving: bool = False) -> "Belief":
        """`face_odds` are the odds of a face against a back. A card in motion counts half.

        A hand can pass for a picture in look after look, so the more is hidden, the surer a look must be.
        """
        odds = math.log(face_odds) * (-1 if self.face_up else 1)
        against = min(odds * max(1 - 2 * cover, 0) if odds > 0 else odds, SUREST_LOOK) - WEAKEST_LOOK
        doubt = max(self.doubt + against * (0.5 if moving else 1), 0)
        turned = doubt >= TURNED
        return Belief(self.face_up != turned, 0 if turned else doubt, away=self.away and held, cover=cover)

    def after_cover(self) -> "Belief":
        """That is no evidence."""
        return replace(self, covered=True, doubt=max(self.doubt - WEAKEST_LOOK, 0))

    def after_bare_table(self, seconds: float) -> "Belief":
        """It has looked bare for that long, if it did at the last look too."""
        gone = self.gone_seconds + (seconds if self.away and not self.covered else 0)
        # Of a card that is held elsewhere, its bare place says nothing new.
        doubt = self.doubt if self.away else max(self.doubt - WEAKEST_LOOK, 0)
        return Belief(self.face_up, doubt, away=True, gone_seconds=gone)
