"""The family: each person keeps a symbol and a colour from game to game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from companion.rules.options import GameOptions, name_key

Symbol: TypeAlias = Literal["star", "moon", "triangle", "flower", "fish", "bolt", "house", "heart"]
Colour: TypeAlias = Literal["blue", "orange", "green", "pink", "sky", "red", "yellow", "grey"]
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
COLOURS: tuple[Colour, ...] = get_args(Colour)
ROBOT_LOOK = len(SYMBOLS) * len(COLOURS)
"""A *look* numbers a symbol in a colour. The first eight share neither, and no person has this one."""


@dataclass(frozen=True)
class Person:
    name: str
    symbol: Symbol
    colour: Colour

    @property
    def look(self) -> int:
        return look_with(SYMBOLS.index(self.symbol), COLOURS.index(self.colour))


def look_with(symbol: int, colour: int) -> int:
    return colour + len(COLOURS) * ((symbol - colour) % len(SYMBOLS))


def symbol_of(look: int) -> int:
    return (look + look // len(COLOURS)) % len(SYMBOLS)


def colour_of(look: int) -> int:
    return look % len(COLOURS)


def person(name: str, look: int) -> Person:
    return Person(name, SYMBOLS[symbol_of(look)], COLOURS[colour_of(look)])


def with_names(people: Sequence[Person], names: Sequence[str]) -> tuple[Person, ...]:
    """A newcomer gets a look that nobody has, and while any are free a symbol and a colour of their own."""
    family = {name_key(each.name): each for each in people}
    for name in names:
        looks = [each.look for each in family.values()]
        seated = [family[key].look for key in map(name_key, names) if key in family]
        look = family[name_key(name)].look if name_key(name) in family else _freest_look(looks, seated)
        family[name_key(name)] = person(name, look)
    return tuple(family.values())


def with_look(people: Sequence[Person], name: str, look: int) -> tuple[Person, ...]:
    """Whoever had that look gets this person's old one."""
    people = with_names(people, [name])
    old = looks_of(people, [name])[name]
    return tuple(
        person(each.name, look if each.name == name else old if each.look == look else each.look)
        for each in people
    )


def looks_of(people: Sequence[Person], names: Sequence[str]) -> dict[str, int]:
    """Guests, such as the players of an old log, get looks that the family does not use."""
    looks = {name_key(each.name): each.look for each in with_names(people, names)}
    return {name: looks[name_key(name)] for name in names}


def looks_in(people: Sequence[Person], options: GameOptions) -> dict[str, int]:
    robot = {options.robot.name: ROBOT_LOOK} if options.robot else {}
    return looks_of(people, [name for name in options.players if name not in robot]) | robot


def _freest_look(taken: Sequence[int], seated: Sequence[int]) -> int:
    def clashes(look: int, others: Sequence[int]) -> int:
        return sum(
            (symbol_of(look) == symbol_of(one)) + (colour_of(look) == colour_of(one)) for one in others
        )

    return min(
        range(ROBOT_LOOK), key=lambda look: (taken.count(look), clashes(look, seated), clashes(look, taken))
    )
