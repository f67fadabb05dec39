from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest

from companion.errors import CompanionError
from companion.printing.cards import CARD_MM, PACKS, draw_loot, picture, spread
from companion.printing.deck import write_deck
from companion.rules.options import GameKind, GameOptions
from companion.simulate.film import Film
from companion.simulate.picture_decks import loot_cards
from companion.simulate.scenario import Hazard, Scenario
from tests.simulate.films import referee_film

PIXELS_PER_MM = 3
WIDTH, HEIGHT = (side * PIXELS_PER_MM for side in CARD_MM)
PAPER_MM = {"a4": (210, 297), "letter": (216, 279)}


def render(path):
    scale = PIXELS_PER_MM * 25.4 / 72
    return [page.render(scale=scale).to_numpy()[..., :3].copy() for page in pypdfium2.PdfDocument(path)]


def cut(pages):
    """Cut each sheet as scissors would: every piece has a face and whatever was printed behind it."""
    for front, reverse in zip(pages[::2], pages[1::2], strict=True):
        left, top = (front.shape[1] - 3 * WIDTH) // 2, (front.shape[0] - 3 * HEIGHT) // 2
        for row, column in np.ndindex(3, 3):
            x, y = left + column * WIDTH, top + row * HEIGHT
            piece = np.s_[y : y + HEIGHT, x : x + WIDTH]
            yield front[piece], reverse[:, ::-1][piece][:, ::-1].copy()


def difference(first, second):
    return cv2.absdiff(cv2.blur(first, (5, 5)), cv2.blur(second, (5, 5))).mean()


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("printed")
    for paper in PAPER_MM:
        write_deck(folder / f"{paper}.pdf", paper)
    return {paper: render(folder / f"{paper}.pdf") for paper in PAPER_MM}


def test_the_decks_have_42_different_pictures_each_on_two_cards():
    counts = Counter(piece for pack in PACKS for card in spread(pack.loot) for piece in card)
    assert [len(spread(pack.loot)) for pack in PACKS] == [21, 21]
    assert set(counts.values()) == {2}
    assert len({picture(name).tobytes() for name in counts}) == 42


@pytest.mark.parametrize("paper", PAPER_MM)
def test_cut_cards_have_their_loot_in_front_and_the_same_thief_behind(printed, paper):
    pages = printed[paper]
    assert len(pages) == 12
    assert np.allclose(np.array(pages[0].shape[1::-1]) / PIXELS_PER_MM, PAPER_MM[paper], atol=1)
    pieces = list(cut(pages))
    for pack, sheets in zip(PACKS, (pieces[:27], pieces[27:]), strict=True):
        for loot, (face, back) in zip(spread(pack.loot), sheets[:21], strict=True):
            assert difference(face, draw_loot(loot, (WIDTH, HEIGHT))) < 3
            assert difference(back, sheets[0][1]) < 3
            assert np.allclose(back[0, 0], pack.back_bgr, atol=3)
        assert all(difference(back, sheets[0][1]) > 10 for _, back in sheets[21:]), "the rest are bags"


@pytest.mark.parametrize("paper", PAPER_MM)
def test_nothing_is_printed_where_a_printer_cannot(printed, paper):
    margin = 6 * PIXELS_PER_MM
    for page in printed[paper]:
        rim = page.copy()
        rim[margin:-margin, margin:-margin] = 255
        assert rim.min() == 255


def test_a_round_with_the_printed_cards_is_refereed_rightly(printed):
    pieces = list(cut(printed["a4"]))
    faces = {
        "+".join(loot): pieces[27 * index + number][0]
        for index, pack in enumerate(PACKS)
        for number, loot in enumerate(spread(pack.loot))
    }
    options = GameOptions(("Ann", "Ben"), GameKind.EXTREME)
    scenario = Scenario(
        1, options, 21, frozenset({Hazard.SCATTERED}), recall=1, most_rounds=1, size=(960, 540), fps=10
    )
    drawn = loot_cards(scenario)
    cards = tuple(replace(card, draw=faces[card.face].copy) for card in drawn.cards)
    game, faults = referee_film(
        Film(scenario, replace(drawn, cards=cards, backs=(pieces[0][1], pieces[27][1])))
    )
    assert faults == []
    assert sum(game.rounds[0].scores.values()) == 21


def test_an_existing_file_is_replaced_only_on_request(tmp_path):
    path = tmp_path / "deck.pdf"
    path.write_text("homework")
    with pytest.raises(CompanionError, match=r"deck\.pdf already exists"):
        write_deck(path, "a4")
    assert path.read_text() == "homework"
    write_deck(path, "a4", overwrite=True)
    assert path.read_bytes().startswith(b"%PDF")
    assert list(tmp_path.glob(".*.part")) == []


@pytest.mark.parametrize(
    ("name", "paper", "cause"),
    [("deck.pdf", "a5", "a4 or letter"), ("missing/deck.pdf", "a4", "Cannot write")],
)
def test_bad_input_is_explained(tmp_path, name, paper, cause):
    with pytest.raises(CompanionError, match=cause):
        write_deck(tmp_path / Path(name), paper)
    assert not (tmp_path / name).exists()
