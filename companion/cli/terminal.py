"""Results go to standard output, and everything else to standard error. Text is never read as markup."""

import codecs
import io
import json
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

INTERRUPTED = 130
"""The exit status after Ctrl-C, by the custom of shells."""
PROGRESS_STEPS = 10
"""How many lines of progress go into a file or a pipe, where no bar can be redrawn."""
_PLAINER = {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "×": "x", "…": "...", "°": " degrees"}


def tolerate_any_text() -> None:
    """A name must not end the program because a Windows code page lacks its letters."""
    codecs.register_error("plainer", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainer")


def say(*lines: str) -> None:
    for line in lines:
        print(line, flush=True)


def note(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr, flush=True)


def warn(*warnings: str) -> None:
    note(*(f"Warning: {warning}" for warning in warnings))


def print_json(document: object) -> None:
    """In ASCII, which is the same JSON under every code page."""
    say(json.dumps(document, indent=2))


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with how much is done. `total` is None or 0 where it is not known."""
    if not sys.stderr.isatty():
        yield _progress_lines(label, total)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    with Progress(
        *(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeRemainingColumn(),
        ),
        console=Console(stderr=True, markup=False, emoji=False, highlight=False),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total or None)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def gentle_interrupt() -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether Ctrl-C was pressed. A second Ctrl-C interrupts at once."""
    pressed = threading.Event()

    def on_interrupt(*_: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, before)

    before = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield pressed.is_set
    finally:
        signal.signal(signal.SIGINT, before)


def _progress_lines(label: str, total: float | None) -> Callable[[float], None]:
    reported = 0

    def report(done: float) -> None:
        nonlocal reported
        step = min(PROGRESS_STEPS, int(PROGRESS_STEPS * done / total)) if total else 0
        if step > reported:
            reported = step
            note(f"{label}: {step / PROGRESS_STEPS:.0%}")

    return report


def _plainer(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(_PLAINER.get(letter, "?") for letter in error.object[error.start : error.end]), error.end
