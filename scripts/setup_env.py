"""Sets a fresh machine up, then does a task: `setup_env.py demo|test|package [ARGUMENT...]`.

It installs the missing system packages on Debian and Ubuntu, and the project into `.venv`. What is there
already is left alone, so a second run starts at once. Standard library only.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

FOR_QT_AND_OPENCV = "libegl1 libgl1 libglib2.0-0 libsm6 libxext6 libfontconfig1 libdbus-1-3 libxkbcommon0"
FOR_A_WINDOW = (
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-randr0 libxcb-image0 "
    "libxcb-render-util0 libxcb-xkb1 libxkbcommon-x11-0 libwayland-cursor0 fonts-dejavu-core"
)
FOR_SPEECH = "libgssapi-krb5-2 libpulse0 libva-drm2 speech-dispatcher speech-dispatcher-espeak-ng"
FOR_PACKAGING = "binutils libwayland-egl1 libxrandr2"
DEBIAN_PACKAGES = f"ca-certificates {FOR_QT_AND_OPENCV} {FOR_A_WINDOW} {FOR_SPEECH}".split()
# The extra that each needs, and the module that it runs.
TASKS = {
    "demo": (None, ["companion", "demo"]),
    "test": ("dev", ["pytest"]),
    "package": ("package", ["scripts.app"]),
}


def main(arguments: list[str]) -> NoReturn:
    if not arguments or arguments[0] not in TASKS:
        sys.exit(__doc__)
    if problem := unsupported(sys.version_info[:2], platform.machine(), platform.mac_ver()[0]):
        sys.exit(problem)
    extra, module = TASKS[arguments[0]]
    install_system_packages(FOR_PACKAGING.split() if extra == "package" else [])
    install_project(extra)
    if extra:
        os.chdir(ROOT)
    hand_over([str(PYTHON), "-m", *module, *arguments[1:]])


def unsupported(python: tuple[int, int], machine: str, macos: str) -> str | None:
    """Where a library has no wheel, pip's own complaint names no cause that one could act on."""
    if not (3, 11) <= python <= (3, 14):
        return "Table Companion needs Python 3.11 to 3.14: onnxruntime is made for no other."
    major = int(macos.partition(".")[0] or 0)
    intel = machine == "x86_64"
    # A Python that was built for old Macs calls every new one 10.16.
    if macos and macos != "10.16" and major < (14 if intel else 13):
        return "Table Companion needs macOS 13, or 14 on an Intel Mac: OpenCV is made for no older one."
    if macos and (intel or major == 13) and python > (3, 13):
        return "On this Mac, Table Companion needs Python 3.11 to 3.13. Start with: PYTHON=python3.13"
    return None


def install_system_packages(further: list[str]) -> None:
    """A failure is not fatal: without the right to install, the terminal demo may still work."""
    if sys.platform != "linux" or not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    wanted = [*DEBIAN_PACKAGES, *further]
    if not find_spec("ensurepip"):  # Debian leaves it out of its Python.
        wanted.append(f"python3.{sys.version_info.minor}-venv")
    listing = subprocess.run(
        ["dpkg-query", "--show", "--showformat", "${db:Status-Status} ${Package} ${Provides}\n"],
        capture_output=True,
        text=True,
    )
    missing = missing_packages(wanted, listing.stdout)
    if not missing:
        return
    tell(f"Installing system packages: {' '.join(missing)}")
    apt_get = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    succeeds([*apt_get, "update"])
    if not succeeds([*apt_get, "install", "--yes", "--no-install-recommends", *missing]):
        tell(f"Going on without them. An administrator can run: apt-get install {' '.join(missing)}")


def missing_packages(wanted: list[str], listing: str) -> list[str]:
    """A package also counts as installed if another provides it, as libglib2.0-0t64 does libglib2.0-0."""
    lines = (line for line in listing.splitlines() if line.startswith("installed "))
    present = {name for line in lines for name in re.split("[ ,]+", line)}
    return [name for name in wanted if name not in present]


def install_project(extra: str | None) -> None:
    """Again whenever pyproject.toml has changed or the checkout has moved."""
    fingerprint = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{extra or 'program'}"
    usable = PYTHON.exists()
    if usable and stamp.exists() and stamp.read_text() == fingerprint:
        return
    tell(f"Installing Table Companion into {VENV}. The first time, this takes a few minutes.")
    installed = (
        (usable or succeeds([sys.executable, "-m", "venv", "--clear", "--without-pip", str(VENV)]))
        and succeeds([str(PYTHON), "-m", "ensurepip"], quiet=True)
        and succeeds([str(PYTHON), "-m", "pip", "install", "--editable", f".[{extra}]" if extra else "."])
    )
    if not installed:
        sys.exit("The installation failed; the cause is above. docs/install.md says what it needs.")
    for done in (stamp, VENV / "installed-program"):
        done.write_text(fingerprint)
    tell(f"From now on, this starts the app: {PYTHON.with_name('companion')}")


def succeeds(command: list[str], quiet: bool = False) -> bool:
    """Its output goes to standard error, which leaves standard output to `demo --json`."""
    try:
        return not subprocess.call(command, cwd=ROOT, stdout=subprocess.DEVNULL if quiet else sys.stderr)
    except OSError as error:
        tell(f"{command[0]}: {error.strerror}")
        return False


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def hand_over(command: list[str]) -> NoReturn:
    if sys.platform == "win32":  # There, exec would return to the prompt at once.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
