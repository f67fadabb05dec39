"""Everything that the window shows at one moment, as one immutable value."""

from dataclasses import dataclass, field
from pathlib import Path

from companion.arrays import Image
from companion.calibrate.advice import Advice
from companion.referee.game import Game
from companion.table.events import Point
from companion.table.view import TableView
from companion.video.source import Sight

__all__ = ["Sight", "Snapshot"]


@dataclass(frozen=True, eq=False)
class Snapshot:
    time: float = 0.0
    """Game time."""
    image: Image | None = None
    """The latest picture: the same object as in the last snapshot if there is no newer one."""
    game: Game | None = None
    """None in a preview, and until the log and the models are open."""
    table: TableView = field(default_factory=TableView)
    sight: Sight = Sight.OPENING
    advice: tuple[Advice, ...] = ()
    """The live check: problems, the worst first, and then the number of cards."""
    warnings: tuple[str, ...] = ()
    """What is wrong for now, such as a lost camera or a full disk. The game goes on."""
    too_slow: bool = False
    """The computer looks at the table so rarely that turns may be missed."""
    error: str | None = None
    """Why there is no game, or has been no picture. It clears if the camera works after all."""
    taken_at: float = 0.0
    """`time.monotonic()` when the latest frame arrived."""
    frame_size: tuple[int, int] | None = None
    """Width and height of the pixels that all points are given in. `image` is smaller only on request."""
    play_area: tuple[Point, ...] | None = None
    camera_name: str | None = None
    log_path: Path | None = None
    recording: Path | None = None
    """The video that the game is being recorded to."""
