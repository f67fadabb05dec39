"""Where the packaged app starts. It is the `companion` command, and also takes a log, or `-m MODULE`."""

import ctypes
import io
import os
import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_ERROR_ICON = 0x10


def main() -> None:
    _keep_our_libraries_to_ourselves()
    with _errors_shown():
        _start()


def _start() -> None:
    match sys.argv[1:]:
        case ["-m", module, *arguments] if module.startswith("companion."):
            sys.argv[1:] = arguments
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case [log] if log.lower().endswith(".companion"):
            _review(Path(log))
        case _:
            from companion.cli.main import main as command

            command()


def _review(log: Path) -> None:
    """After a double click there is no terminal, so it is left to the window to refuse a damaged log."""
    import typer

    from companion.cli.main import use_one_thread
    from companion.cli.window import open_window
    from companion.errors import CompanionError
    from companion.ui.start import Start

    use_one_thread()
    try:
        open_window(Start(review=log))
    except typer.Exit as done:
        sys.exit(done.exit_code)
    except CompanionError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


@contextmanager
def _errors_shown() -> Iterator[None]:
    """Windows gives a program without a console no streams, so why it cannot start would go unseen."""
    complaints = io.StringIO()
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or complaints
    try:
        yield
    except SystemExit as end:
        if sys.platform == "win32" and end.code and (text := complaints.getvalue().strip()):
            ctypes.windll.user32.MessageBoxW(None, text.splitlines()[-1], "Table Companion", _ERROR_ICON)
        raise


def _keep_our_libraries_to_ourselves() -> None:
    """A browser or a desktop's tool that we start would load our Qt in place of its own."""
    if sys.platform == "linux":
        os.environ.pop("QT_PLUGIN_PATH", None)
        os.environ.pop("LD_LIBRARY_PATH", None)
        if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = before
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # So that our own helpers set them anew.


if __name__ == "__main__":
    main()
