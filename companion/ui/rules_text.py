"""The rules of each game, short enough for one screen."""

from dataclasses import dataclass

from companion.language import later, listed, tr
from companion.rules.options import GameKind, GameOptions, Match
from companion.ui.wording import MATCH_NAMES


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    picture: tuple[str, ...]
    """Two cards ("back", or the symbols that a face shows, joined by +), or "crown" or "bag"."""


_BACKS = ("back", "back")
_MATCHES = {
    Match.RANK: later("The same rank, like any two jacks."),
    Match.COLOUR: later("The same rank and the same colour, like the two black jacks."),
    Match.ZEBRA: later("The same rank, with one card red and one black."),
    Match.IDENTICAL: later("The very same card, from two decks."),
    Match.PLAYERS: later("You decide: two cards that you keep are a pair."),
}


def match_names(kind: GameKind) -> dict[Match, str]:
    """The rules that such cards can be played by."""
    names = {match: tr(name) for match, name in MATCH_NAMES.items()}
    if kind is GameKind.MEMORY:
        return names
    return {Match.RANK: tr("The same picture"), Match.PLAYERS: names[Match.PLAYERS]}


def rules(kind: GameKind, options: GameOptions | None = None) -> tuple[Step, ...]:
    """With `options`, the rules of that very game."""
    return _extreme(options) if kind is GameKind.EXTREME else _memory(kind, options)


def _memory(kind: GameKind, options: GameOptions | None) -> tuple[Step, ...]:
    if kind is GameKind.PICTURES:
        deal = tr("One to eight players. Lay any picture deck face down and not touching.")
        match = (
            tr("The same picture.")
            if options
            else tr("The same picture. For other pairs, let the players decide.")
        )
    else:
        deal = tr("One to eight players. Lay a deck, or a part, face down and not touching.")
        match = tr("The same rank, like any two jacks. Or choose a harder rule.")
    if options and kind is GameKind.MEMORY and options.detect_deck and options.match is Match.RANK:
        match = tr("The same picture. With playing cards the same rank, like any two jacks.")
    elif options and (kind is GameKind.MEMORY or options.match is Match.PLAYERS):
        match = tr(_MATCHES[options.match])
    symbol = "fish" if kind is GameKind.PICTURES else "flower"
    turn = (
        tr("On your turn, turn two cards face up.")
        if options
        else tr("The youngest starts. On your turn, turn two cards face up.")
    )
    return (
        Step(tr("Deal"), deal, _BACKS),
        Step(tr("What matches"), match, (symbol, symbol)),
        Step(tr("Turn two"), turn, ("star", "back")),
        Step(tr("A pair!"), _after_a_pair(options), ("star", "star")),
        Step(tr("No pair"), tr("Turn both back where they lay. The next player goes."), ("star", "moon")),
        Step(
            tr("The winner"),
            tr("When no card is left, the most pairs win. Alone, try for the fewest turns."),
            ("crown",),
        ),
    )


def _after_a_pair(options: GameOptions | None) -> str:
    waiting = [name for name in options.players if name in options.no_extra_turn] if options else []
    if not options or not waiting:
        return tr("Keep both cards, and play again.")
    if len(waiting) == len(options.players):
        return tr("Keep both cards. The next player goes.")
    return tr("Keep both cards, and play again. No extra turn for {players}.", players=listed(waiting))


def _extreme(options: GameOptions | None) -> tuple[Step, ...]:
    passing = tr("The next player goes, also after a success. You can’t rob an empty pile.")
    if options and options.success_plays_again:
        passing = tr("After a success, play again. You can’t rob an empty pile.")
    steal = tr("Turn one, point at a piece and name a player. If they have it, you get both cards.")
    return (
        Step(
            tr("Deal"),
            tr("Two to four players. Scatter the 21 blue cards. Each shows two pieces of loot."),
            _BACKS,
        ),
        Step(
            tr("Turn two…"),
            tr("If they share a piece, keep both, face down. If not, turn them back."),
            ("star+fish", "moon+star"),
        ),
        Step(tr("…or steal"), steal, ("moon+fish", "back")),
        Step(tr("Pass it on"), passing, _BACKS),
        Step(
            tr("Win a bag"),
            tr("When the centre is empty, the most cards win a bag. Then swap decks."),
            ("bag",),
        ),
        Step(tr("Master thief"), tr("The first with two bags wins. A tie is shared."), ("bag", "bag")),
    )
