"""The live check: what is wrong with the camera's view, and what a parent can do about it."""

from collections.abc import Sequence

import numpy as np

from companion.arrays import Image, Quad
from companion.calibrate.advice import Advice, AdviceKind
from companion.calibrate.measures import brightness, card_width, edge_distances, edge_spread, is_washed_out

# The models are made for cards from 45 pixels; corners are found to within a pixel or two.
_SMALL_PIXELS = 42
# Of 255, for the picture's brightest parts. Below this a webcam is at the end of its gain.
_DARK_LEVEL = 60
# A corner nearer to the edge than this share of a card's width is cut off, or will be at the first nudge.
_EDGE_CARD_WIDTHS = 0.02
# Blur is the spread of a card's edge, in card widths. An index is about 0.1 high, with strokes of 0.02.
_BLURRED_CARD_WIDTHS = 0.027
# Enough for a median, and the cost does not grow with the deck.
_SHARPNESS_CARDS = 8

_TEXTS = {
    AdviceKind.NO_CARDS: "I see no cards yet. Deal them face down, and point the camera at them.",
    AdviceKind.TOO_DARK: "It is too dark. Switch on a lamp, and check that nothing covers the camera.",
    AdviceKind.TOO_SMALL: "The cards look too small. Bring the camera closer, or lay them nearer to it.",
    AdviceKind.BLURRED: "The picture is blurred. Wipe the lens, or move the camera back a little.",
    AdviceKind.GLARE: "Light is shining off the cards. Move the lamp or the camera, or draw a curtain.",
}


def check_view(image: Image, quads: Sequence[Quad], covered: int = 0) -> tuple[Advice, ...]:
    """Problems, the worst first, and then the count. `quads` are the cards that no hand covers."""
    is_dark = brightness(image, quads) < _DARK_LEVEL
    advice = [_say(AdviceKind.TOO_DARK)] if is_dark else []
    count = len(quads) + covered
    if count == 0:
        return (*advice, _say(AdviceKind.NO_CARDS))
    if len(quads) > 0:
        widths = np.array([card_width(quad) for quad in quads])
        # At a slant the far row is the smallest, but one stray outline must not count.
        is_small = np.quantile(widths, 0.25) < _SMALL_PIXELS
        advice += [_say(AdviceKind.TOO_SMALL)] if is_small else []
        cut = np.array([edge_distances(quad, image) for quad in quads]) < _EDGE_CARD_WIDTHS * widths[:, None]
        advice += [_cut_off(cut.any(axis=1).sum(), cut.any(axis=0).tolist())] if cut.any() else []
        whole = [quad for quad, edges in zip(quads, cut, strict=True) if not edges.any()]
        # Dark and tiny cards look blurred too, and one remedy at a time is enough.
        if whole and not (is_dark or is_small) and _is_blurred(image, whole):
            advice.append(_say(AdviceKind.BLURRED))
        if any(is_washed_out(image, quad) for quad in whole):
            advice.append(_say(AdviceKind.GLARE))
    return (*advice, Advice(AdviceKind.COUNT, f"I see {count} card{'' if count == 1 else 's'}."))


def _say(kind: AdviceKind) -> Advice:
    return Advice(kind, _TEXTS[kind])


def _cut_off(cards: int, edges: Sequence[bool]) -> Advice:
    names = [name for name, is_cut in zip(("left", "top", "right", "bottom"), edges, strict=True) if is_cut]
    where = f"the {' and '.join(names)}" if len(names) <= 2 else "the edges"
    who, them = ("A card is", "it") if cards == 1 else (f"{cards} cards are", "them")
    return Advice(
        AdviceKind.CUT_OFF,
        f"{who} cut off at {where} of the picture. Slide {them} in, or move the camera back.",
    )


def _is_blurred(image: Image, quads: Sequence[Quad]) -> bool:
    some = quads[:: -(-len(quads) // _SHARPNESS_CARDS)]
    spreads = [spread for quad in some if (spread := edge_spread(image, quad)) is not None]
    return bool(spreads) and bool(np.median(spreads) > _BLURRED_CARD_WIDTHS)
