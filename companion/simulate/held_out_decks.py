"""Decks of the designs that are drawn with held-out art."""

from dataclasses import replace
from functools import partial

from companion.arrays import Image
from companion.rules.options import GameKind
from companion.simulate.art.paint import filled, hsv, pick
from companion.simulate.deck import PIXELS_PER_MM, Card, Deck, pixels, playing_cards
from companion.simulate.held_out import suited, tiles
from companion.simulate.picture_decks import loot_cards, picture_art, picture_cards
from companion.simulate.scenario import Design, Scenario

_USUAL = {GameKind.MEMORY: playing_cards, GameKind.PICTURES: picture_cards, GameKind.EXTREME: loot_cards}


def make_deck(scenario: Scenario) -> Deck:
    """The deck of any design."""
    kind, design = scenario.options.game, scenario.design
    if design in (Design.UNO, Design.REGIONAL):
        return _unreadable(scenario)
    deck = _USUAL[kind](scenario)
    if design is Design.SLEEVED:
        return _sleeved(scenario, deck)
    if design is Design.DARK and kind is GameKind.MEMORY:
        return _dark(scenario, deck)
    if design in (Design.DARK, Design.ONE_GROUND, Design.PLYWOOD, Design.DISCS):
        return _tiles(scenario, deck)
    return deck


def _unreadable(scenario: Scenario) -> Deck:
    """Pairs have one number and two suits, so that they do not look alike."""
    rng, uno = scenario.random("deck"), scenario.design is Design.UNO
    size_mm = (56, 87) if uno else (61, 95)
    size, suits = pixels(size_mm), list(suited.NUMBER_COLOURS if uno else suited.LATIN_SUITS)

    def card(suit: str, number: int) -> Card:
        def draw() -> Image:
            return (
                suited.number_face(suit, str(number), size) if uno else suited.latin_face(suit, number, size)
            )

        return Card(f"{number}-{suit}", frozenset({str(number)}), frozenset({str(number)}), draw)

    cards: list[Card] = []
    while len(cards) < scenario.cards:
        for number in rng.permutation(range(10) if uno else [*range(1, 8), 10, 11, 12]).tolist():
            cards += [card(suits[index], number) for index in rng.permutation(4)[:2]]
    back = suited.number_back(size) if uno else suited.woven_back(rng, size)
    return Deck(size_mm, tuple(cards[: scenario.cards // 2 * 2]), (back,), readable=False)


def _dark(scenario: Scenario, deck: Deck) -> Deck:
    rng, size = scenario.random("make"), pixels(deck.size_mm)
    pale = pick(rng, suited.PALE_INKS)
    cards = tuple(replace(card, draw=partial(suited.dark_face, card.face, size, pale)) for card in deck.cards)
    return replace(deck, cards=cards, backs=(suited.woven_back(rng, size, dark=rng.random() < 0.7),))


def _tiles(scenario: Scenario, deck: Deck) -> Deck:
    rng, design, size = scenario.random("make"), scenario.design, pixels(deck.size_mm)
    disc, dark = design is Design.DISCS, design is Design.DARK
    make = tiles.plywood(rng) if design is Design.PLYWOOD else tiles.one_ground(rng, disc, dark)

    def side(index: int, face: str | None) -> Image:
        own = scenario.random(f"tile {index} {face}")
        return make.face(own, size, picture_art(face)) if face else make.back(own, size)

    cards = tuple(
        replace(card, draw=partial(side, index, card.face), draw_back=partial(side, index, None))
        for index, card in enumerate(deck.cards)
    )
    return Deck(deck.size_mm, cards, (make.back(rng, size),), 0.5 if disc else 0.1)


def _sleeved(scenario: Scenario, deck: Deck) -> Deck:
    """Clear sleeves, or ones with a plain, coloured back."""
    rng, clear = scenario.random("make"), scenario.seed % 2 == 0
    hue = rng.uniform(0, 360)
    rims = [(205, 205, 205) if clear else hsv(hue + 120 * pack, 0.8, 0.55) for pack in range(len(deck.backs))]

    def sleeve(side: Image, pack: int) -> Image:
        return tiles.in_sleeve(side, tiles.SLEEVE_MM * PIXELS_PER_MM, rims[pack])

    def face(card: Card) -> Image:
        return sleeve(card.draw(), card.pack)

    backs = deck.backs if clear else [filled(pixels(deck.size_mm), rim) for rim in rims]
    return Deck(
        (deck.size_mm[0] + 2 * tiles.SLEEVE_MM, deck.size_mm[1] + 2 * tiles.SLEEVE_MM),
        tuple(replace(card, draw=partial(face, card)) for card in deck.cards),
        tuple(sleeve(back, pack) for pack, back in enumerate(backs)),
        0.01,
    )
