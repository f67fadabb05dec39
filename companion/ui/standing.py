"""How the game stands, as the players may see and hear it. No Qt."""

from dataclasses import dataclass

from companion.referee.game import Game, Round, Turn
from companion.rules.options import GameKind
from companion.ui import wording

_FOUL_SECONDS = 8.0
"""How long a foul stays on screen if no turn follows it."""


@dataclass(frozen=True)
class Seat:
    index: int
    name: str
    score: int
    unit: str
    bags: int | None
    """None in a game without bags."""
    to_play: bool
    leads: bool

    @property
    def text(self) -> str:
        parts = [wording.counted(self.score, self.unit)]
        parts += [wording.counted(self.bags, "bag")] if self.bags is not None else []
        parts += ["leads"] * self.leads + ["to play"] * self.to_play
        return f"{self.name}: {', '.join(parts)}"


@dataclass(frozen=True)
class Headline:
    text: str
    detail: str = ""
    seat: int | None = None
    deck: str | None = None
    """The colour of the backs to be dealt, for those who cannot read."""


def is_dealt(game: Game) -> bool:
    return not game.awaiting_deal


def between_rounds(game: Game) -> bool:
    return game.kind is GameKind.EXTREME and not game.finished and not is_dealt(game)


def finished_round(game: Game) -> Round | None:
    """The round that has just ended, until the next is dealt."""
    return game.rounds[-1] if between_rounds(game) and game.rounds[-1].ended is not None else None


def can_end_round(game: Game) -> bool:
    return bool(game.rounds[-1].turns) and game.rounds[-1].ended is None


def shown_to_play(game: Game) -> str | None:
    """An unsure call waits for the players, so the turn does not pass on its guess."""
    turns = game.rounds[-1].turns
    return turns[-1].player if turns and not turns[-1].sure else game.to_play


def leaders(game: Game) -> tuple[str, ...]:
    if game.finished:
        return game.winners
    taken = game.rounds[-1].taken
    best = max(taken.values(), default=0)
    return tuple(name for name in game.options.players if taken.get(name, 0) == best > 0)


def seats(game: Game) -> tuple[Seat, ...]:
    players = game.options.players
    # The last pair often stays on the table, and the stacks must agree with the result.
    taken = game.rounds[-1].scores if game.finished else game.rounds[-1].taken
    ahead = leaders(game) if len(players) > 1 else ()
    playing = None if game.finished else shown_to_play(game)
    has_bags = game.kind is GameKind.EXTREME
    return tuple(
        Seat(
            index,
            name,
            taken.get(name, 0),
            wording.score_unit(game),
            game.bags.get(name, 0) if has_bags else None,
            name == playing,
            name in ahead,
        )
        for index, name in enumerate(players)
    )


def headline(game: Game, by_hand: bool = False) -> Headline:
    if game.finished:
        return Headline("Game over", "Well played!")
    if game.paused:
        return Headline("Paused", "Nothing counts until you play on.")
    if not is_dealt(game) and not by_hand:
        return _deal_headline(game)
    player = shown_to_play(game)
    if player is None:
        return Headline("One moment…")
    detail = f"New round: the {wording.deck_colour(game)} deck" if finished_round(game) else _lead_text(game)
    return Headline(f"{player}’s turn", detail, game.options.players.index(player))


def _deal_headline(game: Game) -> Headline:
    if game.kind is not GameKind.EXTREME:
        return Headline("Deal the cards", "Face down, not touching.")
    colour, over = wording.deck_colour(game), finished_round(game)
    detail = "Face down, not touching."
    if over and over.winners:
        detail = f"{wording.agreeing(over.winners, 'win')} round {len(game.rounds)}!"
    return Headline(f"Now the {colour} deck", detail, deck=colour)


def _lead_text(game: Game) -> str:
    players, ahead = game.options.players, leaders(game)
    if len(players) == 1:
        return f"Turn {sum(turn.settled for turn in game.turns) + 1}"
    lead = "All level" if len(ahead) in (0, len(players)) else wording.agreeing(ahead, "lead")
    return f"Round {wording.round_number(game)} · {lead}" if game.kind is GameKind.EXTREME else lead


def last_call(game: Game, time: float) -> str:
    turn = game.turns[-1] if game.turns else None
    foul = game.fouls[-1] if game.fouls else None
    if game.cards_owed:
        return f"Those don’t match. Please put {wording.counted(game.cards_owed, 'card')} back."
    if foul and time - foul.time < _FOUL_SECONDS and (turn is None or foul.time >= turn.called):
        return wording.foul_text(foul)
    return wording.call_text(turn) if turn else "No turn yet."


def open_questions(game: Game) -> tuple[Turn, ...]:
    return tuple(turn for turn in game.turns if turn.question)


def winning_seats(game: Game) -> list[int]:
    """Of the game if it is over, or else of the round that has just ended."""
    players, over = game.options.players, finished_round(game)
    if game.finished and len(players) == 1:
        return [0]
    return [players.index(name) for name in (over.winners if over else game.winners)]


def new_winners(previous: Game, game: Game) -> list[int]:
    same = (previous.finished, winning_seats(previous)) == (game.finished, winning_seats(game))
    return [] if same else winning_seats(game)


def new_scorers(previous: Game, game: Game) -> list[int]:
    """Who has just taken cards."""
    return [
        now.index
        for before, now in zip(seats(previous), seats(game), strict=True)
        if now.score > before.score
    ]
