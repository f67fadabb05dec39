"""What the window says about a game. No Qt, and nothing here names a face."""

from collections.abc import Mapping

from companion.language import later, listed, tr, tr_n
from companion.referee.checks import round_to_count
from companion.referee.doubts import UNREADABLE_DECK
from companion.referee.game import Foul, FoulKind, Game, Result, Turn
from companion.review.wording import solo_seconds
from companion.rules.options import GameKind, Match

TITLE = "Table Companion"
GAME_NAMES = {
    GameKind.MEMORY: later("Memory with playing cards"),
    GameKind.PICTURES: later("Memory with pictures"),
    GameKind.EXTREME: later("Memo Extreme"),
}
MATCH_NAMES = {
    Match.RANK: later("The same rank: any two jacks"),
    Match.COLOUR: later("The same rank and colour"),
    Match.ZEBRA: later("The same rank, one red and one black"),
    Match.IDENTICAL: later("The very same card (two decks)"),
    Match.PLAYERS: later("The players decide: kept is a pair"),
}
RESULT_NAMES = {
    Result.PAIR: later("Pair"),
    Result.MISS: later("Miss"),
    Result.STEAL: later("Steal"),
    Result.FAILED_STEAL: later("Failed steal"),
}
_CALLS = {
    Result.PAIR: later("A pair for {player}!"),
    Result.MISS: later("No pair for {player}."),
    Result.STEAL: later("{player} steals!"),
    Result.FAILED_STEAL: later("No loot for {player}."),
}
_FOULS = {
    FoulKind.FALSE_PAIR: later("Oops, those two don’t match. Please put them back, {player}."),
    FoulKind.THIRD_CARD: later("Just two cards a turn, {player}."),
    FoulKind.PEEK: later("That was one card, {player}. Please turn two."),
    FoulKind.OUT_OF_TURN: later("{player} played out of turn. We go on from there."),
    FoulKind.EARLY_STEAL: later("There is nothing to steal yet, {player}."),
}


def results_of(kind: GameKind) -> tuple[Result, ...]:
    return tuple(Result) if kind is GameKind.EXTREME else (Result.PAIR, Result.MISS)


def capital(text: str) -> str:
    """Unlike `str.capitalize` it leaves the other letters alone, which German needs."""
    return text[:1].upper() + text[1:]


def tally_text(wins: Mapping[str, int]) -> str:
    scores = " · ".join(f"{name}\xa0{count}" for name, count in wins.items())
    return tr("Wins today: {scores}", scores=scores) if wins else ""


def round_number(game: Game) -> int:
    return 1 + sum(each.ended is not None for each in game.rounds)


def deck_colour(game: Game) -> str:
    """Memo Extreme: the backs of the round that is being played, or is to be dealt."""
    return "blue" if round_number(game) % 2 else "green"


def call_text(turn: Turn) -> str:
    if not turn.sure:
        return tr("{player} is having a look…", player=turn.player)
    if turn.result is Result.STEAL and turn.victim and not turn.question:
        return tr("{player} steals from {victim}!", player=turn.player, victim=turn.victim)
    return tr(_CALLS[turn.result], player=turn.player)


def unreadable_text() -> str:
    return tr(UNREADABLE_DECK)


def foul_text(foul: Foul) -> str:
    return tr(_FOULS[foul.kind], player=foul.player)


def winner_text(game: Game) -> str:
    names, count = listed(game.winners), len(game.winners)
    if len(game.options.players) == 1:
        return tr("Well done, {player}!", player=game.options.players[0])
    if not count:
        return tr("The game is over.")
    if not game.certain:
        return tr_n("{names} seems to have won.", "{names} seem to have won.", count, names=names)
    if game.kind is GameKind.EXTREME:
        return tr_n("{names} is the master thief!", "{names} are master thieves!", count, names=names)
    return tr_n("{names} wins!", "{names} win!", count, names=names)


def wants_count(game: Game) -> bool:
    """Only the last round's piles are still on the table."""
    last = game.rounds[round_to_count(game)]
    return not last.counted and bool(game.doubts or any(turn.question for turn in last.turns))


def result_text(game: Game) -> str:
    """The figures under the winner's name."""
    last = game.rounds[-1]
    if len(game.options.players) == 1:
        time = duration_text(solo_seconds(game))
        return tr_n("{count} turn in {time}.", "{count} turns in {time}.", len(game.turns), time=time)
    if not game.winners:
        return ""
    if wants_count(game):
        return tr("I am not sure of the score. Please count your piles.")
    if not game.certain:
        return tr("I am not sure about an earlier round.")
    shared = len(game.winners) > 1
    if game.kind is GameKind.EXTREME:
        bags = game.bags[game.winners[0]]
        if shared:
            return tr_n("{count} bag of loot each.", "{count} bags of loot each.", bags)
        return tr_n("{count} bag of loot.", "{count} bags of loot.", bags)
    pairs = last.scores[game.winners[0]]
    if shared:
        return tr_n("{count} pair each.", "{count} pairs each.", pairs)
    return tr_n("{count} pair.", "{count} pairs.", pairs)


def duration_text(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    parts = [tr_n("{count} minute", "{count} minutes", minutes)] if minutes else []
    return listed(parts + ([tr_n("{count} second", "{count} seconds", rest)] if rest or not minutes else []))
