"""Referee seeded, simulated games and list every wrong call. Exit status 1 means that too few passed.

python scripts/simulate_games.py memory --games 50 --require 49 --jobs 2
python scripts/simulate_games.py pictures --difficulty calm --design plywood --add shown_in_hand
python scripts/simulate_games.py extreme --seeds 7 --sheet 41.5 sheet.png
"""

import argparse
import json
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2

from companion.errors import CompanionError
from companion.rules.options import GameKind
from companion.simulate.difficulty import MISHAPS, ODD_DESIGNS, Difficulty, draw_game, with_design
from companion.simulate.export import contact_sheet, write_film
from companion.simulate.film import Film
from companion.simulate.scenario import DESIGNS, DOTTED, TABLES, Design, Hazard
from companion.simulate.scoring import Outcome, judge_result


def make_film(arguments: argparse.Namespace, seed: int) -> Film:
    scenario = draw_game(seed, arguments.kind, arguments.difficulty, arguments.roughness)
    scenario = replace(
        with_design(scenario, arguments.design or scenario.design),
        hazards=scenario.hazards.union(arguments.add).difference(arguments.without),
        table=arguments.table or scenario.table,
        cards=min(scenario.cards, arguments.most_cards or scenario.cards),
        most_rounds=arguments.most_rounds,
    )
    return Film(scenario)


def referee(arguments: argparse.Namespace, seed: int) -> tuple[bool, Outcome, str]:
    from companion.simulate.trial import referee_film  # Saving a film does not need the models.

    cv2.setNumThreads(1)
    started, film = time.process_time(), make_film(arguments, seed)
    game, faults = referee_film(film)
    outcome = judge_result(film.truth, game)
    passed = outcome is not Outcome.SILENTLY_WRONG if arguments.blind else not faults
    verdict = outcome if arguments.blind else "clean" if passed else "not clean"
    lines = [
        f"seed {seed}: {verdict if passed else verdict.upper()}, {len(game.turns)} turns "
        f"in {film.seconds:.0f} s, {time.process_time() - started:.1f} s of CPU"
    ]
    if not passed:
        upsets = ", ".join("{kind} {from:.1f}-{to:.1f}".format_map(upset) for upset in film.truth["upsets"])
        lines += [f"  {film.truth['about']}", *([f"  {upsets}"] if upsets else [])]
        lines += [f"  {fault.time:6.1f} s  {fault.text}" for fault in faults]
    return passed, outcome, "\n".join(lines)


def save(arguments: argparse.Namespace, film: Film) -> None:
    print(film.truth["about"])
    if arguments.film:
        write_film(film, arguments.film)
        arguments.film.with_suffix(".json").write_text(json.dumps(film.truth, indent=1))
    if arguments.sheet:
        sheet = contact_sheet(film, around(arguments.sheet[0], arguments.step))
        Path(arguments.sheet[1]).write_bytes(cv2.imencode(".png", sheet)[1].tobytes())
    if arguments.frames:
        folder = Path(arguments.frames[1])
        folder.mkdir(parents=True, exist_ok=True)
        for seconds in around(arguments.frames[0], arguments.step):
            png = cv2.imencode(".png", film.frame_at(seconds).image)[1]
            (folder / f"{seconds:07.2f}.png").write_bytes(png.tobytes())


def around(seconds: str, step: float) -> list[float]:
    try:
        return [max(float(seconds) + index * step, 0) for index in range(-8, 8)]
    except ValueError:
        raise CompanionError(f"{seconds!r} is not a time in seconds.") from None


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("kind", type=GameKind, choices=list(GameKind))
    add("--games", type=int, default=50, help="how many (default 50)")
    add("--first", type=int, default=0, help="the first seed (default 0)")
    add("--seeds", type=int, nargs="+", help="these seeds instead")
    add("--require", type=int, metavar="N", help="how many must pass (default all)")
    add("--difficulty", type=Difficulty, choices=list(Difficulty), default="rough", help="default rough")
    add("--roughness", type=float, default=1.0, help="scales the difficulty, from 0 to 1 (default)")
    add("--add", type=Hazard, nargs="+", default=[], metavar="HAZARD", help=", ".join(Hazard))
    add("--without", type=Hazard, nargs="+", default=[], metavar="HAZARD", help="to find the harmful one")
    add("--design", type=Design, choices=list(Design), help="this deck in every game")
    add("--table", choices=sorted({*TABLES, DOTTED}), help="this table in every game")
    add("--most-cards", type=int, metavar="N", help="cut larger deals down to this, to save time")
    add("--most-rounds", type=int, metavar="N", help="stop Memo Extreme early, to save time")
    add("--jobs", type=int, default=1, help="processes (default 1)")
    add("--film", type=Path, help="only save the first game as .mp4 or .avi, with its truth as .json")
    add("--sheet", nargs=2, metavar=("SECONDS", "PNG"), help="only save 16 frames around that time")
    add("--frames", nargs=2, metavar=("SECONDS", "FOLDER"), help="the same, each at its full size")
    add("--step", type=float, default=0.4, help="seconds between those frames (default 0.4)")
    arguments = parser.parse_args()
    arguments.seeds = arguments.seeds or range(arguments.first, arguments.first + arguments.games)
    if min(arguments.seeds, default=-1) < 0 or arguments.jobs < 1 or not 0 <= arguments.roughness <= 1:
        parser.error("--games and --jobs start at 1, seeds at 0, and --roughness runs from 0 to 1")
    if arguments.require is None:
        arguments.require = len(arguments.seeds)
    if not 0 <= arguments.require <= len(arguments.seeds):
        parser.error("--require runs from 0 to the number of games")
    if arguments.most_cards is not None and (arguments.most_cards < 4 or arguments.most_cards % 2):
        parser.error("--most-cards is an even number from 4 up")
    if arguments.most_rounds is not None and arguments.most_rounds < 1:
        parser.error("--most-rounds starts at 1")
    designs = sorted({*DESIGNS[arguments.kind], *ODD_DESIGNS[arguments.kind]})
    if arguments.design and arguments.design not in designs:
        parser.error(f"--design for {arguments.kind} is one of {', '.join(designs)}")
    arguments.blind = arguments.difficulty is Difficulty.BLIND or not set(MISHAPS).isdisjoint(arguments.add)
    return arguments


def main() -> int:
    arguments = parse()
    if arguments.film or arguments.sheet or arguments.frames:
        save(arguments, make_film(arguments, arguments.seeds[0]))
        return 0
    failed: list[str] = []
    outcomes: Counter[Outcome] = Counter()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        reports = pool.map(partial(referee, arguments), arguments.seeds)
        for seed, (passed, outcome, report) in zip(arguments.seeds, reports, strict=True):
            print(report, flush=True)
            failed += [] if passed else [str(seed)]
            outcomes[outcome] += 1
    count, aim = len(arguments.seeds), "right or doubted" if arguments.blind else "clean"
    print("results: " + "; ".join(f"{outcomes[outcome]} {outcome}" for outcome in Outcome))
    total = f"{count - len(failed)} of {count} simulated {arguments.kind} games {aim}"
    print(total + (f"; not {aim}: {' '.join(failed)}" if failed else ""))
    return 0 if count - len(failed) >= arguments.require else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CompanionError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
