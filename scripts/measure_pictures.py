#!/usr/bin/env python3
"""Measure the matching of pictures and loot. Needs Debian's openclipart-png."""

import argparse
import json
from pathlib import Path

import cv2
import numpy as np

from companion.training import pictures_measure as measure
from companion.training.clipart import clipart
from companion.training.pictures_art import LAYOUTS
from companion.vision.embedder import Embedder, Subject
from companion.vision.finder import Finder
from companion.vision.geometry import centre
from companion.vision.photo import load_photo


def real_pairs(game: Path) -> list[measure.Pair]:
    """Every two faces in a folder of photos with a labels.json, cut where the finder puts their corners."""
    finder, looks = Finder(), []
    for name, cards in json.loads((game / "labels.json").read_text()).items():
        image = load_photo(game / name)
        founds = finder.find(image)
        for card in (card for card in cards if card["face"] != "back"):
            gaps = [
                np.linalg.norm(centre(found.corners) - np.mean(card["corners"], axis=0)) for found in founds
            ]
            looks.append((card["face"], image, founds[int(np.argmin(gaps))]))
    return measure.picture_pairs(Embedder(), looks, round_card=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--real", type=Path, nargs="+", default=[], help="folders of labelled photos")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rng, sprites, embedder = np.random.default_rng(0), clipart(held_out=True), Embedder()
    weights = embedder.weights(Subject.PICTURES)
    if options.real:
        real = [pair for game in options.real for pair in real_pairs(game)]
        print(measure.compare_methods("real", real, weights))
    rendered = list(measure.look_alike_pairs(embedder, rng, sprites, 250))
    print(measure.compare_methods("look-alikes", rendered, weights))
    for layout in LAYOUTS:
        print(measure.play_loot(rng, sprites, layout, 8))


if __name__ == "__main__":
    main()
