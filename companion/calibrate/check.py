"""The live check: what is wrong with the camera's view, and what a parent can do about it."""

from collections.abc import Sequence

import numpy as np

from companion.arrays import Image, Quad
from companion.calibrate.advice import Advice, AdviceKind
from companion.calibrate.measures import brightness, card_width, edge_distances, edge_spread, is_washed_out
from companion.language import later, listed, tr, tr_in, tr_n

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
    AdviceKind.NO_CARDS: later("I see no cards yet. Deal them face down, and point the camera at them."),
    AdviceKind.TOO_DARK: later("It is too dark. Switch on a lamp, and check that nothing covers the camera."),
    AdviceKind.TOO_SMALL: later(
        "The cards look too small. Bring the camera closer, or lay them nearer to it."
    ),
    AdviceKind.BLURRED: later("The picture is blurred. Wipe the lens, or move the camera back a little."),
    AdviceKind.GLARE: later(
        "Light is shining off the cards. Move the lamp or the camera, or draw a curtain."
    ),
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
    return (*advice, Advice(AdviceKind.COUNT, tr_n("I see {count} card.", "I see {count} cards.", count)))


def _say(kind: AdviceKind) -> Advice:
    return Advice(kind, tr(_TEXTS[kind]))


def _cut_off(cards: int, edges: Sequence[bool]) -> Advice:
    sides = (tr_in("edge", "left"), tr_in("edge", "top"), tr_in("edge", "right"), tr_in("edge", "bottom"))
    names = [name for name, is_cut in zip(sides, edges, strict=True) if is_cut]
    # Translators: {edges} is a list such as "left and top".
    text = tr_n(
        "A card is cut off by the picture’s edge ({edges}). Slide it in, or move the camera back.",
        "{count} cards are cut off by the picture’s edge ({edges}). Slide them in, or move the camera back.",
        int(cards),
        edges=listed(names),
    )
    return Advice(AdviceKind.CUT_OFF, text)


def _is_blurred(image: Image, quads: Sequence[Quad]) -> bool:
    some = quads[:: -(-len(quads) // _SHARPNESS_CARDS)]
    spreads = [spread for quad in some if (spread := edge_spread(image, quad)) is not None]
    return bool(spreads) and bool(np.median(spreads) > _BLURRED_CARD_WIDTHS)
