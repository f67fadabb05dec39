"""A game in lines of plain text."""

from collections.abc import Iterator

from companion.referee.game import Foul, Game, Turn
from companion.rules.options import GameKind
from companion.ui import wording


class Commentary:
    """Tells each turn and foul once, when it is settled."""

    def __init__(self) -> None:
        self._told: set[Foul | str | int] = set()
        self._game: Game | None = None

    def news(self, game: Game) -> list[str]:
        if game is self._game:
            return []
        self._game = game
        return self._tell(game, provisional=False)

    def rest(self, game: Game) -> list[str]:
        """What has not been told when the video ends."""
        return self._tell(game, provisional=True)

    def _tell(self, game: Game, provisional: bool) -> list[str]:
        items = sorted(_items(game, provisional), key=lambda item: item[0])
        lines = [f"{clock(time)}  {line}" for time, key, line in items if key not in self._told]
        self._told.update(key for _, key, _ in items)
        return lines


def turn_line(turn: Turn) -> str:
    faces = " and ".join(card.face for card in turn.cards)
    victim = f" from {turn.victim}" if turn.victim else ""
    remarks = (
        faces,
        "" if turn.settled else "provisional",
        "added" if turn.added else "corrected" if turn.first_call else "",
    )
    details = "; ".join(filter(None, remarks))
    result = wording.RESULT_NAMES[turn.result].lower()
    return f"Turn {turn.number}, {turn.player}: {result}{victim}" + (f" ({details})" if details else "")


def standing(game: Game) -> list[str]:
    """The open questions and doubts, the scores, and the winner or who is to play."""
    lines = [
        f"Question on turn {turn.number}: {turn.question.text} ({' or '.join(turn.question.options)})"
        for turn in game.turns
        if turn.question
    ]
    lines += [f"Doubt: {doubt.text}" for doubt in game.doubts]
    for number, round_ in enumerate(game.rounds, 1):
        label = f"Cards in round {number}" if game.kind is GameKind.EXTREME else "Pairs"
        lines.append(f"{label}: {', '.join(f'{player} {score}' for player, score in round_.scores.items())}")
    if game.kind is GameKind.EXTREME:
        lines.append(f"Bags: {', '.join(f'{player} {bags}' for player, bags in game.bags.items())}")
    if game.finished:
        return [*lines, f"{wording.winner_text(game)} {wording.result_text(game)}".strip()]
    state = "paused" if game.paused else "not finished"
    return [*lines, f"The game is {state}." + (f" {game.to_play} is to play." if game.to_play else "")]


def _items(game: Game, provisional: bool) -> Iterator[tuple[float, Foul | str | int, str]]:
    """Everything there is to tell: its time, what it is known by, and its line."""
    for number, round_ in enumerate(game.rounds, 1):
        if round_.layout:
            prefix = f"Round {number}: " if game.kind is GameKind.EXTREME else ""
            yield round_.dealt, number, f"{prefix}{len(round_.cards_laid)} cards dealt."
    yield from (
        (turn.called, turn.key, turn_line(turn)) for turn in game.turns if turn.settled or provisional
    )
    yield from (
        (foul.time, foul, f"Foul by {foul.player}: {foul.kind.replace('-', ' ')}") for foul in game.fouls
    )


def clock(seconds: float) -> str:
    return "{:3d}:{:02d}".format(*divmod(int(seconds), 60))
