"""Opens a camera's page and a scoreboard until standard input ends, and prints what the scoreboard painted.

The first line of standard input holds the two links.
"""

import json
import sys
import tempfile
from pathlib import Path

from companion.benchmark.chromium import chromium, new_device, write_camera_film

_NOTE_PAINTING = """() => {
    window.painted = [];
    const plain = draw;
    draw = () => {
        plain();
        const text = [board.headline, board.call, ...board.seats.map((seat) => seat.score)].join("|");
        requestAnimationFrame(() => setTimeout(() => painted.push([Date.now() / 1000, text])));
    };
}"""


def main(video: str) -> None:
    camera, scoreboard = sys.stdin.readline().split()
    with tempfile.TemporaryDirectory() as folder:
        film = write_camera_film(Path(video), Path(folder))
        with chromium(film.path) as browser:
            board = new_device(browser)
            board.goto(scoreboard)
            board.evaluate(_NOTE_PAINTING)
            new_device(browser).goto(camera)
            sys.stdin.read()
            board.wait_for_timeout(1000)
            print(json.dumps(board.evaluate("painted")))


if __name__ == "__main__":
    main(sys.argv[1])
