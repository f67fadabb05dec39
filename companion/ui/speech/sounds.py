"""Little tunes that stand in for sentences, by choice or where the system has no voice. No Qt."""

from collections.abc import Sequence

import numpy as np

from companion.home.people import ROBOT_LOOK, symbol_of
from companion.ui.speech.sentences import Cue, Sentence

SAMPLES_PER_SECOND = 44100
_NOTE_SECONDS = 0.13
_MIDDLE_C_HERTZ = 261.63
# Semitones above middle C. Good news rises; nothing buzzes, since the referee never scolds.
_TUNES = {
    Cue.START: (7, 12),
    Cue.SUCCESS: (12, 16, 19, 24),
    Cue.MISS: (4, 0),
    Cue.FOUL: (5, 2, 5, 2),
    Cue.QUESTION: (9, 9, 17),
    Cue.WIN: (12, 16, 19, 24, 19, 24, 28, 24),
    Cue.TURN: (),
    Cue.TROUBLE: (0, -3, -7, -12),
}
# One signature for each symbol, different in pitch and in rhythm, so that children learn whose turn it is.
_SYMBOLS = ((19,), (12, 12), (16, 16, 16), (7, 19), (24, 12), (9, 14, 9), (21, 17, 21), (7, 12, 16, 12))
_ROBOT = (24, 0, 24, 0)


def tune(sentences: Sequence[Sentence]) -> bytes:
    """Mono samples of 16 bits."""
    notes: list[int | None] = []
    for sentence in sentences:
        notes += _TUNES[sentence.cue]
        if sentence.look is not None:
            notes += [None, *(_ROBOT if sentence.look == ROBOT_LOOK else _SYMBOLS[symbol_of(sentence.look)])]
        notes.append(None)
    return b"".join(_chime(note) for note in notes)


def _chime(semitones: int | None) -> bytes:
    seconds = np.arange(round(_NOTE_SECONDS * SAMPLES_PER_SECOND)) / SAMPLES_PER_SECOND
    phase = (
        0 * seconds if semitones is None else 2 * np.pi * _MIDDLE_C_HERTZ * 2 ** (semitones / 12) * seconds
    )
    swell = np.minimum(seconds / 0.005, 1) * (1 - seconds / _NOTE_SECONDS)  # Both ends at zero: no click.
    return bytes((9000 * swell * (np.sin(phase) + 0.3 * np.sin(2 * phase))).astype(np.int16).tobytes())
