"""Asks the place network about outlines on the table, and gives its answers as sightings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.arrays import Array, Quad
from companion.table.cards.screen import Screen
from companion.table.cards.track import HIDDEN_COVER, PLAIN_COVER, STILL_SHARE, SURE_CARD, SURE_ODDS, Sighting
from companion.table.motion.scene import RESTED_SECONDS, Scene
from companion.table.motion.thumbnail import DIFFERENT
from companion.table.plane.layout import RAISED, Layout
from companion.table.plane.outline import one_card, same_outline, scaled
from companion.table.plane.shot import Shot
from companion.vision.deal_backs import DealBacks
from companion.vision.inspector import Inspector
from companion.vision.levels import hue_gap
from companion.vision.patch import probability
from companion.vision.place_net import Answer, PlaceNet, Query, Shows, change_around

# Against a card that lies flat: an outline of another size is none.
SMALLEST, LARGEST = 0.7, 1.6
# Nothing but a hand makes a card look this much larger.
LIFTED = 1.2
# Even a card of the table's own colour changes this share of its place.
NOVEL = 0.08


@dataclass(frozen=True)
class Question:
    outline: Quad
    showed: Shows | None
    """What the scene's reference shows there. None if that is not to be trusted at all."""
    sought: bool = False
    """Whether a card has left from beside it, and may be held there."""
    lay: Quad | None = None
    """Where the reference shows that card."""


class Places:
    def __init__(
        self, net: PlaceNet, inspector: Inspector, backs: DealBacks, scene: Scene, screen: Screen
    ) -> None:
        self._net, self._inspector, self._backs, self._scene = net, inspector, backs, scene
        self._screen = screen

    def ask(
        self, shot: Shot, questions: Sequence[Question], layout: Layout, cards: Array
    ) -> list[tuple[bool, Sighting | None]]:
        """For each, whether the table is bare there, and the card that is there.

        `cards` is the mask of all known places.
        """
        if not questions:
            return []
        change = self._scene.change()

        def query(index: int, corners: Quad) -> Query:
            if (showed := questions[index].showed) is None:
                return Query(corners)
            small = (shot.on_table(corners) + 0.5) * np.float32(self._scene.scale) - 0.5
            return Query(corners, change_around(change, small), showed)

        corners = [shot.in_image(question.outline) for question in questions]
        answers = self._net.follow(shot.image, corners, self._backs.bank, query)
        found = []
        for question, answer in zip(questions, answers, strict=True):
            outline = shot.on_table(answer.corners)
            if self._is_cloth(answer, outline, cards):
                answer = _no_card(answer, self._scene.is_crossed(question.outline))
            elif self._scene.is_as_before_the_deal(question.outline):
                answer = _no_card(answer, crossed=False)
            if self._needs_inspection(question, answer, outline):
                answer = self._inspected(shot, question, answer, layout, cards)
            if self._is_tile(question, answer, outline, cards):
                answer = _no_card(answer, self._scene.is_crossed(question.outline))
            found.append((self._is_bare(question, answer), self._sighting(shot, question, answer, layout)))
        return found

    def _is_cloth(self, answer: Answer, outline: Quad, cards: Array) -> bool:
        """A figure of the cloth is partly new when a card has left it, and passes for that card's face."""
        face = answer.shows[Shows.FACE]
        # An apple is much like a cloth's dots too, so repeats overrule no network that is sure.
        unsure = face < 1 - 1 / SURE_ODDS
        return bool(
            face > 0.5
            and (self._scene.is_cloth(outline, cards) or (unsure and self._scene.recurs(outline, cards)))
        )

    def _is_tile(self, question: Question, answer: Answer, outline: Quad, cards: Array) -> bool:
        """To both networks any plain patch with edges is a plain back, even in the table's own colours."""
        if question.showed is Shows.BACK or answer.shows[Shows.BACK] < 0.5:
            return False
        colour = self._scene.colour_of(outline)
        gap = self._backs.hue_gap(colour)
        if gap < 0.75 * DIFFERENT or gap <= 2 * hue_gap(colour, self._scene.table_colour(cards)):
            return False
        # Brightness would not do: a shadow gives a pale back that of the table.
        return (gap > 2 * DIFFERENT and answer.cover <= PLAIN_COVER) or self._scene.blends_in(outline)

    def _needs_inspection(self, question: Question, answer: Answer, outline: Quad) -> bool:
        """Whether it is news of a card that lies still, and in view."""
        scene = self._scene
        least = 0.01 if question.showed is Shows.BACK else 0.1  # A back is far more often turned than taken.
        if answer.score < least or scene.share_of(scene.moving, outline) >= STILL_SHARE:
            return False
        if _is_as_before(question, answer) and (
            answer.cover > PLAIN_COVER or same_outline(question.outline, outline)
        ):
            return False
        if answer.shows[Shows.FACE] >= 0.9 or (question.sought and _is_no_back(answer)):
            return True
        # What seems to lie on a card that no arm reaches may be its picture, on the back's own ground.
        return answer.cover <= 3 * PLAIN_COVER or not scene.is_crossed(outline)

    def _inspected(
        self, shot: Shot, question: Question, answer: Answer, layout: Layout, cards: Array
    ) -> Answer:
        """The answer after a vote with the inspector, which sees a card's edges in more pixels."""
        outline, back_lay_there = shot.on_table(answer.corners), question.showed is Shows.BACK
        as_before, crossed = _is_as_before(question, answer), self._scene.is_crossed(outline)
        seen = self._inspector.inspect(shot.image, [answer.corners])[0]
        if answer.shows[Shows.BACK] > 1 - 1 / SURE_ODDS and layout.zoom(shot.on_table(seen.corners)) > LIFTED:
            # It has run on to a tile or a stripe around the card, and so has not seen the card's own edges.
            seen = self._inspector.inspect(shot.image, [scaled(answer.corners, 1 / LIFTED)])[0]
        zoom = layout.zoom(shot.on_table(seen.corners))
        fits = seen.score > 0.5 and SMALLEST < zoom < (LARGEST if crossed else LIFTED)
        # From a bare place it finds its way to a neighbour.
        there = fits and one_card(outline, shot.on_table(seen.corners))
        edges = seen if there else replace(seen, score=min(seen.score, 0.05))
        # A card in the fingers may look larger. A head does too, but it hides all of a place or nothing.
        sized = layout.fits(outline) or (crossed and PLAIN_COVER < answer.cover < HIDDEN_COVER)
        # In a tight layout a face of the table's colour has no edges, and passes for a figure of the cloth.
        if (sized and _may_be_a_face(question, answer, crossed)) and (
            edges.score > SURE_CARD or (back_lay_there and self._scene.has_new_colours(outline, cards))
        ):
            shows = answer.shows * (np.arange(len(Shows)) <= Shows.FACE) / answer.score
            answer = replace(answer, shows=shows, score=max(edges.score, SURE_CARD))
        evidence = self._backs.card_evidence(answer, edges, back_lay_there)
        # A face that is larger than its back seemed has not left a place that is just as it was.
        still_a_face = question.showed is Shows.FACE and answer.shows[Shows.FACE] > 0.5
        as_before |= bool(still_a_face and not self._scene.share_of(self._scene.foreign, outline))
        if evidence < 0 and not as_before:
            # A hand that has rested there is part of the trusted table, and so crosses nothing.
            return answer if answer.score < 0.5 else _no_card(answer, crossed or answer.cover > HIDDEN_COVER)
        shows = answer.shows * (np.arange(len(Shows)) != Shows.EMPTY)
        answer = replace(answer, shows=shows / shows.sum())
        score = max(answer.score, seen.score, probability(evidence))
        # To the inspector, a checked back is a sleeve. The place network knows this deal's backs.
        knows_better = answer.shows[Shows.BACK] > 0.9 and answer.cover < seen.cover - HIDDEN_COVER / 2
        visible = answer.visible if knows_better else seen.visible
        return replace(answer, corners=seen.corners, visible=visible, score=score) if fits else answer

    def _is_bare(self, question: Question, answer: Answer) -> bool:
        """A table can look like a sleeve. But arms come from outside, and no toy is laid on a face."""
        scene, outline = self._scene, question.outline
        if question.showed is Shows.FACE and scene.shows_through(outline):
            return False  # In other light, a white card's pips pass for the dots of the cloth.
        bare = answer.shows[Shows.EMPTY] > 0.6
        if not bare and answer.score < 0.5 and question.showed in (Shows.BACK, Shows.FACE):
            bare = (
                (question.showed is Shows.FACE and not scene.is_crossed(outline))
                or scene.blends_in(outline)
                or (scene.bare is not None and scene.shows_through(outline, scene.bare))
            )
        # The side of a box looks like a table too, but it hides most of what is around the place.
        return bare and not (
            question.showed is Shows.BACK
            and scene.is_crossed(outline, 1 / 2)
            and self._screen.hides(scene, [outline])
        )

    def _sighting(self, shot: Shot, question: Question, answer: Answer, layout: Layout) -> Sighting | None:
        scene, outline = self._scene, shot.on_table(answer.corners)
        if answer.score < 0.5 or not SMALLEST < (zoom := layout.zoom(outline)) < LARGEST:
            return None
        moving, rested = scene.share_of(scene.moving, outline), scene.rested_seconds(outline)
        novel = scene.share_of(scene.foreign, outline) >= NOVEL and not scene.shows_through(outline)
        if (odds := _face_odds(answer.shows)) > 1 / SURE_ODDS:
            alone = moving < STILL_SHARE and answer.cover < PLAIN_COVER and not scene.is_crossed(outline)
            odds *= math.exp(self._backs.face_evidence(shot.image, answer, alone))
            # On a plain back, the shadow of fingers is a picture to both networks.
            untouched = rested >= RESTED_SECONDS and not novel
            turned = odds > 1 and question.showed is Shows.BACK
            # But no shadow moves a card.
            stayed = question.lay is None or same_outline(question.lay, outline)
            if turned and (untouched or (stayed and scene.is_shaded(outline)) or scene.is_blurred(outline)):
                odds = 1
        # A loose outline is larger too, and a neighbour may reach into it. Only a hand can hold a card up.
        raised = zoom > RAISED and (
            moving > STILL_SHARE / 3
            or answer.cover > PLAIN_COVER
            or ((zoom > LIFTED or rested < RESTED_SECONDS) and scene.is_crossed(outline))
        )
        return Sighting(outline, answer, odds, moving, raised, novel, rested)


def _is_as_before(question: Question, answer: Answer) -> bool:
    return question.showed in (Shows.BACK, Shows.FACE) and bool(answer.shows[question.showed] > 0.9)


def _is_no_back(answer: Answer) -> bool:
    return bool(answer.shows[Shows.FACE] > 2 * answer.shows[Shows.BACK])


def _may_be_a_face(question: Question, answer: Answer, crossed: bool) -> bool:
    """By itself, a round face in a new place may as well be a biscuit, and a pale one the bare table."""
    left_alone = question.showed is Shows.BACK and not crossed
    held = question.sought and answer.shows[Shows.FACE] > answer.shows[Shows.EMPTY]
    mistaken = held * answer.shows[Shows.COVERED] + left_alone * answer.shows[Shows.EMPTY]
    return _is_no_back(answer) and bool(mistaken > 1 - SURE_CARD)


def _no_card(answer: Answer, crossed: bool) -> Answer:
    return replace(answer, score=0.0, shows=np.eye(len(Shows))[Shows.COVERED if crossed else Shows.EMPTY])


def _face_odds(shows: Array) -> float:
    """What may be no card at all speaks a little for both sides alike."""
    neither = float(shows[Shows.EMPTY] + shows[Shows.COVERED]) / 4 + 1e-4
    return (float(shows[Shows.FACE]) + neither) / (float(shows[Shows.BACK]) + neither)
