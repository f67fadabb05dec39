"""From the app's folder to the one file that is downloaded."""

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import PIL.Image

from scripts.app.contents import write_icon
from scripts.app.project import DIST, HERE, ICON, NAME, PROJECT, ROOT, TITLE, VERSION, app_folder, work_folder


def debian_package(quick: bool) -> Path:
    tree = _emptied(work_folder("linux") / "deb")
    app = shutil.copytree(app_folder("linux"), tree / "opt" / NAME, symlinks=True)
    for source, target in (
        (HERE / f"{NAME}.desktop", f"applications/{NAME}.desktop"),
        (HERE / f"{NAME}.xml", f"mime/packages/{NAME}.xml"),
        (ICON, f"icons/hicolor/scalable/apps/{NAME}.svg"),
        (ROOT / "LICENSE", f"doc/{NAME}/copyright"),
    ):
        (path := tree / "usr/share" / target).parent.mkdir(parents=True)
        shutil.copyfile(source, path)
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/companion").symlink_to(f"/opt/{NAME}/companion")
    machine = _output("dpkg", "--print-architecture").strip()
    control = {
        "Package": NAME,
        "Version": VERSION,
        "Architecture": machine,
        "Maintainer": f"The {TITLE} project",
        "Section": "games",
        "Priority": "optional",
        "Installed-Size": _kilobytes(app),
        "Depends": ", ".join([*_system_packages(app), "fonts-dejavu-core"]),
        "Recommends": "speech-dispatcher, speech-dispatcher-espeak-ng",
        "Description": PROJECT["description"],
    }
    (tree / "DEBIAN").mkdir(0o755)
    lines = (f"{key}: {value}\n" for key, value in control.items())
    (tree / "DEBIAN/control").write_text("".join(lines), encoding="utf-8")
    package = DIST / f"{NAME}_{VERSION}_{machine}.deb"
    compression = ("-Zgzip", "-z1") if quick else ("-Zxz", "-z6")
    _output("dpkg-deb", "--root-owner-group", *compression, "--build", tree, package)
    return package


def windows_installer(quick: bool) -> Path:
    app, work = app_folder("win32"), _emptied(work_folder("win32") / "installer")
    PIL.Image.open(write_icon(work / "icon.png")).save(work / "icon.ico")
    installer = DIST / f"{NAME}-{VERSION}-windows-x64-setup.exe"
    values = {"APP": app, "ICON": work / "icon.ico", "OUT": installer, "VERSION": VERSION}
    values |= {"KILOBYTES": _kilobytes(app), "COMPRESSOR": "zlib" if quick else "lzma"}
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    # Only Debian's NSIS can make a 64-bit installer, which Wine runs without its 32-bit half.
    target = "x86-unicode" if sys.platform == "win32" else "amd64-unicode"
    _output(
        *(usual if usual.exists() else "makensis", "-V2", "-INPUTCHARSET", "UTF8", f"-XTarget {target}"),
        *(f"-D{name}={value}" for name, value in values.items()),
        HERE / "windows.nsi",
    )
    return installer


def mac_disk_image(quick: bool) -> Path:
    app, tree = app_folder("darwin"), _emptied(work_folder("darwin") / "image")
    _output("ditto", app, tree / app.name)
    (tree / "Applications").symlink_to("/Applications")
    image = DIST / f"{NAME}-{VERSION}-macos-{platform.machine()}.dmg"
    compression = "UDZO" if quick else "ULMO"
    _output("hdiutil", "create", "-ov", "-volname", TITLE, "-srcfolder", tree, "-format", compression, image)
    return image


INSTALLERS = {"linux": debian_package, "win32": windows_installer, "darwin": mac_disk_image}


def _system_packages(app: Path) -> list[str]:
    """Those that hold the libraries which the app's own files link to."""
    binaries = [app / "companion", *app.rglob("*.so"), *app.rglob("*.so.*")]
    needed = set(re.findall(r"NEEDED\s+(\S+)", _output("objdump", "--private-headers", *binaries)))
    packages = set()
    for library in sorted(needed - {path.name for path in binaries}):
        owners = subprocess.run(
            ["dpkg-query", "--search", f"*-linux-gnu/{library}"], capture_output=True, text=True
        )
        if owners.returncode:
            sys.exit(
                f"The app needs {library}, and no installed package holds it. Install the one that does."
            )
        packages.add(owners.stdout.partition(":")[0])
    return [f"libc6 (>= {platform.libc_ver()[1]})", *sorted(packages - {"libc6"})]


def _kilobytes(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*")) // 1024


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def _output(*command: str | Path) -> str:
    try:
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    except FileNotFoundError:
        sys.exit(f"The app is built, in {DIST}. Making its installer needs the program {command[0]}.")
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.stdout}{command[0]} failed.")
