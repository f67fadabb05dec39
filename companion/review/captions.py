"""What is said of one step of a game. Children read it, so nothing scolds."""

from dataclasses import dataclass
from enum import StrEnum

from companion.language import later, listed, retold, tr, tr_in, tr_n
from companion.referee.game import Call, Foul, FoulKind, Game, Result, Turn
from companion.review.analysis import Recall, TurnInsight
from companion.review.asked import choices_in
from companion.review.steps import Step, card_way
from companion.review.wording import clock
from companion.rules.options import GameKind

_FOULS = {
    FoulKind.FALSE_PAIR: later("Oops: {player} took two cards that were not a pair."),
    FoulKind.THIRD_CARD: later("Oops: {player} turned a third card."),
    FoulKind.PEEK: later("Oops: {player} turned one card and put it back."),
    FoulKind.OUT_OF_TURN: later("Oops: {player} played out of turn."),
    FoulKind.EARLY_STEAL: later("Oops: {player} tried to steal before anyone had loot."),
}


class NoteKind(StrEnum):
    STORY = "story"
    FOUL = "foul"
    QUESTION = "question"
    CORRECTION = "correction"


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    text: str


def step_title(game: Game, step: Step) -> str:
    parts = [tr("Round {number}", number=step.round_number)] if game.kind is GameKind.EXTREME else []
    if step.turn:
        parts.append(tr("Turn {number} of {total}", number=step.turn.number, total=len(game.turns)))
    else:
        parts.append(tr("The start"))
    return " · ".join([*parts, clock(step.time)])


def step_call(step: Step) -> str:
    if step.turn:
        return call_text(step.turn)
    cards = len(step.round.cards_laid)
    return (
        tr_n("{count} card on the table", "{count} cards on the table", cards)
        if cards
        else tr("Ready to play")
    )


def call_text(call: Call | Turn) -> str:
    if call.result is Result.PAIR:
        return tr("{player} found a pair", player=call.player)
    if call.result is Result.STEAL and call.victim:
        return tr("{player} stole from {victim}", player=call.player, victim=call.victim)
    if call.result is Result.STEAL:
        return tr("{player} stole a card", player=call.player)
    if call.result is Result.FAILED_STEAL:
        return tr("{player} tried to steal", player=call.player)
    return tr("No pair for {player}", player=call.player)


def step_notes(game: Game, step: Step) -> list[Note]:
    notes = _turn_notes(game, step, step.insight) if step.insight else []
    notes += [Note(NoteKind.FOUL, foul_text(foul)) for foul in step.fouls]
    for turn in step.removed:
        text = tr("Removed after this: “{call}”, at {time}.", call=call_text(turn), time=clock(turn.called))
        notes.append(Note(NoteKind.CORRECTION, text))
    if step.round_number == len(game.rounds) and step.turn == (step.round.turns or (None,))[-1]:
        notes += [Note(NoteKind.QUESTION, retold(doubt.text)) for doubt in game.doubts]
    if step.ends_round and step.round.counted:
        notes.append(Note(NoteKind.CORRECTION, tr("The scores are the players’ own count of their piles.")))
    if step.ends_round and game.kind is GameKind.EXTREME:
        text = tr("A bag of loot for {players}!", players=listed(step.round.winners))
        notes.append(Note(NoteKind.STORY, text))
    return notes


def foul_text(foul: Foul) -> str:
    return tr(_FOULS[foul.kind], player=foul.player)


def way_text(step: Step, card: int) -> str:
    """Through whose piles a card has gone, up to this step."""
    holders = [
        tr("{player} (turn {number})", player=turn.player, number=turn.number)
        for turn in card_way(step, card)
    ]
    return " → ".join([tr_in("the cards on the table", "centre"), *holders])


def _turn_notes(game: Game, step: Step, insight: TurnInsight) -> list[Note]:
    turn, notes = insight.turn, []
    if turn.added:
        notes.append(Note(NoteKind.CORRECTION, tr("Entered by hand.")))
    if turn.first_call:
        text = tr("Corrected. First call: “{call}”.", call=call_text(turn.first_call))
        notes.append(Note(NoteKind.CORRECTION, text))
    if turn.question:
        notes.append(Note(NoteKind.QUESTION, retold(turn.question.text)))
    if (asked := choices_in(game, turn)) and any(card.card not in asked for card in turn.cards):
        notes.append(Note(NoteKind.STORY, tr("{robot} had asked for another card.", robot=turn.player)))
    if story := _recall_text(insight):
        notes.append(Note(NoteKind.STORY, story))
    if turn.result is Result.STEAL and turn.handed_over is not None:
        text = tr("The stolen card’s way: {way}.", way=way_text(step, turn.handed_over))
        notes.append(Note(NoteKind.STORY, text))
    return notes


def _recall_text(insight: TurnInsight) -> str:
    if insight.recall is Recall.HINTED:
        return tr("Played with a hint.")
    if insight.recall is Recall.LUCKY:
        return tr("Lucky! Nobody had seen the second card.")
    if insight.partner_seen is None:
        return ""
    number = insight.partner_seen.turn_number
    if insight.recall is Recall.REMEMBERED:
        if not number:
            return tr("Well remembered, from the start!")
        return tr("Well remembered, from turn {number}!", number=number)
    if not number:
        return tr("So close: a partner was hiding on the table, last seen at the start.")
    return tr("So close: a partner was hiding on the table, last seen at turn {number}.", number=number)
