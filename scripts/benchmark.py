"""Measure speed and memory, and print the table of docs/performance.md. Exit status 1 means a missed target.

python scripts/benchmark.py
python scripts/benchmark.py --only cpu stages -- game.mp4 other.mp4
"""

import argparse
import sys
from pathlib import Path

from companion.errors import CompanionError


def main() -> int:
    if sys.platform == "win32":
        raise CompanionError("The benchmark needs Linux or macOS, which tell what a process has cost.")
    from companion.benchmark.sections import SECTIONS, run_benchmark

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "films", nargs="*", type=Path, metavar="FILM", help="for cpu, stages and memory (default: rendered)"
    )
    parser.add_argument(
        "--only",
        nargs="+",
        choices=SECTIONS,
        default=list(SECTIONS),
        metavar="SECTION",
        help=", ".join(SECTIONS),
    )
    arguments = parser.parse_args()
    return 0 if run_benchmark(arguments.films, arguments.only) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CompanionError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
