"""Measures the matching of pictures and loot on rendered decks, drawn from art that training never saw."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from pathlib import Path

import numpy as np

from companion.arrays import Array, Image
from companion.simulate.art.paint import Rng, pick
from companion.training.pictures_art import LAYOUTS, Camera, look_alikes, loot_deck
from companion.vision import loot_ground
from companion.vision.correlation import Picture, likeliest_turns
from companion.vision.embedder import SIDE, Embedder, Subject
from companion.vision.finder import Found
from companion.vision.gallery import Entry, Weights, terms
from companion.vision.loot import LootAlbum
from companion.vision.loot_net import LootNet
from companion.vision.loot_pieces import PIECE_MASK, part
from companion.vision.patch import cut

SURE = 0.02
"""A probability this near to 0 or 1 is counted as sure."""


@dataclass(frozen=True)
class Pair:
    same: bool
    correlation: float
    cosine: float
    terms: list[float]


def compared(one: Entry, other: Entry, same: bool, any_turn: bool) -> Pair:
    turns = likeliest_turns(one.picture.turn_scores(other.picture.rings[None], any_turn)[0])
    warp = one.picture.lay_over(other.picture, turns, give_up=-2)
    assert warp is not None
    agreement, cosine = one.picture.agreement(other.picture, warp), float(one.vector @ other.vector)
    return Pair(same, agreement.correlation, cosine, terms(agreement, cosine))


def picture_pairs(
    embedder: Embedder, looks: Sequence[tuple[object, Image, Found]], round_card: bool
) -> list[Pair]:
    """Every two of these looks, each given with the name of its picture."""
    entries = []
    for name, image, found in looks:
        patch = cut(image, found, SIDE, round_card)
        entries.append(
            (name, Entry(Picture(patch.pixels, patch.seen), embedder.embed(patch.pixels, patch.seen), 1))
        )
    return [compared(one, other, a == b, round_card) for (a, one), (b, other) in combinations(entries, 2)]


def look_alike_pairs(embedder: Embedder, rng: Rng, sprites: Sequence[Array], decks: int) -> Iterator[Pair]:
    for _ in range(decks):
        round_card, looks = rng.random() < 0.2, []
        cards = look_alikes(rng, sprites, (112, 112 if round_card else pick(rng, [112, 112, 160])))
        for name, card in [*enumerate(cards)] * 2:
            corner = 0.5 if round_card else 0.06
            camera = Camera(rng.uniform(45, 90), 50, 0.02, corner, rng.random() < 0.15, troubled=True)
            looks.append((name, *camera.shoot(rng, card, finger=rng.random() < 0.1)))
        yield from picture_pairs(embedder, looks, round_card)


def _bold(sprite: Array) -> bool:
    """No publisher prints white loot on cream."""
    return bool(np.mean(sprite[sprite[..., 3] > 127, :3].min(axis=1) < 170) > 0.3)


def _loot_looks(
    rng: Rng, sprites: Sequence[Array], layout: str, pieces: int = 21, troubled: bool = False
) -> list[tuple[set[int], Image, Found]]:
    shuffled = (sprites[at] for at in rng.permutation(len(sprites)))
    chosen = list(islice(filter(_bold, shuffled), 21))
    deck = loot_deck(rng, chosen, layout, pick(rng, [(112, 224), (112, 174)]), pieces)
    camera = Camera(65, 40, 0.015, harsh=False, troubled=troubled)
    return [(deck[at][0], *camera.shoot(rng, deck[at][1])) for at in rng.permutation(len(deck))]


def loot_pairs(
    embedder: Embedder, rng: Rng, sprites: Sequence[Array], layouts: Sequence[str], decks: int
) -> Iterator[Pair]:
    """For every two cards, the two pieces that correlate best."""
    net = LootNet()
    for number in range(decks):
        looks = _loot_looks(rng, sprites, layouts[number % len(layouts)], troubled=True)
        patches = [cut(image, found, loot_ground.SIDE) for _, image, found in looks]
        ground = loot_ground.Ground(patches)
        cards = [
            [
                Entry(Picture(piece, PIECE_MASK), embedder.embed(piece, PIECE_MASK), 1)
                for piece in parted.pieces
            ]
            for parted in (
                part(card, net.ink(card, ground), ground) for card in map(ground.register, patches)
            )
        ]
        for a, b in combinations(range(len(cards)), 2):
            same = bool(looks[a][0] & looks[b][0])
            options = [(one, other) for one in cards[a] for other in cards[b]]
            if options:
                yield compared(*max(options, key=_rough_score), same, any_turn=True)


def _rough_score(pair: tuple[Entry, Entry]) -> float:
    one, other = pair
    return float(one.vector @ other.vector + one.picture.turn_scores(other.picture.rings[None], True).max())


def fit_weights(model: Path, rng: Rng, sprites: Sequence[Array], decks: int) -> dict[str, list[float]]:
    """For each subject, the bias and the terms of its `Weights`."""
    embedder, loot_decks = Embedder(model), 1 + decks // 25
    return {
        Subject.PICTURES: _fit(list(look_alike_pairs(embedder, rng, sprites, decks))),
        Subject.LOOT: _fit(list(loot_pairs(embedder, rng, sprites, LAYOUTS[:2], loot_decks))),
        Subject.LOOT_ON_A_SCENE: _fit(list(loot_pairs(embedder, rng, sprites, LAYOUTS[2:], loot_decks))),
    }


def _fit(pairs: Sequence[Pair]) -> list[float]:
    """Logistic regression by Newton's method, held back a little.

    Each term is a difference, so one that would speak for a match only offsets another, and is left out.
    """
    inputs, same = np.array([[1, *pair.terms] for pair in pairs]), np.array([pair.same for pair in pairs])
    weights, ridge = np.zeros(inputs.shape[1]), np.diag([0.0] + [1.0] * (inputs.shape[1] - 1))
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + ridge
        weights += np.linalg.solve(curvature, inputs.T @ (same - chances) - ridge @ weights)
    fitted = [round(float(weight), 2) for weight in weights]
    if max(fitted[1:]) <= 0:
        return fitted
    inputs[:, 1 + np.argmax(fitted[1:])] = 0
    return _fit([replace(pair, terms=row[1:].tolist()) for pair, row in zip(pairs, inputs, strict=True)])


def compare_methods(title: str, pairs: Sequence[Pair], weights: Weights) -> str:
    """The mistakes of each method at its own best threshold, and of both at even odds."""
    same = np.array([pair.same for pair in pairs])
    both = np.array([pair.terms for pair in pairs]) @ weights.terms + weights.bias

    def fewest(scores: Array) -> int:
        ranked = same[np.argsort(scores)]
        return int((np.cumsum(ranked) + (~ranked).sum() - np.cumsum(~ranked)).min())

    wrong, sure = (both > 0) != same, np.abs(both) > np.log(1 / SURE - 1)
    return (
        f"{title}: {same.sum()} pairs, {(~same).sum()} non-pairs. Mistakes: "
        f"correlation {fewest(np.array([pair.correlation for pair in pairs]))}, "
        f"embedding {fewest(np.array([pair.cosine for pair in pairs]))}, "
        f"both {wrong.sum()} ({(wrong & sure).sum()} of them sure); {(~sure).mean():.0%} unsure"
    )


def play_loot(rng: Rng, sprites: Sequence[Array], layout: str, decks: int) -> str:
    """Turn each deck's cards in random order, twice, and judge what the album says of every two cards."""
    passes: tuple[list[tuple[bool, float]], ...] = [], []
    seconds = []
    for number in range(decks):
        looks, loot = _loot_looks(rng, sprites, layout, 7 if number % 4 == 3 else 21), LootAlbum()
        for said in passes:
            for card, (pieces, image, found) in enumerate(looks):
                started = time.process_time()
                likeness = loot.look(card, image, found).likeness
                seconds.append(time.process_time() - started)
                said += [(bool(pieces & looks[other][0]), likeness.get(other, 0.0)) for other in range(card)]
    return (
        f"loot, {layout}: {np.median(seconds) * 1000:.1f} ms a look, {max(seconds) * 1000:.0f} at most\n"
        f"  at first sight: {_tally(passes[0])}\n  with all cards seen: {_tally(passes[1])}"
    )


def _tally(said: list[tuple[bool, float]]) -> str:
    same, chance = np.array([truth for truth, _ in said]), np.array([chance for _, chance in said])
    wrong, sure = (chance > 0.5) != same, np.abs(chance - 0.5) > 0.5 - SURE
    missed, invented = wrong & same, wrong & ~same
    return (
        f"{missed.sum()} of {same.sum()} pairs missed ({(missed & sure).sum()} surely), "
        f"{invented.sum()} of {(~same).sum()} non-pairs matched ({(invented & sure).sum()} surely), "
        f"{(~sure).mean():.0%} unsure"
    )
