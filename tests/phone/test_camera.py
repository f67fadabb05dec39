"""From posted pictures to a source's frames, with no network."""

import random
import time

import pytest

from companion.phone.camera import CameraDoor, Sender
from companion.phone.limits import Allowance, Refusal
from companion.phone.televisions import WaitingRoom
from companion.video.phone import PhoneSource, Shot
from companion.video.source import Sight
from tests.phone.client import jpeg
from tests.video.waiting import next_frame, problem_when, running, until

ANN, BEN = Sender("ann"), Sender("ben")


class Watch:
    now = 100.0

    def __call__(self):
        return self.now


@pytest.fixture
def watch():
    return Watch()


@pytest.fixture
def door(inbox, watch):
    return CameraDoor(inbox, watch)


def test_a_second_phone_takes_over_only_when_told_to_and_never_silently(door, inbox):
    door.receive(ANN, jpeg(), 0, "0")
    with pytest.raises(Refusal, match="Another phone"):
        door.receive(BEN, jpeg(grey=0), 0, "0")
    door.note_absence(BEN, "hidden")
    assert (inbox.newest.jpeg, inbox.notice, inbox.absence) == (jpeg(), None, None)
    door.receive(Sender("ben", takes_over=True), jpeg(), 0, "0")
    assert "another phone" in inbox.notice
    with pytest.raises(Refusal):
        door.receive(ANN, jpeg(), 0, "0")


def test_a_phone_that_has_gone_can_be_replaced(door, inbox, watch):
    door.receive(ANN, jpeg(), 0, "0")
    watch.now += 3
    door.receive(BEN, jpeg(), 0, "0")
    assert "another phone" in inbox.notice


@pytest.mark.parametrize(("picture", "angle"), [(jpeg(240, 320), "90"), (jpeg(), "270")], ids=("90", "180"))
def test_turning_the_phone_is_told(door, inbox, picture, angle):
    door.receive(ANN, jpeg(), 0, "90")
    door.receive(ANN, picture, 0, angle)
    assert "turned" in inbox.notice


@pytest.mark.parametrize("seed", range(5))
def test_frames_keep_their_times_through_jitter_and_a_phone_s_sleep(door, inbox, watch, seed):
    rng, picture = random.Random(seed), jpeg()
    taken, phone_ahead = watch.now, rng.uniform(-1e6, 1e6)
    for number in range(200):
        if number % 50 == 0:  # Its clock stands still while it sleeps.
            asleep = rng.uniform(4, 600)
            taken, phone_ahead = taken + asleep, phone_ahead - asleep
        delay = 0.02 if number % 10 == 0 else rng.uniform(0.02, 0.2)
        taken += 0.2
        watch.now = taken + delay
        door.receive(ANN, picture, taken + phone_ahead, "0")
        assert inbox.newest.taken_at == pytest.approx(taken + 0.02, abs=1e-6)


def test_the_source_tells_why_pictures_stop_and_goes_on_by_itself(inbox, monkeypatch):
    door = CameraDoor(inbox)
    assert door.frames_a_second == 2
    with running(PhoneSource(inbox)) as source:
        until(lambda: "waiting" in (source.status.problem or ""))
        assert door.frames_a_second == 15
        door.receive(ANN, jpeg(), time.monotonic(), "0")
        first = next_frame(source)
        door.note_absence(ANN, "busy")
        assert "call" in problem_when(source, Sight.LOST)
        door.receive(ANN, jpeg(240, 320), time.monotonic(), "0")
        second = next_frame(source)
        assert (second.image.shape, source.name) == ((320, 240, 3), "phone (upright)")
        assert second.time > first.time
        monkeypatch.setattr("companion.video.phone.STALL_SECONDS", 0.0)
        assert "stopped sending" in problem_when(source, Sight.STALLED)


def test_a_damaged_picture_is_skipped_and_none_queue(inbox):
    with running(PhoneSource(inbox)) as source:
        until(lambda: source.status.problem)
        for picture in (jpeg()[:200], *(jpeg(grey=grey) for grey in (10, 20, 30))):
            inbox.post(Shot(picture, time.monotonic()))
        until(lambda: next_frame(source).image[0, 0, 0] == 30)
        assert source.read(0) is None


def test_an_allowance_refills(watch):
    allowance = Allowance(2, watch)
    for _ in range(2):
        allowance.spend()
        allowance.spend()
        with pytest.raises(Refusal):
            allowance.spend()
        watch.now += 60


def test_few_screens_wait_at_once_and_those_that_leave_are_forgotten(watch):
    room = WaitingRoom(watch)
    for device in "aabc":
        room.enter(device)
    assert len(set(room.numbers)) == 3
    with pytest.raises(Refusal, match="Too many"):
        room.enter("d")
    watch.now += 11
    assert room.numbers == ()
