"""The options that several commands share, and their checks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from companion.api import DEFAULT_PLAYERS
from companion.errors import CompanionError
from companion.rules.options import GameKind, GameOptions, Match, OptionsError

EVERYONE = "all"
_OTHER_SEPARATORS = re.compile("[;；，、]")

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
GameChoice = Annotated[
    GameKind | None,
    typer.Option("--game", help="Memory with playing cards (the default), with pictures, or Memo Extreme."),
]
Players = Annotated[
    str | None, typer.Option("--players", metavar="NAME,NAME,...", help="In the order of play.")
]
MatchChoice = Annotated[
    Match | None,
    typer.Option(
        "--match", help="What makes a pair; rank by default. With 'players', a kept pair is a pair."
    ),
]
NoExtraTurn = Annotated[
    str | None,
    typer.Option(
        "--no-extra-turn",
        metavar=f"NAME,...|{EVERYONE}",
        help="House rule in Memory: these players do not play again after a pair.",
    ),
]
SuccessPlaysAgain = Annotated[
    bool,
    typer.Option("--success-plays-again", help="House rule in Memo Extreme: a pair or a steal plays again."),
]
SavedDeck = Annotated[
    str | None, typer.Option("--deck", metavar="NAME", help="A saved picture deck, for its pictures' names.")
]
NewLog = Annotated[
    Path | None, typer.Option("--log", metavar="FILE", help="Keep the game in this file, which must be new.")
]
NoPhotos = Annotated[bool, typer.Option("--no-photos", help="Keep no photos in the log.")]
Camera = Annotated[
    str | None,
    typer.Option(
        "--camera",
        metavar="INDEX|NAME|URL|FILE",
        help="By default the camera of the last game, or the first.",
    ),
]
ExistingLog = Annotated[Path, typer.Argument(metavar="LOG", help="A game's log.")]


def game_options(
    game: GameKind | None,
    players: str | None,
    match: Match | None,
    no_extra_turn: str | None,
    success_plays_again: bool,
    deck: str | None,
    default_players: Sequence[str] = DEFAULT_PLAYERS,
) -> GameOptions:
    """Built one option at a time, so that a refusal can name the option that caused it."""
    kind = game or (GameKind.MEMORY if deck is None else GameKind.PICTURES)
    names = tuple(default_players) if players is None else _names(players, "--players")
    options = _changed(GameOptions(DEFAULT_PLAYERS), "--players", players=names, game=kind)
    options = _changed(options, "--match", match=match or Match.RANK)
    if no_extra_turn is not None:
        _require(
            kind is not GameKind.EXTREME, "--no-extra-turn is a house rule of Memory, not of Memo Extreme."
        )
        everyone = no_extra_turn == EVERYONE and EVERYONE not in names
        chosen = frozenset(names if everyone else _names(no_extra_turn, "--no-extra-turn"))
        options = _changed(options, "--no-extra-turn", no_extra_turn=chosen)
    if success_plays_again:
        _require(kind is GameKind.EXTREME, "--success-plays-again is a house rule of --game extreme only.")
    if deck is not None:
        _require(kind is GameKind.PICTURES, "--deck names a saved picture deck, so it needs --game pictures.")
        _check_deck(deck)
    return replace(options, success_plays_again=success_plays_again)


def given(flags: dict[str, object]) -> list[str]:
    """Those of the flags that were on the command line."""
    return [flag for flag, value in flags.items() if value is not None and value is not False]


def _names(text: str, flag: str) -> tuple[str, ...]:
    parts = [part.strip() for part in _OTHER_SEPARATORS.split(text) if part.strip()]
    if "," not in text and len(parts) > 1:
        raise CompanionError(f'{flag}: put commas between the names, as in {flag} "{",".join(parts)}".')
    return tuple(name.strip() for name in text.split(","))


def _changed(options: GameOptions, flag: str, **changes: Any) -> GameOptions:
    try:
        return replace(options, **changes)
    except OptionsError as error:
        raise CompanionError(f"{flag}: {error}") from error


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise CompanionError(message)


def _check_deck(name: str) -> None:
    from companion.home.decks import load_deck

    try:
        load_deck(name)
    except CompanionError as error:
        raise CompanionError(f"--deck: {error}") from error
