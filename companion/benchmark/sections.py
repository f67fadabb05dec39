"""Runs the chosen sections, and prints each row as it is measured."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from companion.benchmark import calls, live, phone, recorded
from companion.benchmark.clips import Clip, open_clip
from companion.benchmark.processes import run_python
from companion.benchmark.report import HEADING, Row, machine_row

SECTIONS: dict[str, Callable[[Sequence[Clip]], Iterator[Row]]] = {
    "cpu": recorded.cpu,
    "stages": recorded.stages,
    "memory": recorded.memory,
    "cards": recorded.cards,
    "calls": calls.calls,
    "live": live.live,
    "phone": phone.phone,
    "load": live.load,
    "start": live.start,
}
# So that no measurement pays for compiling the code, or for reading it from a cold disk.
_WARM_UP = "import companion.cli.main, companion.pipeline.batch, companion.ui.app"


def run_benchmark(films: Sequence[Path], sections: Sequence[str]) -> bool:
    """Returns whether every target holds."""
    machine, clips = machine_row(), [open_clip(film) for film in films]
    run_python("-c", _WARM_UP)
    print(HEADING, machine, sep="\n", flush=True)
    all_hold = True
    for name in sections:
        for row in SECTIONS[name](clips):
            print(row, flush=True)
            all_hold &= row.holds is not False
    return all_hold
