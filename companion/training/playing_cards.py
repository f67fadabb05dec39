"""Playing cards of makes that do not exist, so that the reader learns the signs and not a deck."""

from dataclasses import replace

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.cards import RANKS, SUITS
from companion.simulate.art import optics
from companion.simulate.art.backs import draw_back, filigree
from companion.simulate.art.faces import DeckStyle, draw_face
from companion.simulate.art.figures import draw_figure
from companion.simulate.art.paint import Colour, Rng, any_colour, any_word, filled, hsv, pick, resized, stamp
from companion.simulate.art.pips import draw_pips, pip_places
from companion.training.cartoons import print_cartoon
from companion.training.library import ANGLO, CARD, NOVELTY, OTHER, PARIS, Library
from companion.training.parts import cut_court, cut_pip, index_glyph
from companion.training.props import print_stamp

WHITE: Colour = (255, 255, 255)
ENGLISH, FRENCH, GERMAN, DUTCH = "AJQK", "1VDR", "ABDK", "ABVH"


class PlayingCards:
    def __init__(self, rng: Rng, library: Library) -> None:
        self._rng, self._library = rng, library
        decks = {name: library.decks[name] for name in ANGLO + PARIS + OTHER}
        self._pips = [{suit: cut_pip(deck["3" + suit]) for suit in SUITS} for deck in decks.values()]
        self._pips += self._pips[: len(ANGLO)] * 3 + [draw_pips(rng) for _ in range(20)]
        self._courts = {
            (name, rank, suit): cut_court(deck[rank + suit], suit)
            for name, deck in decks.items()
            for rank in "JQK"
            for suit in SUITS
        }

    def any_face(self) -> Image:
        return self.face(pick(self._rng, [*RANKS, *"AJQK"]) + pick(self._rng, SUITS))

    def any_back(self) -> Image:
        rng, chance = self._rng, self._rng.random()
        if chance < 0.2:
            back = pick(rng, list(self._library.decks.values()))["back"]
            return optics.saturate(np.ascontiguousarray(back[..., rng.permutation(3)]), rng.uniform(0, 1.2))
        return draw_back(rng, CARD, "ornate" if chance < 0.87 else pick(rng, ["logo", "logo", "plain"]))

    def face(self, face: str) -> Image:
        rng = self._rng
        if rng.random() < (0.6 if face == "joker" else 0.24):
            deck = self._library.decks[pick(rng, (ANGLO + PARIS) * 3 + OTHER + NOVELTY)]
            return deck[pick(rng, ["joker", "red joker"]) if face == "joker" else face]
        style, picture = self._style(), None
        if face[-1] in "CDS" and rng.random() < 0.04:  # Four-colour decks for poker and Skat.
            hue = {"C": 130, "D": pick(rng, [215, 38]), "S": 130}[face[-1]]
            ink = hsv(rng.normal(hue, 8), rng.uniform(0.7, 0.95), 0.5 if hue == 130 else 0.85)
            style = replace(style, red=ink, black=ink)
        if rng.random() < (0.3 if face[0] in "JQK" else 0.14):  # Plain modern cards, with simple figures.
            plain = DeckStyle(style.pips, letters=style.letters, four_corners=style.four_corners)
            return draw_face(rng, face, CARD, pick(rng, [plain, style]))
        if face[:-1].isdigit() and style.index_size[1] < 0.2 and rng.random() < 0.25:
            return self._freely_laid_out(style, face)
        if face == "joker":
            picture = self._joker()
        elif face[0] in "JQK":
            style, picture = self._court(style, face[0], face[1])
        elif face[0] == "A" and rng.random() < (0.8 if face == "AS" else 0.3):
            picture = self._ace(style, face[1])
            if style.picture_reach[0] > 0.3 and rng.random() < 0.4:
                style = replace(style, picture_reach=(rng.uniform(0.35, 0.44), style.picture_reach[1]))
        return draw_face(rng, face, CARD, style, picture)

    def modern_court(self, face: str) -> Image:
        """Its figure is no clue to its rank, so the reader must go by the index."""
        style = self._style()
        letters = pick(self._rng, [ENGLISH] * 4 + [GERMAN])
        return draw_face(self._rng, face, CARD, replace(style, letters=letters), self._any_figure())

    def _any_figure(self) -> Image:
        rng, half = self._rng, filled((112, 90), WHITE)
        if (chance := rng.random()) < 0.35:
            return draw_figure(rng, pick(rng, "JQK"))
        if chance < 0.55:
            print_stamp(rng, self._library, half, rng.uniform(70, 110), 56, 52)
        else:
            print_cartoon(rng, half, rng.uniform(70, 110), 56, 80)
            print_cartoon(rng, half, rng.uniform(25, 45), 56, 26)
        return np.vstack([half, half[::-1, ::-1]])

    def _freely_laid_out(self, style: DeckStyle, face: str) -> Image:
        """Some makers spread the pips to the edge, crowd them, or move the odd one off the middle."""
        rng, suit = self._rng, face[-1]
        image = draw_face(rng, face, CARD, replace(style, pip_size=(0, 0), pip_reach=(0, 0.3)))
        pip = resized(style.pips[suit], (int(CARD[0] * style.pip_size[0]), int(CARD[0] * style.pip_size[1])))
        across, down = rng.uniform(0.15, 0.29), rng.uniform(0.23, 0.38)
        moved, upright = pick(rng, [0, -0.66, -0.33]) if face[0] == "9" else 0, rng.random() < 0.3
        for x, y in pip_places(int(face[:-1]), style.variant_layout):
            at = CARD[0] * (0.5 + x * across), CARD[1] * (0.5 + (y if x else y + moved) * down)
            stamp(
                image,
                style.red if suit in "DH" else style.black,
                pip if upright or y <= 0 else pip[::-1],
                *at,
            )
        return image

    def _style(self) -> DeckStyle:
        rng, between = self._rng, self._rng.uniform
        font = pick(rng, self._library.fonts)
        letters = pick(rng, [ENGLISH] * 11 + [FRENCH] * 6 + [GERMAN] * 3 + [DUTCH] * 2)
        index, pip, squeeze = between(0.11, 0.19), between(0.16, 0.235), between(0.5, 0.8)
        if rng.random() < 0.3:  # If every J were slim, a broad one would pass for a D or a Q.
            squeeze = between(0.8, min(0.17 / index, 1.25))
        frame = pick(rng, [(130, 70, 40), (40, 40, 40), (200, 160, 120), any_colour(rng)])
        style = DeckStyle(
            pips=pick(rng, self._pips),
            glyph=lambda text: index_glyph(rng, font, text),
            letters=letters,
            paper=hsv(between(20, 70), between(0, 0.08), between(0.94, 1)),
            red=hsv(between(-16, 12), between(0.7, 0.95), between(0.65, 0.95)),
            black=hsv(between(0, 360), between(0, 0.4), between(0.05, 0.3)),
            index_at=(index * squeeze / 2 + between(0.025, 0.06), index / 2.8 + between(0.025, 0.055)),
            index_size=(index * squeeze, index),
            index_pip=between(0.075, 0.125),
            four_corners=rng.random() < (0.2 if letters == ENGLISH else 0.8),
            pip_size=(pip, pip * between(1, 1.3)),
            pip_widths=(between(1, 1.18), between(0.8, 1), between(0.85, 1.05), between(0.76, 1.02)),
            pip_reach=(between(0.18, 0.245), between(0.27, 0.345)),
            variant_layout=rng.random() < 0.15,
            picture_reach=(between(0.3, 0.35), between(0.37, 0.43)),
            picture_frame=frame if rng.random() < 0.8 else None,
            number_frame=frame if rng.random() < 0.05 else None,
            ace_scale=pick(rng, [1, 1, between(1, 2.6)]),
        )
        if letters != ENGLISH and rng.random() < 0.6:
            small = between(0.095, 0.135)
            return replace(
                style, index_size=(small * between(0.65, 0.9), small), index_pip=between(0.06, 0.1)
            )
        if rng.random() < 0.3:
            return self._jumbo(style, frame)
        return style

    def _jumbo(self, style: DeckStyle, frame: Colour) -> DeckStyle:
        rng, between = self._rng, self._rng.uniform
        index, pip = between(0.21, 0.33), between(0.1, 0.15)
        across, reach = min(index * between(0.5, 0.75), 0.2), (between(0.22, 0.28), between(0.27, 0.36))
        return replace(
            style,
            index_at=(across / 2 + between(0.035, 0.07), index / 2.8 + between(0.025, 0.05)),
            index_size=(across, index),
            index_pip=between(0.14, 0.22),
            four_corners=rng.random() < 0.1,
            pip_size=(pip, pip * between(1, 1.35)),
            pip_reach=(reach[0] * between(0.5, 0.65), reach[1] * between(0.65, 0.78)),
            picture_reach=reach,
            number_frame=pick(rng, [frame, (225, 205, 190), None]),
            panel=hsv(between(40, 65), between(0.05, 0.3), 0.97) if rng.random() < 0.3 else None,
        )

    def _court(self, style: DeckStyle, rank: str, suit: str) -> tuple[DeckStyle, Image]:
        rng = self._rng
        usual = {ENGLISH: ANGLO * 8, FRENCH: PARIS * 10}.get(style.letters, OTHER * 2)
        deck = pick(rng, usual + ANGLO + PARIS + OTHER)
        # A V is a French jack or a Dutch queen, so there the figure must be the true one.
        figure = pick(rng, "JQK") if style.letters in (ENGLISH, GERMAN) and rng.random() < 0.35 else rank
        borrowed = pick(rng, SUITS) if rng.random() < 0.45 else suit
        court = self._courts[deck, figure, borrowed]
        (reach_x, reach_y), (pip_x, pip_y) = style.picture_reach, style.pip_size
        x, y = 0.5 - reach_x + pip_x * rng.uniform(0.5, 0.65), 0.5 - reach_y + pip_y * rng.uniform(0.4, 0.55)
        picture, at = court.bare, (x if court.pip_on_left else 1 - x, y)
        if deck not in ANGLO and reach_x >= 0.3 and rng.random() < 0.65:
            x, pip = rng.uniform(0.2, 0.28), rng.uniform(0.13, 0.2)
            picture, at = court.wide, (pick(rng, [x, x, 1 - x]), rng.uniform(0.1, 0.16))
            reach = rng.uniform(0.42, 0.47), rng.uniform(0.45, 0.48)
            style = replace(style, picture_reach=reach, pip_size=(pip, pip * 1.12))
        elif borrowed == suit and rng.random() < 0.5:
            return replace(style, court_pip_at=None), self._recoloured(court.framed, keep_red=True)
        if rng.random() < 0.3:
            picture, at = cv2.flip(picture, 1), (1 - at[0], at[1])
        pipless = rng.random() < (0.5 if reach_x < 0.3 else 0.08)
        return replace(style, court_pip_at=None if pipless else at), self._recoloured(picture, keep_red=False)

    def _recoloured(self, picture: Image, keep_red: bool) -> Image:
        rng = self._rng
        if not keep_red and rng.random() < 0.3:
            picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
        if rng.random() < 0.35:  # Many makers print dense black line work over the robes.
            lines = filigree(rng, (picture.shape[1], picture.shape[0]), rng.uniform(2, 5))
            lines[:45], lines[-45:], lines[picture.min(axis=2) > 225] = 0, 0, 0
            picture = picture.copy()
            picture[lines > 0] = pick(rng, [(30, 30, 30), (30, 30, 30), WHITE, (40, 190, 230)])
        return optics.tone(optics.saturate(picture, rng.uniform(0.7, 1.4)), np.exp(rng.normal(0, 0.3)))

    def _ace(self, style: DeckStyle, suit: str) -> Image:
        rng, size = self._rng, (112, 180)
        picture, ink = filled(size, WHITE), style.red if suit in "DH" else style.black
        side = int(rng.uniform(45, 108))
        pip = resized(style.pips[suit], (side, int(side * rng.uniform(1, 1.35))))
        middle = 56, 90 + rng.normal(0, 6)
        kind = pick(rng, ["engraved", "engraved", "wreath", "wreath", "scene"])
        if kind == "scene":  # Dutch and souvenir aces show a view, and only the index tells the suit.
            for y in pick(rng, [[90], [48, 132]]):
                print_stamp(rng, self._library, picture, rng.uniform(70, 105), 56, y)
            return picture
        if kind == "wreath":
            shape = int(rng.uniform(80, 112)), int(rng.uniform(90, 150))
            outline = resized(style.pips[suit], shape) if rng.random() < 0.5 else _oval(shape)
            lace = outline & filigree(rng, shape, rng.uniform(2.5, 8))
            if rng.random() < 0.5:  # Heavy scrolls with a ragged outline.
                lace = outline & ~filigree(rng, shape, rng.uniform(4, 9)) & ~filigree(rng, shape, 14)
            stamp(picture, pick(rng, [ink, ink, style.black, any_colour(rng)]), lace, *middle)
            pip = resized(pip, (int(side * 0.65), int(side * 0.75)))
            stamp(picture, WHITE, resized(pip, (pip.shape[1] + 8, pip.shape[0] + 8)), *middle)
        stamp(picture, ink, pip, *middle)
        if rng.random() < 0.8:
            share = rng.uniform(0.45, 0.92)
            inner = resized(pip, (int(pip.shape[1] * share), int(pip.shape[0] * share)))
            stamp(
                picture,
                WHITE,
                inner & filigree(rng, (inner.shape[1], inner.shape[0]), rng.uniform(2, 9)),
                *middle,
            )
        for y in (14, 28, 146, 157, 168):
            if rng.random() < 0.35:
                word = resized(any_word(rng, 9), (int(rng.uniform(40, 105)), int(rng.uniform(4, 13))))
                stamp(picture, pick(rng, [ink, style.black]), word, 56, y)
        return picture

    def _joker(self) -> Image | None:
        rng = self._rng
        if rng.random() < 0.15:
            return None
        if rng.random() < 0.6:
            return pick(rng, list(self._library.decks.values()))[pick(rng, ["joker", "red joker"])][
                24:-24, 26:-26
            ]
        picture = filled((112, 180), WHITE)
        print_stamp(rng, self._library, picture, rng.uniform(100, 160), 56, 90)
        return picture


def _oval(size: tuple[int, int]) -> Array:
    return resized(cv2.circle(np.zeros((65, 65), np.uint8), (32, 32), 32, (255,), -1), size)
