"""The things that are said again and again, each in several ways. No Qt."""

from collections.abc import Sequence

from companion.language import later, tr

# Translators: spoken. Keep these short, and different from each other.
PAIR = (
    later("A pair for {player}!"),
    later("{player} has found a pair!"),
    later("They match! Well done, {player}."),
    later("Yes! That’s a pair, {player}."),
)
# Translators: spoken. {picture} is what the family calls the picture, such as "cow".
NAMED_PAIR = (
    later("{picture}! A pair for {player}."),
    later("{picture}, and {picture} again! Well done, {player}."),
)
MISS = (later("No pair."), later("Not this time."), later("Those two are different."), later("No match."))
NO_LOOT = (later("No loot."), later("Nothing to steal there."), later("Empty-handed this time."))
STEAL = (later("{player} steals from {victim}!"), later("Watch out, {victim}: {player} takes your loot!"))
TURN = (later("{player}’s turn."), later("Now {player}."), later("Your go, {player}."))
AGAIN = (later("Keep going."), later("Go again."), later("Have another go."))
RUN = (later("That’s {number} in a row!"), later("{number} in a row. What a run!"))
LEAD = (later("That takes the lead!"), later("We have a new leader!"))
ANOTHER_CARD = (
    later("Not the one that {robot} meant, but it will do!"),
    later("{robot} likes surprises."),
    later("Beep! {robot} is happy with that one too."),
)
KIND_WORD = (
    later("Well played, {player}. That was a good game."),
    later("Good game, {player}. The next one may be yours!"),
    later("Thank you for a fine game, {player}."),
)


def varied(ways: Sequence[str], times_before: int, **values: object) -> str:
    """They take turns, so that no way comes twice running."""
    return tr(ways[times_before % len(ways)], **values)
