"""From the flags of `companion correct` to one correction."""

from dataclasses import dataclass, replace

from companion.cards import FACES
from companion.cli.options import given
from companion.errors import CompanionError
from companion.referee import corrections as fix
from companion.referee.checks import round_to_count
from companion.referee.game import Game, Result, Turn
from companion.rules.options import Match
from companion.table.events import DeckKind


@dataclass(frozen=True, kw_only=True)
class CorrectionFlags:
    turn: int | None
    player: str | None
    result: Result | None
    victim: str | None
    remove: bool
    confirm: bool
    face: str | None
    card: int | None
    add: Result | None
    whose_turn: str | None
    deck: DeckKind | None
    match: Match | None
    order: str | None
    count: str | None
    round: int | None
    pause: bool
    unpause: bool
    end_round: bool
    undo: bool
    redo: bool

    def action(self) -> str:
        """The one flag that says what to do. Refuses flags that do not go together."""
        details = {} if self.add else {"--player": self.player, "--from": self.victim}
        of_turn: dict[str, object] = {
            "--result": self.result,
            "--remove": self.remove,
            "--confirm": self.confirm,
        }
        of_turn |= {"--face": self.face, **details}
        of_game = {"--whose-turn": self.whose_turn, "--deck": self.deck, "--end-round": self.end_round}
        of_game |= {
            "--match": self.match,
            "--order": self.order,
            "--count": self.count,
            "--pause": self.pause,
            "--unpause": self.unpause,
            "--undo": self.undo,
            "--redo": self.redo,
        }
        actions = given({**of_turn, **of_game, "--add": self.add})
        if not actions:
            raise CompanionError(
                "Say what to correct: --turn N with --player, --result, --from or --remove. "
                "`companion correct --help` has more."
            )
        if len(actions) > 1:
            raise CompanionError(
                f"{' and '.join(actions)} cannot be combined: make one correction at a time."
            )
        (action,) = actions
        if action in of_turn and self.turn is None:
            raise CompanionError(f"{action} needs --turn N.")
        if action in of_game and self.turn is not None:
            raise CompanionError(f"{action} takes no --turn.")
        if self.card is not None and self.face is None:
            raise CompanionError("--card goes only with --face.")
        if self.round is not None and self.count is None:
            raise CompanionError("--round goes only with --count.")
        return action

    def correction(self, game: Game, time: float) -> fix.Correction:
        """For flags that `action` has accepted."""
        turn = None if self.turn is None else _numbered_turn(game, self.turn)
        player, victim, whose_turn = (
            name and game.options.spelled(name) for name in (self.player, self.victim, self.whose_turn)
        )
        if self.add is not None:
            return fix.AddTurn(time, self.add, player, victim, turn.key if turn else None)
        flags = replace(self, player=player, victim=victim, whose_turn=whose_turn)
        return flags._of_game(game, time) if turn is None else flags._of_turn(turn, time)

    def _of_turn(self, turn: Turn, time: float) -> fix.Correction:
        if self.player is not None:
            return fix.SetPlayer(time, turn.key, self.player)
        if self.result is not None:
            return fix.SetResult(time, turn.key, self.result)
        if self.victim is not None:
            return fix.SetVictim(time, turn.key, self.victim)
        if self.face is not None:
            spellings = {face.casefold(): face for face in FACES}
            return fix.SetFace(time, self._card_of(turn), spellings.get(self.face.casefold(), self.face))
        return fix.RemoveTurn(time, turn.key) if self.remove else fix.Confirm(time, turn.key)

    def _of_game(self, game: Game, time: float) -> fix.Correction:
        if self.whose_turn is not None:
            return fix.SetWhoseTurn(time, self.whose_turn)
        if self.deck is not None:
            return fix.SetDeck(time, self.deck)
        if self.match is not None:
            return fix.SetMatch(time, self.match)
        if self.order is not None:
            return fix.SetOrder(time, tuple(game.options.spelled(n.strip()) for n in self.order.split(",")))
        if self.count is not None:
            index = round_to_count(game) if self.round is None else self.round - 1
            return fix.SetCount(time, _counts(self.count, game.options.players), index)
        if self.pause or self.unpause:
            return fix.Pause(time, self.pause)
        if self.end_round:
            return fix.EndRound(time)
        return fix.Undo(time) if self.undo else fix.Redo(time)

    def _card_of(self, turn: Turn) -> int:
        if not turn.cards:
            raise CompanionError(f"--face: no card was seen in turn {turn.number}.")
        if self.card is None or not 1 <= self.card <= len(turn.cards):
            choices = " or ".join(f"--card {index} ({card.face})" for index, card in enumerate(turn.cards, 1))
            raise CompanionError(f"--face needs {choices} for turn {turn.number}.")
        return turn.cards[self.card - 1].card


def _counts(text: str, players: tuple[str, ...]) -> tuple[tuple[str, int], ...]:
    try:
        return tuple(zip(players, map(int, text.split(",")), strict=True))
    except ValueError:
        raise CompanionError(
            f"--count {text}: give a whole number for each of {', '.join(players)}, with commas between."
        ) from None


def _numbered_turn(game: Game, number: int) -> Turn:
    turns = game.turns
    if not 1 <= number <= len(turns):
        extent = f"has turns 1 to {len(turns)}" if turns else "has no turns"
        raise CompanionError(f"--turn {number}: the game {extent}.")
    return turns[number - 1]
