"""During play, nothing that is shown or said tells what a face-down card is, or that a pair is known."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QImage

from companion.pipeline.snapshot import Sight
from companion.rules.options import GameKind, GameOptions
from companion.ui.play.face_up import FaceUpCards
from tests.ui.driving import click, text_of
from tests.ui.staging import FACES, LOOT, StagedGame, face_colour

PICTURES = ("p1", "p1", "p2", "p2", "p3", "p3")
DECKS = {GameKind.MEMORY: FACES, GameKind.PICTURES: PICTURES, GameKind.EXTREME: LOOT}
NAMES = re.compile(r"\b(p\d|jacks?|sevens?|queens?|spades|hearts|clubs|diamonds|JS|JH|7C|7D|QS|QH)\b", re.I)


def faces_in_view(window) -> set[int]:
    shot = window.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(shot.constBits(), np.uint32)
    colours = {card: int.from_bytes(bytes((*face_colour(card), 255)), "little") for card in range(len(FACES))}
    return {card for card, colour in colours.items() if np.count_nonzero(pixels == colour) > 50}


@pytest.mark.parametrize("kind", GameKind)
def test_only_cards_that_are_face_up_are_shown_and_none_is_named(stage, ear, kind):
    window, table = stage(("Ada", "Ben", "Cy"), DECKS[kind], game=kind)
    table.deal()
    moves = [
        (table.turn_up, (0, 2), {0, 2}),
        (table.turn_down, (0, 2), set()),
        (table.turn_up, (0, 1), {0, 1}),  # A pair that is overlooked, and so is known from now on.
        (table.turn_down, (0, 1), set()),
        (table.turn_up, (2, 4), {2, 4}),
        (table.take, (2, 4), set()),  # A false pair, which becomes a question.
        (table.turn_up, (3,), {3}),
        (table.turn_down, (3,), set()),
    ]
    for move, cards, face_up in moves:
        move(*cards)
        assert faces_in_view(window) == face_up
        texts = text_of(window)
        click(window, "All turns")
        assert faces_in_view(window) <= face_up
        assert not NAMES.search(texts + text_of(window) + " ".join(ear.heard))
        click(window, "Done")


def test_an_overlooked_pair_leaves_no_trace(stage):
    def screens(*cards):
        window, table = stage()
        table.deal()
        table.miss(*cards)
        table.time += 10
        table.send()
        text = text_of(window)
        click(window, "All turns")
        return text + text_of(window)

    assert screens(0, 1) == screens(0, 2)


def test_the_evidence_comes_only_on_request_and_goes_when_play_goes_on(stage):
    window, table = stage()
    table.deal()
    table.miss(0, 2)
    click(window, "Show me")
    assert faces_in_view(window) == {0, 2}
    click(window, "Change this turn")
    assert "Jack of spades" in text_of(window)
    click(window, "Done")
    click(window, "All turns")
    assert not NAMES.search(text_of(window))
    click(window, "Show me")
    table.miss(4, 3)
    assert faces_in_view(window) == set()


def test_a_frozen_picture_is_not_left_on_screen(stage):
    window, table = stage()
    table.deal()
    table.turn_up(0, 2)
    table.send(sight=Sight.STALLED)
    assert faces_in_view(window) == set()


def test_a_card_under_a_hand_may_have_been_turned_back():
    table, cards = StagedGame(GameOptions(("Ada",))), FaceUpCards()
    table.deal()
    table.turn_up(3)
    seen = table.snapshot()
    covered = replace(seen.table, outlines=tuple(replace(each, covered=True) for each in seen.table.outlines))
    assert cards.update(seen) == (3,)
    assert cards.update(replace(seen, time=seen.time + 0.2, table=covered)) == (3,)
    assert cards.update(replace(seen, time=seen.time + 1.0, table=covered)) == ()
