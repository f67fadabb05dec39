"""What the window says about a game. No Qt, and nothing here names a face."""

from collections.abc import Sequence

from companion.referee.game import Foul, FoulKind, Game, Result, Turn
from companion.rules.options import GameKind, Match

TITLE = "Table Companion"
GAME_NAMES = {
    GameKind.MEMORY: "Memory with playing cards",
    GameKind.PICTURES: "Memory with pictures",
    GameKind.EXTREME: "Memo Extreme",
}
MATCH_NAMES = {
    Match.RANK: "The same rank: any two jacks",
    Match.COLOUR: "The same rank and colour",
    Match.ZEBRA: "The same rank, one red and one black",
    Match.IDENTICAL: "The very same card (two decks)",
    Match.PLAYERS: "The players decide: kept is a pair",
}
RESULT_NAMES = {
    Result.PAIR: "Pair",
    Result.MISS: "Miss",
    Result.STEAL: "Steal",
    Result.FAILED_STEAL: "Failed steal",
}
_FOULS = {
    FoulKind.FALSE_PAIR: "Oops, those two don’t match. Please put them back, {player}.",
    FoulKind.THIRD_CARD: "Just two cards a turn, {player}.",
    FoulKind.PEEK: "That was one card, {player}. Please turn two.",
    FoulKind.OUT_OF_TURN: "{player} played out of turn. We go on from there.",
    FoulKind.EARLY_STEAL: "There is nothing to steal yet, {player}.",
}


def results_of(kind: GameKind) -> tuple[Result, ...]:
    return tuple(Result) if kind is GameKind.EXTREME else (Result.PAIR, Result.MISS)


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def agreeing(names: Sequence[str], verb: str) -> str:
    """ "Ada wins", "Ada and Ben win"."""
    return f"{listed(names)} {verb}{'s' if len(names) == 1 else ''}"


def score_unit(game: Game) -> str:
    return "card" if game.kind is GameKind.EXTREME else "pair"


def round_number(game: Game) -> int:
    return 1 + sum(each.ended is not None for each in game.rounds)


def deck_colour(game: Game) -> str:
    """Memo Extreme: the backs of the round that is being played, or is to be dealt."""
    return "blue" if round_number(game) % 2 else "green"


def call_text(turn: Turn) -> str:
    if not turn.sure:
        return f"{turn.player} is having a look…"
    victim = f" from {turn.victim}" if turn.victim and not turn.question else ""
    return {
        Result.PAIR: f"A pair for {turn.player}!",
        Result.MISS: f"No pair for {turn.player}.",
        Result.STEAL: f"{turn.player} steals{victim}!",
        Result.FAILED_STEAL: f"No loot for {turn.player}.",
    }[turn.result]


def foul_text(foul: Foul) -> str:
    return _FOULS[foul.kind].format(player=foul.player)


def winner_text(game: Game) -> str:
    winners = game.winners
    if len(game.options.players) == 1:
        return f"Well done, {game.options.players[0]}!"
    if not winners:
        return "The game is over."
    if game.kind is GameKind.EXTREME:
        return f"{listed(winners)} {'is the master thief' if len(winners) == 1 else 'are master thieves'}!"
    return f"{agreeing(winners, 'win')}!"


def result_text(game: Game) -> str:
    """The figures under the winner's name."""
    last = game.rounds[-1]
    if len(game.options.players) == 1:
        seconds = (last.ended or last.dealt) - last.dealt
        return f"{counted(len(game.turns), 'turn')} in {duration_text(seconds)}."
    if not game.winners:
        return ""
    each = " each" if len(game.winners) > 1 else ""
    if game.kind is GameKind.EXTREME:
        return f"{counted(game.bags[game.winners[0]], 'bag')} of loot{each}."
    return f"{counted(last.scores[game.winners[0]], 'pair')}{each}."


def duration_text(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if not minutes:
        return counted(rest, "second")
    return counted(minutes, "minute") + (f" and {counted(rest, 'second')}" if rest else "")
