"""Makes the manual's animation and screenshots in docs/images, by using the real window on the demo.

The demo plays in real time, so this takes about two minutes. On a busy computer, lower --speed.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from companion.arrays import Array
from companion.phone.link import Link
from companion.phone.network import parse_listen
from companion.printing.deck import write_deck
from companion.referee.game import Game, Result
from companion.rules.options import GameKind, GameOptions
from companion.simulate.demo import demo_film
from companion.ui.app import build_window
from companion.ui.play.celebration import WINNER_SECONDS
from companion.ui.play.page import PlayPage
from companion.ui.setup.cameras import CameraPicker
from companion.ui.start import Start
from companion.ui.window import DESIGN_SIZE
from companion.video.paced import PacedSource
from companion.video.source import Source

# isort: split
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton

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
    def __init__(self, folder: Path, speed: float, link: Link) -> None:
        self.folder, self.speed = folder, speed
        self.window, self.navigation = build_window(
            QApplication([]), Start(link=link), self._demo, write_deck, Silence()
        )
        self.window.services.preferences.change(theme="light")
        self.window.resize(*DESIGN_SIZE)
        self.window.restyle()
        self.window.show()

    def _demo(self, kind: GameKind) -> tuple[Source, GameOptions]:
        film = demo_film(kind)
        return PacedSource(film.frames, speed=self.speed), film.options

    @property
    def game(self) -> Game | None:
        page = self.window.page
        return page.snapshot.game if isinstance(page, PlayPage) else None

    @property
    def shows_pair(self) -> bool:
        """Whether a pair lies face up with both its photos, in a round in which cards have been won."""
        game, page = self.game, self.window.page
        if not (game and isinstance(page, PlayPage) and any(game.rounds[-1].taken.values())):
            return False
        last = game.turns[-1]
        return last.result is Result.PAIR and not last.settled and len(page.call.cards.photos) == 2

    def click(self, text: str) -> None:
        next(b for b in self.window.findChildren(QPushButton) if b.isVisible() and b.text() == text).click()
        pause(0.5)

    def wait_for_text(self, text: str) -> None:
        labels = self.window.findChildren
        self._wait(
            f"“{text}”", lambda: any(each.isVisible() and text in each.text() for each in labels(QLabel))
        )

    def wait_until(self, what: str, is_so: Callable[[Game], object]) -> None:
        self._wait(what, lambda: self.game and is_so(self.game))

    def _wait(self, what: str, is_so: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS / self.speed
        while not is_so():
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
            pause(start + number * GIF_FRAME_SECONDS / self.speed - time.monotonic())
            frames.append(self.grab())
            pair = frames[-1] if pair is None and self.shows_pair else pair
        self.save("play", pair)
        return frames


def pause(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(max(0, round(1000 * seconds)), loop.quit)
    loop.exec()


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


def write_dealt_table(path: Path) -> Path:
    """A video that stands in for a camera."""
    film = demo_film(GameKind.MEMORY)
    image, fps = film.frame_at(0.0).image, 10
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, film.size)
    for _ in range(15 * fps):
        video.write(image)
    video.release()
    return path


def shoot_setting_up(studio: Studio, video: Path) -> None:
    pause(0.3)
    studio.save("home")
    studio.click("New game")
    for field, name in zip(studio.window.findChildren(QLineEdit), ("Ann", "Ben"), strict=False):
        QTest.keyClicks(field, name)
    pause(0.3)
    studio.save("players")
    studio.click("Next")
    studio.click("Use a phone")
    studio.wait_for_text("Join the same Wi-Fi")
    studio.save("phone")
    studio.window.findChildren(CameraPicker)[0].offer(str(video))
    studio.wait_for_text("That looks good")
    studio.save("table")


def shoot_games(studio: Studio) -> list[Image.Image]:
    studio.navigation.demo(GameKind.MEMORY)
    studio.wait_until("its second turn", lambda game: len(game.turns) >= 2 and game.turns[1].settled)
    frames = studio.film()
    studio.wait_until("its end", lambda game: game.finished)
    pause(WINNER_SECONDS + 0.5)  # Until then, confetti covers the words.
    studio.save("winner")
    studio.click("Look back")
    pause(2)
    for _ in range(4):
        studio.click("→")
    studio.save("review")
    studio.window.services.preferences.change(theme="dark")
    studio.navigation.demo(GameKind.EXTREME)
    studio.wait_until("a second pair", lambda _: studio.shows_pair)
    studio.save("extreme")
    studio.window.close()
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--out", type=Path, default=Path(__file__).resolve().parent.parent / "docs" / "images"
    )
    parser.add_argument(
        "--speed", type=float, default=1.0, help="Of the demo; the animation's stays the same."
    )
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMPANION_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        with closing(Link(parse_listen("127.0.0.1:0"))) as link:
            studio = Studio(given.out, given.speed, link)
            shoot_setting_up(studio, write_dealt_table(Path(home) / "table.avi"))
            write_gif(shoot_games(studio), given.out / "demo.gif")


if __name__ == "__main__":
    main()
