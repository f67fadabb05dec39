"""From one state of the game to the next, in sentences. No Qt.

A newer announcement cuts an older one short, so each says again whose turn it is.
"""

from companion.language import listed, retold, tr, tr_n
from companion.referee.game import SUCCESSES, Game, Result, Turn
from companion.review.earlier import Earlier
from companion.review.naming import family_name
from companion.robot.playing import got_another_card
from companion.rules.options import GameKind
from companion.ui import wording
from companion.ui.looks import look_of
from companion.ui.pointer import Pointer
from companion.ui.speech import phrases, remarks
from companion.ui.speech.phrases import varied
from companion.ui.speech.sentences import Cue, Sentence
from companion.ui.standing import between_rounds, finished_round, is_dealt, shown_to_play

_NO_PAST = Earlier()


def announce(
    previous: Game | None, game: Game, by_hand: bool = False, earlier: Earlier = _NO_PAST
) -> tuple[Sentence, ...]:
    """`previous` is None when a game is opened: its past is not read out again."""
    if previous is None:
        return _ending(game, earlier) if game.finished else _what_next(game, by_hand)
    if game.paused:
        return () if previous.paused else (Sentence(tr("The game is paused."), Cue.START),)
    calls = _call(previous, game, earlier) or _taken_back(previous, game)
    news = (*_start(previous, game), *calls, *_fouls(previous, game), *_doubts(previous, game))
    surprise, questions = _surprise(previous, game), _questions(previous, game)
    if game.finished:
        is_new = not previous.finished or previous.winners != game.winners
        return (*news, *_ending(game, earlier), *questions) if is_new else (*news, *questions)
    news = (*news, *_round_end(previous, game))
    if news or questions or previous.finished or shown_to_play(previous) != shown_to_play(game):
        return (*surprise, *news, *_what_next(game, by_hand, just_named=bool(calls)), *questions)
    return surprise


def announce_pointer(pointer: Pointer) -> Sentence:
    return Sentence(pointer.spoken, Cue.QUESTION)


def announce_sight(could_see: bool, can_see: bool, game: Game | None) -> tuple[Sentence, ...]:
    if could_see == can_see:
        return ()
    if can_see:
        playing_on = game is not None and not (game.finished or game.paused)
        rest = _what_next(game, by_hand=False) if game and playing_on else ()
        return (Sentence(tr("I can see the table again."), Cue.START), *rest)
    return (Sentence(tr("I can’t see the table. Please check the camera."), Cue.TROUBLE),)


def _start(previous: Game, game: Game) -> tuple[Sentence, ...]:
    if previous.paused:
        return (Sentence(tr("Let’s play on."), Cue.START),)
    cards = len(game.rounds[-1].layout)
    if cards and is_dealt(game) and not is_dealt(previous) and not previous.finished:
        text = tr_n("I see {count} card. Let’s play!", "I see {count} cards. Let’s play!", cards)
        return (Sentence(text, Cue.START),)
    return ()


def _call(previous: Game, game: Game, earlier: Earlier) -> tuple[Sentence, ...]:
    """The latest call, once."""
    told = {turn.key for turn in previous.turns if turn.sure}
    fresh = [turn for turn in game.turns[-2:] if turn.sure and turn.key not in told]
    if not fresh:
        return ()
    turn = fresh[-1]
    text = _call_text(game, turn, sum(each.result is turn.result for each in game.turns[: turn.number - 1]))
    if turn.result in (Result.MISS, Result.FAILED_STEAL):
        return (Sentence(text, Cue.MISS),)
    return (Sentence(f"{text} {remarks.on_success(game, turn, earlier)}".strip(), Cue.SUCCESS),)


def _call_text(game: Game, turn: Turn, times_before: int) -> str:
    if turn.result is Result.MISS:
        return varied(phrases.MISS, times_before)
    if turn.result is Result.FAILED_STEAL:
        return varied(phrases.NO_LOOT, times_before)
    if turn.result is Result.STEAL:
        if turn.victim and not turn.question:
            return varied(phrases.STEAL, times_before, player=turn.player, victim=turn.victim)
        return tr("{player} steals!", player=turn.player)
    if game.finished and game.kind is not GameKind.EXTREME:
        return tr("And that was the last pair.")
    names = {family_name(card.face) for card in turn.cards} if game.kind is GameKind.PICTURES else set()
    if len(names) == 1 and (picture := names.pop()):
        return wording.capital(varied(phrases.NAMED_PAIR, times_before, player=turn.player, picture=picture))
    return varied(phrases.PAIR, times_before, player=turn.player)


def _taken_back(previous: Game, game: Game) -> tuple[Sentence, ...]:
    """Only a call that is still in everyone's ears."""
    now = {turn.key: turn for turn in game.turns}
    for told in (turn for turn in reversed(previous.turns[-2:]) if turn.sure):
        turn = now.get(told.key)
        if turn is None:
            return (Sentence(tr("I take that turn back."), Cue.FOUL),)
        if turn.sure and (turn.result, turn.player) != (told.result, told.player):
            return (Sentence(f"{tr('I take that back.')} {wording.call_text(turn)}", Cue.FOUL),)
    return ()


def _surprise(previous: Game, game: Game) -> tuple[Sentence, ...]:
    robot = game.options.robot
    if not robot or not got_another_card(game) or set(game.face_up) <= set(previous.face_up):
        return ()
    return (Sentence(varied(phrases.ANOTHER_CARD, len(game.turns), robot=robot.name), Cue.START),)


def _fouls(previous: Game, game: Game) -> tuple[Sentence, ...]:
    # A correction can bring back a foul of long ago, which is no news.
    since = max((foul.time for foul in previous.fouls), default=-1.0)
    since = max([since, *(turn.called for turn in previous.turns[-3:-2])])
    return tuple(Sentence(wording.foul_text(foul), Cue.FOUL) for foul in game.fouls[-1:] if foul.time > since)


def _doubts(previous: Game, game: Game) -> tuple[Sentence, ...]:
    if game.unreadable_since is not None and previous.unreadable_since is None:
        return (Sentence(wording.unreadable_text(), Cue.TROUBLE),)
    told = {doubt.kind for doubt in previous.doubts}
    fresh = [doubt for doubt in game.doubts if doubt.kind not in told]
    return tuple(Sentence(retold(doubt.text), Cue.TROUBLE) for doubt in fresh[:1])


def _questions(previous: Game, game: Game) -> tuple[Sentence, ...]:
    asked = {turn.key for turn in previous.turns if turn.question}
    fresh = [turn.question for turn in game.turns if turn.question and turn.key not in asked]
    return tuple(
        Sentence(f"{retold(each.text)} {tr('Tell me on the screen.')}", Cue.QUESTION) for each in fresh[-1:]
    )


def _round_end(previous: Game, game: Game) -> tuple[Sentence, ...]:
    now, before = finished_round(game), finished_round(previous)
    if not now or not now.winners or (before and (before.dealt, before.winners) == (now.dealt, now.winners)):
        return ()
    if len(now.winners) == 1:
        text = tr("{player} wins the round, and a bag of loot!", player=now.winners[0])
    else:
        text = tr("{players} win the round, and a bag of loot each!", players=listed(now.winners))
    return (Sentence(text, Cue.WIN, look_of(game.options, now.winners[0])),)


def _ending(game: Game, earlier: Earlier) -> tuple[Sentence, ...]:
    look = look_of(game.options, game.winners[0]) if game.winners else None
    parts = (wording.winner_text(game), wording.result_text(game), remarks.on_the_end(game, earlier))
    return (Sentence(" ".join(filter(None, parts)), Cue.WIN, look),)


def _what_next(game: Game, by_hand: bool, just_named: bool = False) -> tuple[Sentence, ...]:
    if between_rounds(game):
        is_blue = wording.deck_colour(game) == "blue"
        deal = Sentence(
            tr("Now deal the blue deck.") if is_blue else tr("Now deal the green deck."), Cue.START
        )
        return (deal, *_whose_turn(game)) if by_hand else (deal,)
    if not is_dealt(game) and not by_hand:
        return (Sentence(tr("Deal the cards, face down."), Cue.START),)
    return _whose_turn(game, just_named)


def _whose_turn(game: Game, just_named: bool = False) -> tuple[Sentence, ...]:
    player, turns = shown_to_play(game), game.turns
    if player is None or len(game.options.players) == 1 or (turns and not turns[-1].sure):
        return ()
    again = is_dealt(game) and game.rounds[-1].turns and turns[-1].player == player
    ways = phrases.AGAIN if again and just_named and turns[-1].result in SUCCESSES else phrases.TURN
    text = varied(ways, len(turns), player=player)
    return (Sentence(text, Cue.TURN, look_of(game.options, player)),)
