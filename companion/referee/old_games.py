"""Keeps a game as an earlier referee scored it, and lays over it what has been said and played since.

Today's referee may make other calls from the same events. So it calls the game twice, as the log stood
then and as it stands now, and only the difference between the two is carried over to the stored calls.
What the players said about a turn is applied to it directly, whether or not today's referee sees that turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from companion.referee import corrections as told
from companion.referee.edits import Held, TurnCorrection
from companion.referee.game import Call, Game, Result, Round, Turn
from companion.referee.scoring import settled_scores
from companion.rules.extreme import Heist
from companion.rules.options import GameKind

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Record = TypeVar("_Record", bound="DataclassInstance")
_Item = TypeVar("_Item")

# Where a game stands. Once it has gone on, only today's referee knows.
_STATE = ("to_play", "paused", "awaiting_deal", "cards_owed", "centre", "face_up")


@dataclass(frozen=True)
class Scored:
    """An earlier referee's calls, and how many events and corrections it had."""

    game: Game
    events: int
    corrections: int


class Replay(NamedTuple):
    """Today's referee's game, and the corrections that hold in it."""

    game: Game
    held: Sequence[Held]


def carry_over(stored: Game, then: Replay, now: Replay, resumed: bool) -> Game:
    later = [each.correction for each in now.held if each not in then.held]
    went_on = resumed or any(
        isinstance(each, told.AddTurn | told.EndRound | told.SetCount | told.SetWhoseTurn) for each in later
    )
    game = replace(_merged(stored, then.game, now.game), called_by=now.game.called_by)
    named = {each.card: each.face for each in later if isinstance(each, told.SetFace)}
    changed = {card: face for card, face in now.game.faces.items() if then.game.faces.get(card) != face}
    turns, removed = _turns(stored, then, now)
    rounds = _rounds(stored, then.game, now.game, went_on)
    number = 0
    for index, round_ in enumerate(rounds):
        own = [_renumbered(turn, number := number + 1, named) for at, turn in turns if at == index]
        rounds[index] = _rescored(round_, own, stored, index)
    gone = {turn.key for turn in removed} - {turn.key for turn in stored.removed}
    fouls = [
        each for each in _patched(stored.fouls, then.game.fouls, now.game.fouls) if each.turn not in gone
    ]
    game = replace(
        game,
        rounds=tuple(rounds),
        faces={**stored.faces, **changed, **named},
        fouls=tuple(sorted(fouls, key=lambda foul: foul.time)),
        doubts=_patched(stored.doubts, then.game.doubts, now.game.doubts),
        removed=removed,
        **{name: getattr(now.game, name) for name in _STATE if went_on},
    )
    return _with_winners(game, stored)


def _merged(stored: _Record, then: _Record, now: _Record) -> _Record:
    names = (field.name for field in fields(stored))
    return replace(stored, **{n: getattr(now, n) for n in names if getattr(now, n) != getattr(then, n)})


def _patched(stored: Sequence[_Item], then: Sequence[_Item], now: Sequence[_Item]) -> tuple[_Item, ...]:
    kept = [item for item in stored if item in now or item not in then]
    return (*kept, *(item for item in now if item not in then and item not in kept))


def _rounds(stored: Game, then: Game, now: Game, went_on: bool) -> list[Round]:
    rounds = list(stored.rounds)
    for index, (old, before, after) in enumerate(zip(stored.rounds, then.rounds, now.rounds, strict=False)):
        rounds[index] = replace(_merged(old, before, after), turns=old.turns, winners=old.winners)
    if went_on and rounds[-1].ended is None:
        rounds[-1] = replace(rounds[-1], ended=now.rounds[min(len(then.rounds), len(now.rounds)) - 1].ended)
    return rounds + list(now.rounds[len(then.rounds) :])


def _turns(stored: Game, then: Replay, now: Replay) -> tuple[list[tuple[int, Turn]], tuple[Turn, ...]]:
    """Each turn with the index of its round, and the turns that were removed."""
    before, after = ({turn.key: turn for turn in replay.game.turns} for replay in (then, now))
    both = before.keys() & after.keys()
    turns = [
        (
            index,
            _merged(turn, before[turn.key], after[turn.key]) if turn.key in both else turn,
        )
        for index, round_ in enumerate(stored.rounds)
        for turn in round_.turns
        if turn.key in after or turn.key not in before or _said(now.held, turn.key)
    ]
    wishes = {f"a{place}": each.before for place, _, each in now.held if isinstance(each, told.AddTurn)}
    shift = len(stored.rounds) - len(then.game.rounds)
    new = [
        (index + shift * (index >= len(then.game.rounds) - 1), turn)
        for index, round_ in enumerate(now.game.rounds)
        for turn in round_.turns
        if turn.key not in before
    ]
    new += [
        (max(sum(round_.dealt <= turn.called for round_ in stored.rounds) - 1, 0), turn)
        for turn in stored.removed
        if turn.key not in after
    ]
    for index, turn in reversed(new):
        if all(turn.key != other.key for _, other in turns):
            following = [key for key, other in after.items() if other.number > turn.number]
            _insert(turns, index, turn, [wishes.get(turn.key), *following])
    originals = {turn.key: turn for turn in (*stored.turns, *stored.removed)}
    kept, removed = [], []
    for index, turn in turns:
        was_said, said = _said(then.held, turn.key), _said(now.held, turn.key)
        if any(isinstance(each, told.RemoveTurn) for each in said):
            removed.append(originals.get(turn.key, turn))
        elif said == was_said or turn.key not in originals:
            kept.append((index, turn))
        else:
            kept.append((index, _as_said(turn, originals[turn.key], was_said, said)))
    removed += [turn for turn in now.game.removed if turn.key not in originals and turn.key not in before]
    return kept, tuple(removed)


def _insert(turns: list[tuple[int, Turn]], index: int, turn: Turn, before: Sequence[str | None]) -> None:
    """Puts it before the first of these keys that is there, or else at the end of its round."""
    places = {other.key: place for place, (_, other) in enumerate(turns)}
    end = sum(at <= index for at, _ in turns)
    turns.insert(min(next((places[key] for key in before if key in places), end), end), (index, turn))


def _said(held: Sequence[Held], key: str) -> list[TurnCorrection]:
    return [each for _, _, each in held if isinstance(each, TurnCorrection) and each.turn == key]


def _as_said(
    turn: Turn, original: Turn, was_said: Sequence[TurnCorrection], said: Sequence[TurnCorrection]
) -> Turn:
    first = original.first_call or Call(original.player, original.result, original.victim)
    for undone in (each for each in was_said if each not in said):
        if isinstance(undone, told.SetPlayer):
            turn = replace(turn, player=first.player)
        elif isinstance(undone, told.SetResult | told.SetVictim):
            turn = replace(turn, result=first.result, victim=first.victim)
    for each in said:
        match each:
            case told.SetResult(result=result):
                victim = turn.victim if result == Result.STEAL else None
                turn = replace(turn, result=result, victim=victim, sure=True)
            case told.SetPlayer(player=player):
                turn = replace(turn, player=player, victim=None if turn.victim == player else turn.victim)
            case told.SetVictim(victim=victim):
                turn = replace(turn, result=Result.STEAL, victim=victim)
    changed = first != Call(turn.player, turn.result, turn.victim)
    question = None if said and turn.question == original.question else turn.question
    return replace(turn, question=question, first_call=first if changed else None)


def _renumbered(turn: Turn, number: int, named: dict[int, str]) -> Turn:
    cards = tuple(replace(card, face=named.get(card.card, card.face)) for card in turn.cards)
    return replace(turn, number=number, cards=cards)


def _rescored(round_: Round, turns: Sequence[Turn], stored: Game, index: int) -> Round:
    """Scores stay as stored for as long as the calls behind them do."""
    round_ = replace(round_, turns=tuple(turns))
    if round_.counted:
        return round_
    old = stored.rounds[index] if index < len(stored.rounds) else None
    if old and not old.counted and _calls(old.turns) == _calls(turns):
        return replace(round_, scores=old.scores, taken=old.taken)
    extreme = stored.kind == GameKind.EXTREME
    scores = dict.fromkeys(round_.scores, 0)
    for turn in turns:
        if turn.result == Result.PAIR:
            scores[turn.player] += 2 if extreme else 1
        elif turn.result == Result.STEAL:
            scores[turn.player] += 1
            if turn.victim and scores[turn.victim]:
                scores[turn.victim] -= 1
                scores[turn.player] += 1
    return replace(round_, scores=scores, taken=settled_scores(scores, turns, extreme))


def _calls(turns: Sequence[Turn]) -> list[tuple[object, ...]]:
    return [(turn.player, turn.result, turn.victim, turn.settled) for turn in turns]


def _with_winners(game: Game, stored: Game) -> Game:
    names, extreme = game.options.players, game.kind == GameKind.EXTREME
    heist, rounds = Heist.begin(game.options), []
    winners: tuple[str, ...] = ()
    for round_ in game.rounds:
        leaders = () if round_.ended is None else round_.leaders or (() if extreme else names)
        rounds.append(replace(round_, winners=leaders))
        if extreme:
            heist = heist.after(tuple(map(names.index, leaders)), 0)
        if winners := tuple(names[seat] for seat in heist.master_thieves) if extreme else leaders:
            break
    return replace(
        game,
        rounds=tuple(rounds),
        bags=dict(zip(names, heist.bags, strict=True)),
        winners=winners,
        finished=bool(winners),
        to_play=None if winners else game.to_play or stored.to_play or names[0],
        awaiting_deal=not winners and (game.awaiting_deal or rounds[-1].ended is not None),
    )
