"""Referee seeded, simulated games and list every wrong call. Exit status 1 means that too few passed.

python scripts/simulate_games.py fixed
python scripts/simulate_games.py memory --games 50 --require 49 --jobs 2
python scripts/simulate_games.py pictures --difficulty calm --design plywood --add shown_in_hand
python scripts/simulate_games.py extreme --seeds 7 --sheet 41.5 sheet.png
"""

import argparse
import json
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

# numpy reads this as it is imported. Its threads spin while they wait, which doubles the time of two jobs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import cv2

from companion.errors import CompanionError
from companion.log.library import SUFFIX
from companion.rules.options import GameKind
from companion.simulate.difficulty import ODD_DESIGNS, Difficulty, draw_game, with_design
from companion.simulate.export import contact_sheet, write_film
from companion.simulate.film import Film
from companion.simulate.fixed_set import fixed_set
from companion.simulate.scenario import DESIGNS, DOTTED, TABLES, Design, Hazard
from companion.simulate.scoring import Outcome
from companion.simulate.trial import Verdict, judge_events, watch, watched

FIXED = "fixed"


def make_film(arguments: argparse.Namespace, seed: int) -> Film:
    if arguments.kind == FIXED:
        scenario = fixed_set()[seed]
    else:
        scenario = draw_game(seed, GameKind(arguments.kind), arguments.difficulty, arguments.roughness)
    scenario = replace(
        with_design(scenario, arguments.design or scenario.design),
        hazards=scenario.hazards.union(arguments.add).difference(arguments.without),
        table=arguments.table or scenario.table,
        cards=min(scenario.cards, arguments.most_cards or scenario.cards),
        most_rounds=arguments.most_rounds or scenario.most_rounds,
    )
    return Film(scenario)


def referee(arguments: argparse.Namespace, seed: int) -> tuple[Verdict, str]:
    cv2.setNumThreads(1)
    started, film = time.process_time(), make_film(arguments, seed)
    name = f"{arguments.kind}-{seed}{SUFFIX}"
    if arguments.replay:
        events = watched(film, arguments.replay / name)
    else:
        events = watch(film, arguments.logs and arguments.logs / name)
    verdict = judge_events(film, events)
    word = verdict.outcome if verdict.blind else "not clean" if verdict.faults else "clean"
    lines = [
        f"seed {seed}: {word if verdict.passed else word.upper()}, {len(verdict.game.turns)} turns "
        f"in {film.seconds:.0f} s, {time.process_time() - started:.1f} s of CPU"
    ]
    if not verdict.passed or verdict.bothered:
        upsets = ", ".join("{kind} {from:.1f}-{to:.1f}".format_map(upset) for upset in film.truth["upsets"])
        lines += [f"  {film.truth['about']}", *([f"  {upsets}"] if upsets else [])]
        lines += [f"  {fault.time:6.1f} s  {fault.text}" for fault in verdict.faults]
        asked = [(turn.called, turn.question) for turn in verdict.game.turns if turn.question]
        lines += [f"  {called:6.1f} s  asks: {question.text}" for called, question in asked]
    return verdict, "\n".join(lines)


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
    add("kind", choices=[*map(str, GameKind), FIXED], help="a kind of game, or the fixed set of small ones")
    add("--games", type=int, default=50, help="how many (default 50)")
    add("--first", type=int, default=0, help="the first seed (default 0)")
    add("--seeds", type=int, nargs="+", help="these seeds instead")
    add("--require", type=int, metavar="N", help="how many must pass (default all)")
    add("--strict", action="store_true", help="a needless question fails a game that is otherwise clean")
    add("--fail-fast", action="store_true", help="stop as soon as too many have failed")
    add("--logs", type=Path, metavar="FOLDER", help="keep each game's log there")
    add("--replay", type=Path, metavar="FOLDER", help="call the games anew from those logs, with no tracker")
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
    if arguments.kind == FIXED:
        arguments.seeds = arguments.seeds or list(fixed_set())
        if arguments.design or not fixed_set().keys() >= set(arguments.seeds):
            parser.error(f"the fixed set takes no --design, and has the seeds {sorted(fixed_set())}")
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
    if arguments.design:
        kind = GameKind(arguments.kind)
        if arguments.design not in (designs := sorted({*DESIGNS[kind], *ODD_DESIGNS[kind]})):
            parser.error(f"--design for {kind} is one of {', '.join(designs)}")
    if len(set(arguments.seeds)) < len(arguments.seeds):
        parser.error("--seeds names a seed twice")
    if arguments.logs and arguments.replay:
        parser.error("--logs and --replay do not go together")
    return arguments


def main() -> int:
    arguments = parse()
    if arguments.film or arguments.sheet or arguments.frames:
        save(arguments, make_film(arguments, arguments.seeds[0]))
        return 0
    if arguments.logs:
        arguments.logs.mkdir(parents=True, exist_ok=True)
    verdicts: dict[int, Verdict] = {}
    failed: list[int] = []
    allowed = len(arguments.seeds) - arguments.require
    with ProcessPoolExecutor(arguments.jobs) as pool:
        reports = pool.map(partial(referee, arguments), arguments.seeds)
        for seed, (verdict, report) in zip(arguments.seeds, reports, strict=True):
            print(report, flush=True)
            verdicts[seed] = verdict
            if not verdict.passed or (arguments.strict and verdict.bothered):
                failed.append(seed)
            if arguments.fail_fast and len(failed) > allowed:
                pool.shutdown(cancel_futures=True)
                break
    outcomes = Counter(verdict.outcome for verdict in verdicts.values())
    print("results: " + "; ".join(f"{outcomes[outcome]} {outcome}" for outcome in Outcome))
    bothered = [seed for seed, verdict in verdicts.items() if verdict.bothered]
    print(f"called rightly, but with a doubt or a needless question: {len(bothered)} {bothered}")
    print(f"{len(verdicts) - len(failed)} of {len(verdicts)} simulated games passed; failed: {failed}")
    return 0 if len(failed) <= allowed else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CompanionError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
