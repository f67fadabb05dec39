"""What is worth a word beyond the call itself. No Qt, and no spoilers."""

from itertools import takewhile

from companion.language import listed, tr, tr_n
from companion.referee.game import SUCCESSES, Game, Turn
from companion.review.analysis import Recall, player_stats, turn_insights
from companion.review.earlier import Earlier
from companion.robot.levels import humans
from companion.rules.options import GameKind
from companion.ui.speech import phrases
from companion.ui.speech.phrases import varied

_RUN = 3
_LONG_AGO_TURNS = 8
_GREATER = 1.5


def on_success(game: Game, turn: Turn, earlier: Earlier) -> str:
    """One remark at most, the rarest first. Otherwise the score."""
    round_ = next(each for each in game.rounds if turn in each.turns)
    score, run = round_.scores[turn.player], _run(game, turn)
    if round_.ended is not None or game.finished:
        return ""
    if run >= _RUN and run - 1 == earlier.runs.get(turn.player) and turn.player in humans(game.options):
        return tr("{number} in a row: a new record!", number=run)
    if game.kind is GameKind.EXTREME:
        return tr_n("{count} card.", "{count} cards.", score)
    if len(round_.layout) - len(round_.put_back) - 2 * sum(round_.scores.values()) == 2:
        return tr("Only the last pair is left.")
    if changes := _changes_of_lead(game, turn):
        return varied(phrases.LEAD, changes - 1)
    if ago := _longest_memory(game, turn):
        return tr_n("Remembered from {count} turn ago!", "Remembered from {count} turns ago!", ago)
    if run >= _RUN:
        return varied(phrases.RUN, run - _RUN, number=run)
    return tr("That makes {number}.", number=score) if score > 1 else ""


def on_the_end(game: Game, earlier: Earlier) -> str:
    """A new record, or a kind word for the people who lost."""
    if not game.certain:
        return ""
    if earlier.is_beaten(game):
        return tr("That is a new record!")
    if (
        game.options.robot
        and game.winners
        and game.options.robot.name not in game.winners
        and len(game.options.players) == 2
    ):
        return tr("You have beaten the robot!")
    losers = [name for name in humans(game.options) if name not in game.winners]
    if not losers or not game.winners or len(game.options.players) == 1:
        return ""
    if len(losers) == 1 and (pairs := player_stats(game, turn_insights(game))[losers[0]].memory_pairs) > 1:
        return tr_n(
            "Well played, {player}: you found {count} pair from memory.",
            "Well played, {player}: you found {count} pairs from memory.",
            pairs,
            player=losers[0],
        )
    if len(losers) > 1:
        return tr("And well played, all of you: {players}!", players=listed(losers))
    return varied(phrases.KIND_WORD, earlier.games, player=losers[0])


def _run(game: Game, turn: Turn) -> int:
    own = (each for each in reversed(game.turns[: turn.number]) if each.player == turn.player)
    return len(list(takewhile(lambda each: each.result in SUCCESSES, own)))


def _changes_of_lead(game: Game, turn: Turn) -> int:
    """How often the lead has passed from one player to another, if it did in this turn. Otherwise 0."""
    scores = dict.fromkeys(game.options.players, 0)
    leader, changes, last_change = None, 0, None
    for each in (each for each in game.turns[: turn.number] if each.result in SUCCESSES):
        is_ahead = scores[each.player] == max(scores.values())
        scores[each.player] += 1
        if is_ahead and leader not in (None, each.player):
            changes, last_change = changes + 1, each
        leader = each.player if is_ahead else leader
    return changes if last_change == turn else 0


def _longest_memory(game: Game, turn: Turn) -> int:
    """In turns, if this pair is that person's greatest feat so far. Otherwise 0: too much praise is none."""
    feats = {
        each.turn.number: each.turn.number - each.partner_seen.turn_number
        for each in turn_insights(game)
        if each.turn.player == turn.player and each.recall is Recall.REMEMBERED and each.partner_seen
    }
    ago = feats.pop(turn.number, 0)
    is_feat = ago >= max(_LONG_AGO_TURNS, _GREATER * max(feats.values(), default=0))
    return ago if is_feat and turn.player in humans(game.options) else 0
