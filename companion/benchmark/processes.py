"""Runs the program and the probes as child processes, and takes what they cost from the system.

The parent must stay small and import no OpenCV: Linux counts its size into a child's peak memory.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.errors import CompanionError

CACHE = Path(tempfile.gettempdir()) / f"companion-benchmark-{os.getuid()}"
_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024
# It ends with its parent, however that ends.
_BUSY_LOOP = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10_000))"


@dataclass(frozen=True)
class Run:
    output: str
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float


def run_python(*arguments: object) -> Run:
    """In an empty folder that is also the program's home, so that no settings are read or changed."""
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile("w+") as errors:
        began = time.monotonic()
        with subprocess.Popen(
            command, cwd=home, env=_environment(home), stdout=subprocess.PIPE, stderr=errors, text=True
        ) as child:
            assert child.stdout is not None
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            errors.seek(0)
            raise CompanionError(f"{' '.join(command)} failed:\n{errors.read()}")
    cpu_seconds, wall_seconds = usage.ru_utime + usage.ru_stime, time.monotonic() - began
    return Run(output, cpu_seconds, wall_seconds, usage.ru_maxrss * _MAXRSS_BYTES / 1e6)


def run_companion(*arguments: object) -> Run:
    return run_python("-m", "companion", *arguments)


def probe(module: str, *arguments: object) -> Any:
    """What that module of `probes` prints as JSON."""
    return json.loads(run_python("-m", f"companion.benchmark.probes.{module}", *arguments).output)


@contextmanager
def one_busy_core(rivals: int) -> Iterator[None]:
    """Children that start meanwhile share one core with this many endless loops."""
    if sys.platform != "linux":
        raise CompanionError("The section `load` needs Linux, to keep its processes on one core.")
    cores = os.sched_getaffinity(0)
    with ExitStack() as stack:
        os.sched_setaffinity(0, {max(cores)})
        stack.callback(os.sched_setaffinity, 0, cores)
        for _ in range(rivals):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", _BUSY_LOOP])).kill)
        yield


def _environment(home: str) -> dict[str, str]:
    environment = {**os.environ, "COMPANION_HOME": home}
    if environment.pop("PYTHONDONTWRITEBYTECODE", None):  # An installed program has its compiled code.
        environment["PYTHONPYCACHEPREFIX"] = str(CACHE / "bytecode")
    if not has_screen():
        environment["QT_QPA_PLATFORM"] = "offscreen"
    return environment


def has_screen() -> bool:
    return sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
