"""Which cards of a game belong together, and what its deck was made of."""

from collections import Counter
from collections.abc import Iterable

from companion.cards import FACES, JOKER, RED_SUITS, UNKNOWN
from companion.referee.game import Game, Result
from companion.review.identity import as_dealt
from companion.review.perfect import Alike, Group, Opposites
from companion.rules.matching import is_pair, share_loot
from companion.rules.options import GameKind, Match

ONE_DECK_CARDS = 56
"""With up to four jokers. More cards than this are taken for two decks."""


class Partners:
    """Two cards are partners if the players kept them as a pair, or if their faces match."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._kept: dict[int, int] = {}
        for turn in game.turns:
            if turn.result is Result.PAIR and len(turn.cards) == 2:
                first, second = (card.card for card in turn.cards)
                self._kept |= {first: second, second: first}

    def match(self, first: int, second: int) -> bool:
        return first != second and (self._kept.get(first) == second or self._faces_match(first, second))

    def faces(self) -> dict[int, str]:
        """The known faces. Where a kept pair does not look like one, both get the same."""
        faces = {card: face for card, face in self._game.faces.items() if face != UNKNOWN}
        if self._game.options.match is Match.PLAYERS:
            faces = {}
        for first, second in self._kept.items():
            if first < second and not self._faces_match(first, second):
                faces[first] = faces[second] = f"pair {first}"
        return faces

    def pictures(self) -> dict[int, str]:
        """What each card shows. Where the players decide, the cards of a pair may show different things."""
        if self._game.options.match is Match.PLAYERS:
            return {card: face for card, face in self._game.faces.items() if face != UNKNOWN}
        return self.faces()

    def _faces_match(self, first: int, second: int) -> bool:
        game = self._game
        one, other = game.faces.get(first, UNKNOWN), game.faces.get(second, UNKNOWN)
        if UNKNOWN in (one, other) or game.options.match is Match.PLAYERS:
            return False
        if game.kind is GameKind.EXTREME:
            return share_loot(one, other)
        if game.kind is GameKind.MEMORY and one in FACES and other in FACES:
            return is_pair(one, other, game.options.match)
        return one == other


def deck_groups(game: Game) -> tuple[Group, ...] | None:
    """The deck of a Memory game as groups of cards that match. None where its size is not known."""
    round_ = game.rounds[0]
    dealt = round_.cards_laid
    kept_cards = 2 * sum(round_.scores.values())
    cards = len(dealt) or (kept_cards if game.finished else 0)
    if game.kind is GameKind.EXTREME or cards < 2:
        return None
    faces = [face for card, face in Partners(as_dealt(game)).faces().items() if card in dealt]
    match = game.options.match if game.kind is GameKind.MEMORY else Match.PLAYERS
    return groups_of(faces, cards, match)


def groups_of(faces: Iterable[str], cards: int, match: Match) -> tuple[Group, ...]:
    """Cards that nobody has seen are taken to complete the groups that were, and then to make new ones."""
    seen: dict[str, list[str]] = {}
    for face in faces:
        seen.setdefault(_group_name(face, match), []).append(face)
    decks = 1 if cards <= ONE_DECK_CARDS else 2
    whole = {Match.RANK: 4 * decks, Match.ZEBRA: 4 * decks, Match.COLOUR: 2 * decks}.get(match, 2)
    sizes = {name: len(members) for name, members in seen.items()}
    unseen = cards - sum(sizes.values())

    def grow(name: str, size: int) -> None:
        nonlocal unseen
        more = max(0, min(size - sizes.get(name, 0), unseen))
        sizes[name] = sizes.get(name, 0) + more
        unseen -= more

    suited = [name for name, members in seen.items() if _is_suited(members[0])]
    for name in seen:
        grow(name, _paired_size(seen[name], zebra=match is Match.ZEBRA and name in suited))
    for name in suited:
        grow(name, whole)
    while unseen > 0:
        suited.append(f"unseen {len(sizes)}")
        grow(suited[-1], whole)
    groups = [
        _opposites(seen.get(name, []), size) if match is Match.ZEBRA and name in suited else Alike(size)
        for name, size in sizes.items()
    ]
    return tuple(sorted(groups, key=repr))


def _is_suited(face: str) -> bool:
    return face in FACES and face != JOKER


def _group_name(face: str, match: Match) -> str:
    if not _is_suited(face) or match in (Match.IDENTICAL, Match.PLAYERS):
        return face
    rank = face[:-1]
    return f"{rank} {face[-1] in RED_SUITS}" if match is Match.COLOUR else rank


def _colours(faces: list[str]) -> tuple[int, int]:
    is_red = Counter(face[-1] in RED_SUITS for face in faces)
    return is_red[True], is_red[False]


def _paired_size(faces: list[str], zebra: bool) -> int:
    """The smallest group in which each of these cards has a partner."""
    return 2 * max(_colours(faces)) if zebra else len(faces) + len(faces) % 2


def _opposites(faces: list[str], size: int) -> Opposites:
    fewer, more = sorted(_colours(faces))
    fewer = max(fewer, min(size // 2, size - more))
    return Opposites(fewer, size - fewer)


def cleared_table(game: Game) -> bool:
    """Whether a game of Memory was played out, and not just declared over."""
    groups = deck_groups(game)
    found = sum(game.rounds[0].scores.values())
    return game.finished and groups is not None and found >= sum(group.pairs for group in groups)
