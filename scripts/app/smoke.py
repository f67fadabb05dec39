"""Uses a built or installed app as a family would, with no Python on the path. Standard library only."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.app.project import ROOT, VERSION

_PATIENCE_SECONDS = 600


class App:
    def __init__(self, program: Path, folder: Path) -> None:
        self._program, self.folder = program.resolve(), folder
        self._environment = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
        self._environment |= {"PATH": str(folder), "COMPANION_HOME": str(folder / "home")}
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            self._environment["QT_QPA_PLATFORM"] = "offscreen"

    @contextmanager
    def running(self, *arguments: str) -> Iterator[subprocess.Popen[str]]:
        with subprocess.Popen(
            [self._program, *arguments],
            cwd=self.folder,
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *arguments: str) -> str:
        with self.running(*arguments) as process:
            output, complaints = process.communicate(timeout=_PATIENCE_SECONDS)
        _require(
            process.returncode == 0, f"`{' '.join(arguments)}` ended with {process.returncode}: {complaints}"
        )
        return output


def knows_its_version(app: App) -> None:
    _require(VERSION in app.run("--version"), "It gives another version.")


def lists_cameras(app: App) -> None:
    app.run("cameras")


def reads_an_iphones_photo(app: App) -> None:
    app.run("scan", str(ROOT / "tests/samples/turned.heic"))


def prints_a_deck(app: App) -> None:
    app.run("print-deck", "deck.pdf")


def referees_pictures(app: App) -> None:
    _require(json.loads(app.run("demo", "--game", "pictures", "--json"))["finished"], "The game did not end.")


def starts_its_voice(app: App) -> None:
    app.run("-m", "companion.ui.speech.speakers")


def plays_the_demo_in_the_window(app: App) -> None:
    log, deadline = app.folder / "demo.companion", time.monotonic() + _PATIENCE_SECONDS
    with app.running("demo", "--log", log.name) as window:
        while not (log.exists() and json.loads(app.run("review", log.name, "--json"))["winners"]):
            if window.poll() is not None:
                sys.exit(f"The window closed: {window.communicate()[1]}")
            _require(time.monotonic() < deadline, "Nobody won.")
            time.sleep(10)


def reports_in_each_language(app: App) -> None:
    codes = ["en", *(path.stem for path in (ROOT / "companion").rglob("*.po"))]
    for code in codes:
        app.run(
            "review", "demo.companion", "--html", f"{code}.html", *(["--language", code] * (code != "en"))
        )
    _require(
        len({(app.folder / f"{code}.html").read_bytes() for code in codes}) == len(codes), "Two are alike."
    )


CHECKS = (
    knows_its_version,
    lists_cameras,
    reads_an_iphones_photo,
    prints_a_deck,
    referees_pictures,
    starts_its_voice,
    plays_the_demo_in_the_window,
    reports_in_each_language,
)


def check(program: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="Küche ", ignore_cleanup_errors=True) as folder:
        app = App(program, Path(folder))
        for each in CHECKS:
            each(app)
            print(f"The app {each.__name__.replace('_', ' ')}.", flush=True)


def _require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(problem)


if __name__ == "__main__":
    check(Path(sys.argv[1]))
