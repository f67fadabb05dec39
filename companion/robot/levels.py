"""How well the robot remembers at each level, and how the adaptive level follows a child."""

import math
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from companion.referee.game import Game
from companion.review.analysis import Recall, turn_insights
from companion.robot.mind import PERFECT, chance_to_recall
from companion.rules.options import GameKind, GameOptions, Robot, RobotLevel, name_key

NAME = "Robo"
"""The same in every language, since programs read it."""
SPANS = {RobotLevel.EASY: 1.5, RobotLevel.MEDIUM: 8.0}
FIRST_SPAN = 3.0
"""For a child of whom nothing is known. It is better to lose the first game than to win it."""
LEAST_SPAN, MOST_SPAN = 0.25, 512.0
"""Beyond these its play no longer changes, and it would only take longer to come back."""
LEAST_STEP = 0.25
"""In doublings of the span. The steps shrink as it gets to know a child, but the child keeps growing."""
_GAMES_TO_GUESS_FROM = 10


@dataclass(frozen=True)
class Bout:
    """A finished game against the adaptive robot."""

    span: float
    lead: float
    """The best child's pairs less the robot's, as a share of both."""


def with_robot(options: GameOptions, level: RobotLevel, past: Sequence[Game] = ()) -> GameOptions:
    """The robot takes the last seat, or keeps the one it has. `past` has the newest game first."""
    people = humans(options)
    names = (NAME if number == 1 else f"{NAME} {number}" for number in count(1))
    taken = {name_key(name) for name in people}
    name = options.robot.name if options.robot else next(n for n in names if name_key(n) not in taken)
    span = adapted_span(people, past) if level is RobotLevel.ADAPTIVE else SPANS.get(level, 0.0)
    players = options.players if options.robot else (*people, name)
    # A house rule for everyone holds for the robot too.
    no_extra_turn = (
        frozenset(players)
        if len(people) > 1 and options.no_extra_turn >= set(people)
        else options.no_extra_turn
    )
    robot = Robot(name, level, span, secrets.randbits(31))
    return replace(options, players=players, no_extra_turn=no_extra_turn, robot=robot)


def humans(options: GameOptions) -> tuple[str, ...]:
    return tuple(name for name in options.players if not options.robot or name != options.robot.name)


def span_of(robot: Robot) -> float:
    if robot.level is RobotLevel.PERFECT:
        return PERFECT
    return robot.span if robot.span > 0 else SPANS.get(robot.level, FIRST_SPAN)


def adapted_span(people: Sequence[str], past: Sequence[Game]) -> float:
    """From how these people have fared against it, or at first from the best memory among them."""
    names = {name_key(name) for name in people}
    bouts = [bout for game in reversed(past) if (bout := _bout(game, names))]
    return next_span(bouts) if bouts else max(_guessed_span(name, past) for name in names)


def next_span(bouts: Sequence[Bout]) -> float:
    """A staircase: up after the child's win, down after a loss, and further after a clear one.

    Copying the child's memory would not do, since children also differ in how they use what they know.
    """
    last = bouts[-1]
    step = max(LEAST_STEP, 1 / len(bouts)) * (math.copysign(1, last.lead) + last.lead) if last.lead else 0
    return min(MOST_SPAN, max(LEAST_SPAN, last.span * 2.0**step))


def _bout(game: Game, names: set[str]) -> Bout | None:
    robot, people = game.options.robot, humans(game.options)
    if not (robot and robot.level is RobotLevel.ADAPTIVE and game.finished):
        return None
    scores = game.rounds[0].scores
    best, own = max(scores[name] for name in people), scores[robot.name]
    if {name_key(name) for name in people} != names or not best + own:
        return None
    return Bout(span_of(robot), (best - own) / (best + own))


def _guessed_span(name: str, past: Sequence[Game]) -> float:
    """The span that best explains which partners the child found, and which slipped away."""
    own = [
        game
        for game in past
        if game.kind is not GameKind.EXTREME and name in map(name_key, game.options.players)
    ]
    chances = [
        (2 * (each.turn.number - each.partner_seen.turn_number), each.recall is Recall.REMEMBERED)
        for game in own[:_GAMES_TO_GUESS_FROM]
        for each in turn_insights(game)
        if each.partner_seen and name_key(each.turn.player) == name
    ]

    def misfit(span: float) -> float:
        errors = sum((found - chance_to_recall(cards_ago, span)) ** 2 for cards_ago, found in chances)
        return errors + 0.05 * math.log2(span / FIRST_SPAN) ** 2  # A few turns prove little.

    return min((FIRST_SPAN * 2 ** (half / 2) for half in range(-4, 11)), key=misfit)
