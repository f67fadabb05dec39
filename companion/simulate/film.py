"""A whole simulated game as frames, with its truth. The same scenario always gives the same film."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from companion.arrays import Array
from companion.rules.options import GameKind
from companion.simulate.camera import Camera, aim_camera
from companion.simulate.choreography import act
from companion.simulate.deck import Deck, playing_cards
from companion.simulate.layout import Centre, lay_out
from companion.simulate.light import Light
from companion.simulate.painter import Painter
from companion.simulate.picture_decks import loot_cards, picture_cards
from companion.simulate.players import write_script
from companion.simulate.props import Props
from companion.simulate.scenario import Hazard, Scenario, draw_scenario
from companion.simulate.seats import pile_place, seat_bearings, take_seats
from companion.simulate.stage import UPSET_SECONDS, Showing, Stage, Upset
from companion.simulate.tracks import outline
from companion.simulate.truth import Document, write_truth
from companion.video.frame import Frame

_DECKS = {GameKind.MEMORY: playing_cards, GameKind.PICTURES: picture_cards, GameKind.EXTREME: loot_cards}
_SLOWEST_FPS = 8


class Film:
    """Frames are painted on demand, in any order, by one thread at a time."""

    def __init__(self, scenario: Scenario, deck: Deck | None = None) -> None:
        self.scenario, self.options = scenario, scenario.options
        self.deck = deck or _DECKS[scenario.options.game](scenario)
        self.script = write_script(scenario, self.deck)
        centre, layouts = lay_out(scenario, self.deck.size_mm, len(self.script.rounds) + 1)
        self._places = [pose for layout in layouts for pose in layout]
        self._camera = aim_camera(scenario, _scene(scenario, centre), self._places, self.deck.size_mm)
        self._bumped = self._camera.bumped(scenario.random("bump"))
        self.size = self._camera.size
        self.stage = Stage(scenario, centre, take_seats(scenario, centre, self._camera), len(self.deck.cards))
        self.acted = act(self.stage, self.script, layouts)
        self.seconds = self.stage.now

    @classmethod
    def seeded(cls, seed: int, kind: GameKind = GameKind.MEMORY, roughness: float = 1.0) -> "Film":
        return cls(draw_scenario(seed, kind, roughness))

    @cached_property
    def truth(self) -> Document:
        widths = [self._camera.card_width(pose, self.deck.size_mm) for pose in self._places]
        return {
            "about": f"{self.size[0]}x{self.size[1]}, {self.scenario.describe()}",
            "seconds": round(self.seconds, 2),
            "card_width": round(float(np.median(widths))),
            **write_truth(self.options, self.deck, self.script, self.acted, self._locate),
        }

    def times(self) -> Iterator[float]:
        rng, fps = self.scenario.random("frames"), self.scenario.fps
        time, steps = 0.0, 0.0
        while time < self.seconds:
            yield time
            varied = Hazard.VARIABLE_RATE in self.scenario
            steps += min(rng.uniform(0.6, 1.8), fps / _SLOWEST_FPS) if varied else 1
            time = steps / fps

    def frames(self, wanted: Callable[[float], bool] | None = None) -> Iterator[Frame]:
        """The frames in order. Those whose time is not wanted are never painted."""
        return (self.frame_at(time) for time in self.times() if wanted is None or wanted(time))

    def frame_at(self, time: float) -> Frame:
        return Frame(time, self._light.expose(*self._painter.paint(time, self.camera_at(time)), time))

    def camera_at(self, time: float) -> Camera:
        bump = next((start for start, kind in self.stage.upsets if kind is Upset.BUMP), math.inf)
        share = (time - bump) / UPSET_SECONDS[Upset.BUMP]
        if 0 < share < 1:  # It overshoots and rings before it settles.
            return self._camera.towards(self._bumped, 1 - (1 - share) ** 2 * math.cos(3 * math.pi * share))
        return self._camera if share <= 0 else self._bumped

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self.stage, Props(self.scenario, self.deck, self._camera), self._camera)

    @cached_property
    def _light(self) -> Light:
        return Light(self.scenario, self.size, self.stage.upsets)

    def _locate(self, showing: Showing) -> list[float]:
        corners = self.camera_at(showing.time).project(showing.pose.points(outline(self.deck.size_mm)))
        return [float(round(value)) for value in corners.mean(axis=0).tolist()]


def _scene(scenario: Scenario, centre: Centre) -> Array:
    """The points that the camera must see."""
    points = [outline((2 * centre.half.real, 2 * centre.half.imag))]
    if Hazard.PILES_IN_VIEW in scenario:
        points += [
            pile_place(centre, bearing).points(outline(centre.card_mm)) for bearing in seat_bearings(scenario)
        ]
    return np.concatenate(points)
