"""A table with its deck, seats, camera and light, which paints whatever is acted on its stage."""

import math
from functools import cached_property

import cv2
import numpy as np

from companion.arrays import Array, Image
from companion.simulate.camera import Camera, aim_cameras
from companion.simulate.deck import Deck
from companion.simulate.layout import Centre, lay_out
from companion.simulate.light import Light
from companion.simulate.painter import Painter
from companion.simulate.props import Props
from companion.simulate.scenario import Hazard, Scenario
from companion.simulate.seats import pile_place, seat_bearings, take_seats
from companion.simulate.stage import UPSET_SECONDS, Stage, Upset
from companion.simulate.tracks import Pose, outline

_QUARTERS = {Upset.QUARTER_TURN: 1, Upset.HALF_TURN: 2}
_ROTATIONS = {1: cv2.ROTATE_90_CLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_COUNTERCLOCKWISE}


class Studio:
    """The stage's upsets must all be there before the first picture is asked for."""

    def __init__(self, scenario: Scenario, deck: Deck, deals: int) -> None:
        self._scenario, self._deck = scenario, deck
        centre, self.layouts = lay_out(scenario, deck.size_mm, deals)
        places = [pose for layout in self.layouts for pose in layout]
        self._cameras = aim_cameras(scenario, _scene(scenario, centre), places, deck.size_mm)
        camera = self._cameras[0]
        self.size = camera.size
        self.card_width = float(np.median([camera.card_width(pose, deck.size_mm) for pose in places]))
        self.stage = Stage(scenario, centre, take_seats(scenario, centre, camera), len(deck.cards))

    def picture(self, time: float) -> Image:
        image = self._light.expose(*self._painter.paint(time, self.camera_at(time)), time)
        quarters = self._quarters(time)
        return cv2.rotate(image, _ROTATIONS[quarters]) if quarters else image

    def locate(self, pose: Pose, time: float) -> tuple[float, float]:
        """The middle of a card in the picture of that time."""
        x, y = self.camera_at(time).project(pose.points(outline(self._deck.size_mm))).mean(axis=0).tolist()
        width, height = self.size
        for _ in range(self._quarters(time)):
            x, y, width, height = height - 1 - y, x, height, width
        return x, y

    def camera_at(self, time: float) -> Camera:
        """The camera before its picture is rotated."""
        camera = self._cameras[0]
        for start, kind, after in self._shifts:
            share = (time - start) / UPSET_SECONDS[kind]
            if share >= 1:
                camera = after
            elif share > 0:  # It overshoots and rings before it settles.
                return camera.towards(after, 1 - (1 - share) ** 2 * math.cos(3 * math.pi * share))
        return camera

    def _quarters(self, time: float) -> int:
        return sum(_QUARTERS.get(kind, 0) for start, kind in self.stage.upsets if start <= time) % 4

    @cached_property
    def _shifts(self) -> list[tuple[float, Upset, Camera]]:
        """Each bump and move, with the camera after it. A second move puts the camera back."""
        shifts: list[tuple[float, Upset, Camera]] = []
        camera, moves = self._cameras[0], 0
        for start, kind in sorted(self.stage.upsets, key=lambda upset: upset[0]):
            if kind in (Upset.BUMP, Upset.MOVE):
                moves += kind is Upset.MOVE
                bumped = camera.bumped(self._scenario.random("bump"))
                camera = bumped if kind is Upset.BUMP else self._cameras[moves % 2]
                shifts.append((start, kind, camera))
        return shifts

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self.stage, Props(self._scenario, self._deck, self._cameras[0]), self._cameras[0])

    @cached_property
    def _light(self) -> Light:
        return Light(self._scenario, self.size, self.stage.upsets)


def _scene(scenario: Scenario, centre: Centre) -> Array:
    """The points that the camera must see."""
    points = [outline((2 * centre.half.real, 2 * centre.half.imag))]
    if Hazard.PILES_IN_VIEW in scenario:
        points += [
            pile_place(centre, bearing).points(outline(centre.card_mm)) for bearing in seat_bearings(scenario)
        ]
    return np.concatenate(points)
