"""Games of Memory without a table, between the robot's mind and made-up children."""

from dataclasses import dataclass
from itertools import combinations
from random import Random

from companion.robot.levels import FIRST_SPAN, Bout, next_span
from companion.robot.mind import Knowledge, choose


@dataclass
class Child:
    """Its memory works differently from the robot's, and it does not always use what it knows."""

    notices: float
    holds: int
    plans: float


CHILDREN = {"three": Child(0.4, 2, 0.1), "five": Child(0.7, 6, 0.5), "nine": Child(0.95, 14, 0.95)}


def play(faces, span, rng, child=None, child_starts=True, matches=str.__eq__):
    """The child's pairs, the robot's, and the number of turns. With no child the robot plays alone."""
    faces = rng.sample(faces, len(faces))
    centre, turned, in_mind, last = set(range(len(faces))), [], [], ()
    seed, pairs, turns, robots_turn = rng.getrandbits(31), [0, 0], 0, not (child and child_starts)

    def is_pair(a, b):
        assert a in turned and b in turned, "It looked at a face that nobody has seen."
        return matches(faces[a], faces[b])

    def childs_card(first):
        known = [card for card in in_mind if card in centre and card != first]
        if first is not None:
            wanted = [card for card in known if is_pair(first, card)]
        else:
            wanted = [a for a, b in combinations(known, 2) if is_pair(a, b)] * (rng.random() < child.plans)
        return rng.choice(wanted or sorted(centre - {first, *known}) or known)

    def turn_up(first):
        knowledge = Knowledge(centre, turned, is_pair, first, last)
        card = choose(knowledge, span, seed) if robots_turn else childs_card(first)
        assert card in centre and card != first
        turned.append(card)
        if child and rng.random() < child.notices:
            others = [other for other in in_mind if other != card and other in centre]
            in_mind[:] = [*others, card][-child.holds :]
        return card

    while centre:
        first = turn_up(None)
        last, turns = (first, turn_up(first)), turns + 1
        if is_pair(*last):
            centre -= set(last)
            pairs[robots_turn] += 1
        elif child:
            robots_turn = not robots_turn
    return *pairs, turns


def pictures(pairs):
    return [f"p{number}" for number in range(pairs)] * 2


def share_of_wins(child, games, seed, pairs):
    """The child's, against the adaptive robot, with the start passed on. A tie is half a win."""
    rng, bouts, span = Random(seed), [], FIRST_SPAN
    for game in range(games):
        own, robots, _ = play(pictures(pairs), span, rng, child, game % 2 == 0)
        bouts.append(Bout(span, (own - robots) / pairs))
        span = next_span(bouts)
    return sum((bout.lead > 0) + (bout.lead == 0) / 2 for bout in bouts) / games
