from contextlib import contextmanager

import numpy as np
import pytest

from companion.calibrate.advice import AdviceKind
from companion.home.profiles import load_profile
from companion.pipeline.live_advice import LiveAdvice
from companion.pipeline.preview import CardCounter, Preview
from companion.simulate.film import Film
from companion.simulate.scenario import DOTTED, Hazard, Scenario
from companion.table.events import Place
from companion.table.view import Outline, Phase, TableView
from companion.video.frame import Frame
from companion.video.paced import PacedSource
from companion.vision.finder import Found
from tests.calibrate.test_check import table
from tests.pipeline.live_fakes import Screen
from tests.video.waiting import no_leaked_threads


@contextmanager
def previewing(image, **more):
    def frames(wanted):
        return (Frame(number / 30, image) for number in range(100_000) if wanted(number / 30))

    with no_leaked_threads():
        preview = Preview(PacedSource(frames, "Lid", speed=4), screen := Screen(), **more)
        preview.start()
        try:
            yield preview, screen
        finally:
            preview.stop()


def finding(quads):
    return lambda: lambda *_: [Found(quad, 0.9, np.ones((8, 8))) for quad in quads]


def texts(snapshot):
    return [advice.text for advice in snapshot.advice]


def test_it_counts_the_cards_in_the_play_area_and_remembers_that():
    image, quads = table()
    with previewing(image, make_find=finding(quads)) as (preview, screen):
        assert len(screen.shows(lambda s: texts(s) == ["I see 8 cards."]).table.outlines) == 8
        preview.set_play_area([(0, 0), (320, 0), (320, 360), (0, 360)])
        assert screen.shows(lambda s: texts(s) == ["I see 4 cards."]).game is None
    assert load_profile("Lid").play_area[2] == (0.5, 1.0)


@pytest.mark.parametrize(
    ("hazards", "count"), [({Hazard.TOYS}, 12), ({Hazard.STUDIED}, 12), ({Hazard.DEALT_ON_CAMERA}, 0)]
)
def test_cards_count_whichever_way_up_but_dots_and_toys_do_not(hazards, count):
    film = Film(Scenario(seed=2, cards=12, table=DOTTED, size=(640, 480), hazards=frozenset(hazards)))
    assert len(CardCounter()(film.frame_at(0.0).image)) == count


def test_the_deal_is_chosen_within_the_play_area():
    """Beside it lie more cards, of another deck."""
    ours, others = (
        Film(Scenario(seed=seed, cards=cards, size=(640, 480))).frame_at(0.0).image
        for seed, cards in ((1, 8), (2, 12))
    )
    counted = CardCounter()(np.hstack([ours, others]), [(0, 0), (640, 0), (640, 480), (0, 480)])
    assert [card.corners[:, 0].max() < 640 for card in counted] == [True] * 8


def test_it_says_what_is_wrong():
    image, quads = table()
    with previewing(image // 6, make_find=finding(quads)) as (_, screen):
        assert "too dark" in texts(screen.shows(lambda s: len(s.advice) == 2))[0]


def test_a_thumbnail_loads_no_model():
    with previewing(table()[0], check=False, make_find=lambda: 1 / 0) as (_, screen):
        snapshot = screen.shows(lambda s: s.image is not None)
    assert (snapshot.error, snapshot.advice) == (None, ())


def test_a_passing_shadow_is_not_mentioned():
    image, quads = table()
    view = TableView(Phase.DEALING, tuple(Outline(Place(0, tuple(quad))) for quad in quads))
    advice, said = LiveAdvice(), []
    for time, is_dark in enumerate([False, True, False, True, True, False]):
        advice.offer(Frame(time, image // 6 if is_dark else image), view)
        said.append(advice.advice[0].kind is AdviceKind.TOO_DARK)
    assert said == [False, False, False, False, True, False]
