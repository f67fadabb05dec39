"""Builds the app for this system, tries it, and makes its installer, all in dist/."""

import argparse
import sys

from scripts.app import smoke
from scripts.app.installers import INSTALLERS
from scripts.app.project import DIST, HERE, program, work_folder

STEPS = ("build", "check", "installer")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/package", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="Take only these steps.")
    parser.add_argument("--quick", action="store_true", help="Compress the installer only lightly.")
    parser.add_argument(
        "--system",
        choices=INSTALLERS,
        default=sys.platform,
        help="With --only installer: for an app built under Wine.",
    )
    given = parser.parse_args()
    if given.system != sys.platform and set(given.only) != {"installer"}:
        parser.error("An app can be built and checked only on its own system.")
    if "build" in given.only:
        from PyInstaller.__main__ import run

        folders = ["--distpath", str(DIST / given.system), "--workpath", str(work_folder(given.system))]
        run(["--noconfirm", "--log-level", "WARN", *folders, str(HERE / "companion.spec")])
    if not program(given.system).exists():
        parser.error(f"{program(given.system)} has not been built.")
    if "check" in given.only:
        smoke.check(program(given.system))
    if "installer" in given.only:
        installer = INSTALLERS[given.system](given.quick)
        print(f"{installer} ({installer.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
