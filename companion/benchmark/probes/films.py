"""Renders, repeats and sizes up video files. They are H.264, as a phone or a webcam program records."""

import json
import sys
from collections.abc import Iterator
from itertools import cycle, islice

import av
import cv2
import numpy as np

from companion.arrays import Image
from companion.benchmark.clips import Recipe
from companion.errors import CompanionError
from companion.simulate.film import Film
from companion.simulate.scenario import Scenario
from companion.video.recording import Recording

_SEED = 1
# A still table still has its camera's grain.
_GRAIN_LEVELS = 2.0
_GRAINY_FRAMES = 7
# Over two turns, so that the arms are away at some time.
_SEARCH_STEPS, _SEARCH_STEP_SECONDS = 50, 0.2
_ARM_LEVELS = 30


def render(path: str, recipe_json: str) -> None:
    recipe = Recipe(**json.loads(recipe_json))
    film = Film(Scenario(_SEED, cards=recipe.cards, size=(recipe.width, recipe.height), fps=recipe.fps))
    if film.size != (recipe.width, recipe.height):
        raise CompanionError(f"{recipe.cards} cards are too small to be read at {recipe.height}p.")
    with av.open(path, "w") as file:
        stream = file.add_stream("libx264", rate=recipe.fps, options={"preset": "veryfast", "crf": "23"})
        stream.width, stream.height = film.size
        for image in _images(film, recipe):
            file.mux(stream.encode(av.VideoFrame.from_ndarray(image, format="bgr24")))
        file.mux(stream.encode())


def _images(film: Film, recipe: Recipe) -> Iterator[Image]:
    end = _without_arms(film, recipe.play_seconds) if recipe.still_seconds else recipe.play_seconds
    for index in range(round(end * recipe.fps)):
        yield film.frame_at(index / recipe.fps).image
    last, rng = film.frame_at(end).image, np.random.default_rng(_SEED)
    grains = (rng.normal(0, _GRAIN_LEVELS, last.shape) for _ in range(_GRAINY_FRAMES))
    grainy = (cv2.convertScaleAbs(last + grain) for grain in grains)
    yield from islice(cycle(grainy), recipe.still_seconds * recipe.fps)


def _without_arms(film: Film, earliest: float) -> float:
    """An arm crosses the picture's edge, so this is when the edge is most as it was before the game."""

    def edge(time: float) -> Image:
        image = film.frame_at(time).image
        return np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])

    bare, times = edge(0.0), [earliest + step * _SEARCH_STEP_SECONDS for step in range(_SEARCH_STEPS)]
    return min(times, key=lambda time: np.count_nonzero(cv2.absdiff(edge(time), bare) > _ARM_LEVELS))


def repeat(source: str, path: str, times: str) -> None:
    """Copies the packets, so that each pass costs the same to decode as the original."""
    with av.open(path, "w") as file:
        for turn in range(int(times)):
            with av.open(source) as original:
                video = original.streams.video[0]
                stream = file.streams[0] if turn else file.add_stream_from_template(video)
                shift = round(turn * original.duration / av.time_base / video.time_base)
                for packet in original.demux(video):
                    if packet.dts is not None:
                        packet.pts, packet.dts, packet.stream = packet.pts + shift, packet.dts + shift, stream
                        file.mux(packet)


def seconds(path: str) -> float:
    if length := Recording(path).seconds:
        return length
    raise CompanionError(f"{path} does not say how long it is.")


if __name__ == "__main__":
    _job = globals()[sys.argv[1]]
    try:
        print(json.dumps(_job(*sys.argv[2:])))
    except CompanionError as error:
        sys.exit(str(error))
