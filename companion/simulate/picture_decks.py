"""Children's picture decks and the cards of Memo Extreme, made from the printable deck's pictures."""

from functools import partial

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.printing.cards import CARD_MM, PACKS, draw_loot, draw_thief, paste, picture, spread
from companion.rules.options import Match
from companion.simulate.art.backs import draw_back
from companion.simulate.art.paint import Rng, Size, filled, hsv, pick
from companion.simulate.deck import Card, Deck, pixels
from companion.simulate.scenario import Design, Hazard, Scenario

_PICTURE_MM = {
    Design.OBLONG: (52, 76),
    Design.ROUND: (62, 62),
    Design.WOODEN: (50, 50),
    Design.PLYWOOD: (48, 48),
}
_LOOT_MM = {Design.TILES: (40, 80), Design.DIAGONAL: (56, 87), Design.SCENE: (56, 87)}
_LOOT = [name for pack in PACKS for name in pack.loot]
_COLOURLESS = {"football", "penguin", "elephant", "bee"}
"""In other hues these would still look the same, which would be no fair game."""
_RECOLOURED = "-recoloured"


def picture_cards(scenario: Scenario) -> Deck:
    rng, design = scenario.random("deck"), scenario.design
    size_mm, pairs = _PICTURE_MM.get(design, (60, 60)), scenario.cards // 2
    size = pixels(size_mm)
    if design is Design.WOODEN:
        back, ground = (draw_back(rng, size, "wooden"),) * 2
    else:
        back = draw_back(rng, size, pick(rng, ["logo", "logo", "plain", "ornate", "pale"]))
        ground = filled(size, hsv(rng.uniform(0, 360), pick(rng, [0.02, 0.02, 0.12]), 0.97))

    def draw(name: str) -> Image:
        card = ground.copy()
        paste(card, picture_art(name), 0.5, 0.5, 0.68 if design is Design.ROUND else 0.82)
        return card

    # Where the players decide, a pair is two different pictures, as long as there are enough of them.
    unlike = scenario.options.match is Match.PLAYERS and scenario.cards <= len(_LOOT)
    names = _picture_names(rng, pairs * (1 + unlike), Hazard.LOOK_ALIKES in scenario)
    cards = tuple(
        Card(name, frozenset({pair}), frozenset({pair}), partial(draw, name))
        for pair, partner in zip(names[:pairs], names[-pairs:], strict=True)
        for name in (pair, partner)
    )
    return Deck(size_mm, cards, (back,), 0.5 if design is Design.ROUND else 0.08)


def _picture_names(rng: Rng, count: int, look_alikes: bool) -> list[str]:
    names = [_LOOT[index] for index in rng.permutation(len(_LOOT))][: count - look_alikes * count // 4]
    twins = [name + _RECOLOURED for name in names if name not in _COLOURLESS]
    return (names + twins + [name for name in _LOOT if name not in names])[:count]


def picture_art(name: str) -> Array:
    art = picture(name.removesuffix(_RECOLOURED))
    return np.ascontiguousarray(art[..., [2, 0, 1, 3]]) if name.endswith(_RECOLOURED) else art


def loot_cards(scenario: Scenario) -> Deck:
    size_mm = _LOOT_MM.get(scenario.design, CARD_MM)
    size, cards = pixels(size_mm), []
    for index, pack in enumerate(PACKS):
        for pieces in spread(pack.loot[: scenario.cards]):
            draw = partial(_draw_loot, scenario.design, pieces, size)
            cards.append(Card("+".join(pieces), frozenset(pieces), frozenset(pieces), draw, index))
    return Deck(size_mm, tuple(cards), tuple(draw_thief(pack, size) for pack in PACKS), 0.03)


def _draw_loot(design: Design, pieces: tuple[str, str], size: Size) -> Image:
    if design not in (Design.DIAGONAL, Design.SCENE):
        return draw_loot(pieces, size)
    card = _scene(size) if design is Design.SCENE else filled(size, (225, 243, 250))
    aside = 0.16 if design is Design.DIAGONAL else 0.05
    paste(card, picture(pieces[0]), 0.5 - aside, 0.29, 0.62)
    paste(card, picture(pieces[1]), 0.5 + aside, 0.71, 0.62)
    return card


def _scene(size: Size) -> Image:
    """The room that every card shows behind its loot: striped wallpaper, a window, a shelf and a rug."""
    card = filled(size, (205, 228, 238))
    card[:, np.arange(size[0]) * 12 // size[0] % 2 == 0] = (188, 214, 228)

    def box(left: float, top: float, right: float, bottom: float, bgr: tuple[int, int, int]) -> None:
        card[int(top * size[1]) : int(bottom * size[1]), int(left * size[0]) : int(right * size[0])] = bgr

    box(0.62, 0.04, 0.96, 0.26, (250, 250, 250))
    box(0.65, 0.06, 0.93, 0.24, (130, 70, 40))
    box(0.04, 0.48, 0.96, 0.51, (50, 85, 130))
    box(0, 0.74, 1, 1, (120, 165, 200))
    rug, axes = (size[0] // 2, int(0.88 * size[1])), (int(0.45 * size[0]), int(0.08 * size[1]))
    return cv2.ellipse(card, rug, axes, 0, 0, 360, (150, 140, 200), -1, cv2.LINE_AA)
