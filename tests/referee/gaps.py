"""Hides a stretch of a game from the camera. What changed meanwhile is reported when it can see again."""

import random
from collections.abc import Collection, Sequence
from dataclasses import replace

from companion.referee.corrections import Correction, Pause
from companion.table import events as table
from tests.referee.random_games import RandomGame

_CardEvent = table.TurnedUp | table.Looked | table.TurnedDown | table.Taken | table.Returned


def with_gaps(truth: RandomGame, rng: random.Random) -> tuple[list[table.TableEvent], list[Correction]]:
    """One to three blind spells, half-hidden tables or pauses, each within one round."""
    events, pauses, since = truth.events, [], truth.events[0].time
    for start in sorted(rng.uniform(since, events[-1].time) for _ in range(rng.randint(1, 3))):
        until = start + rng.uniform(2, 25)
        if start < since or any(isinstance(e, table.Dealt) and start < e.time < until + 3 for e in events):
            continue
        since, kind = until + 3, rng.choice(("blind", "blind", "half", "pause"))
        if kind == "pause":
            pauses += [Pause(start, True), Pause(until, False)]
        else:
            hidden = [card for card in truth.faces if kind == "blind" or card % 8 < 4]
            events = hide(events, start, until, hidden)
    return events, pauses


def hide(
    events: Sequence[table.TableEvent], since: float, until: float, cards: Collection[int]
) -> list[table.TableEvent]:
    before: dict[int, type] = {}
    unseen: dict[int, _CardEvent] = {}
    kept = []
    for event in events:
        if isinstance(event, _CardEvent) and event.time < until and (card := _card(event)) in cards:
            if event.time >= since:
                unseen |= {} if isinstance(event, table.Looked) else {card: event}
                continue
            before |= {} if isinstance(event, table.Looked) else {card: type(event)}
        kept.append(event)
    if until - since > table.HIDDEN_SECONDS:
        kept.append(table.Hidden(since + table.HIDDEN_SECONDS))
    kept.append(table.Blind(until, since))
    for card, last in unseen.items():
        kept += _change(before.get(card), replace(last, time=until, reach=None), card, events)
    return sorted(kept, key=lambda event: event.time)


def _change(was: type | None, last: _CardEvent, card: int, events: Sequence) -> list[table.TableEvent]:
    if isinstance(last, table.Taken):
        return [] if was is table.Taken else [last]
    if was is table.Taken:
        place = next(e.place for e in events if isinstance(e, table.TurnedUp) and e.place.card == card)
        return [table.Returned(last.time, place), *([last] if isinstance(last, table.TurnedUp) else [])]
    if isinstance(last, table.TurnedUp):
        return [] if was is table.TurnedUp else [last]
    return [table.TurnedDown(last.time, card)] if was is table.TurnedUp else []


def _card(event: _CardEvent) -> int:
    return event.place.card if isinstance(event, table.TurnedUp | table.Returned) else event.card
