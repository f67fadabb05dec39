"""A whole simulated game as frames, with its truth. The same scenario always gives the same film."""

from collections.abc import Callable, Iterator
from functools import cached_property

from companion.simulate.camera import Camera
from companion.simulate.choreography import act
from companion.simulate.deck import Deck
from companion.simulate.held_out_decks import make_deck
from companion.simulate.mishaps import Loss, Spell, draw_spells
from companion.simulate.players import write_script
from companion.simulate.scenario import Hazard, Scenario
from companion.simulate.stage import UPSET_SECONDS, Upset
from companion.simulate.studio import Studio
from companion.simulate.truth import Document, write_truth
from companion.video.frame import Frame

_SLOWEST_FPS = 8
_AFTER_MISHAP_SECONDS = 6.0  # A film goes on for this long, so that the table can be seen again.


class Film:
    """Frames are painted on demand, in any order, by one thread at a time."""

    def __init__(self, scenario: Scenario, deck: Deck | None = None) -> None:
        self.scenario, self.options = scenario, scenario.options
        self.deck = deck or make_deck(scenario)
        self.script = write_script(scenario, self.deck)
        self._studio = Studio(scenario, self.deck, len(self.script.rounds) + 1)
        self.size, self.stage = self._studio.size, self._studio.stage
        self.acted = act(self.stage, self.script, self._studio.layouts)
        # Mishaps spare the deal: nobody can miss a game that they never saw begin.
        first, last = self.acted[0][0].showings[0].time - 0.5, self.acted[-1][-1].clear
        self.spells = draw_spells(scenario, first, last)
        ends = [spell.end for spell in self.spells]
        if Hazard.SUDDEN_MOVE in scenario:
            start = scenario.random("sudden move").uniform(first, last)
            self.stage.upsets.append((start, Upset.MOVE))
            ends.append(start + UPSET_SECONDS[Upset.MOVE])
        self.seconds = max([self.stage.now, *(end + _AFTER_MISHAP_SECONDS for end in ends)])

    @cached_property
    def truth(self) -> Document:
        upsets = [
            (kind.name.lower(), start, start + UPSET_SECONDS[kind]) for start, kind in self.stage.upsets
        ]
        upsets += [(str(spell.loss), spell.start, spell.end) for spell in self.spells]
        return {
            "about": f"{self.size[0]}x{self.size[1]}, {self.scenario.describe()}",
            "seconds": round(self.seconds, 2),
            "card_width": round(self._studio.card_width),
            "upsets": [
                {"kind": kind, "from": round(start, 2), "to": round(end, 2)}
                for kind, start, end in sorted(upsets, key=lambda upset: upset[1])
            ],
            **write_truth(self.options, self.deck, self.script, self.acted, self._studio.locate),
        }

    def times(self) -> Iterator[float]:
        rng, fps = self.scenario.random("frames"), self.scenario.fps
        time, steps = 0.0, 0.0
        while time < self.seconds:
            if all(spell.loss is not Loss.DROPPED for spell in self._spells_at(time)):
                yield time
            varied = Hazard.VARIABLE_RATE in self.scenario
            steps += min(rng.uniform(0.6, 1.8), fps / _SLOWEST_FPS) if varied else 1
            time = steps / fps

    def frames(self, wanted: Callable[[float], bool] | None = None) -> Iterator[Frame]:
        """The frames in order. Those whose time is not wanted are never painted."""
        return (self.frame_at(time) for time in self.times() if wanted is None or wanted(time))

    def frame_at(self, time: float) -> Frame:
        """Black where frames are dropped."""
        shown = min([time, *(spell.start for spell in self._spells_at(time) if spell.loss is Loss.FROZEN)])
        image = self._studio.picture(shown)
        for spell in self._spells_at(shown):
            if spell.loss is not Loss.FROZEN:
                spell.hide(image)
        return Frame(time, image)

    def camera_at(self, time: float) -> Camera:
        return self._studio.camera_at(time)

    def _spells_at(self, time: float) -> list[Spell]:
        return [spell for spell in self.spells if spell.start <= time < spell.end]
