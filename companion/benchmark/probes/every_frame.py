"""The CPU seconds of the plain way: the finder on each whole frame, and the reader on each card found."""

import statistics
import sys
import time

import cv2

from companion.vision.finder import FIRST_LEVEL_WIDTH, Finder
from companion.vision.geometry import width
from companion.vision.reader import Reader


def cpu_seconds(path: str, samples: int) -> float:
    """From evenly spaced frames. The size of the cards is found once, and that is not counted."""
    film, finder, reader = cv2.VideoCapture(path), Finder(), Reader()
    frames, costs, card_width = film.get(cv2.CAP_PROP_FRAME_COUNT), [], None
    for sample in range(samples):
        film.set(cv2.CAP_PROP_POS_FRAMES, int(frames * (sample + 0.5) / samples))
        is_read, image = film.read()
        if not is_read:
            continue
        if card_width is None and (cards := finder.find(image)):
            card_width = statistics.median(width(card.corners) for card in cards)
        began = time.process_time()
        founds = finder.find_near(image, card_width or FIRST_LEVEL_WIDTH)
        reader.read(image, [found.corners for found in founds])
        costs.append(time.process_time() - began)
    return statistics.mean(costs) * frames


if __name__ == "__main__":
    print(cpu_seconds(sys.argv[1], int(sys.argv[2])))
