import cmath
import hashlib
import json
import math
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest

from companion.errors import CompanionError
from companion.rules.options import GameKind, GameOptions
from companion.simulate.camera import LEAST_CARD_PIXELS
from companion.simulate.demo import demo_film, demo_source
from companion.simulate.difficulty import MISHAPS
from companion.simulate.export import contact_sheet, write_film
from companion.simulate.film import Film
from companion.simulate.painter import Painter
from companion.simulate.props import Props
from companion.simulate.scenario import NAMES, Hazard, Scenario
from companion.simulate.sprites import Sprite
from companion.simulate.stage import MOST_COVER, PLAIN_VIEW_SECONDS
from companion.simulate.tracks import as_xy, outline
from tests.simulate.films import tiny_film

MAGENTA = (255, 0, 255)


def roughest(kind):
    cards = 9 if kind is GameKind.EXTREME else 10
    options = GameOptions(NAMES[:3], kind)
    hazards = frozenset(Hazard) - {*MISHAPS, *([Hazard.LEFT_UP] if kind is GameKind.MEMORY else [])}
    return Scenario(4, options, cards, hazards, pace=0.65, most_rounds=2, slant_degrees=40, size=(640, 480))


@pytest.fixture(scope="module", params=GameKind)
def film(request):
    return Film(roughest(request.param))


class MagentaArms(Props):
    """Arms as they are really drawn, but in a colour that can be counted, and without their shadows."""

    def _draw_arm(self, hand, shape):
        sprite, corners = super()._draw_arm(hand, shape)
        return Sprite((sprite.image[..., 3:] > 180) * np.uint8([*MAGENTA, 255]), sprite.inner), corners


def longest_plain_view(film, painter, showing, step=0.05):
    time, run, longest = showing.time + 1e-6, 0, 0
    track = film.stage.cards[showing.card]
    while longest * step < PLAIN_VIEW_SECONDS:
        camera, pose = film.camera_at(time), track.at(time)
        if pose != showing.pose and not (showing.holder and pose.flip == showing.pose.flip):
            break
        quad = camera.project(pose.points(outline(film.deck.size_mm)))
        assert (quad >= 0).all() and (quad <= film.size).all()
        x, y, width, height = cv2.boundingRect(quad)
        arms = cv2.inRange(painter.paint(time, camera)[0][y : y + height, x : x + width], MAGENTA, MAGENTA)
        card = cv2.fillConvexPoly(np.zeros_like(arms), (quad - (x, y)).round().astype(np.int32), 255)
        run = run + 1 if (arms & card).sum() <= MOST_COVER * card.sum() else 0
        time, longest = time + step, max(longest, run)
    return longest * step


def test_every_turned_card_is_really_in_plain_view_for_half_a_second(film):
    camera = film.camera_at(0)
    painter = Painter(film.stage, MagentaArms(film.scenario, film.deck, camera), camera)
    for acted in film.acted[0]:
        for showing in acted.showings:
            assert longest_plain_view(film, painter, showing) >= PLAIN_VIEW_SECONDS
            assert camera.card_width(showing.pose, film.deck.size_mm) >= 0.95 * LEAST_CARD_PIXELS


def test_a_card_is_turned_up_by_an_arm_from_its_players_seat(film):
    for acted in film.acted[0]:
        for showing in acted.showings:
            hands = film.stage.seats[acted.move.player].hands
            assert min(abs(hand.tip(showing.time) - showing.pose.at) for hand in hands) < 70
    bearings = [cmath.phase(seat.right.shoulder + seat.left.shoulder) for seat in film.stage.seats]
    steps = [
        (after - before) % math.tau
        for before, after in zip(bearings, bearings[1:] + bearings[:1], strict=True)
    ]
    assert sum(steps) == pytest.approx(math.tau), "the seats go round once, clockwise"


def test_cards_in_the_centre_never_overlap(film):
    left = set(film.script.rounds[0].cards)
    for acted in film.acted[0]:
        poses = [film.stage.cards[card].at(acted.clear) for card in left | film.stage.in_the_way]
        poses = [pose for pose in poses if pose.present and not pose.lift]
        quads = [as_xy(pose.points(outline(film.deck.size_mm))) for pose in poses]
        assert all(cv2.intersectConvexConvex(*two)[0] == 0 for two in combinations(quads, 2))
        if acted.move.result in ("pair", "steal") and not film.scenario.leaves_pairs_up:
            left -= set(acted.move.cards)


def test_a_frame_depends_only_on_the_scenario_and_its_time(film):
    for time in np.arange(0, film.seconds, 1.7):
        film.frame_at(time)
    for time in (film.seconds / 2, film.acted[0][1].clear):
        assert np.array_equal(film.frame_at(time).image, Film(film.scenario).frame_at(time).image)


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_truth_says_where_each_face_is(mirrored):
    hazards = frozenset({Hazard.MIRRORED} if mirrored else ())
    film = Film(
        replace(demo_film(GameKind.MEMORY).scenario, hazards=hazards, slant_degrees=50, size=(640, 480))
    )
    truth = json.loads(json.dumps(film.truth))
    before, reach = film.frame_at(0).image, truth["card_width"] // 3
    turn = truth["rounds"][0]["turns"][0]
    during = film.frame_at(turn["clear"] + 0.3).image
    for card in turn["cards"]:
        x, y = map(int, card["at"])
        middle = np.s_[y - reach : y + reach, x - reach : x + reach]
        assert during[middle].mean() > before[middle].mean() + 40, "white paper, where the dark back was"


def test_only_wanted_frames_are_painted_and_a_varying_rate_stays_usable():
    film = Film(replace(tiny_film().scenario, hazards=frozenset({Hazard.VARIABLE_RATE})))
    asked = []
    frames = list(film.frames(lambda time: asked.append(time) or 1 <= time < 2))
    assert [frame.time for frame in frames] == [time for time in asked if 1 <= time < 2]
    gaps = np.diff(asked)
    assert 0 < gaps.min() < 0.6 * gaps.max()
    assert gaps.max() <= 1 / 8 + 1e-9


@pytest.mark.parametrize("kind", GameKind)
def test_the_demo_is_short_has_one_winner_and_plays_like_a_camera(kind):
    film = demo_film(kind)
    assert film.seconds < (150 if kind is GameKind.EXTREME else 70)
    assert len(film.truth["winners"]) == 1
    source, options = demo_source(kind)
    source.start()
    try:
        assert source.read(30).image.shape == (720, 1280, 3)
    finally:
        source.close()
    assert options == film.options


@pytest.mark.parametrize(
    ("kind", "digest"), [("memory", "5dd35484"), ("pictures", "03156c72"), ("extreme", "9c2ab4bd")]
)
def test_the_demo_games_do_not_change(kind, digest):
    """Logs of them are kept as samples of released formats."""
    assert (
        hashlib.sha256(json.dumps(demo_film(GameKind(kind)).truth["rounds"]).encode()).hexdigest()[:8]
        == digest
    )


def test_a_written_film_can_be_played(tmp_path):
    film = tiny_film()
    write_film(film, tmp_path / "tiny.mp4")
    video = cv2.VideoCapture(str(tmp_path / "tiny.mp4"))
    assert video.get(cv2.CAP_PROP_FRAME_COUNT) / video.get(cv2.CAP_PROP_FPS) == pytest.approx(
        film.seconds, abs=0.2
    )
    assert cv2.absdiff(video.read()[1], film.frame_at(0).image).mean() < 6
    video.release()
    assert contact_sheet(film, [0, 1, 2], columns=2, width_px=320).shape == (240, 320, 3)


def test_a_film_that_turns_on_its_side_is_written_in_a_square(tmp_path):
    film = Film(replace(tiny_film().scenario, hazards=frozenset({Hazard.ROTATED_90}), fps=1))
    write_film(film, tmp_path / "turned.avi")
    video, shapes = cv2.VideoCapture(str(tmp_path / "turned.avi")), set()
    for frame in film.frames():
        height, width, _ = frame.image.shape
        shapes.add((height, width))
        assert cv2.absdiff(video.read()[1][:height, :width], frame.image).mean() < 6
    video.release()
    assert len(shapes) == 2


@pytest.mark.parametrize("name", ["tiny.gif", "missing/tiny.avi"])
def test_a_film_that_cannot_be_written_is_explained(tmp_path, name):
    with pytest.raises(CompanionError, match="Cannot write"):
        write_film(tiny_film(), tmp_path / name)
