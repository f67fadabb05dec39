"""The review's sentences, for the window and the report alike. Children read them, so none of them scolds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from companion.referee.game import Call, Foul, FoulKind, Game, Result, Turn
from companion.review.analysis import Recall, TurnInsight
from companion.review.steps import Step, card_way
from companion.rules.options import GameKind, Match

GAME_NAMES = {
    GameKind.MEMORY: "Memory",
    GameKind.PICTURES: "Picture Memory",
    GameKind.EXTREME: "Memo Extreme",
}
_PAIRS_BY = {
    Match.RANK: "same rank",
    Match.COLOUR: "same rank and colour",
    Match.ZEBRA: "same rank, other colour",
    Match.IDENTICAL: "same card",
    Match.PLAYERS: "the players decide",
}
_FOULS = {
    FoulKind.FALSE_PAIR: "{} took two cards that were not a pair.",
    FoulKind.THIRD_CARD: "{} turned a third card.",
    FoulKind.PEEK: "{} turned one card and put it back.",
    FoulKind.OUT_OF_TURN: "{} played out of turn.",
    FoulKind.EARLY_STEAL: "{} tried to steal before anyone had loot.",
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


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def when(started: datetime) -> str:
    return f"{started:%a} {started.day} {started:%b %Y, %H:%M}"


def score_unit(game: Game) -> str:
    return "card" if game.kind is GameKind.EXTREME else "pair"


def final_scores(game: Game) -> dict[str, str]:
    if game.kind is GameKind.EXTREME:
        return {player: counted(game.bags.get(player, 0), "bag") for player in game.options.players}
    return {player: counted(game.rounds[0].scores[player], "pair") for player in game.options.players}


def game_name(game: Game) -> str:
    has_rule = game.kind is GameKind.MEMORY or game.options.match is Match.PLAYERS
    return GAME_NAMES[game.kind] + (f" ({_PAIRS_BY[game.options.match]})" if has_rule else "")


def outcome(game: Game) -> str:
    turns, winners = game.turns, game.winners
    if not game.finished:
        return f"Not finished yet, after {counted(len(turns), 'turn')}" if turns else "No turns were played"
    if len(game.options.players) == 1:
        seconds = turns[-1].called - game.rounds[0].dealt if turns else 0
        return f"{game.options.players[0]} finished in {counted(len(turns), 'turn')} and {duration(seconds)}"
    if len(winners) == 1:
        return f"{winners[0]} {'is the master thief' if game.kind is GameKind.EXTREME else 'won'}!"
    return f"{listed(winners)} share the win!" if winners else "The game ended without a winner"


def step_title(game: Game, step: Step) -> str:
    parts = [f"Round {step.round_number}"] if game.kind is GameKind.EXTREME else []
    parts.append(f"Turn {step.turn.number} of {len(game.turns)}" if step.turn else "The start")
    return " · ".join([*parts, clock(step.time)])


def step_call(step: Step) -> str:
    if step.turn:
        return call_text(step.turn)
    return f"{counted(len(step.round.layout), 'card')} on the table" if step.round.layout else "Ready to play"


def call_text(call: Call | Turn) -> str:
    if call.result is Result.PAIR:
        return f"{call.player} found a pair"
    if call.result is Result.STEAL:
        return f"{call.player} stole from {call.victim}" if call.victim else f"{call.player} stole a card"
    if call.result is Result.FAILED_STEAL:
        return f"{call.player} tried to steal"
    return f"No pair for {call.player}"


def step_notes(game: Game, step: Step) -> list[Note]:
    notes = _turn_notes(step, step.insight) if step.insight else []
    notes += [Note(NoteKind.FOUL, foul_text(foul)) for foul in step.fouls]
    notes += [
        Note(NoteKind.CORRECTION, f"Removed after this: “{call_text(turn)}”, at {clock(turn.called)}.")
        for turn in step.removed
    ]
    if step.ends_round and game.kind is GameKind.EXTREME:
        notes.append(Note(NoteKind.STORY, f"A bag of loot for {listed(step.round.winners)}!"))
    return notes


def foul_text(foul: Foul) -> str:
    return "Oops: " + _FOULS[foul.kind].format(foul.player)


def way_text(step: Step, card: int) -> str:
    """Through whose piles a card has gone, up to this step."""
    holders = [f"{turn.player} (turn\N{NO-BREAK SPACE}{turn.number})" for turn in card_way(step, card)]
    return " → ".join(["centre", *holders])


def _turn_notes(step: Step, insight: TurnInsight) -> list[Note]:
    turn, notes = insight.turn, []
    if turn.added:
        notes.append(Note(NoteKind.CORRECTION, "Entered by hand."))
    if turn.first_call:
        notes.append(Note(NoteKind.CORRECTION, f"Corrected. First call: “{call_text(turn.first_call)}”."))
    if turn.question:
        notes.append(Note(NoteKind.QUESTION, turn.question.text))
    if story := _recall_text(insight):
        notes.append(Note(NoteKind.STORY, story))
    if turn.result is Result.STEAL and turn.handed_over is not None:
        notes.append(Note(NoteKind.STORY, f"The stolen card’s way: {way_text(step, turn.handed_over)}."))
    return notes


def _recall_text(insight: TurnInsight) -> str:
    if insight.recall is Recall.LUCKY:
        return "Lucky! Nobody had seen the second card."
    if insight.partner_seen is None:
        return ""
    number = insight.partner_seen.turn_number
    seen = f"turn\N{NO-BREAK SPACE}{number}" if number else "the start"
    if insight.recall is Recall.REMEMBERED:
        return f"Well remembered, from {seen}!"
    return f"So close: a partner was hiding on the table, last seen at {seen}."
