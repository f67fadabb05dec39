"""Referees recorded frames as fast as they come."""

from collections.abc import Callable, Iterator

from companion.log.game_log import GameLog
from companion.pipeline.scorekeeper import Scorekeeper
from companion.rules.options import GameOptions
from companion.video.frame import Frame


def referee_frames(
    frames: Callable[[Callable[[float], bool]], Iterator[Frame]],
    options: GameOptions,
    log: GameLog | None = None,
    on_frame: Callable[[Scorekeeper], None] | None = None,
    deck_name: str | None = None,
) -> Scorekeeper:
    """`frames` is given a test of which times are wanted, and may skip the others."""
    keeper = Scorekeeper(options, log, deck_name)
    try:
        for frame in frames(keeper.wants):
            keeper.see(frame)
            if on_frame:
                on_frame(keeper)
    finally:
        keeper.finish()
    return keeper
