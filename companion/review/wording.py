"""Words for a game as a whole, for the window and the report alike."""

from datetime import datetime

from companion.language import date_text, later, listed, time_text, tr, tr_n
from companion.referee.game import Game
from companion.rules.options import GameKind, Match, RobotLevel

_GAME_NAMES = {
    GameKind.MEMORY: later("Memory"),
    GameKind.PICTURES: later("Picture Memory"),
    GameKind.EXTREME: later("Memo Extreme"),
}
_PAIRS_BY = {
    Match.RANK: later("same rank"),
    Match.COLOUR: later("same rank and colour"),
    Match.ZEBRA: later("same rank, other colour"),
    Match.IDENTICAL: later("same card"),
    Match.PLAYERS: later("the players decide"),
}
ROBOT_LEVELS = {
    RobotLevel.EASY: later("Easy: a toddler’s memory"),
    RobotLevel.MEDIUM: later("Medium: it forgets after a while"),
    RobotLevel.PERFECT: later("Perfect: it forgets nothing"),
    RobotLevel.ADAPTIVE: later("Adaptive: you win about half"),
}


def turns_text(count: int) -> str:
    return tr_n("{count} turn", "{count} turns", count)


def pairs_text(count: int) -> str:
    return tr_n("{count} pair", "{count} pairs", count)


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes:
        return tr("{minutes} min {seconds} s", minutes=minutes, seconds=rest)
    return tr("{seconds} s", seconds=rest)


def solo_seconds(game: Game) -> float:
    """From the deal to the last call: clearing the last pair away is no part of the game."""
    return game.rounds[0].seconds_played(game.turns[-1].called) if game.turns else 0.0


def when(started: datetime) -> str:
    return f"{date_text(started, 'medium')}, {time_text(started)}"


def chart_title(game: Game) -> str:
    return tr("Cards, turn by turn") if game.kind is GameKind.EXTREME else tr("Pairs, turn by turn")


def final_scores(game: Game) -> dict[str, str]:
    players = game.options.players
    if game.kind is GameKind.EXTREME:
        return {player: tr_n("{count} bag", "{count} bags", game.bags.get(player, 0)) for player in players}
    return {player: pairs_text(game.rounds[0].scores[player]) for player in players}


def kind_name(game: Game) -> str:
    return tr(_GAME_NAMES[game.kind])


def rule_text(game: Game) -> str:
    """What makes a pair, in a few words."""
    if game.kind is GameKind.EXTREME:
        return kind_name(game)
    match = game.options.match if game.unreadable_since is None else Match.PLAYERS
    is_by_picture = game.kind is GameKind.PICTURES and match is not Match.PLAYERS
    return tr("same picture") if is_by_picture else tr(_PAIRS_BY[match])


def game_name(game: Game) -> str:
    has_rule = game.kind is GameKind.MEMORY or game.options.match is Match.PLAYERS
    return kind_name(game) + (f" ({rule_text(game)})" if has_rule else "")


def outcome(game: Game) -> str:
    turns, winners = len(game.turns), game.winners
    if not game.finished and not turns:
        return tr("No turns were played")
    if not game.finished:
        return tr_n("Not finished yet, after {count} turn", "Not finished yet, after {count} turns", turns)
    if len(game.options.players) == 1:
        return tr_n(
            "{player} finished in {count} turn and {time}",
            "{player} finished in {count} turns and {time}",
            turns,
            player=game.options.players[0],
            time=duration(solo_seconds(game)),
        )
    if not winners:
        return tr("The game ended without a winner")
    if not game.certain:
        return tr("Probably won by {players}, but please check", players=listed(winners))
    if len(winners) > 1:
        return tr("{players} share the win!", players=listed(winners))
    if game.kind is GameKind.EXTREME:
        return tr("{player} is the master thief!", player=winners[0])
    return tr("{player} won!", player=winners[0])
