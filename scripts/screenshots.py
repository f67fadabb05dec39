"""Makes the README's animation and screenshots in docs/images, by watching the demo in the real window.

The demo plays at its own speed, so this takes about two minutes and needs a core to itself.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from companion.arrays import Array
from companion.printing.deck import write_deck
from companion.referee.game import Game, Result
from companion.rules.options import GameKind
from companion.simulate.demo import demo_source
from companion.ui.app import build_window
from companion.ui.play.page import PlayPage
from companion.ui.start import Start
from companion.ui.window import DESIGN_SIZE

# isort: split
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

GIF_SIZE = (768, 450)
GIF_FRAME_SECONDS = 1 / 8
GIF_SECONDS = 18
GIF_MOST_BYTES = 2_000_000
# A pixel that changes by less than this is held, since camera noise would treble the file.
NOISE_LEVELS = 9
PATIENCE_SECONDS = 90


class Silence:
    """A speaker for a window that looks as it does with the sound on."""

    def play(self, sentences: object) -> None: ...

    def stop(self) -> None: ...


class Studio:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.window, self.navigation = build_window(
            QApplication([]), Start(), demo_source, write_deck, Silence()
        )
        self.window.services.preferences.change(theme="light")
        self.window.resize(*DESIGN_SIZE)
        self.window.restyle()
        self.window.show()

    @property
    def game(self) -> Game | None:
        page = self.window.page
        return page.snapshot.game if isinstance(page, PlayPage) else None

    def wait_until(self, what: str, is_so: Callable[[Game], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (self.game and is_so(self.game)):
            if time.monotonic() > deadline:
                self.save("stuck")
                self.window.close()
                raise SystemExit(f"The demo never came to {what}: see {self.folder / 'stuck.jpg'}.")
            pause(0.05)

    def grab(self) -> Image.Image:
        return Image.fromqpixmap(self.window.grab()).convert("RGB")

    def save(self, name: str, shot: Image.Image | None = None) -> None:
        (shot or self.grab()).save(self.folder / f"{name}.jpg", quality=88, subsampling=0)

    def film(self) -> list[Image.Image]:
        """Also saves the first pair that lies face up as `play`."""
        start, frames, pair = time.monotonic(), [], None
        for number in range(round(GIF_SECONDS / GIF_FRAME_SECONDS)):
            pause(start + number * GIF_FRAME_SECONDS - time.monotonic())
            frames.append(self.grab())
            if self.game and shows_pair(self.game) and isinstance(page := self.window.page, PlayPage):
                pair = frames[-1] if len(page.call.cards.photos) == 2 and pair is None else pair
        self.save("play", pair)
        return frames


def pause(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(max(0, round(1000 * seconds)), loop.quit)
    loop.exec()


def shows_pair(game: Game) -> bool:
    last = game.turns[-1]
    return last.result is Result.PAIR and not last.settled and any(game.rounds[-1].taken.values())


def write_gif(frames: list[Image.Image], path: Path) -> None:
    small = [np.asarray(frame.resize(GIF_SIZE, Image.Resampling.LANCZOS)) for frame in frames]
    colours = Image.fromarray(np.concatenate(small[::10])).quantize(255, Image.Quantize.MEDIANCUT)
    held: Array = small[0]
    steady = []
    for frame in small:
        changed = np.abs(frame.astype(np.int16) - held).max(axis=2, keepdims=True) > NOISE_LEVELS
        held = np.where(changed, frame, held)
        steady.append(Image.fromarray(held).quantize(palette=colours, dither=Image.Dither.NONE))
    steady[0].save(path, save_all=True, append_images=steady[1:], duration=1000 * GIF_FRAME_SECONDS, loop=0)
    if path.stat().st_size > GIF_MOST_BYTES:
        raise SystemExit(f"{path} has {path.stat().st_size} bytes; shorten GIF_SECONDS.")


def shoot(studio: Studio) -> list[Image.Image]:
    pause(0.3)
    studio.save("home")
    studio.navigation.demo(GameKind.MEMORY)
    studio.wait_until("its second turn", lambda game: len(game.turns) >= 2 and game.turns[1].settled)
    frames = studio.film()
    studio.wait_until("its end", lambda game: game.finished)
    pause(0.8)
    studio.save("winner")
    assert isinstance(studio.window.page, PlayPage)
    studio.window.page.stage.winner.review.emit()
    pause(2)
    for _ in range(4):
        QTest.keyClick(QApplication.focusWidget() or studio.window, Qt.Key.Key_Right)
    pause(0.5)
    studio.save("review")
    studio.window.services.preferences.change(theme="dark")
    studio.navigation.demo(GameKind.EXTREME)
    studio.wait_until("a steal", lambda game: any(turn.result is Result.STEAL for turn in game.turns))
    pause(0.4)
    studio.save("extreme")
    studio.window.close()
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--out", type=Path, default=Path(__file__).resolve().parent.parent / "docs" / "images"
    )
    folder = parser.parse_args().out
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        write_gif(shoot(Studio(folder)), folder / "demo.gif")


if __name__ == "__main__":
    main()
