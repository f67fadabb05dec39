"""Puts a film before the real referee."""

from companion.pipeline.recorded import referee_frames
from companion.referee.corrections import SetVictim
from companion.referee.game import Game
from companion.simulate.film import Film
from companion.simulate.scoring import Fault, answer_questions, score


def referee_film(film: Film) -> tuple[Game, list[Fault]]:
    """The game as it is called, once the players have said who was robbed, and all that is wrong with it."""
    keeper = referee_frames(film.frames, film.options)

    def correct(answer: SetVictim) -> Game:
        keeper.correct(answer)
        return keeper.game

    game, answered = answer_questions(film.truth, keeper.game, correct)
    return game, score(film.truth, game, answered)
