"""Compares a referee's calls with the truth of a film. A game is clean only if nothing at all differs."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from companion.referee.corrections import SetVictim
from companion.referee.document import game_document
from companion.referee.game import Asks, Game, Turn
from companion.simulate.truth import Document

_NEAR_CARD_WIDTHS = 0.6
_EARLY_SECONDS, _LATE_SECONDS = 4.0, 15.0  # Around the moment at which the hands had left the cards.
_SPARE_QUESTIONS = 2  # Besides one for each steal that could have had several victims.


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG_BUT_SAID = "wrong, with a question or a doubt"
    SILENTLY_WRONG = "wrong without a word"


@dataclass(frozen=True)
class Fault:
    time: float
    text: str
    only_words: bool = False
    """A doubt or a question too many, and no wrong call."""


def score(truth: Document, game: Game, answered: int = 0) -> list[Fault]:
    """Every difference, in the order of time. `answered` counts the questions that are already closed."""
    calls = match_turns(truth, game)
    matched = {turn.key for _, turn in calls if turn}
    faults = [
        Fault(turn.called, f"invented {_called(turn)}") for turn in game.turns if turn.key not in matched
    ]
    faults += [
        Fault(true["clear"], f"was {_true(true)}; called {_called(turn) if turn else 'nothing'}")
        for true, turn in calls
        if turn is None or not _agrees(truth, true, turn)
    ]
    faults += [
        *_wrong_fouls(truth, game),
        *_wrong_outcome(truth, game),
        *_needless_questions(truth, game, answered),
        *(Fault(truth["seconds"], f"doubt: {doubt}", only_words=True) for doubt in _doubts(game)),
    ]
    return sorted(faults, key=lambda fault: fault.time)


def judge_result(truth: Document, game: Game) -> Outcome:
    """All that is asked of a game in which turns may have gone unseen."""
    if not any(_wrong_outcome(truth, game)):
        return Outcome.RIGHT
    said = _doubts(game) or any(turn.question for turn in game.turns)
    return Outcome.WRONG_BUT_SAID if said else Outcome.SILENTLY_WRONG


def unexplained_questions(truth: Document, game: Game, answered: int = 0) -> int:
    """How many more were asked than the rules call for."""
    asked = answered + sum(turn.question is not None for turn in game.turns)
    return max(asked - int(truth["questions"]), 0)


def answer_questions(truth: Document, game: Game, correct: Callable[[SetVictim], Game]) -> tuple[Game, int]:
    """Say who was robbed wherever the referee asks and offers the right name. Returns how often that was."""
    answered: set[str] = set()
    while True:
        for true, turn in match_turns(truth, game):
            if (
                turn
                and turn.question
                and turn.question.asks is Asks.VICTIM
                and turn.key not in answered
                and true.get("from") in turn.question.options
            ):
                answered.add(turn.key)
                game = correct(SetVictim(truth["seconds"], turn.key, true["from"]))
                break  # An answer can settle other questions, or bring further rounds into the game.
        else:
            return game, len(answered)


def match_turns(truth: Document, game: Game) -> list[tuple[Document, Turn | None]]:
    """Each true turn with the first call, if any, that was made on its cards at about its time."""
    unused, matches = {turn.key: turn for turn in game.turns}, []
    for true in _turns(truth):
        start, end = true["clear"] - _EARLY_SECONDS, true["clear"] + _LATE_SECONDS
        timely = (turn for turn in unused.values() if start < turn.called < end)
        key = next((turn.key for turn in timely if _on_its_cards(truth, true, turn, faces=False)), None)
        matches.append((true, None if key is None else unused.pop(key)))
    return matches


def _doubts(game: Game) -> list[str]:
    return [doubt["text"] for doubt in game_document(game).get("doubts", ())]


def _turns(truth: Document) -> Iterator[Document]:
    for round_ in truth["rounds"]:
        yield from round_["turns"]


def _on_its_cards(truth: Document, true: Document, turn: Turn, faces: bool) -> bool:
    def was_called(card: Document) -> bool:
        near = (
            seen
            for seen in turn.cards
            for place in (card["at"], *card.get("via", ()))
            if math.dist(seen.at, place) < _NEAR_CARD_WIDTHS * truth["card_width"]
        )
        return any(seen.face == card["face"] or not faces for seen in near)

    return len(turn.cards) == len(true["cards"]) and all(map(was_called, true["cards"]))


def _agrees(truth: Document, true: Document, turn: Turn) -> bool:
    # The referee makes up its own names for pictures, so only standard cards must be named rightly.
    return (
        (turn.player, turn.result) == (true["player"], true["result"])
        and true.get("from", turn.victim) == turn.victim
        and _on_its_cards(truth, true, turn, faces=truth["faces"])
    )


def _wrong_fouls(truth: Document, game: Game) -> Iterator[Fault]:
    true = [(foul["time"], f"{foul['kind']} by {foul['player']}") for foul in truth["fouls"]]
    called = [(foul.time, f"{foul.kind} by {foul.player}") for foul in game.fouls]
    if [text for _, text in true] == [text for _, text in called]:
        return
    odd = [
        Fault(time, f"{verdict} the foul {text}")
        for verdict, these, those in (("missed", true, called), ("invented", called, true))
        for time, text in these
        if not any(text == other and abs(time - when) < _LATE_SECONDS for when, other in those)
    ]
    yield from odd or [Fault(truth["seconds"], f"the fouls were {true}; called {called}")]


def _wrong_outcome(truth: Document, game: Game) -> Iterator[Fault]:
    true = [(round_["scores"], set(round_["winners"])) for round_ in truth["rounds"]]
    called = [(dict(round_.scores), set(round_.winners)) for round_ in game.rounds]
    if (
        not truth["winners"] and not game.rounds[-1].turns
    ):  # A film that stops early may have its next round open.
        called.pop()
    if called != true:
        yield Fault(truth["seconds"], f"the rounds ended {true}; called {called}")
    elif set(game.winners) != set(truth["winners"]) or game.finished != bool(truth["winners"]):
        yield Fault(
            truth["seconds"], f"{truth['winners']} won; called {game.winners}, finished {game.finished}"
        )


def _needless_questions(truth: Document, game: Game, answered: int) -> Iterator[Fault]:
    open_ = [round(turn.called, 1) for turn in game.turns if turn.question]
    fair = _SPARE_QUESTIONS + sum(len(true.get("could_be_from", ())) > 1 for true in _turns(truth))
    if answered + len(open_) > fair:
        text = f"{answered} questions answered and those at {open_} open; {fair} would be fair"
        yield Fault(truth["seconds"], text, only_words=True)


def _true(true: Document) -> str:
    cards = [(card["face"], *card["at"]) for card in true["cards"]]
    return _words(true["player"], true["result"], true.get("from"), cards)


def _called(turn: Turn) -> str:
    return _words(turn.player, turn.result, turn.victim, [(card.face, *card.at) for card in turn.cards])


def _words(player: str, result: str, victim: str | None, cards: list[tuple[str, float, float]]) -> str:
    places = ", ".join(f"{face} at {x:.0f},{y:.0f}" for face, x, y in cards)
    return f"{player}'s {result}{f' from {victim}' if victim else ''} ({places})"
