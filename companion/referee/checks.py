"""Refuses corrections that make no sense, before they are stored."""

from companion.cards import FACES, LOOT_DECK_CARDS
from companion.errors import CompanionError
from companion.language import tr, tr_n
from companion.referee import corrections as told
from companion.referee.edits import TurnCorrection, find_turn
from companion.referee.game import CARDS_WON, Game, Result, Turn
from companion.rules.options import GameKind, Match

_STEALS = (Result.STEAL, Result.FAILED_STEAL)
MOST_PAIRS = 99


def most_points(game: Game) -> int:
    return LOOT_DECK_CARDS if game.kind == GameKind.EXTREME else MOST_PAIRS


def round_to_count(game: Game) -> int:
    """The index of the round whose piles lie on the table."""
    return max((index for index, round_ in enumerate(game.rounds) if round_.turns), default=0)


def surplus_warning(game: Game, index: int, total: int) -> str | None:
    """For piles of that round with more pairs than were dealt. They stand, as the deal may be miscounted."""
    cards = game.rounds[index].cards
    if game.kind == GameKind.EXTREME or cards is None or total <= cards // 2:
        return None
    return tr(
        "The piles add up to more pairs than I saw dealt ({pairs}). Did you count cards instead of pairs?",
        pairs=cards // 2,
    )


def check_correction(game: Game, correction: told.Correction) -> None:
    if isinstance(correction, TurnCorrection):
        _check_turn_correction(game, correction, _turn(game, correction.turn))
    match correction:
        case told.AddTurn():
            _check_added(game, correction)
        case told.SetWhoseTurn():
            _check_player(game, correction.player)
        case told.SetFace():
            _check_face(game, correction)
        case told.SetCount():
            _check_count(game, correction)
        case told.SetMatch() if game.options.robot and correction.match == Match.PLAYERS:
            raise CompanionError(tr("The robot must know what makes a pair, so the players cannot decide."))
        case told.SetOrder() if sorted(correction.players) != sorted(game.options.players):
            names = ", ".join(game.options.players)
            raise CompanionError(tr("The order must name each player once: {names}.", names=names))
        case told.SetDeck() if game.kind == GameKind.EXTREME:
            raise CompanionError(tr("Memo Extreme is played with its own decks."))
        case told.EndRound() if game.rounds[-1].ended is not None:
            raise CompanionError(tr("The round is already over."))
        case told.EndRound() if game.kind == GameKind.EXTREME and not game.rounds[-1].turns:
            raise CompanionError(tr("No turn has been played in this round."))
        case told.Undo() if not game.can_undo:
            raise CompanionError(tr("There is no correction to undo."))
        case told.Redo() if not game.can_redo:
            raise CompanionError(tr("There is no correction to redo."))


def _turn(game: Game, key: str) -> Turn:
    turn = find_turn(game, key)
    if turn is None:
        raise CompanionError(tr("That turn is no longer part of the game."))
    return turn


def _check_turn_correction(game: Game, correction: TurnCorrection, turn: Turn) -> None:
    match correction:
        case told.SetResult():
            _check_result(game, correction.result)
            _check_room(game, turn, CARDS_WON.get(correction.result, 0) - CARDS_WON.get(turn.result, 0))
        case told.SetPlayer():
            _check_player(game, correction.player)
        case told.SetVictim():
            _check_victim(game, correction.victim, turn.player)
            if turn.result not in _STEALS:
                raise CompanionError(
                    tr("Turn {number} is no steal, so nobody was robbed in it.", number=turn.number)
                )


def _check_added(game: Game, turn: told.AddTurn) -> None:
    _check_result(game, turn.result)
    _check_room(
        game, None if turn.before is None else _turn(game, turn.before), CARDS_WON.get(turn.result, 0)
    )
    if turn.player is not None:
        _check_player(game, turn.player)
    if turn.victim is not None:
        _check_victim(game, turn.victim, turn.player or (None if turn.before else game.to_play))


def _check_room(game: Game, turn: Turn | None, cards: int) -> None:
    """With no camera, nothing else keeps a round of Memo Extreme from outgrowing its deck."""
    round_ = next((each for each in game.rounds if turn in each.turns), game.rounds[-1])
    begins_round = turn is None and round_.ended is not None and not game.finished
    if game.kind != GameKind.EXTREME or round_.layout or begins_round:
        return
    left = max(LOOT_DECK_CARDS - sum(CARDS_WON.get(each.result, 0) for each in round_.turns), 0)
    if cards > left:
        raise CompanionError(
            tr_n(
                "The deck has 21 cards, and {count} of them is left in this round.",
                "The deck has 21 cards, and {count} of them are left in this round.",
                left,
            )
        )


def _check_count(game: Game, count: told.SetCount) -> None:
    if not 0 <= count.round < len(game.rounds):
        raise CompanionError(tr("There is no round {number} in this game.", number=count.round + 1))
    if sorted(name for name, _ in count.scores) != sorted(game.options.players):
        names = ", ".join(game.options.players)
        raise CompanionError(tr("Give one count for each player: {names}.", names=names))
    scores, most = [score for _, score in count.scores], most_points(game)
    if min(scores) < 0 or sum(scores) > most:
        raise CompanionError(tr("The counts must be 0 or more, and add up to {most} at most.", most=most))


def _check_player(game: Game, name: str) -> None:
    if name not in game.options.players:
        raise CompanionError(
            tr(
                "{name} is not in this game; the players are {names}.",
                name=repr(name),
                names=", ".join(game.options.players),
            )
        )


def _check_result(game: Game, result: Result) -> None:
    if result in _STEALS and game.kind != GameKind.EXTREME:
        raise CompanionError(tr("A turn in Memory is a pair or a miss."))


def _check_victim(game: Game, victim: str, thief: str | None) -> None:
    if game.kind != GameKind.EXTREME:
        raise CompanionError(tr("Nobody steals in Memory."))
    _check_player(game, victim)
    if victim == thief:
        raise CompanionError(
            tr("{victim} played that turn, and can only steal from another player.", victim=victim)
        )


def _check_face(game: Game, correction: told.SetFace) -> None:
    cards = {place.card for round_ in game.rounds for place in round_.layout}
    if correction.card not in cards:
        raise CompanionError(tr("There is no card {card} in this game.", card=correction.card))
    if game.kind == GameKind.MEMORY and correction.face not in FACES:
        raise CompanionError(
            tr("{face} is no face; write it like 10S, QH or joker.", face=repr(correction.face))
        )
    if not correction.face.strip():
        raise CompanionError(tr("The picture's name is empty."))
