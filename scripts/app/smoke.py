"""Uses a built or installed app as a family would, with no Python on the path. Standard library only.

python -m scripts.app.smoke PROGRAM [CHECK...]
"""

import json
import os
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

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
            watchdog = threading.Timer(_PATIENCE_SECONDS, process.kill)
            watchdog.start()
            try:
                yield process
            finally:
                watchdog.cancel()
                process.kill()

    def run(self, *arguments: str) -> str:
        with self.running(*arguments) as process:
            output, complaints = process.communicate()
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
    game = json.loads(app.run("demo", "--game", "pictures", "--json", "--log", "pictures.companion"))
    _require(game["finished"], "The game did not end.")


def starts_its_voice(app: App) -> None:
    """It answers a request for silence with its voices. A build machine may have none."""
    with app.running("-m", "companion.ui.speech.speakers") as speaker:
        assert speaker.stdin and speaker.stdout
        print("[{}, []]", file=speaker.stdin, flush=True)
        _require(any(line.startswith("[") for line in speaker.stdout), "The voice did not answer.")


def serves_a_phone(app: App) -> None:
    trusting = ssl.create_default_context()
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE  # The app makes its own certificate.
    direct = build_opener(ProxyHandler({}), HTTPSHandler(context=trusting))
    with app.running("play", "--camera", "phone", "--listen", "127.0.0.1:0") as window:
        assert window.stderr
        address = next((line.split()[1] for line in window.stderr if line.startswith("camera: ")), "")
        _require(address, "It gave no address for the camera.")
        with direct.open(address, timeout=_PATIENCE_SECONDS) as page:
            _require(b"getUserMedia" in page.read(), "The page asks for no camera.")


def plays_the_demo_in_the_window(app: App) -> None:
    log = app.folder / "demo.companion"
    with app.running("demo", "--log", log.name) as window:
        while not (log.exists() and json.loads(app.run("review", log.name, "--json"))["winners"]):
            if window.poll() is not None:
                sys.exit(f"The window closed before anybody won: {window.communicate()[1]}")
            time.sleep(20)


def reports_in_each_language(app: App) -> None:
    codes = {"en", *(path.stem for path in (ROOT / "companion").rglob("*.po"))}
    for code in codes:
        app.run("review", "pictures.companion", "--html", f"{code}.html", "--language", code)
    _require(
        len({(app.folder / f"{code}.html").read_bytes() for code in codes}) == len(codes), "Two are alike."
    )


CHECKS = (
    knows_its_version,
    lists_cameras,
    reads_an_iphones_photo,
    prints_a_deck,
    referees_pictures,
    reports_in_each_language,
    starts_its_voice,
    serves_a_phone,
    plays_the_demo_in_the_window,
)


def check(program: Path, *only: str) -> None:
    _require(set(only) <= {each.__name__ for each in CHECKS}, f"Not all of these are checks: {only}")
    with tempfile.TemporaryDirectory(prefix="Küche ", ignore_cleanup_errors=True) as folder:
        app = App(program, Path(folder))
        for each in (each for each in CHECKS if each.__name__ in only or not only):
            each(app)
            print(f"The app {each.__name__.replace('_', ' ')}.", flush=True)


def _require(condition: object, problem: str) -> None:
    if not condition:
        sys.exit(problem)


if __name__ == "__main__":
    check(Path(sys.argv[1]), *sys.argv[2:])
