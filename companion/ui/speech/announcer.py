"""From one state of the game to the next, in sentences. No Qt.

A newer announcement cuts an older one short, so each says again whose turn it is.
"""

from companion.referee.game import Game, Result, Turn
from companion.rules.options import GameKind
from companion.ui import wording
from companion.ui.speech.sentences import Cue, Sentence
from companion.ui.standing import between_rounds, finished_round, is_dealt, shown_to_play


def announce(previous: Game | None, game: Game, by_hand: bool = False) -> tuple[Sentence, ...]:
    """`previous` is None when a game is opened: its past is not read out again."""
    if previous is None:
        return _ending(game) if game.finished else _what_next(game, by_hand)
    if game.paused:
        return () if previous.paused else (Sentence("The game is paused.", Cue.START),)
    news = (*_start(previous, game), *_call(previous, game), *_fouls(previous, game))
    questions = _questions(previous, game)
    if game.finished:
        is_new = not previous.finished or previous.winners != game.winners
        return (*news, *_ending(game), *questions) if is_new else (*news, *questions)
    news = (*news, *_round_end(previous, game))
    if news or questions or previous.finished or shown_to_play(previous) != shown_to_play(game):
        return (*news, *_what_next(game, by_hand), *questions)
    return ()


def announce_sight(could_see: bool, can_see: bool, game: Game | None) -> tuple[Sentence, ...]:
    if could_see == can_see:
        return ()
    if can_see:
        playing_on = game is not None and not (game.finished or game.paused)
        rest = _what_next(game, by_hand=False) if game and playing_on else ()
        return (Sentence("I can see the table again.", Cue.START), *rest)
    return (Sentence("I can’t see the table. Please check the camera.", Cue.TROUBLE),)


def _start(previous: Game, game: Game) -> tuple[Sentence, ...]:
    if previous.paused:
        return (Sentence("Let’s play on.", Cue.START),)
    cards = len(game.rounds[-1].layout)
    if cards and is_dealt(game) and not is_dealt(previous) and not previous.finished:
        return (Sentence(f"I see {wording.counted(cards, 'card')}. Let’s play!", Cue.START),)
    return ()


def _call(previous: Game, game: Game) -> tuple[Sentence, ...]:
    """The latest call, once. If it changes afterwards, it does so without a word."""
    told = {turn.key for turn in previous.turns if turn.sure}
    fresh = [turn for turn in game.turns[-2:] if turn.sure and turn.key not in told]
    if not fresh:
        return ()
    turn = fresh[-1]
    if turn.result in (Result.MISS, Result.FAILED_STEAL):
        return (Sentence("No pair." if turn.result is Result.MISS else "No loot.", Cue.MISS),)
    return (Sentence(wording.call_text(turn) + _tally(game, turn), Cue.SUCCESS),)


def _tally(game: Game, turn: Turn) -> str:
    score = next(each for each in game.rounds if turn in each.turns).scores[turn.player]
    if game.kind is GameKind.EXTREME:
        return f" {wording.counted(score, 'card')}."
    return f" That makes {score}." if score > 1 else ""


def _fouls(previous: Game, game: Game) -> tuple[Sentence, ...]:
    # A correction can bring back a foul of long ago, which is no news.
    since = max((foul.time for foul in previous.fouls), default=-1.0)
    since = max([since, *(turn.called for turn in previous.turns[-3:-2])])
    return tuple(Sentence(wording.foul_text(foul), Cue.FOUL) for foul in game.fouls[-1:] if foul.time > since)


def _questions(previous: Game, game: Game) -> tuple[Sentence, ...]:
    asked = {turn.key for turn in previous.turns if turn.question}
    fresh = [turn.question for turn in game.turns if turn.question and turn.key not in asked]
    return tuple(Sentence(f"{each.text} Tell me on the screen.", Cue.QUESTION) for each in fresh[-1:])


def _round_end(previous: Game, game: Game) -> tuple[Sentence, ...]:
    now, before = finished_round(game), finished_round(previous)
    if not now or not now.winners or (before and (before.dealt, before.winners) == (now.dealt, now.winners)):
        return ()
    text = f"{wording.agreeing(now.winners, 'win')} the round, and a bag of loot!"
    return (Sentence(text, Cue.WIN, game.options.players.index(now.winners[0])),)


def _ending(game: Game) -> tuple[Sentence, ...]:
    seat = game.options.players.index(game.winners[0]) if game.winners else None
    return (Sentence(f"{wording.winner_text(game)} {wording.result_text(game)}".strip(), Cue.WIN, seat),)


def _what_next(game: Game, by_hand: bool) -> tuple[Sentence, ...]:
    if between_rounds(game):
        deal = Sentence(f"Now deal the {wording.deck_colour(game)} deck.", Cue.START)
        return (deal, *_whose_turn(game)) if by_hand else (deal,)
    if not is_dealt(game) and not by_hand:
        return (Sentence("Deal the cards, face down.", Cue.START),)
    return _whose_turn(game)


def _whose_turn(game: Game) -> tuple[Sentence, ...]:
    player = shown_to_play(game)
    players = game.options.players
    if player is None or len(players) == 1 or (game.turns and not game.turns[-1].sure):
        return ()
    again = is_dealt(game) and game.rounds[-1].turns and game.turns[-1].player == player
    return (Sentence(f"{player} again." if again else f"{player}’s turn.", Cue.TURN, players.index(player)),)
