"""Referee seeded, simulated games and list every wrong call. Exit status 1 means that one was not clean.

python scripts/simulate_games.py memory --games 50 --jobs 2
python scripts/simulate_games.py extreme --seeds 7 --sheet 41.5 sheet.png
"""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2

from companion.errors import CompanionError
from companion.rules.options import GameKind
from companion.simulate.export import contact_sheet, write_film
from companion.simulate.film import Film
from companion.simulate.scenario import Hazard, draw_scenario


def make_film(arguments: argparse.Namespace, seed: int) -> Film:
    scenario = draw_scenario(seed, arguments.kind, arguments.roughness)
    hazards = scenario.hazards.union(arguments.add).difference(arguments.without)
    return Film(replace(scenario, hazards=hazards))


def referee(arguments: argparse.Namespace, seed: int) -> tuple[bool, str]:
    from companion.simulate.trial import referee_film  # Saving a film does not need the models.

    cv2.setNumThreads(1)
    film = make_film(arguments, seed)
    game, faults = referee_film(film)
    lines = [
        f"seed {seed}: {'NOT CLEAN' if faults else 'clean'}, {len(game.turns)} turns in {film.seconds:.0f} s"
    ]
    if faults:
        lines += [f"  {film.truth['about']}", *(f"  {fault.time:6.1f} s  {fault.text}" for fault in faults)]
    return not faults, "\n".join(lines)


def save(arguments: argparse.Namespace, film: Film) -> None:
    print(film.truth["about"])
    if arguments.film:
        write_film(film, arguments.film)
        arguments.film.with_suffix(".json").write_text(json.dumps(film.truth, indent=1))
    if arguments.sheet:
        times = [max(float(arguments.sheet[0]) + step * arguments.step, 0) for step in range(-8, 8)]
        Path(arguments.sheet[1]).write_bytes(cv2.imencode(".png", contact_sheet(film, times))[1].tobytes())


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("kind", type=GameKind, choices=list(GameKind))
    add("--games", type=int, default=50, help="how many (default 50)")
    add("--first", type=int, default=0, help="the first seed (default 0)")
    add("--seeds", type=int, nargs="+", help="these seeds instead")
    add("--roughness", type=float, default=1.0, help="from 0, calm, to 1 (default)")
    add("--add", type=Hazard, nargs="+", default=[], metavar="HAZARD", help=", ".join(Hazard))
    add(
        "--without",
        type=Hazard,
        nargs="+",
        default=[],
        metavar="HAZARD",
        help="to find which one does the harm",
    )
    add("--jobs", type=int, default=1, help="processes (default 1)")
    add("--film", type=Path, help="only save the first game as .mp4 or .avi, with its truth as .json")
    add(
        "--sheet",
        nargs=2,
        metavar=("SECONDS", "PNG"),
        help="only save its frames around that time",
    )
    add("--step", type=float, default=0.4, help="seconds between the frames of the sheet (default 0.4)")
    arguments = parser.parse_args()
    arguments.seeds = arguments.seeds or range(arguments.first, arguments.first + arguments.games)
    if min(arguments.seeds, default=-1) < 0 or arguments.jobs < 1 or not 0 <= arguments.roughness <= 1:
        parser.error("--games and --jobs start at 1, seeds at 0, and --roughness runs from 0 to 1")
    return arguments


def main() -> int:
    arguments = parse()
    if arguments.film or arguments.sheet:
        save(arguments, make_film(arguments, arguments.seeds[0]))
        return 0
    failed = []
    with ProcessPoolExecutor(arguments.jobs) as pool:
        reports = pool.map(partial(referee, arguments), arguments.seeds)
        for seed, (clean, report) in zip(arguments.seeds, reports, strict=True):
            print(report, flush=True)
            failed += [] if clean else [str(seed)]
    count = len(arguments.seeds)
    total = f"{count - len(failed)} of {count} simulated {arguments.kind} games clean"
    print(total + (f"; not clean: {' '.join(failed)}" if failed else ""))
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CompanionError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
