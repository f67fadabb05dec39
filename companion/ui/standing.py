"""How the game stands, as the players may see and hear it. No Qt."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.language import later, listed, tr, tr_n
from companion.referee.game import Game, Round, Turn
from companion.review.asked import cards_this_turn
from companion.rules.options import GameKind
from companion.ui import wording
from companion.ui.looks import look_of
from companion.ui.pointer import Pointer

_NEW_ROUND = {"blue": later("New round: the blue deck"), "green": later("New round: the green deck")}
_NEXT_DECK = {"blue": later("Now the blue deck"), "green": later("Now the green deck")}
_FOUL_SECONDS = 8.0
"""How long a foul stays on screen if no turn follows it."""


@dataclass(frozen=True)
class Seat:
    index: int
    look: int
    name: str
    score: int
    bags: int | None
    """None in a game without bags."""
    to_play: bool
    leads: bool

    @property
    def text(self) -> str:
        if self.bags is None:
            parts = [tr_n("{count} pair", "{count} pairs", self.score)]
        else:
            cards = tr_n("{count} card", "{count} cards", self.score)
            parts = [cards, tr_n("{count} bag", "{count} bags", self.bags)]
        parts += [tr("leads")] * self.leads + [tr("to play")] * self.to_play
        return f"{self.name}: {', '.join(parts)}"


@dataclass(frozen=True)
class Headline:
    text: str
    detail: str = ""
    look: int | None = None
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


def _stacks(game: Game, by_hand: bool) -> Mapping[str, int]:
    """The last pair often stays on the table, and without a camera no pair is seen to leave."""
    return game.rounds[-1].scores if game.finished or by_hand else game.rounds[-1].taken


def leaders(game: Game, by_hand: bool = False) -> tuple[str, ...]:
    if game.finished:
        return game.winners
    taken = _stacks(game, by_hand)
    best = max(taken.values(), default=0)
    return tuple(name for name in game.options.players if taken.get(name, 0) == best > 0)


def seats(game: Game, by_hand: bool = False) -> tuple[Seat, ...]:
    players, taken, ahead = game.options.players, _stacks(game, by_hand), leaders(game, by_hand)
    if len(ahead) == len(players) and not (game.finished and len(players) > 1):
        ahead = ()
    playing = None if game.finished else shown_to_play(game)
    has_bags = game.kind is GameKind.EXTREME
    return tuple(
        Seat(
            index,
            look_of(game.options, name),
            name,
            taken.get(name, 0),
            game.bags.get(name, 0) if has_bags else None,
            name == playing,
            name in ahead,
        )
        for index, name in enumerate(players)
    )


def headline(game: Game, by_hand: bool = False, pointer: Pointer | None = None) -> Headline:
    if game.finished:
        return Headline(tr("Game over"), tr("Well played!"))
    if game.paused:
        return Headline(tr("Paused"), tr("Nothing counts until you play on."))
    if not is_dealt(game) and not by_hand:
        return _deal_headline(game)
    player = shown_to_play(game)
    if player is None:
        return Headline(tr("One moment…"))
    detail = tr(_NEW_ROUND[wording.deck_colour(game)]) if finished_round(game) else _lead_text(game, by_hand)
    return Headline(
        tr("{player}’s turn", player=player),
        pointer.title if pointer else detail,
        look_of(game.options, player),
    )


def _deal_headline(game: Game) -> Headline:
    if game.kind is not GameKind.EXTREME:
        return Headline(tr("Deal the cards"), tr("Face down, not touching."))
    colour = wording.deck_colour(game)
    return Headline(tr(_NEXT_DECK[colour]), _round_won(game) or tr("Face down, not touching."), deck=colour)


def _round_won(game: Game) -> str:
    if (over := finished_round(game)) is None or not over.winners:
        return ""
    return tr_n(
        "{names} wins round {number}!",
        "{names} win round {number}!",
        len(over.winners),
        names=listed(over.winners),
        number=len(game.rounds),
    )


def _lead_text(game: Game, by_hand: bool) -> str:
    players, ahead = game.options.players, leaders(game, by_hand)
    if len(players) == 1:
        return tr("As few turns as you can!")
    lead = tr("All level")
    if 0 < len(ahead) < len(players):
        lead = tr_n("{names} leads", "{names} lead", len(ahead), names=listed(ahead))
    if game.kind is GameKind.EXTREME:
        return tr("Round {number} · {lead}", number=wording.round_number(game), lead=lead)
    return lead


def last_call(game: Game, time: float, by_hand: bool = False) -> str:
    # With no deal to wait for, the headline goes straight on to the next round.
    if by_hand and (won := _round_won(game)):
        return won
    turn = game.turns[-1] if game.turns else None
    foul = game.fouls[-1] if game.fouls else None
    if game.cards_owed:
        return tr_n(
            "Those don’t match. Please put {count} card back.",
            "Those don’t match. Please put {count} cards back.",
            game.cards_owed,
        )
    if foul and time - foul.time < _FOUL_SECONDS and (turn is None or foul.time >= turn.called):
        return wording.foul_text(foul)
    if cards_this_turn(game) and game.to_play:
        return tr("{player} is having a look…", player=game.to_play)
    return wording.call_text(turn) if turn else tr("No turn yet.")


def open_questions(game: Game) -> tuple[Turn, ...]:
    return tuple(turn for turn in game.turns if turn.question)


def winning_looks(game: Game) -> list[int]:
    """Of the game if it is over, or else of the round that has just ended."""
    players, over = game.options.players, finished_round(game)
    if game.finished and len(players) == 1:
        return [look_of(game.options, players[0])]
    return [look_of(game.options, name) for name in (over.winners if over else game.winners)]


def new_winners(previous: Game, game: Game) -> list[int]:
    """A win of the whole game is celebrated only once it is certain."""
    before, now = ((each.finished and each.certain, winning_looks(each)) for each in (previous, game))
    return [] if before == now or (game.finished and not game.certain) else winning_looks(game)


def new_scorers(previous: Game, game: Game) -> list[int]:
    """The looks of those who have just taken cards."""
    before = {seat.name: seat.score for seat in seats(previous)}
    return [seat.look for seat in seats(game) if seat.score > before[seat.name]]
