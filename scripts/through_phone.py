"""`companion`, except that `referee` plays the video in real time through a phone's page in Chromium.

python scripts/through_phone.py referee VIDEO [GAME OPTIONS] --log FILE --json
"""

import argparse
import subprocess
import sys
from pathlib import Path

from companion.benchmark.phone_film import COMPANION, play_through_phone
from companion.errors import CompanionError


def main(arguments: list[str]) -> int:
    if arguments[:1] in ([], ["referee"], ["--help"]):
        parser = argparse.ArgumentParser(
            description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        parser.add_argument("command", choices=["referee"])
        parser.add_argument("video", type=Path)
        parser.add_argument("--log", required=True)
        parser.add_argument("--json", action="store_true", required=True)
        known, game_options = parser.parse_known_args(arguments)
        play_through_phone(known.video, [*game_options, "--log", known.log])
        arguments = ["review", known.log, "--json"]
    return subprocess.call([*COMPANION, *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (CompanionError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
