"""The pages in real Chromium, with its test picture for a camera."""

from contextlib import closing
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from companion.benchmark.chromium import chromium, new_device
from companion.phone.link import Link
from companion.phone.network import Listen
from companion.phone.shown import Aim, Badge, Board, Button, Seat
from companion.video.phone import PhoneSource
from companion.video.source import Sight
from tests.phone.client import PATIENCE_SECONDS, free_port, needs_chromium
from tests.video.waiting import running

pytestmark = needs_chromium
expect.set_options(timeout=1000 * PATIENCE_SECONDS)
SMALL_CAMERA = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = (wish) => {
    window.wish = wish;
    return open({video: {width: 320, height: 240}});
};
"""
VOICE = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () =>
    [{lang: "en-US", name: "online"}, {lang: "en-GB", name: "own", localService: true}];
speechSynthesis.speak = (utterance) => said.push(`${utterance.voice.name}: ${utterance.text}`);
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    pages, errors = [], []

    def visit(url, script=SMALL_CAMERA, size=(390, 844)):
        page = new_device(browser, *size)
        pages.append(page)
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(script)
        page.goto(url)
        return page

    yield visit
    for page in pages:
        page.close()
    assert errors == []


def wait(page, condition):
    for _ in range(20 * PATIENCE_SECONDS):
        if found := condition():
            return found
        page.wait_for_timeout(50)
    raise AssertionError("It did not happen.")


def test_the_camera_page_sends_full_hd_from_the_back_camera_unasked(link, inbox, visit):
    link.open()
    link.show_aim(Aim("I can see 12 cards", "warning", "It is too dark."))
    spy = SMALL_CAMERA.replace("{video: {width: 320, height: 240}}", "wish")
    with running(PhoneSource(inbox)) as source:
        page = visit(link.open().camera, spy)
        assert wait(page, lambda: source.read(0)).image.shape == (1080, 1920, 3)
    assert page.evaluate("wish.video.facingMode") == "environment"
    expect(page.locator("main")).to_contain_text("I can see 12 cards It is too dark.")


def test_it_goes_on_after_a_reload_a_lost_network_a_call_and_a_restart(inbox, visit):
    with (
        closing(Link(Listen("127.0.0.1", free_port()), inbox)) as link,
        running(PhoneSource(inbox)) as source,
    ):
        page = visit(link.open().camera)

        def comes_back():
            before = inbox.newest
            wait(page, lambda: inbox.newest is not before and source.status.sight is Sight.SEEING)
            expect(page.locator("#status")).to_have_text("Connected")

        comes_back()
        page.reload()
        comes_back()
        assert inbox.notice is None
        page.context.set_offline(True)
        expect(page.locator("#status")).to_contain_text("can’t reach")
        wait(page, lambda: source.status.sight is Sight.STALLED)
        page.context.set_offline(False)
        comes_back()
        page.evaluate("Object.defineProperty(track, 'muted', {value: true}); track.onmute()")
        expect(page.locator("#status")).to_contain_text("not free")
        wait(page, lambda: source.status.sight is not Sight.SEEING)
        page.evaluate("track.stop()")
        comes_back()
        link.close()
        expect(page.locator("#status")).to_contain_text("can’t reach")
        link.open()
        comes_back()


def test_a_slow_network_gets_one_frame_at_a_time_and_then_the_newest(link, inbox, visit):
    page = visit(link.open().camera)
    page.evaluate("() => { window.asked = 0; ask = () => new Promise(() => asked++); }")
    wait(page, lambda: page.evaluate("asked"))
    waiting = set()
    wait(page, lambda: waiting.add(page.evaluate("newest && newest.query")) or len(waiting) > 3)
    assert page.evaluate("asked") == 1


def test_a_second_phone_is_asked_before_it_takes_over(link, inbox, visit, monkeypatch):
    monkeypatch.setattr("companion.phone.camera.STALL_SECONDS", 1000)
    first = visit(link.open().camera)
    expect(first.locator("#status")).to_have_text("Connected")
    second = visit(link.open().camera)
    second.get_by_text("Use this phone").click()
    expect(second.locator("#status")).to_have_text("Connected")
    expect(first.locator("#status")).to_have_text("Another phone is the camera.")


def test_a_wrong_or_renewed_key_says_what_to_do(link, visit):
    links = link.open()
    pages = [visit(url) for url in (links.camera + "x", links.camera, links.scoreboard)]
    link.renew_keys()
    for page in pages:
        expect(page.get_by_text("Scan the code on the computer again")).to_be_visible()


def test_a_refused_camera_is_told_on_both_ends(link, inbox, visit):
    refuse = (
        "navigator.mediaDevices.getUserMedia = async () => { throw new DOMException('', 'NotAllowedError'); }"
    )
    page = visit(link.open().camera, refuse)
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    assert "may not use the camera" in wait(page, lambda: inbox.absence)


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (1920, 1080)], ids=str)
def test_eight_names_stay_text_and_everything_stays_on_the_screen(link, visit, size):
    name, badge = "<img src=x onerror=alert(1)>", Badge("#0072B2", "#FFFFFF", "M0 0H99V99Z")
    seats = (Seat(name, badge, 26, 2, True, True, name),) * 8
    buttons = (Button("a", name, badge),) * 2
    link.show(Board(f"{name}’s turn", name, badge, seats, name, "", name, buttons, buttons, buttons))
    page = visit(link.open().scoreboard, size=size)
    expect(page.locator(".name")).to_have_text([name] * 8)
    assert page.locator("img").count() == 0
    for part in ("#headline", "#voice", "#seats li:last-child .score", "#buttons button:last-child"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (1920, 1080)], ids=str)
def test_usual_names_are_neither_cut_nor_broken(link, visit, size):
    badge = Badge("#0072B2", "#FFFFFF", "M0 0H99V99Z")
    seats = tuple(Seat(name, badge, 3, 0, False, False, name) for name in ("Benedek", "Grandma Rose"))
    link.show(Board("Benedek’s turn", "All level", badge, seats))
    page = visit(link.open().scoreboard, size=size)
    expect(page.locator(".name")).to_have_count(2)
    whole = "all => all.map((each) => each.scrollWidth <= each.clientWidth && !each.matches('.smallest'))"
    assert page.locator("#headline, .name").evaluate_all(whole) == [True] * 3


def test_a_long_notice_and_many_buttons_leave_the_scores_readable_on_a_small_phone(link, visit):
    badge = Badge("#0072B2", "#FFFFFF", "M0 0")
    seats = tuple(Seat(name, badge, 5, 0, False, False, name) for name in ("Anna-Katharina", "Maximilian"))
    texts = ("Das war ein Paar", "Rückgängig", "Noch einmal spielen")
    trouble = "Der Stand und die übrigen Karten ergeben nicht die 24 ausgelegten Karten."
    board = Board("Maximilian gewinnt!", "6 Paare.", badge, seats, "Kein Paar für Maximilian.", trouble)
    page = visit(link.open().scoreboard, size=(400, 566))
    link.show(replace(board, buttons=tuple(Button(text, text) for text in texts)))
    expect(page.locator("#trouble")).to_have_text(trouble)
    assert page.locator(".name").first.bounding_box()["height"] >= 24
    assert page.evaluate("news.scrollHeight <= news.clientHeight")


def test_the_scoreboard_speaks_only_when_asked_and_with_the_device_s_own_voice(link, visit):
    link.show(Board("Ada’s turn", speech="Old news.", speech_number=1))
    page = visit(link.open().scoreboard, VOICE)
    expect(page.locator("#headline")).to_have_text("Ada’s turn")
    page.get_by_role("button", name="Voice").click()
    link.show(Board("Ben’s turn", speech="No pair.", speech_number=2))
    expect(page.locator("#headline")).to_have_text("Ben’s turn")
    assert page.evaluate("said") == ["own: Ada’s turn", "own: No pair."]


def test_a_television_shows_its_number_and_is_remembered_once_allowed(link, visit):
    link.show(Board("Ada’s turn"))
    address = f"http://{link.open(for_television=True).television}"
    page = visit(address, "", (1920, 1080))
    (number,) = wait(page, lambda: link.asking_screens)
    expect(page.locator("#number")).to_have_text(number)
    link.allow_screen(number)
    expect(page.locator("#headline")).to_have_text("Ada’s turn")
    page.goto(address, wait_until="commit")
    expect(page.locator("#headline")).to_have_text("Ada’s turn")
    link.renew_keys()
    expect(page.locator("#number")).not_to_be_empty()
