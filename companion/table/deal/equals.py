"""Lets equal things vouch for each other, since the inspector is unsure of some kinds of back."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

from companion.arrays import Image
from companion.table.deal.cloth import colours_go_on
from companion.table.plane.layout import Layout
from companion.table.plane.outline import side_by_side
from companion.vision.deck_back import DeckBack
from companion.vision.inspector import Inspected, log_odds
from companion.vision.patch import probability

# More than the fingertips of a hand.
FEWEST_EQUALS = 6


def vouch_for_equals(image: Image, things: Sequence[Inspected], certainty: float) -> Sequence[Inspected]:
    """Raises those of the commonest design and size to that median certainty, unless they are a pattern."""
    proposed = [thing for thing in things if thing.proposed > 0.5]
    if len(proposed) < FEWEST_EQUALS:
        return things
    design, layout = DeckBack(proposed), Layout([thing.corners for thing in proposed])
    sized = [thing for thing in things if layout.fits(thing.corners)]
    equals = [thing for thing in sized if design.matches(thing)]
    if 4 * len(equals) <= 3 * len(sized):  # Such as one colour among the dots of a cloth.
        return things
    lacking = certainty - statistics.median(one.certainty for one in equals)
    outlines = side_by_side([one.corners for one in equals]) if lacking > 0 else []
    if len(outlines) < FEWEST_EQUALS or colours_go_on(outlines, image):
        return things
    raised = {id(one): replace(one, score=probability(log_odds(one.score) + lacking)) for one in equals}
    return [raised.get(id(thing), thing) for thing in things]
