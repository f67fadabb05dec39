"""What one game takes from those before it: who starts, how well the robot remembers, the tally. No Qt."""

from dataclasses import replace
from datetime import datetime

from companion.log.library import past_games
from companion.review.earlier import Earlier, earlier
from companion.robot.levels import with_robot
from companion.rules.options import GameOptions
from companion.ui.plan import Plan


def rematch(plan: Plan, played: GameOptions) -> Plan:
    """`played` has the rule and the order as they were put right. The next player starts."""
    first, *others = played.players
    follows = (plan.log,) if plan.log else plan.follows
    return Plan(replace(played, players=(*others, first)), plan.camera, plan.deck_name, follows=follows)


def with_fresh_robot(plan: Plan) -> Plan:
    """It has new luck in each game, and at the adaptive level a memory to suit the games so far."""
    robot = plan.options.robot
    if robot is None:
        return plan
    past = [each.game for each in past_games(*plan.follows) if each.game]
    return replace(plan, options=with_robot(plan.options, robot.level, past))


def earlier_games(plan: Plan) -> Earlier:
    own = plan.log.resolve() if plan.log else None
    logs = past_games(*plan.follows)
    past = ((each.started, each.game) for each in logs if each.game and each.path.resolve() != own)
    return earlier(plan.options, past, datetime.now().astimezone())
