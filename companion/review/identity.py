"""A card that was put back in a new place has a new number. In a review it is still the same card."""

from dataclasses import replace

from companion.cards import UNKNOWN
from companion.referee.game import Game, Round, Turn


def as_dealt(game: Game) -> Game:
    """The game with every card under its first number. To look at only: corrections need the real ones."""
    first: dict[int, int] = {}
    for new, old in sorted(pair for round_ in game.rounds for pair in round_.put_back.items()):
        if old is not None and game.faces.get(new, UNKNOWN) in (UNKNOWN, game.faces.get(old)):
            first[new] = first.get(old, old)

    def renumbered(turn: Turn) -> Turn:
        cards = tuple(replace(each, card=first.get(each.card, each.card)) for each in turn.cards)
        handed = turn.handed_over
        return replace(turn, cards=cards, handed_over=None if handed is None else first.get(handed, handed))

    def tidied(round_: Round) -> Round:
        # A back that appeared and was never turned may be no more than someone's pile.
        extra = {card for card in round_.put_back if card in first or card not in game.faces}
        layout = tuple(place for place in round_.layout if place.card not in extra)
        return replace(round_, layout=layout, turns=tuple(map(renumbered, round_.turns)))

    if not any(round_.put_back for round_ in game.rounds):
        return game
    fouls = (replace(foul, cards=tuple(first.get(card, card) for card in foul.cards)) for foul in game.fouls)
    return replace(game, rounds=tuple(map(tidied, game.rounds)), fouls=tuple(fouls))
